"""RSS and Atom."""

from collections.abc import Iterator
from urllib.parse import urljoin

from timeline.readers.formats.kinds import attempt
from timeline.readers.markup import decode_entities, html_text
from timeline.readers.rows import Reason, Row, Skip
from timeline.readers.streams import Opened
from timeline.readers.xml_items import Element, children, read_items, restore, text_of

CONTENT = "{http://purl.org/rss/1.0/modules/content/}encoded"
_DC_DATE = "{http://purl.org/dc/elements/1.1/}date"
_ATOM = "{http://www.w3.org/2005/Atom}"
_BLOGGER = "{http://schemas.google.com/blogger/2018}"
_PROTECTED = "There is no excerpt because this is a protected post."


def read_rss(opened: Opened, kind: str) -> Iterator[tuple[int, Row | Reason]]:
    return ((item.sourceline, _item(item)) for item in read_items(opened, ["item"]))


def _item(item: Element) -> Row | Skip:
    parts, space = children(item), item.tag.removesuffix("item")
    title, link, guid, summary, published = (
        text_of(parts.get(space + name)) for name in ("title", "link", "guid", "description", "pubDate")
    )
    if _PROTECTED in summary:
        return Skip.PRIVATE
    is_link = guid.startswith("http") and parts[space + "guid"].get("isPermaLink") != "false"
    dates = (text_of(parts.get(tag)) for tag in (_DC_DATE, f"{_ATOM}published", f"{_ATOM}updated"))
    return {
        "id": guid or link,
        "time": published or next(filter(None, dates), None),
        "title": decode_entities(title),
        "text": html_text(text_of(parts.get(CONTENT))) or html_text(summary),
        "url": link or (guid if is_link else None),
    }


def read_atom(opened: Opened, kind: str) -> Iterator[tuple[int, Row | Reason]]:
    return ((entry.sourceline, attempt(_entry, entry)) for entry in read_items(opened, ["entry"]))


def _entry(entry: Element) -> Row | Skip:
    parts, space = children(entry), entry.tag.removesuffix("entry")
    # Blogger's exports are Atom, with drafts, comments and the blog's settings among the entries.
    status, type_ = text_of(parts.get(f"{_BLOGGER}status")), text_of(parts.get(f"{_BLOGGER}type"))
    if any(text_of(draft) == "yes" for draft in entry.iter("{*}draft")) or status not in ("", "LIVE"):
        return Skip.PRIVATE
    terms = [category.get("term", "") for category in entry.iterchildren(space + "category")]
    if type_ not in ("", "POST") or any("/kind#" in term and not term.endswith("#post") for term in terms):
        return Skip.OTHER
    links = [
        link for link in entry.iterchildren(space + "link") if link.get("rel", "alternate") == "alternate"
    ]
    url = urljoin(restore(links[0].base), restore(links[0].get("href"))) if links else None
    dates = (text_of(parts.get(space + name)) for name in ("published", "issued", "updated", "modified"))
    return {
        "id": text_of(parts.get(space + "id")) or url,
        "time": next(filter(None, dates), None),
        "title": _words(parts.get(space + "title")),
        "text": _words(parts.get(space + "content")) or _words(parts.get(space + "summary")),
        "url": url,
    }


def _words(element: Element) -> str:
    type_ = "text" if element is None else element.get("type", "text").lower()
    if "html" in type_:
        return html_text(text_of(element))
    return text_of(element) if type_.startswith("text") else ""
