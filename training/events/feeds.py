"""The invented people of ../feeds/: their posts, and the events that those tell of."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).resolve().parents[1] / "feeds"


class FeedPost(NamedTuple):
    id: str
    user: str
    time: str
    text: str
    mark: str
    """ "-" for chatter, "~" for a look-alike, else "category:key", with "*" on the event's clearest post."""

    @property
    def category(self) -> str:
        return self.mark.partition(":")[0] if self.event else "none"

    @property
    def event(self) -> str:
        return f"{self.user} {self.mark.rstrip('*').partition(':')[2]}" if ":" in self.mark else ""


def feed_posts() -> Iterator[FeedPost]:
    """The files give days alone, so a day's posts are set two hours apart."""
    for path in sorted(FOLDER.glob("*.tsv")):
        earlier: Counter[str] = Counter()
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            day, mark, text = line.split("\t")
            time = f"{day}T{min(9 + 2 * earlier[day], 23):02}:00:00Z"
            earlier[day] += 1
            yield FeedPost(f"{path.stem}-{number:03}", path.stem, time, text, mark)


def is_famous(user: str) -> bool:
    return user.startswith("famous")


def is_held_out(user: str) -> bool:
    """One private person in five is never read in training by the networks."""
    return not is_famous(user) and int(user[-2:]) % 5 == 0
