"""Tables of tweets: an old archive's tweets.csv, and what people save from snscrape or the API."""

import re
from collections.abc import Callable, Sequence, Set
from typing import Any

from timeline.readers import cells
from timeline.readers.formats.tweets import exact_id, may_be_exact, status_url, unescape
from timeline.readers.rows import Rows, Skip

_MARKS = {"tweetid", "idstr", "fulltext", "screenname", "rawcontent", "renderedcontent", "tweet", "tweettext"}
_ORIGINALS = ("retweetedstatusid", "retweetedstatus", "retweetedtweet")
# pandas writes a nested user as Python would, with calls that `ast.literal_eval` refuses, or as a link.
_NESTED_USER = re.compile(
    r"""(?:username|screen_name)['"]?(?:: ?|=)['"](\w+)|^https://(?:twitter|x)\.com/(\w+)$"""
)
_PROTECTED = re.compile(r"""protected['"]?(?:: ?|=)[Tt]rue""")


def tidy(rows: Rows, header: Set[str], get: Callable[..., Sequence[Any]]) -> None:
    """If the table is one of tweets, undo their escaping, and add links and the marks of retweets."""
    if _MARKS.isdisjoint(header):
        return
    users = cells.strings(rows.get("user"))
    rows.skip([len(user) > 30 and _PROTECTED.search(user) for user in users], Skip.PRIVATE)
    handles = {user: _handle(user) for user in set(users)}
    urls = cells.optional_strings(rows.get("url"))
    ids = list(map(exact_id, cells.ids(rows.get("id")), urls))
    rows.fields.update(
        id=ids,
        user=[handles[user] for user in users],
        text=list(map(unescape, cells.strings(rows.get("text")))),
        url=[
            url or (status_url(handles[user], id) if id and may_be_exact(id) else None)
            for url, user, id in zip(urls, users, ids, strict=True)
        ],
    )
    if not header.isdisjoint(_ORIGINALS):
        marks = zip(get(*_ORIGINALS), rows.get("repost"), strict=True)
        rows.fields["repost"] = [stated if cells.is_nothing(original) else True for original, stated in marks]


def full_texts(texts: Sequence[Any], header: Set[str], get: Callable[..., Sequence[Any]]) -> Sequence[Any]:
    """The API's `text` is cut short where a tweet also has one of these."""
    for name in "fulltext", "extendedtweetfulltext", "extendedtweet":
        if name in header:
            fuller = [
                cell.get("full_text") if isinstance(cell, dict) else cell if name.endswith("text") else None
                for cell in get(name)
            ]
            texts = [full or text for full, text in zip(fuller, texts, strict=True)]
    return texts


def _handle(user: str) -> str:
    found = _NESTED_USER.search(user)
    return found[1] or found[2] if found else user.removeprefix("@")
