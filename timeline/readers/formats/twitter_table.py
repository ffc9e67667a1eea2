"""Tables of tweets: an old archive's tweets.csv, and what people save from snscrape or the API."""

import re
from collections.abc import Callable, Sequence, Set
from typing import Any

from timeline.readers import cells
from timeline.readers.formats.tweets import status_url, unescape
from timeline.readers.rows import Rows, Skip

_MARKS = {"tweetid", "idstr", "fulltext", "screenname", "rawcontent", "renderedcontent", "tweet", "tweettext"}
_ORIGINALS = ("retweetedstatusid", "retweetedstatus", "retweetedtweet")
# pandas writes a nested user as Python would, with calls that `ast.literal_eval` refuses, or as a link.
_NESTED_USER = re.compile(
    r"""(?:username|screen_name)['"]?(?:: ?|=)['"](\w+)|^https://(?:twitter|x)\.com/(\w+)$"""
)
_PROTECTED = re.compile(r"""protected['"]?(?:: ?|=)[Tt]rue""")
_ID_IN_URL = re.compile(r"/status/(\d+)")


def tidy(rows: Rows, header: Set[str], get: Callable[..., Sequence[Any]]) -> None:
    """If the table is one of tweets, undo their escaping, and add links and the marks of retweets."""
    if _MARKS.isdisjoint(header):
        return
    users = cells.strings(rows.get("user"))
    rows.skip([len(user) > 30 and _PROTECTED.search(user) for user in users], Skip.PRIVATE)
    handles = {user: _handle(user) for user in set(users)}
    urls = cells.optional_strings(rows.get("url"))
    ids = list(map(_exact_id, cells.ids(rows.get("id")), urls))
    rows.fields.update(
        id=ids,
        user=[handles[user] for user in users],
        text=list(map(unescape, cells.strings(rows.get("text")))),
        url=[
            url or (status_url(handles[user], id) if id and _may_be_exact(id) else None)
            for url, user, id in zip(urls, users, ids, strict=True)
        ],
    )
    if not header.isdisjoint(_ORIGINALS):
        marks = zip(get(*_ORIGINALS), rows.get("repost"), strict=True)
        rows.fields["repost"] = [stated if cells.is_nothing(original) else True for original, stated in marks]


def _handle(user: str) -> str:
    found = _NESTED_USER.search(user)
    return found[1] or found[2] if found else user.removeprefix("@")


def _may_be_exact(id: str) -> bool:
    """A short id is a row's number, and Excel keeps 15 digits of a long one."""
    return len(id) >= 8 and not (len(id) > 16 and not id[15:].strip("0"))


def _exact_id(id: str | None, url: str | None) -> str | None:
    found = url and not (id and _may_be_exact(id)) and _ID_IN_URL.search(url)
    return found[1] if found and (id is None or len(id) == len(found[1])) else id
