"""Tweets as snscrape writes them, in its old and new spellings."""

from timeline.readers.cells import to_id
from timeline.readers.formats.kinds import Found, Json
from timeline.readers.formats.tweets import exact_id, link_targets, replace_links, status_url, unescape
from timeline.readers.rows import Skip


def tweet(value: Json) -> Found:
    if not isinstance(value["user"], dict):
        return None
    if value["user"].get("protected"):
        return Skip.PRIVATE
    links = dict(zip(value.get("tcooutlinks") or (), value.get("outlinks") or (), strict=False))
    links |= link_targets(value.get("links"), "tcourl", "url")
    id, user = exact_id(to_id(value["id"]), value.get("url")), value["user"]["username"]
    return {
        "id": id,
        "user": user,
        "time": value["date"],
        "text": replace_links(unescape(value.get("rawContent") or value["content"] or ""), links),
        "url": value.get("url") or status_url(user, id),
        "likes": value.get("likeCount"),
        "reply_to": value.get("inReplyToTweetId"),
        "repost": bool(value.get("retweetedTweet")) or None,
    }


def other(value: Json) -> Found:
    kind = value["_type"]
    if (
        not isinstance(kind, str)
        or not kind.startswith("snscrape.modules.twitter.")
        or kind.endswith(".Tweet")
    ):
        return None
    return Skip.DELETED if kind.endswith("Tombstone") else Skip.OTHER
