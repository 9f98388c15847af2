import random
import re
import sys

import pytest

from lexflow_models.text.clues import each_rare, may_match, search_rare

ATOMS = [
    "a",
    "ab",
    "Sk",
    "1",
    "é",
    r"\.",
    r"\s",
    r"\W",
    r"\w",
    r"\b",
    r"\x61",
    ".",
    "[b|)]",
    "[^a]",
]
QUANTIFIERS = ["", "", "", "", "?", "??", "*", "+", "++", "{0,2}", "{2}"]
OPENINGS = ["(", "(?:", "(?:", "(?-i:", "(?=", "(?!", "(?>"]


def random_pattern(chance, depth=2):
    def part():
        if depth and chance.random() < 0.3:
            atom = f"{chance.choice(OPENINGS)}{random_pattern(chance, depth - 1)})"
        else:
            atom = chance.choice(ATOMS)
        return atom + ("" if atom == r"\b" else chance.choice(QUANTIFIERS))

    rows = (range(chance.randint(1, 3)) for _ in range(chance.choice([1, 1, 2])))
    return "|".join("".join(part() for _ in row) for row in rows)


def test_no_match_is_ever_lost():
    chance, ruled_out = random.Random(0), 0
    for _ in range(1000):
        pattern = re.compile(random_pattern(chance), re.IGNORECASE)
        for _ in range(10):
            text = "".join(chance.choices(["a", "B", "ab", "sk", "ſK", "1", "É", ".", " "], k=5))
            spans = [found.span() for found in pattern.finditer(text, 1, 6)]
            assert [found.span() for found in each_rare(pattern, text, 1, 6)] == spans, pattern
            assert bool(search_rare(pattern, text, 1, 6)) == bool(spans)
            ruled_out += not may_match(pattern, text)
    assert ruled_out > 500


def test_every_letter_that_matches_a_plain_one_counts_as_it():
    letters = re.findall("(?i)[a-z]", "".join(map(chr, range(sys.maxunicode + 1))))
    for plain in "abcdefghijklmnopqrstuvwxyz":
        pattern = re.compile(plain, re.IGNORECASE)
        assert all(may_match(pattern, one) for one in letters if pattern.match(one))


@pytest.mark.parametrize(
    ("pattern", "holds", "lacks"),
    [
        (r"\b(?:team|sector):?\s++straf", "Sector:\nSTRAF", "sector civiel"),
        (r"v\s?o\s?n\s?n\s?i\s?s(?#title)", "V O N N I S", "arrest"),
        (r"(?<!niet\s)\w+(?=.*tenuitvoerlegging)", "gelast de tenuitvoerlegging", "gelast"),
    ],
)
def test_a_passage_without_the_needed_letters_is_ruled_out(pattern, holds, lacks):
    pattern = re.compile(pattern, re.IGNORECASE)
    assert search_rare(pattern, holds)
    assert not may_match(pattern, lacks)
