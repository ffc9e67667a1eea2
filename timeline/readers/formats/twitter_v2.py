"""Pages of the second API, and the tweets that twarc flattens from them."""

from timeline.readers.cells import to_id
from timeline.readers.formats.kinds import Found, Json
from timeline.readers.formats.tweets import link_targets, replace_links, status_url, unescape
from timeline.readers.rows import Skip

_FIRST_SNOWFLAKE_MS = 1288834974657


def page(value: Json) -> Found:
    tweets = [value["data"]] if isinstance(value["data"], dict) else value["data"]
    if not isinstance(tweets, list) or not any(
        isinstance(one, dict) and _is_tweet(one, value) for one in tweets
    ):
        return None
    users = {user.get("id"): user for user in (value.get("includes") or {}).get("users") or ()}
    return [
        {"edit_history_tweet_ids": None, "author": users.get(one.get("author_id")), **one}
        if isinstance(one, dict)
        else one
        for one in tweets
    ]


def _is_tweet(one: Json, page: Json) -> bool:
    is_v2 = "includes" in page or "__twarc" in page or "author_id" in one or "edit_history_tweet_ids" in one
    return is_v2 and "text" in one


def empty_page(value: Json) -> Found:
    return [] if value.keys() <= {"meta", "errors", "includes", "__twarc"} else None


def tweet(value: Json) -> Found:
    if "event_type" in value or "dm_conversation_id" in value:
        return Skip.PRIVATE
    author = value.get("author") or {}
    if not isinstance(author, dict) or not isinstance(value.get("edit_history_tweet_ids") or [], list):
        return None
    if author.get("protected"):
        return Skip.PRIVATE
    id = to_id(value["id"])
    user = to_id(author.get("username") or value.get("username") or value.get("author_id"))
    note = value.get("note_tweet") or {}
    links: dict[str, str | None] = {}
    for level in value, note:
        links |= link_targets((level.get("entities") or {}).get("urls"), "url", "expanded_url")
    references = {one["type"]: one.get("id") for one in value.get("referenced_tweets") or ()}
    versions = [str(version) for version in value.get("edit_history_tweet_ids") or ()]
    return {
        "id": id,
        "user": author.get("username") or user,
        "time": value.get("created_at") or _time_in_id(id),
        "text": replace_links(unescape(note.get("text") or value["text"] or ""), links),
        "url": status_url(user, id),
        "likes": (value.get("public_metrics") or {}).get("like_count"),
        "reply_to": references.get("replied_to"),
        "repost": "retweeted" in references or None,
        "replaces": versions[: versions.index(id)] if id in versions else None,
    }


def _time_in_id(id: str | None) -> int | None:
    """The API leaves out `created_at` unless it is asked for."""
    return (int(id) >> 22) + _FIRST_SNOWFLAKE_MS if id and id.isdigit() and len(id) >= 15 else None
