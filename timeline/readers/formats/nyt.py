"""The New York Times's comments, from its API or the tables on Kaggle, and those tables' articles."""

from timeline.readers.cells import to_id, to_string
from timeline.readers.formats.kinds import Found, Json
from timeline.readers.markup import html_text
from timeline.readers.names import simplify
from timeline.readers.rows import Skip

COMMENT_COLUMNS = (
    *("articleID", "articleURL", "createDate", "userDisplayName", "recommendations", "recommendationCount"),
    *("editorsSelection", "parentID", "status"),
)
ARTICLE_COLUMNS = ("pubDate", "headline")


def page(value: Json) -> Found:
    results = value["results"]
    return list(results["comments"] or ()) if isinstance(results, dict) and "comments" in results else None


def comment(value: Json) -> Found:
    url = (value.get("asset") or {}).get("assetURL") or value.get("articleURL")
    if replies := value.get("replies"):
        inherited = {"articleURL": url, "parentID": value["commentID"]}
        return [value | {"replies": None}, *(inherited | reply for reply in replies)]
    if simplify(to_string(value.get("status"))) not in ("approved", ""):
        return Skip.MODERATED
    id, votes = to_id(value["commentID"]), value.get("recommendations")
    parent = to_id(value.get("parentID"))
    return {
        "id": id,
        "article_id": value.get("articleID") or url,
        "time": value.get("createDate"),
        "user": value.get("userDisplayName"),
        "text": html_text(to_string(value["commentBody"]), quotes=False, typed=True),
        "url": url and id and f"{url}#permid={id}",
        "votes": value.get("recommendationCount") if votes is None else votes,
        "pick": value.get("editorsSelection"),
        "parent_id": None if parent == "0" else parent,
    }


def article(value: Json) -> Found:
    return {
        "id": value["articleID"],
        "time": value.get("pubDate"),
        "title": None if value.get("headline") == "Unknown" else value.get("headline"),
        "text": value["snippet"],
        "url": value["webURL"],
    }
