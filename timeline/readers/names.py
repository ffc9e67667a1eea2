"""The names that people and programs give to a table's columns."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

from timeline.errors import InputError
from timeline.readers.rows import Request

_TIME = (
    "time createdat createdutc datetime timestamp date publishedat published pubdate publishdate"
    " publisheddate publicationdate datepublished postedat posted postdate dateposted created createddate"
    " datecreated createdtime createtime createdate creationdate createdon postedon publishedon"
    " tweetcreatedat tweetdate tweettime commentdate dateandtime timestampms postdategmt dategmt dateutc"
    " datetimeutc timeutc timestamputc createdatutc day when datum zeitpunkt fecha data"
)
_TEXT = "text fulltext rawcontent content contenttext body"
_TEXT_ELSEWHERE = "texte texto testo tekst inhalt contenu contenido"
_USER = (
    "user screenname userscreenname username authorusername userusername handle authorhandle userhandle"
    " author authorname account userdisplayname displayname name by poster commenter benutzer autor auteur"
    " usuario utilisateur userid authorid"
)
_LIKES = "likes likecount likescount favoritecount favouritecount favouritescount favorites favourites nlikes"
_SHARED = {
    "time": _TIME,
    "date_only": "dateonly",
    "url": "url permalink link weburl tweeturl posturl articleurl tweetpermalink linktotweet sharelink",
}
# For each kind and field, the usual names, best first.
_USUAL = {
    "posts": {
        **_SHARED,
        "id": "id idstr tweetid postid statusid",
        "text": f"{_TEXT} tweet tweettext tweetcontent post posttext postcontent message caption"
        f" statustext entry sharecommentary tweets {_TEXT_ELSEWHERE}",
        "user": _USER,
        "likes": _LIKES,
        "reply_to": "replyto inreplytostatusidstr inreplytostatusid inreplytotweetid inreplytoid replytoid",
        "repost": "repost isrepost isretweet",
        "warning": "warning contentwarning spoilertext cw",
    },
    "articles": {
        **_SHARED,
        "id": "id articleid guid postid",
        "text": f"{_TEXT} articletext articlebody bodytext maintext article story {_TEXT_ELSEWHERE}",
        "title": "title headline articletitle heading titel titre titulo",
        "summary": "summary description snippet leadparagraph shortdescription excerpt",
        "abstract": "abstract highlights",
    },
    "comments": {
        **_SHARED,
        "url": "url permalink commenturl",
        "id": "id commentid",
        "text": f"{_TEXT} comment commenttext commentbody commentcontent message kommentar {_TEXT_ELSEWHERE}",
        "user": f"{_USER} commentauthor",
        "article_id": "articleid articleurl article storyid threadid submissionid postid",
        "votes": f"votes score upvotes recommendations recommends points ups {_LIKES}",
        "pick": "pick picked editorspick editorpick editorsselection ishighlighted",
        "parent_id": "parentid parent replyto inreplyto",
    },
}
FIELDS = {kind: {field: names.split() for field, names in usual.items()} for kind, usual in _USUAL.items()}


@lru_cache(maxsize=4096)
def simplify(name: str) -> str:
    """Drop case, accents, spaces, punctuation and a remark in brackets: "Tweet ID (text)" is "tweetid"."""
    plain = unicodedata.normalize("NFKD", re.sub(r"(?<=.)[(\[].*", "", name[:200])).casefold()
    return "".join(filter(str.isalnum, plain))


def check_columns(columns: object) -> None:
    known = sorted({field for fields in FIELDS.values() for field in fields} - {"date_only"})
    if not isinstance(columns, Mapping) or not all(isinstance(name, str) for name in columns.values()):
        raise InputError("columns must map fields to the names of columns, as in {'text': 'Message'}")
    for field in columns:
        if field not in known:
            raise InputError(f"no column can be named for {field!r}: the fields are {', '.join(known)}")


def find_columns(header: Iterable[str], request: Request) -> dict[str, list[str]]:
    """Return, for each field that has any, the header's names that may hold it, best first."""
    spelled: dict[str, list[str]] = {}
    for name in header:
        spelled.setdefault(simplify(name), []).append(name)
    named = {
        field: [name] if name in spelled.get(simplify(name), []) else spelled[simplify(name)]
        for field, name in request.columns.items()
        if simplify(name) in spelled and field in FIELDS[request.kind]
    }
    taken = {name for names in named.values() for name in names}
    found = {
        field: [name for simple in usual for name in spelled.get(simple, []) if name not in taken]
        for field, usual in FIELDS[request.kind].items()
    }
    if "idstr" in spelled and found["id"]:  # The number beside it has been through a float.
        found["id"].sort(key=lambda name: simplify(name) != "idstr")
    return {field: names for field, names in (found | named).items() if names}
