"""Reddit's comments and submissions, from the monthly dumps or the API."""

from timeline.readers.cells import is_nothing, to_flag, to_string
from timeline.readers.formats.kinds import Found, Json
from timeline.readers.formats.tweets import unescape
from timeline.readers.rows import Skip

COLUMNS = (
    *("id", "author", "created_utc", "score", "parent_id", "permalink", "url", "subreddit", "is_self"),
    *("distinguished", "removed_by_category"),
)


def listing(value: Json) -> Found:
    data = value["data"]
    if value["kind"] == "Listing":
        return list(data["children"])
    if value["kind"] in ("t1", "t3"):
        return [data, *filter(None, [data.get("replies")])]
    if value["kind"] == "t4":  # A private message.
        return Skip.PRIVATE
    return [] if value["kind"] == "more" else None


def comment(value: Json) -> Found:
    if value.get("distinguished") == "moderator":
        return Skip.MODERATED
    id, thread = value.get("id"), to_string(value["link_id"]).removeprefix("t3_")
    parent = to_string(value.get("parent_id"))
    return {
        "id": id,
        "article_id": thread,
        "time": value.get("created_utc"),
        "user": value.get("author"),
        "text": _markdown(value["body"]),
        "url": _permalink(value)
        or (f"https://www.reddit.com/comments/{thread}/_/{id}/" if thread and id else None),
        "votes": value.get("score"),
        "pick": False,
        "parent_id": None if parent.startswith("t3_") else parent.removeprefix("t1_"),
    }


def submission(value: Json) -> Found:
    if not is_nothing(value.get("removed_by_category")):
        return Skip.DELETED
    if value.get("distinguished") == "moderator":
        return Skip.MODERATED
    link = unescape(to_string(value.get("url")))
    is_outside = link.startswith("http") and not to_flag(value.get("is_self"))
    return {
        "id": value.get("id"),
        "time": value.get("created_utc"),
        "title": _markdown(value["title"]),
        "text": _markdown(value["selftext"]),
        "url": link if is_outside else _permalink(value) or link,
    }


def _markdown(text: object) -> str:
    """Reddit's editor writes an empty paragraph as the entity of a zero-width space."""
    return unescape(to_string(text)).replace("&#x200B;", "").strip()


def _permalink(value: Json) -> str:
    link = to_string(value.get("permalink"))
    return f"https://www.reddit.com{link}" if link.startswith("/") else link
