"""Bluesky's feeds and search results."""

from timeline.readers.formats.kinds import Found, Json
from timeline.readers.rows import Row

_WARNINGS = ("porn", "sexual", "nudity", "graphic-media", "gore")


def feed_item(value: Json) -> Found:
    if not isinstance(value["post"], dict) or "record" not in value["post"]:
        return None
    row, reason = _row(value["post"]), value.get("reason") or {}
    if reason.get("$type", "").endswith("#reasonRepost"):
        user = reason["by"]["handle"]
        id = reason.get("uri") or f"{row['id']}#{user}"
        row |= {"id": id, "user": user, "time": reason["indexedAt"], "likes": None, "repost": True}
    return row


def post(value: Json) -> Found:
    return _row(value) if isinstance(value["record"], dict) else None


def _row(post: Json) -> Row:
    record = post["record"]
    account, _, key = post["uri"].removeprefix("at://").split("/")
    labels = [*((record.get("labels") or {}).get("values") or ()), *(post.get("labels") or ())]
    return {
        "id": post["uri"],
        "user": post["author"]["handle"],
        "time": record["createdAt"],
        "text": _text(record),
        "url": f"https://bsky.app/profile/{account}/post/{key}",
        "likes": post.get("likeCount"),
        "reply_to": (record.get("reply") or {}).get("parent", {}).get("uri"),
        "repost": False,
        "warning": ", ".join(name for name in _WARNINGS if any(label.get("val") == name for label in labels)),
    }


def _text(record: Json) -> str:
    """Links are shown cut short. Their facets count bytes of UTF-8, not characters."""
    data = (record["text"] or "").encode(errors="replace")
    links = [
        (int(facet["index"]["byteStart"]), int(facet["index"]["byteEnd"]), feature["uri"])
        for facet in record.get("facets") or ()
        for feature in facet["features"]
        if feature.get("$type", "").endswith("#link")
    ]
    parts, done = [], 0
    for start, end, uri in sorted(links):
        # A link may also be set on words, which are the author's and stay.
        if done <= start < end <= len(data) and data[start:end].rstrip(b".\xe2\x80\xa6") in uri.encode():
            parts += [data[done:start], uri.encode()]
            done = end
    return b"".join([*parts, data[done:]]).decode(errors="replace")
