"""Posts made from templates, in which the same words tell of the author's event or of someone else's."""

import random
from collections.abc import Iterator


def _options(text: str) -> list[str]:
    return text.split("|")


NAMES = _options(
    "Sam|Aisha|Lucy|Marco|Jess|Dan|Mei|Olu|Hannah|Raj|Katie|Ben|Sofia|Noah|Ellie|Jamal|Ingrid|Luis"
)
OTHERS = _options(
    "my friend {name}|my friend|my best friend|my mate {name}|a friend of mine|my coworker"
    "|my colleague {name}"
    "|my neighbour|my old roommate|my cousin|my boss|my buddy {name}|our friends|{name} and {other}|{name}"
    "|my friends {name} and {other}|one of my oldest friends|my ex|a guy from work"
)
DEEDS = [
    (
        "family",
        "got married|got engaged|had a baby|tied the knot|had a baby girl|just got married|had twins|eloped",
    ),
    (
        "career",
        "got a new job|got promoted|quit {their} job|started {their} new job|got laid off|retired"
        "|got the job",
    ),
    (
        "education",
        "graduated|got into law school|finished {their} degree|defended {their} thesis|passed the bar",
    ),
    (
        "move",
        "bought a house|moved to Chicago|moved into {their} new place|got the keys to {their} first home",
    ),
    ("award", "won an award|won first prize|won a scholarship"),
    ("release", "published {their} first novel|released {their} debut album|opened {their} own cafe"),
    ("health", "broke {their} leg|had knee surgery|finished chemo"),
]
WHENS = _options("| today| yesterday| this morning| this weekend| last night| on Saturday")
ANYONES_ENDINGS = _options(
    "|!|!!!|. Still can't believe it|. What a day|, and I cried| and it was perfect|. Feeling emotional"
    "|. So many happy tears| and it was a lovely day| 🎉| ❤️|. Amazing"
)
ONLOOKERS_ENDINGS = _options(". So happy for them|! Congrats!|. So proud of you|. Congratulations {name}!")
GUESTS = _options(
    "{name}'s wedding was gorgeous|what a wedding! Congratulations {name} and {other}"
    "|at {name} and {other}'s wedding"
    "|danced all night at my friend's wedding|beautiful ceremony, {name} was a stunning bride"
    "|so happy to see {name} and {other} get married|met {name}'s new baby|went to {name}'s graduation"
    "|helped {name} move into the new house|congratulations to {name} on the new job"
)
TEAMS = _options(
    "United|City|Arsenal|Liverpool|Spurs|Celtic|Leeds|Town|the Packers|the Lakers|the Cubs|England|Wales"
)
RESULTS = _options(
    "we won the league|we won the final|{team} won the cup|{team} are champions|we are the champions"
    "|we're going up"
    "|we beat {team} {score}|{team} win {score}|we won {score}|we're in the final"
    "|we won the Super Bowl|we got relegated"
    "|{team} won the title|we signed a new keeper|we made the playoffs|we lost the final {score}"
)
CHEERS = _options(
    "Come on {team}|What a game|What a goal|Up {team}|Best match I've ever watched|The pub went wild"
    "|Go {team}"
    "|Supported them for 20 years|{team} {score}|Full time {score}|Lost my voice in the stands"
    "|What a team, what a season"
)
PUBLIC_NEWS = _options(
    "{name} won the election|we have a new president|{name} has been elected mayor"
    "|we won the election, the country chose"
    "|I voted|the results are in and we have a new government|just cast my vote|{name} is our new governor"
)
LOOKING_BACK = _options(
    "{n} years ago today {deed}|throwback to when {deed}|can't believe it's been {n} years since {deed}"
    "|on this day {n} years ago {deed}|#tbt to the day {deed}|remembering the day {deed}, {n} years ago"
)


def contrast_posts(count: int, rng: random.Random) -> Iterator[tuple[str, str]]:
    """Yield a category or "none", and a post."""
    pick = rng.choice
    for _ in range(count):
        category, deeds = pick(DEEDS[:1] + DEEDS)
        deed, ending = pick(_options(deeds)), pick(ANYONES_ENDINGS)
        own = f"I {deed.format(their='my')}"
        kinds = [
            (category, own + pick(WHENS) + ending),
            ("none", f"{pick(OTHERS)} {deed}{pick(WHENS)}{ending}{pick(['', pick(ONLOOKERS_ENDINGS)])}"),
            ("none", pick(GUESTS) + pick(WHENS) + ending),
            ("none", f"{pick(RESULTS)}{pick(['!', '!!!', '.'])} {pick(CHEERS)}"),
            ("none", pick(PUBLIC_NEWS) + pick(WHENS) + ending),
            ("none", pick(LOOKING_BACK) + ending),
        ]
        label, text = rng.choices(kinds, [5, 7, 2, 4, 1, 2])[0]
        name, other = rng.sample(NAMES, 2)
        fields = {
            "team": pick(TEAMS),
            "score": f"{rng.randint(2, 4)}-{rng.randint(0, 1)}",
            "n": rng.randint(2, 12),
        }
        yield label, text.format(name=name, other=other, their=pick(["her", "his"]), deed=own, **fields)
