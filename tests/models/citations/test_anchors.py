import re

from hypothesis import given, settings
from hypothesis import strategies as st

from lexflow_models.citations.anchors import Anchors, matches_at
from lexflow_models.citations.applied import applied_lists
from lexflow_models.citations.sources import find_sources

QUICK = settings(derandomize=True, deadline=None, max_examples=100, database=None)


def starts(pattern, text):
    return [found.start() for found in re.finditer(pattern, text)]


def test_the_plain_text_keeps_every_offset_and_class():
    text = "".join(map(chr, [*range(0x2200), 0x3000, 0xD800, 0xFF11, 0x1D7D8, 0x1F600]))
    plain, lower = Anchors(text).plain, text.replace("İ", "I").lower()
    assert plain.isascii()
    for kind in (r"\w", r"\d", r"\s", " ", "\n", "[a-z]", "[.:;-]"):
        assert starts(kind, plain) == starts(kind, lower)


def test_places_ignore_case_and_which_digit_it_is():
    anchors = Anchors("“Art. ٣” in maart 2020, LJ")
    assert anchors.places("art") == [1, 14]
    assert anchors.places("lj", "0000", ". 0") == [4, 18, 24]
    assert Anchors("").places("art") == []


@QUICK
@given(st.text("abAB1€ "))
def test_matches_at_the_anchors_are_those_of_a_full_search(text):
    pattern = re.compile(r"ab\w?a|B1")
    found = matches_at(pattern, text, Anchors(text).places("ab", "b0"))
    assert [match.span() for match in found] == [match.span() for match in pattern.finditer(text)]


def test_characters_beyond_latin_1_hide_no_citation():
    assert [source["label"] for source in find_sources("İ € NJ\u20022010/1")] == ["NJ 2010/1"]
    text = "İ €\n– Toepasselijke\u2002wetsartikelen\nDe artikelen 47 en 310 Sr."
    assert applied_lists(text) == [(4, len(text))]
