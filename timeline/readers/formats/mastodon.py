"""Mastodon's outbox.json, and the statuses of its API. Both include posts that were never public."""

from typing import Any
from urllib.parse import urlsplit

from timeline.readers.formats.kinds import Found, Json
from timeline.readers.markup import decode_entities, html_text
from timeline.readers.names import simplify
from timeline.readers.rows import Skip

_PUBLIC = ("https://www.w3.org/ns/activitystreams#Public", "as:Public", "Public")


def activity(value: Json) -> Found:
    note = value["object"]
    if (type_ := simplify(value["type"])) != "create":  # A boost names a post, but does not hold its words.
        return Skip.REPOST if type_ == "announce" else Skip.OTHER
    addressed = [level for level in (value, note) if "to" in level or "cc" in level]
    if not addressed or not all(map(_is_public, addressed)):
        return Skip.PRIVATE
    url = note.get("url") or note["id"]
    return {
        "id": _last_part(note["id"]),
        "user": _account(value["actor"], url),
        "time": note.get("published") or value["published"],
        "text": html_text(note.get("content")),
        "url": url,
        "likes": (note.get("likes") or {}).get("totalItems"),
        "reply_to": _last_part(note.get("inReplyTo") or ""),
        "repost": False,
        "warning": decode_entities(note.get("summary") or ""),
    }


def bare_note(value: Json) -> Found:
    return activity({"type": "Create", "actor": value["attributedTo"], "object": value})


def _is_public(level: Json) -> bool:
    audiences: list[Any] = [level.get("to"), level.get("cc")]
    return any(
        one in _PUBLIC
        for audience in audiences
        for one in (audience if isinstance(audience, list) else [audience])
    )


def _last_part(url: str) -> str:
    return url.rstrip("/").rpartition("/")[2]


def _account(actor: str, url: str) -> str:
    name = _last_part(actor)
    if name.isdigit() and "/@" in url:  # Newer servers number their actors.
        name = url.partition("/@")[2].partition("/")[0]
    return f"{name.removeprefix('@')}@{urlsplit(actor).hostname}"


def status(value: Json) -> Found:
    if value["visibility"] not in ("public", "unlisted"):
        return Skip.PRIVATE
    shown, account = value.get("reblog") or value, value["account"]
    host = urlsplit(account.get("url") or "").hostname
    if shown["visibility"] not in ("public", "unlisted"):
        return Skip.PRIVATE
    return {
        "id": value["id"],
        "user": account["acct"] if "@" in account["acct"] or not host else f"{account['acct']}@{host}",
        "time": value["created_at"],
        "text": html_text(shown["content"]),
        "url": shown.get("url"),
        "likes": value.get("favourites_count"),
        "reply_to": value.get("in_reply_to_id"),
        "repost": shown is not value,
        "warning": shown.get("spoiler_text"),
    }
