"""The table of exports. The first that recognises an object or a file reads it.

An X archive's scripts hold the objects of `twitter_v1`; `x_archive` adds what lies in the files beside them.
"""

from timeline.readers.formats import (
    bluesky,
    disqus,
    feeds,
    guardian,
    mastodon,
    newsapi,
    nyt,
    reddit,
    snscrape,
    twitter_v1,
    twitter_v2,
    wordpress,
)
from timeline.readers.formats.kinds import JsonFormat, XmlFormat

JSON_FORMATS = (
    JsonFormat("X API v1", "posts", ("id_str", "created_at"), twitter_v1.tweet),
    JsonFormat("X archive", "posts", ("tweet",), twitter_v1.wrapped_tweet),
    *(JsonFormat("X API v1", "posts", (key,), twitter_v1.notice) for key in twitter_v1.NOTICES),
    JsonFormat("X API v2", "posts", ("data",), twitter_v2.page),
    JsonFormat("X API v2", "posts", ("meta",), twitter_v2.empty_page),
    JsonFormat("X API v2", "posts", ("errors",), twitter_v2.empty_page),
    JsonFormat("X API v2", "posts", ("edit_history_tweet_ids", "id", "text"), twitter_v2.tweet),
    JsonFormat("X API v2", "posts", ("author_id", "id", "text", "created_at"), twitter_v2.tweet),
    JsonFormat("snscrape", "posts", ("renderedContent", "user"), snscrape.tweet),
    JsonFormat("snscrape", "posts", ("_type",), snscrape.other),
    JsonFormat("Mastodon", "posts", ("actor", "type", "object"), mastodon.activity),
    JsonFormat("Mastodon", "posts", ("attributedTo", "content"), mastodon.bare_note),
    JsonFormat("Mastodon API", "posts", ("spoiler_text", "visibility", "account"), mastodon.status),
    JsonFormat("Bluesky", "posts", ("post",), bluesky.feed_item),
    JsonFormat("Bluesky", "posts", ("record", "uri", "author"), bluesky.post),
    JsonFormat("Reddit comments", "comments", ("link_id", "body"), reddit.comment, reddit.COLUMNS),
    JsonFormat("Reddit submissions", "articles", ("selftext", "title"), reddit.submission, reddit.COLUMNS),
    JsonFormat("Reddit listing", "comments", ("kind", "data"), reddit.listing),
    JsonFormat("NYT comments", "comments", ("results",), nyt.page),
    JsonFormat("NYT comments", "comments", ("commentBody", "commentID"), nyt.comment, nyt.COMMENT_COLUMNS),
    JsonFormat(
        "NYT articles", "articles", ("webURL", "snippet", "articleID"), nyt.article, nyt.ARTICLE_COLUMNS
    ),
    JsonFormat("Guardian discussion", "comments", ("discussion",), guardian.discussion),
    JsonFormat("Guardian discussion", "comments", ("isoDateTime", "body"), guardian.comment),
    JsonFormat("Guardian content", "articles", ("response",), guardian.response),
    JsonFormat("Guardian content", "articles", ("webPublicationDate", "id"), guardian.article),
    JsonFormat(
        "NewsAPI",
        "articles",
        ("publishedAt", "urlToImage"),
        newsapi.article,
        newsapi.COLUMNS,
        newsapi.CAUTION,
    ),
)

XML_FORMATS = (
    XmlFormat(
        "WordPress",
        ("articles", "comments"),
        ("rss",),
        wordpress.read,
        rb"wxr_version|wordpress\.org/export/",
    ),
    XmlFormat("RSS", ("articles",), ("rss", "RDF"), feeds.read_rss),
    XmlFormat("Atom", ("articles",), ("feed",), feeds.read_atom),
    XmlFormat("Disqus", ("comments",), ("disqus",), disqus.read),
)
