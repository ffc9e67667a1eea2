"""The Guardian's discussions and its content API."""

from timeline.readers.cells import to_string
from timeline.readers.formats.kinds import Found, Json
from timeline.readers.markup import html_text
from timeline.readers.names import simplify
from timeline.readers.rows import Skip


def discussion(value: Json) -> Found:
    thread = value["discussion"]
    if not isinstance(thread, dict) or "comments" not in thread:
        return None
    about = {"discussion": {"webUrl": thread.get("webUrl")}, "isoDateTime": None, "body": None}
    return [about | one for first in thread["comments"] for one in (first, *(first.get("responses") or ()))]


def comment(value: Json) -> Found:
    if simplify(to_string(value.get("status", "visible"))) != "visible":
        return Skip.MODERATED
    return {
        "id": value["id"],
        "article_id": (value.get("discussion") or {}).get("webUrl"),
        "time": value["isoDateTime"],
        "user": (value.get("userProfile") or {}).get("displayName"),
        "text": html_text(value["body"], quotes=False),
        "url": value.get("webUrl"),
        "votes": value.get("numRecommends"),
        "pick": value.get("isHighlighted"),
        "parent_id": (value.get("responseTo") or {}).get("commentId"),
    }


def response(value: Json) -> Found:
    answer = value["response"]
    if not isinstance(answer, dict):
        return None
    if "content" in answer:
        return [answer["content"]]
    return list(answer["results"]) if "results" in answer else None


def article(value: Json) -> Found:
    fields = value.get("fields") or {}
    return {
        "id": value["id"],
        "time": value["webPublicationDate"],
        "title": fields.get("headline") or value.get("webTitle"),
        "text": fields.get("bodyText") or html_text(fields.get("body")),
        "summary": html_text(fields.get("trailText") or fields.get("standfirst")),
        "url": value.get("webUrl"),
    }
