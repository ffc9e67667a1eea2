"""The words of a piece of HTML."""

import html.entities
import re
import threading
from functools import lru_cache, partial
from typing import Any

_ENTITY = re.compile(r"&(#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z]\w{1,31});")
_RUN_OF_SPACES = re.compile("  +")
_EMPTY_LINES = re.compile("\n\n\n+")
_DROPPED = frozenset({"script", "style", "aside", "figure", "noscript", "iframe", "template", "svg", "title"})
_GAPS = {
    **dict.fromkeys(("p", "div", "blockquote", "pre", "ul", "ol", "dl", "table", "hr", "section"), "\n\n"),
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6", "article", "header", "footer", "address"), "\n\n"),
    **dict.fromkeys(("br", "li", "tr", "dt", "dd"), "\n"),
    **dict.fromkeys(("td", "th"), " "),
}


def decode_entities(text: str) -> str:
    """Decode only what ends in a semicolon: `html.unescape` alone would spoil "?id=7&copy=1"."""
    if "&" not in text:
        return text
    known = html.entities.html5
    return _ENTITY.sub(lambda m: html.unescape(m[0]) if m[1][0] == "#" else known.get(m[0][1:], m[0]), text)


def html_text(markup: str | None, *, quotes: bool = True, typed: bool = False) -> str:
    """Return the text, with paragraphs on lines of their own.

    Without `quotes`, quoted passages are dropped. `typed` HTML has line breaks that its author meant.
    """
    if not markup or "<" not in markup:
        return decode_entities(markup or "").strip()
    text = _collector(threading.get_ident(), quotes, typed).collect(markup)
    text = _RUN_OF_SPACES.sub(" ", text).replace(" \n", "\n").replace("\n ", "\n")
    return _EMPTY_LINES.sub("\n\n", text).strip()


@lru_cache(maxsize=64)
def _collector(thread: int, quotes: bool, typed: bool) -> "_Collector":
    """Making a parser costs more than parsing a comment, but threads cannot share one."""
    return _Collector(_DROPPED if quotes else _DROPPED | {"blockquote"}, typed)


class _Collector:
    """The target of lxml's parser, which then builds no tree, however deep the tags go."""

    def __init__(self, dropped: frozenset[str], typed: bool) -> None:
        from lxml import etree

        self.dropped, self.typed = dropped, typed
        self.parse = partial(
            etree.fromstring, parser=etree.HTMLParser(target=self, encoding="utf-8", huge_tree=True)
        )

    def collect(self, markup: str) -> str:
        self.parts: list[str] = []
        self.hidden = 0
        self.parse(f"<body>{markup}".encode(errors="replace"))
        return "".join(self.parts)

    def start(self, tag: str, attributes: Any) -> None:
        self.hidden += tag in self.dropped
        if tag in _GAPS and not self.hidden:
            self.parts.append(_GAPS[tag])

    def end(self, tag: str) -> None:
        self.hidden -= tag in self.dropped
        if not self.hidden and (_GAPS.get(tag) == "\n\n" or tag in ("aside", "figure")):
            self.parts.append("\n\n")

    def data(self, text: str) -> None:
        if not self.hidden:
            self.parts.append(text if self.typed else text.replace("\n", " ").replace("\t", " "))

    def close(self) -> None:
        """lxml calls this last."""
