"""NewsAPI's responses."""

import re

from timeline.readers.cells import to_string
from timeline.readers.formats.kinds import Found, Json
from timeline.readers.markup import html_text
from timeline.readers.rows import Skip

COLUMNS = ("title", "description", "content", "url")
CAUTION = "NewsAPI gives only the first 200 characters of each article, so these articles are stubs"

_CUT = re.compile(r"(…|\.\.\.)? ?\[\+?\d+ chars\]\s*$")
_WHOLE_SENTENCES = re.compile(r""".*(?<!\b[A-Z])(?<!\b[DMS][rst])(?<!\bMrs)[.!?]["'”’)]*(?=\s)""", re.DOTALL)


def article(value: Json) -> Found:
    if value.get("title") == "[Removed]":
        return Skip.DELETED
    content, was_cut = _CUT.subn("", to_string(value.get("content")))
    text = html_text(content.replace("\r\n", "\n"), typed=True)
    if was_cut:
        whole = _WHOLE_SENTENCES.match(text + " ")
        text = whole[0] if whole else ""
    return {
        "id": value.get("url"),
        "time": value["publishedAt"],
        "title": html_text(to_string(value.get("title"))),
        "text": text,
        "summary": html_text(to_string(value.get("description"))),
        "url": value.get("url"),
    }
