"""An entry as it is read: each excerpt with its credit, its thread and the comments that answer it."""

from collections.abc import Iterator
from dataclasses import dataclass

from timeline.entries import Entry, Excerpt, MatchedComment, Thread, Timeline
from timeline.handles import handle_of
from timeline.render.wording import host, split_at_addresses, web_address


@dataclass(slots=True)
class Passage:
    excerpt: Excerpt
    link: str | None
    credit: str | None
    """A sentence's outlet, or the author of a post that the subject did not write."""
    thread: Thread | None
    comments: list[MatchedComment]


@dataclass(slots=True)
class Reading:
    entry: Entry
    passages: list[Passage]
    """A day's sentences, or an event's chosen post."""
    supporting: list[Excerpt]
    other_comments: list[MatchedComment]
    """Those that answer none of the passages."""

    @property
    def label(self) -> str | None:
        """The entry's label, unless it only repeats a content warning."""
        label = self.entry.label
        return None if any(label == each.excerpt.warning for each in self.passages) else label

    @property
    def label_is_the_post(self) -> bool:
        """Whether the label is so much of the chosen post that showing both would say it twice."""
        if not self.label or not self.passages:
            return False
        text = self.passages[0].excerpt.text
        words = "".join(split_at_addresses(text)[::2]).strip()
        return self.label.removesuffix("…") in text and len(self.label) >= 0.6 * len(words)

    @property
    def support_count(self) -> int:
        """How many posts besides the chosen one tell of an event, whether or not they were kept."""
        return max(len(self.entry.support) - 1, len(self.supporting))


def read(timeline: Timeline) -> Iterator[Reading]:
    threads: dict[int | None, Thread] = {thread.id: thread for thread in timeline.threads}
    for entry in timeline.entries:
        shown = entry.excerpts[:1] if timeline.kind == "person" else entry.excerpts
        passages = [
            Passage(each, web_address(each.url), credit(timeline, each), threads.get(each.thread), [])
            for each in shown
        ]
        others = []
        for comment in entry.comments:
            if comment.excerpt is not None and 0 <= comment.excerpt < len(passages):
                passages[comment.excerpt].comments.append(comment)
            else:
                others.append(comment)
        yield Reading(entry, passages, entry.excerpts[len(shown) :], others)


def credit(timeline: Timeline, excerpt: Excerpt) -> str | None:
    source = excerpt.source
    if timeline.kind == "news":
        return source or host(excerpt.url)
    if source is None or handle_of(source) == handle_of(timeline.subject):
        return None
    return source
