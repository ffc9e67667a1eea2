"""What every form of a tweet shares."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

_ID_IN_URL = re.compile(r"/status/(\d+)")


def unescape(text: str) -> str:
    """Twitter escapes these three and nothing else."""
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&") if "&" in text else text


def replace_links(text: str, targets: Mapping[str, str | None]) -> str:
    """Replace each short link that has a target; "" removes it. Indices are unreliable, so none is used."""
    # Longest first, since an old link may be the start of a newer one.
    for short in sorted(filter(None, targets), key=len, reverse=True):
        if (target := targets[short]) is not None:
            text = text.replace(short, target)
    return text.strip()


def link_targets(links: Iterable[Any] | None, short: str, full: str) -> dict[str, str | None]:
    return {link.get(short): "" if "media_key" in link else link.get(full) for link in links or ()}


def status_url(user: str | None, id: str | None) -> str | None:
    if not (id and id.isascii() and id.isdigit()):
        return None
    is_handle = user and user.isascii() and user.replace("_", "a").isalnum() and not user.isdigit()
    return f"https://x.com/{user if is_handle else 'i/web'}/status/{id}"


def may_be_exact(id: str) -> bool:
    """A short id is a row's number, and Excel keeps 15 digits of a long one."""
    return len(id) >= 8 and not (len(id) > 16 and not id[15:].strip("0"))


def exact_id(id: str | None, url: str | None) -> str | None:
    """Recover from a tweet's link an id that is missing or rounded."""
    found = url and not (id and may_be_exact(id)) and _ID_IN_URL.search(url)
    return found[1] if found and (id is None or len(id) == len(found[1])) else id
