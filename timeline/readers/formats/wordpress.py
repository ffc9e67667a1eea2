"""WordPress's export: its published posts, and their approved comments."""

import re
from collections.abc import Iterator
from functools import lru_cache

from timeline.readers.formats.feeds import CONTENT
from timeline.readers.markup import decode_entities, html_text
from timeline.readers.rows import Reason, Row, Skip
from timeline.readers.streams import Opened
from timeline.readers.xml_items import Element, read_items, text_of

_CAPTION = re.compile(r"\[(caption|embed)\b[^][]*\][^[]*+(?:\[(?!/?\1\b)[^[]*+)*+\[/\1\]|\[gallery\b[^][]*\]")
# The namespace varies in its version and its scheme.
_WP = re.compile(r"\{https?://wordpress\.org/export/[\d.]*/?\}")


def read(opened: Opened, kind: str) -> Iterator[tuple[int, Row | Reason]]:
    for item in read_items(opened, ["item"]):
        post = _fields(item)
        hidden = _why_hidden(post)
        if kind == "articles":
            yield item.sourceline, hidden or _article(post)
        else:
            for comment in item.iterchildren("{*}comment"):
                yield comment.sourceline, hidden or _comment(_fields(comment), post)


def _fields(element: Element) -> dict[str, str]:
    named = ((_short_name(child.tag), child) for child in element.iterchildren("{*}*"))
    return {
        name: text_of(child) for name, child in named if name not in ("comment", "postmeta", "commentmeta")
    }


@lru_cache(maxsize=256)
def _short_name(tag: str) -> str:
    return _WP.sub("", tag)


def _why_hidden(post: dict[str, str]) -> Skip | None:
    if post.get("post_type") != "post":
        return Skip.OTHER
    if post.get("status") == "trash":
        return Skip.DELETED
    return Skip.PRIVATE if post.get("status") != "publish" or post.get("post_password") else None


def _time(fields: dict[str, str], name: str) -> str | None:
    in_utc = fields.get(f"{name}_gmt", "0000")
    return fields.get(name) if in_utc.startswith("0000") or not in_utc else f"{in_utc}Z"


def _article(post: dict[str, str]) -> Row:
    excerpt = next((text for name, text in post.items() if name.endswith("/excerpt/}encoded")), None)
    return {
        "id": post.get("post_id"),
        "time": _time(post, "post_date"),
        "title": html_text(post.get("title")),
        "text": html_text(f"<div>{_CAPTION.sub('', post.get(CONTENT, ''))}", typed=True),
        "summary": html_text(excerpt),
        "url": post.get("link"),
    }


def _comment(comment: dict[str, str], post: dict[str, str]) -> Row | Skip:
    if comment.get("comment_approved") != "1":
        return Skip.MODERATED
    if comment.get("comment_type", "") not in ("", "comment"):
        return Skip.OTHER
    return {
        "id": comment.get("comment_id"),
        "article_id": post.get("post_id"),
        "time": _time(comment, "comment_date"),
        "user": decode_entities(comment.get("comment_author", "")),
        "text": html_text(comment.get("comment_content"), quotes=False, typed=True),
        "url": post.get("link") and f"{post['link']}#comment-{comment.get('comment_id')}",
        "pick": False,
        "parent_id": comment.get("comment_parent", "").lstrip("0"),
    }
