"""The view on a terminal."""

from typing import TextIO

from timeline.entries import Timeline


def write(timelines: list[Timeline], stream: TextIO) -> None:
    for timeline in timelines:
        lines = [timeline.subject, *([timeline.note] if timeline.note else [])]
        for entry in timeline.entries:
            lines.append(f"{entry.date}  #{entry.rank}  {entry.label or ''}")
            shown = entry.excerpts[:1] if timeline.kind == "person" else entry.excerpts
            lines += [f"    {part.text}" for part in [*shown, *entry.comments]]
        text = "".join("".join(c if c.isprintable() else " " for c in line) + "\n" for line in lines)
        encoding = stream.encoding or "utf-8"
        stream.write(text.encode(encoding, "replace").decode(encoding))
