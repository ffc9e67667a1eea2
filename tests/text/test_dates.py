import datetime as dt

import numpy as np
import pytest

from timeline.text.dates import Precision, find_dates
from timeline.text.tokens import tokenize

THURSDAY = "2003-03-20"


def mentions(text, day=THURSDAY):
    found = find_dates([text], [day])
    return [
        f"{text[start:end]} = {day} {Precision(precision).name[0]}"
        for start, end, day, precision in zip(found.start, found.end, found.day, found.precision, strict=True)
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The bridge fell on Tuesday.", ["Tuesday = 2003-03-18 D"]),
        ("The bridge will reopen on Tuesday.", ["Tuesday = 2003-03-25 D"]),
        ("It is expected to be finished on Monday.", ["Monday = 2003-03-24 D"]),
        ("Talks are to resume on Saturday.", ["Saturday = 2003-03-22 D"]),
        ("He said on Monday that he will go.", ["Monday = 2003-03-17 D"]),
        ("He said Monday's vote will be close.", ["Monday's = 2003-03-24 D"]),
        ("They met ahead of Friday 's vote .", ["Friday = 2003-03-21 D"]),
        ("On Friday, the mayor resigned.", ["Friday = 2003-03-14 D"]),
        ("She will go. On Monday she fell.", ["Monday = 2003-03-17 D"]),
        ("She spoke on Thursday.", ["Thursday = 2003-03-20 D"]),
        ("last Thursday or next Thursday", ["last Thursday = 2003-03-13 D", "next Thursday = 2003-03-27 D"]),
        ("on Tuesday last week", ["Tuesday last week = 2003-03-11 D"]),
        ("Yesterday's storm", ["Yesterday's = 2003-03-19 D"]),
        ("last night and this morning", ["last night = 2003-03-19 D", "this morning = 2003-03-20 D"]),
        ("the day after tomorrow", ["day after tomorrow = 2003-03-22 D"]),
        ("two days ago", ["two days ago = 2003-03-18 D"]),
        ("3 years ago", ["3 years ago = 2000-01-01 Y"]),
        ("last week, next month", ["last week = 2003-03-10 W", "next month = 2003-04-01 M"]),
        ("on March 16", ["March 16 = 2003-03-16 D"]),
        ("on 16 March 2001", ["16 March 2001 = 2001-03-16 D"]),
        ("the 4th of July, 1976", ["4th of July, 1976 = 1976-07-04 D"]),
        ("on Sept. 11 , 2001 .", ["Sept. 11 , 2001 = 2001-09-11 D"]),
        ("Sunday, March 2", ["Sunday, March 2 = 2003-03-02 D"]),
        ("It sank on Dec. 30.", ["Dec. 30 = 2002-12-30 D"]),
        ("It will open on October 1.", ["October 1 = 2003-10-01 D"]),
        ("on 1 May last year", ["1 May last year = 2002-05-01 D"]),
        ("from Dec 3 to April 5, 1999", ["Dec 3 = 1998-12-03 D", "April 5, 1999 = 1999-04-05 D"]),
        ("2001-02-03 or 25/12/1999", ["2001-02-03 = 2001-02-03 D", "25/12/1999 = 1999-12-25 D"]),
        ("at 2001-02-03T10:00:00Z", ["2001-02-03T10 = 2001-02-03 D"]),
        ("in May 2004", ["May 2004 = 2004-05-01 M"]),
        ("It closed in November.", ["November = 2002-11-01 M"]),
        ("last March", ["last March = 2002-03-01 M"]),
        ("In March 20 people died.", ["March = 2003-03-01 M"]),
        ("in 1998", ["1998 = 1998-01-01 Y"]),
    ],
)
def test_mentions_resolve(text, expected):
    assert mentions(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "You may 2 or 3 times march on.",
        "A letter to Theresa May and April Jones",
        "USA Today and the Sunday Times",
        "every Monday, and Black Friday",
        "the last year of his life",
        "a force of 2000 troops paid $1999",
        "February 30, 2001 or 2001-13-01",
        "on 3/4/2005",
        "in May of that year",
        "",
    ],
)
def test_what_names_no_certain_date_is_left(text):
    assert mentions(text) == []


def test_random_days_agree_with_the_calendar():
    random = np.random.default_rng(0)
    written = [dt.date(1950, 1, 1) + dt.timedelta(int(n)) for n in random.integers(36500, size=400)]
    for pattern, steps in [
        ("It happened on {:%A}.", range(-6, 1)),
        ("It will happen on {:%A}.", range(7)),
        ("It happened on {:%B %d}.", range(-340, 1)),
        ("It will happen on {:%d %b}.", range(260)),
        ("On {:%B %d, %Y}", range(-9000, 9000)),
    ]:
        meant = [day + dt.timedelta(int(random.choice(steps))) for day in written]
        assert find_dates([pattern.format(day) for day in meant], written).day.tolist() == meant


def test_a_pattern_never_reaches_into_the_next_text():
    texts = ["It will be on 16", "March", "2001 was", "two days", "ago", "Monday"]
    found = find_dates(tokenize(texts), [THURSDAY] * len(texts))
    assert (found.row.tolist(), found.day.astype(str).tolist()) == ([5], ["2003-03-17"])


def test_an_unknown_day_of_writing_keeps_only_dates_with_a_year():
    assert mentions("Tuesday, last year, in June, May 3, or 4 May 1999", "NaT") == [
        "4 May 1999 = 1999-05-04 D"
    ]


def test_explicit_means_that_the_calendar_is_named():
    assert find_dates(["March 3, yesterday, in 1990"], [THURSDAY]).explicit.tolist() == [True, False, True]


def test_each_text_needs_a_day():
    with pytest.raises(ValueError, match="2 texts"):
        find_dates(["a", "b"], [THURSDAY])
