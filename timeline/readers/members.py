"""Which files of a folder or an archive are opened. Exports keep private things beside public ones."""

import re
from collections.abc import Iterable

_PACKED = r"(\.(gz|zst|bz2|xz))?$"
_DATA = re.compile(
    r"(^|/)[^./]+$|\.(jsonl?|ndjson|[ct]sv|tab|txt|xls[xm]|parquet|xml|rss|atom|wxr|zip|tar|tgz|gz|zst|bz2|xz)$"
)
_TWEETS = re.compile(
    r"(?P<root>(.*/)??)(?P<data>data/(js/tweets/)?)?(tweets?(-part\d+)?|\d{4}_\d\d)\.js" + _PACKED
)
_HIDDEN = re.compile(r"(^|/)(\.[^./]|~\$|__macosx/)")
_PRIVATE = re.compile(
    r"(?<![a-z])(messages?|dms?|direct|chats?|inbox|drafts?|deleted|private|trash)(?![a-z])"
)
_COMPANION = re.compile(
    r"(^|/)((actor|likes|bookmarks|keywords|users)\.json|timelines\.jsonl|readme(\.txt)?)" + _PACKED
)
_OF_A_KIND = re.compile(r"(?:^|/)(articles|comments)[^/]*$")
_PROCESSED = re.compile(r"articles\.(preprocessed|tokenized)\.jsonl.*")


def is_companion(name: str) -> bool:
    """Whether this is one of the files without records that come with Mastodon's and news-tls's."""
    return bool(_COMPANION.search(name.lower().replace("\\", "/")))


def looks_private(path: str) -> bool:
    return bool(_PRIVATE.search(re.sub("(?<=[a-z])(?=[A-Z])", " ", path).lower()))


def choose(paths: Iterable[str], kind: str) -> list[str]:
    """Return, in order, the paths that may hold records of a kind."""
    lowered = {path: path.lower() for path in sorted(paths) if not _HIDDEN.search(path.lower())}
    present = set(lowered.values())
    tweets = {path: found for path, name in lowered.items() if (found := _TWEETS.fullmatch(name))}
    # Nothing else in an X archive is ours to read, and its tweets.csv only repeats the tweets.
    archives = tuple(
        found["root"] for found in tweets.values() if found["data"] or f"{found['root']}account.js" in present
    )

    def wanted(name: str) -> bool:
        of_a_kind = _OF_A_KIND.search(name)
        original = _PROCESSED.sub("articles.jsonl", name)
        return (
            bool(_DATA.search(name))
            and not name.startswith(archives)
            and not is_companion(name)
            and (not of_a_kind or of_a_kind[1] == kind)
            and (original == name or not {original, f"{original}.gz"} & present)
        )

    return [path for path, name in lowered.items() if path in tweets or wanted(name)]
