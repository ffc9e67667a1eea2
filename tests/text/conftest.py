import random

import pytest

PIECES = [
    *"abDp19 .,:;!?'\"’“”()-_@#&/<>`\n\r\t\0",
    *"    ",
    *"é\u0308\u200d\ufe0f\u20e3\ud800\udfff\U0010ffff😀🇺東でラก\u0e31Я。…＠",
    *[
        "http://",
        "www.",
        ".com",
        "Dr.",
        "U.S.",
        "-RRB-",
        "n't",
        "'s",
        " The ",
        " will ",
        " Maria ",
        " Paris ",
    ],
    *[" March ", " 16 ", " 2003 ", " Tuesday ", " last ", " week ", " ago ", " in ", " @ada "],
]


@pytest.fixture(scope="session")
def odd_texts():
    """2,000 seeded jumbles of everything that the rules look for."""
    chance = random.Random(0)
    return ["".join(chance.choices(PIECES, k=chance.randrange(40))) for _ in range(2000)]
