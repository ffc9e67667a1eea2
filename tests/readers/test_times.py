import random
from datetime import UTC, datetime, timedelta

import pytest

import timeline as tl
from timeline.readers.rows import CHUNK


def times(*values, **options):
    posts = tl.read_posts(
        [{"time": value, "text": f"Post {row}"} for row, value in enumerate(values)], **options
    )
    return [posts.time_text(row) for row in range(len(posts))]


@pytest.mark.parametrize(
    "written",
    [
        *(
            "2024-03-14T21:15:00Z",
            "2024-03-14 21:15",
            "2024-03-14t21:15:00.999z",
            " 2024-03-14 21:15:00 UTC ",
        ),
        *("2024-03-15T02:45:00+05:30", "2024-03-14 16:15:00 -0500", "2024-03-14 10:15:00 PM +0100"),
        *("2024/3/14 21:15", "20240314T211500Z", "20240314211500", "2024-03-14T22:15:00+01:00[Europe/Paris]"),
        *("Thu Mar 14 21:15:00 +0000 2024", "Thu Mar 14 22:15:00 +0100 2024", "Thu Mar 14 14:15:00 PDT 2024"),
        *("Thu, 14 Mar 2024 17:15:00 EDT", "14 Mar 24 21:15 GMT", "Thursday, 14th March 2024, 9:15pm"),
        *(
            "March 14, 2024 at 09:15PM",
            "9:15 PM · Mar 14, 2024",
            "14-MAR-2024 21:15",
            "3/14/24 9:15\u202fp.m.",
        ),
        *("Thu Mar 14 2024 22:15:00 GMT+0100 (Central European Standard Time)", "14.03.2024 21:15"),
        *("14. März 2024, 21:15 Uhr", "14 mars 2024 à 21h15", "mar, 14 de marzo de 2024 21:15"),
        *("14.03.2024 21.15.00", "21:15 Thu 14 Mar 2024", "2024年3月14日 21:15"),
        *(1710450900, 1710450900.7, "1710450900", "1710450900000", 1710450900123456, 1710450900123456789),
        *(
            45365.8854166667,
            "45365,8854166667",
            {"$date": "2024-03-14T21:15:00Z"},
            datetime(2024, 3, 14, 21, 15),
        ),
    ],
)
def test_spellings(written):
    assert times(written) == ["2024-03-14T21:15:00Z"]


@pytest.mark.parametrize(
    "written", ["2024-03-14", "14 March 2024", "3/14/2024", 20240314, 45365, "2024-03-14 00:00"]
)
@pytest.mark.parametrize("zone", ["UTC", "Pacific/Honolulu", "Pacific/Auckland"])
def test_a_bare_date_is_that_day_in_every_zone(written, zone):
    posts = tl.read_posts([{"time": written, "text": "a"}], timezone=zone)
    assert str(posts.days()[0]) == str(posts.days("Asia/Tokyo")[0]) == "2024-03-14"


@pytest.mark.parametrize(
    "written",
    [
        *("yesterday", "March 2024", "14 March", "2024", "2024-02-30", "31/31/2024", "21:15", "1.71045E+12"),
        *("0000-00-00 00:00:00", "0001-01-01T00:00:00Z", "2024-03-14 25:00", "2024-03-14 21:15 IST"),
        *("2024-03-14 21:15 Europe/Atlantis", "2024-03-14 21:15 XYZ", "2024-03-14 21:15 +99"),
        *(0, -5, 7, 1e300, float("inf"), True, [2024], 10**400),
    ],
    ids=lambda written: str(written)[:30],
)
def test_nothing_is_guessed(written):
    with pytest.raises(tl.InputError, match=r"item 0: (cannot read the time|it has no time)"):
        times(written)


def test_times_without_a_zone_are_in_the_timezone():
    found = times(
        "2024-01-14 21:15", "2024-07-14 21:15", "2024-07-14 21:15Z", 1710450900, timezone="Europe/Paris"
    )
    assert found == [
        "2024-01-14T20:15:00Z",
        "2024-07-14T19:15:00Z",
        "2024-07-14T21:15:00Z",
        "2024-03-14T21:15:00Z",
    ]
    assert times("2024-03-14 21:15 IST", timezone="Asia/Kolkata") == ["2024-03-14T15:45:00Z"]
    assert times("2024-03-14 21:15 Asia/Kolkata") == ["2024-03-14T15:45:00Z"]
    in_utc = tl.read_posts([{"Date (UTC)": "2024-03-14 21:15", "text": "a"}], timezone="Asia/Tokyo")
    assert (in_utc.time_text(0), str(in_utc.days()[0])) == ("2024-03-14T21:15:00Z", "2024-03-15")


def test_midnights_are_placeholders_only_if_the_whole_column_has_them():
    midnights = [f"2024-03-0{day}T00:00:00+02:00" for day in (1, 2, 3)]
    assert times(*midnights) == ["2024-03-01", "2024-03-02", "2024-03-03"]
    assert times(*midnights, "2024-03-04T09:00:00+02:00")[0] == "2024-02-29T22:00:00Z"


def test_one_date_settles_the_order_of_the_column(write):
    assert times("01/02/2024", "13/02/2024") == ["2024-02-01", "2024-02-13"]
    assert times("01/02/2024", "02/13/2024") == ["2024-01-02", "2024-02-13"]
    assert times("02/02/2024", "2024-03-04") == ["2024-02-02", "2024-03-04"]
    rows = "".join(f"01/02/2024,Post {row}\n" for row in range(2 * CHUNK))
    assert tl.read_posts(write(f"date,text\n{rows}13/02/2024,Last\n")).time_text(0) == "2024-02-01"


def test_an_unsettled_order_names_the_option():
    with pytest.raises(tl.InputError, match=r"'01/02/2024' is ambiguous; give --date-order dmy .* mdy"):
        times("01/02/2024", "03/04/2024")
    with pytest.raises(tl.InputError, match="ymd"):
        times("24-03-14")
    assert times("01/02/2024", date_order="dmy") == ["2024-02-01"]
    assert times("01/02/2024", date_order="mdy") == ["2024-01-02"]
    assert times("24/03/14", date_order="ymd") == ["2024-03-14"]


def test_contradictory_orders_are_refused():
    with pytest.raises(tl.InputError, match=r"'02/13/2024' has the month first, but at item 0, '13/02/2024'"):
        times("13/02/2024", "02/13/2024")
    with pytest.raises(tl.InputError, match="but --date-order is dmy"):
        times("02/13/2024", date_order="dmy")


def test_days_and_times_of_day_in_columns_of_their_own(write):
    for table in "Date,Time,Text\n14/03/2024,9:15 PM,a", "year,month,day,time,text\n2024,3,14,21:15,a":
        assert tl.read_posts(write(table)).time_text(0) == "2024-03-14T21:15:00Z"


@pytest.mark.parametrize(
    "pattern",
    [
        "%d/%m/%Y %H:%M:%S",
        "%m/%d/%y %I:%M:%S %p",
        "%a %b %d %H:%M:%S +0000 %Y",
        "%A, %d %B %Y %H:%M:%S",
        "%H:%M:%S %b %d %Y",
    ],
)
def test_random_moments_survive_strftime(pattern):
    rng = random.Random(0)
    moments = [datetime(1990, 1, 1, tzinfo=UTC) + timedelta(seconds=rng.randrange(10**9)) for _ in range(300)]
    assert times(*(f"{moment:{pattern}}" for moment in moments)) == [
        f"{m:%Y-%m-%dT%H:%M:%SZ}" for m in moments
    ]
