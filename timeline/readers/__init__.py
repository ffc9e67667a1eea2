"""From files, exports and tables to records. `formats` lists the exports; any other input is a table."""

from collections.abc import Iterator, Mapping
from typing import Any, cast

from timeline.estimator import check_count
from timeline.readers.building import no_records
from timeline.readers.reader import Reader
from timeline.readers.repeats import drop_copies, drop_repeats
from timeline.readers.rows import Request
from timeline.readers.sidecars import read_keywords, read_users
from timeline.records import Articles, Comments, Posts, Records

__all__ = [
    "drop_repeats",
    "iter_posts",
    "read_articles",
    "read_comments",
    "read_keywords",
    "read_posts",
    "read_users",
]


def read_posts(
    source: Any,
    *,
    timezone: str = "UTC",
    reposts: bool = False,
    user: str | None = None,
    columns: Mapping[str, str] | None = None,
    date_order: str | None = None,
) -> Posts:
    """Read social posts from exports or tables, in their order, without repeats or private items.

    Parameters
    ----------
    source : path, "-", DataFrame, list of dicts, Posts, or a list of those
        A path is a file, a folder or an archive, and its content tells its format. "-" is standard input.
        Posts that were read before are returned as they are.
    timezone : str, default "UTC"
        The zone of times that name none, and of the records' days.
    reposts : bool, default False
        Keep reposts, marked in the `repost` column.
    user : str, optional
        Make all the posts this person's.
    columns : mapping, optional
        A table's column for each field whose name is unusual, as in ``{"text": "Message"}``.
    date_order : {"dmy", "mdy", "ymd"}, optional
        How to read 01/02/2024. Needed only where no date in the column settles it.

    Raises
    ------
    InputError
        If a source is missing, mostly unreadable or ambiguous, or there are no posts.

    Examples
    --------
    >>> posts = tl.read_posts([{"Date": "4 March 2024", "Message": "First day at the observatory!"}])
    >>> posts.time_text(0), posts.text[0]
    ('2024-03-04', 'First day at the observatory!')
    """
    request = Request("posts", timezone, columns or {}, date_order, reposts=reposts, user=user)
    return cast(Posts, _read(source, request))


def iter_posts(
    source: Any,
    *,
    batch: int = 50_000,
    timezone: str = "UTC",
    reposts: bool = False,
    user: str | None = None,
    columns: Mapping[str, str] | None = None,
    date_order: str | None = None,
    withdrawn: set[str] | None = None,
) -> Iterator[Posts]:
    """Yield what `read_posts` reads, `batch` posts at a time, with the repeats left in.

    Pass the joined batches, or each person's share of them, to `drop_repeats`. A post may be deleted
    or edited after its batch has gone: `withdrawn` collects such ids, which the caller must then drop.

    Examples
    --------
    >>> from timeline.readers import iter_posts
    >>> len(next(iter_posts("examples/posts.jsonl", batch=100)))
    100
    """
    check_count("batch", batch)
    reader = Reader(source, Request("posts", timezone, columns or {}, date_order, reposts=reposts, user=user))
    reader.replaced = reader.replaced if withdrawn is None else withdrawn
    held: list[Records] = []
    count = 0
    for part in reader.parts():
        held.append(part)
        # Keeping a batch in hand lets an edit that comes a little later still replace its tweet.
        if sum(map(len, held)) >= 2 * batch:
            rest = _join(held, reader)
            while len(rest) >= 2 * batch:
                yield cast(Posts, rest.take(slice(batch)))
                rest, count = rest.take(slice(batch, None)), count + batch
            held = [rest]
    rest = _join(held, reader)
    for start in range(0, len(rest), batch):
        yield cast(Posts, rest.take(slice(start, start + batch)))
    reader.report(count + len(rest))


def read_articles(
    source: Any,
    *,
    timezone: str = "UTC",
    require_time: bool = True,
    columns: Mapping[str, str] | None = None,
    date_order: str | None = None,
) -> Articles:
    """Read news articles from feeds, exports, news-tls folders or tables.

    An article with no body uses its summary, then its title.

    Parameters
    ----------
    source, timezone, columns, date_order
        As for `read_posts`.
    require_time : bool, default True
        If False, keep articles that have no time, as training does.

    Examples
    --------
    >>> tl.read_articles([{"date": "2021-06-14", "headline": "Bridge closed"}]).text[0]
    'Bridge closed'
    """
    return cast(
        Articles, _read(source, Request("articles", timezone, columns or {}, date_order, require_time))
    )


def read_comments(
    source: Any,
    *,
    timezone: str = "UTC",
    require_time: bool = True,
    keep_all: bool = False,
    columns: Mapping[str, str] | None = None,
    date_order: str | None = None,
) -> Comments:
    """Read readers' comments from exports or tables, without the passages that they quote.

    A story may have no comments, so finding none is only a warning.

    Parameters
    ----------
    source, timezone, columns, date_order
        As for `read_posts`.
    require_time : bool, default True
        If False, keep comments that have no time, as training and scoring do.
    keep_all : bool, default False
        Give one record for each row, repeats included. A row that would be skipped has the text "".

    Examples
    --------
    >>> rows = [{"body": "> It closed.\\nAbout time."}, {"body": None}]
    >>> tl.read_comments(rows, keep_all=True).text.tolist()
    ['About time.', '']
    """
    request = Request(
        "comments", timezone, columns or {}, date_order, require_time and not keep_all, keep_all
    )
    return cast(Comments, _read(source, request))


def _join(parts: list[Records], reader: Reader) -> Records:
    if len(parts) == 1:
        return reader.drop_replaced(parts[0])
    return reader.drop_replaced(Records.concatenate(parts) if parts else no_records(reader.request))


def _read(source: Any, request: Request) -> Records:
    reader = Reader(source, request)
    held: list[Records] = []
    count = thinned = 0
    for part in reader.parts():
        held.append(part)
        count += len(part)
        # Overlapping downloads may be mostly repeats, which should not pile up in memory.
        if count > 3 * thinned + 100_000 and len(held) > 1 and not request.keep_all:
            held = [reader.count_repeats(drop_copies, Records.concatenate(held))]
            count = thinned = len(held[0])
    records = _join(held, reader)
    if not request.keep_all and not isinstance(source, Records):
        records = reader.count_repeats(drop_repeats, records)
    reader.report(len(records))
    return records
