"""Disqus's export."""

from collections.abc import Iterator

from timeline.readers.cells import to_flag
from timeline.readers.markup import html_text
from timeline.readers.rows import Reason, Row, Skip
from timeline.readers.streams import Opened
from timeline.readers.xml_items import Element, children, read_items, text_of

_KEY = "{http://disqus.com/disqus-internals}id"


def read(opened: Opened, kind: str) -> Iterator[tuple[int, Row | Reason]]:
    links: dict[str | None, str] = {}
    deleted = set()
    for item in read_items(opened, ["thread", "post"]):
        parts = {str(tag).rpartition("}")[2]: child for tag, child in children(item).items()}
        is_deleted = to_flag(text_of(parts.get("isDeleted")))
        if item.tag.endswith("thread"):
            links[item.get(_KEY)] = text_of(parts.get("link"))
            deleted |= {item.get(_KEY)} if is_deleted else set()
        elif is_deleted or _key(parts.get("thread")) in deleted:
            yield item.sourceline, Skip.DELETED
        elif to_flag(text_of(parts.get("isSpam"))) or to_flag(text_of(parts.get("isApproved"))) is False:
            yield item.sourceline, Skip.MODERATED
        else:
            yield item.sourceline, _comment(item.get(_KEY), parts, links.get(_key(parts.get("thread"))))


def _key(reference: Element) -> str | None:
    return None if reference is None else reference.get(_KEY)


def _comment(id: str | None, parts: dict[str, Element], link: str | None) -> Row:
    author = parts.get("author")
    return {
        "id": id,
        "article_id": link,
        "time": text_of(parts.get("createdAt")),
        "user": None if author is None else text_of(next(author.iterchildren("{*}name"), None)),
        "text": html_text(text_of(parts.get("message")), quotes=False, typed=True),
        "url": link and f"{link}#comment-{id}",
        "pick": bool(to_flag(text_of(parts.get("isHighlighted")))),
        "parent_id": _key(parts.get("parent")),
    }
