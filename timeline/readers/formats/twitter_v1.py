"""Tweets of the first API, which X's archives also hold."""

from timeline.readers.cells import to_id
from timeline.readers.formats.kinds import Found, Json
from timeline.readers.formats.tweets import link_targets, replace_links, status_url, unescape
from timeline.readers.rows import Row, Skip

NOTICES = ("limit", "delete", "scrub_geo", "status_withheld", "user_withheld", "disconnect", "direct_message")


def notice(value: Json) -> Found:
    if len(value) > 1:
        return None
    deleted = value.get("delete", {}).get("status", {})
    return {"skip": Skip.OTHER, "replaces": [to_id(deleted.get("id_str") or deleted.get("id"))]}


def wrapped_tweet(value: Json) -> Found:
    return [value["tweet"]] if isinstance(value["tweet"], dict) else None


def tweet(value: Json) -> Found:
    if "recipient" in value or "recipient_id" in value:
        return Skip.PRIVATE
    if not isinstance(value.get("entities"), dict) and not isinstance(value.get("user"), dict):
        return None
    if (value.get("user") or {}).get("protected"):
        return Skip.PRIVATE
    return own_tweet(value, None)


def own_tweet(value: Json, owner: str | None) -> Row | Skip:
    """Read a tweet for its author, who may see it even if the account is protected."""
    id = to_id(value.get("id_str") or value["id"])
    if value.get("deleted_at"):
        return Skip.DELETED
    edits = value.get("edit_info") or {}
    control = edits.get("initial") or edits.get("edit", {}).get("editControlInitial") or {}
    if (versions := control.get("editTweetIds")) and id in versions[:-1]:
        return Skip.OUTDATED
    user = (value.get("user") or {}).get("screen_name") or owner
    text = _text(value)
    if original := value.get("retweeted_status"):
        text = f"RT @{(original.get('user') or {}).get('screen_name', '')}: {_text(original)}"
    return {
        "id": id,
        "user": user,
        "time": value["created_at"],
        "text": text,
        "url": status_url(user, id),
        "likes": value.get("favorite_count"),
        "reply_to": value.get("in_reply_to_status_id_str") or value.get("in_reply_to_status_id"),
    }


def media_links(value: Json) -> dict[str, str | None]:
    holders = value.get("entities") or {}, value.get("extended_entities") or {}
    return {media.get("url"): "" for holder in holders for media in holder.get("media") or ()}


def _text(value: Json) -> str:
    level = value.get("extended_tweet") or value
    text = unescape((level["full_text"] if "full_text" in level else level["text"]) or "")
    if "://" not in text:
        return text.strip()
    links = link_targets((level.get("entities") or {}).get("urls"), "url", "expanded_url")
    return replace_links(text, links | media_links(level))
