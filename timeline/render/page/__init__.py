"""One HTML file that needs nothing else: the templates, styles and scripts of this folder, joined."""

import base64
import hashlib
import html
from functools import cache
from pathlib import Path

import jinja2
from markupsafe import Markup

from timeline.entries import Timeline
from timeline.render import wording
from timeline.render.page.layout import lay_out

_FOLDER = Path(__file__).parent
_STYLES = ("base.css", "controls.css", "overview.css", "entries.css", "print.css")
_SCRIPTS = (
    *("address.js", "filters.js", "threads.js", "callouts.js", "overview.js"),
    *("comments.js", "controls.js", "picker.js", "main.js"),
)


def render(timelines: list[Timeline]) -> str:
    people = all(timeline.kind == "person" for timeline in timelines)
    crowd = f"{len(timelines):,} {'people' if people else 'timelines'}"
    has_comments = any(entry.comments for timeline in timelines for entry in timeline.entries)
    return _template().render(sheets=lay_out(timelines), crowd=crowd, wide=has_comments)


def render_frame(timeline: Timeline) -> str:
    """The page for a notebook, in a frame so that neither's styles and scripts reach the other."""
    title = html.escape(wording.title(timeline))
    return (
        f'<iframe title="{title}" sandbox="allow-scripts allow-popups allow-popups-to-escape-sandbox" '
        f'style="width: 100%; height: {720 if timeline.entries else 240}px; border: 1px solid #8884" '
        f'srcdoc="{html.escape(render([timeline]))}"></iframe>'
    )


@cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_FOLDER),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["linked"] = _linked
    script = _join(_SCRIPTS)
    environment.globals.update(
        wording=wording,
        style=Markup(_join(_STYLES)),
        script=Markup(script),
        # The page's policy lets this script run, and no other.
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    return environment.get_template("page.html")


def _join(names: tuple[str, ...]) -> str:
    return "\n".join((_FOLDER / name).read_text(encoding="utf-8") for name in names)


def _linked(text: str) -> str:
    parts = wording.split_at_addresses(text.strip())
    if len(parts) == 1:
        return parts[0]  # Not `Markup`, so the template escapes it.
    parts = list(map(html.escape, parts))
    parts[1::2] = [f'<a href="{address}">{address}</a>' for address in parts[1::2]]
    return Markup("".join(parts))
