"""Timelines of people's lives and of news stories, from piles of dated text."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from timeline._version import __version__ as __version__

if TYPE_CHECKING:
    from timeline.entries import Entry as Entry
    from timeline.entries import Excerpt as Excerpt
    from timeline.entries import MatchedComment as MatchedComment
    from timeline.entries import Thread as Thread
    from timeline.entries import Timeline as Timeline
    from timeline.errors import InputError as InputError
    from timeline.errors import NotFittedError as NotFittedError
    from timeline.matching import max_weight_matching as max_weight_matching
    from timeline.news.model import NewsModel as NewsModel
    from timeline.people.model import PeopleModel as PeopleModel
    from timeline.readers import read_articles as read_articles
    from timeline.readers import read_comments as read_comments
    from timeline.readers import read_posts as read_posts
    from timeline.records import Articles as Articles
    from timeline.records import Comments as Comments
    from timeline.records import Posts as Posts
    from timeline.render import save as save
    from timeline.render.saved import load as load

# Each name loads on first use, so that a command imports only what it needs.
_HOMES = {
    "Entry": "entries",
    "InputError": "errors",
    "NotFittedError": "errors",
    "PeopleModel": "people.model",
    "Timeline": "entries",
    "NewsModel": "news.model",
    "Articles": "records",
    "Comments": "records",
    "Posts": "records",
    "read_articles": "readers",
    "read_comments": "readers",
    "read_posts": "readers",
    "Excerpt": "entries",
    "MatchedComment": "entries",
    "Thread": "entries",
    "load": "render.saved",
    "save": "render",
    "max_weight_matching": "matching",
}
__all__ = [*_HOMES]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'timeline' has no attribute {name!r}")
    return getattr(import_module(f"timeline.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
