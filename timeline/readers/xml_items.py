"""The items of an XML file, one at a time, with no entity expanded and nothing fetched."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from timeline.errors import InputError
from timeline.readers import limits
from timeline.readers.streams import Opened

Element = Any

# Exports are full of what XML forbids: control characters, bare ampersands and HTML's entities.
# Such an ampersand passes through the parser as DEL, which every encoding has and no text needs.
_CONTROLS = bytes({*range(32), 127} - {9, 10, 13})
_CONTROL_REFERENCE = re.compile(rb"&#(0*([0-8]|1[124-9]|2\d|3[01])|x0*([0-8bcef]|1[0-9a-f]));", re.IGNORECASE)
_LOOSE_AMPERSAND = re.compile(rb"&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[0-9a-fA-F]+);)")
_STEP = 65536


def restore(text: str | None) -> str:
    return (text or "").replace("\x7f", "&").strip()


def text_of(element: Element) -> str:
    """Return an element's content. Tags within it, which a feed should have escaped, stay as HTML."""
    if element is None or not len(element):
        return "" if element is None else restore(element.text)
    from lxml import etree

    for inner in element.iter(etree.Element):
        inner.tag = inner.tag.rpartition("}")[2]
    return restore(
        etree.tostring(element, encoding="unicode", with_tail=False).partition(">")[2].rpartition("<")[0]
    )


def children(element: Element) -> dict[str, Element]:
    """Return the first child with each tag."""
    return {child.tag: child for child in reversed(element)}


def read_items(opened: Opened, names: Sequence[str]) -> Iterator[Element]:
    """Yield the outermost elements that have one of the names. Each is discarded once the next is read."""
    from lxml import etree

    if b"<!ENTITY" in re.split(rb"<[A-Za-z]", opened.start, maxsplit=1)[0]:
        raise InputError(
            f"{opened.name}: declares XML entities, which are never expanded; remove its DOCTYPE"
        )
    tags = [f"{{*}}{name}" for name in names]
    parser = etree.XMLPullParser(
        tag=tags,
        resolve_entities=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        huge_tree=True,
    )
    size = 0
    try:
        for block in _clean_blocks(opened):
            if (size := size + len(block)) > limits.RECORD_SIZE:
                raise limits.too_long(opened.name)
            parser.feed(block)
            for _, item in parser.read_events():
                if item.getparent() is not None and next(item.iterancestors(tags), None) is None:
                    yield item
                    size = 0
                    item.clear()
                    while item.getprevious() is not None:
                        del item.getparent()[0]
        parser.close()
    except etree.XMLSyntaxError as error:
        where = f"{opened.name}, line {error.lineno or 1:,}"
        if "depth" in error.msg:
            raise InputError(f"{where}: XML is nested past the limit of 2,048 levels") from None
        cause = re.split(r",? line \d|\n", error.msg)[0][:80]
        raise InputError(f"{where}: the XML is cut off or not valid ({cause})") from None


def _clean_blocks(opened: Opened) -> Iterator[bytes]:
    stream = opened.stream
    if b"\0" in opened.head[:4]:  # In UTF-16, those bytes are parts of other characters.
        yield from iter(lambda: stream.read(_STEP), b"")
        return
    # PHP often prints a blank line before the declaration.
    block = stream.read(_STEP).removeprefix(b"\xef\xbb\xbf").lstrip()
    while block:
        while b"&" in block[-12:] and len(block) < 2 * _STEP and (more := stream.read(12)):
            block += more
        yield _LOOSE_AMPERSAND.sub(b"\x7f", _CONTROL_REFERENCE.sub(b"", block.translate(None, _CONTROLS)))
        block = stream.read(_STEP)
