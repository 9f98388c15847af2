"""Joins words that a line's end broke, whether or not the line break is still there.

Danish writes compounds as one word, so a hyphen between two small letters is nearly always such a
break. The exceptions are abbreviations, names and a few loans.
"""

import re
from collections import Counter
from dataclasses import dataclass

from .word_lists import read_words

_KEEP_HYPHEN_AFTER = read_words("hyphenated_prefixes.txt")
_ENDINGS = read_words("word_endings.txt")
_STEMS = read_words("legal_stems.txt")
_CONJUNCTIONS = frozenset({"og", "eller", "samt", "som", "hhv", "henholdsvis", "respektive", "and"})
_WORD = re.compile(r"[^\W\d_]+")
_BREAK = re.compile(r"(?<!\w)(\w++)-([ \xa0]*+\n\s*+| ?)(?=(\w++))")
_WORD_SO_FAR = re.compile(r"(?:\w++-\s*+)*+\w++$")
_ADDRESS = re.compile(r"@|www\.|://|\w\.(?:dk|com|org|net|eu)\b")
_LONGEST_WORD = 50
_LEAST_SURE_BREAKS = 3
_TIMES_TO_BE_A_SPELLING = 3


@dataclass(frozen=True)
class _Break:
    at: int
    left: str
    """From the word's start, without the hyphens before this one."""
    gap: str
    right: str

    @property
    def spelling(self) -> str:
        return f"{self.left}-{self.right}".lower()

    @property
    def follows_abbreviation(self) -> bool:
        left = self.left
        return len(left) == 1 or left.isupper() or left.lower() in _KEEP_HYPHEN_AFTER

    @property
    def joins_name_and_noun(self) -> bool:
        """As in `Facebook-gruppe`."""
        return self.left[0].isupper() and len(self.left) > 3 and len(self.right) > 5


def join_broken_words(text: str) -> str:
    breaks = [_break(found) for found in _BREAK.finditer(text) if _may_be_broken(found)]
    words = set(_WORD.findall(text.lower())) if breaks else set()
    in_a_line = Counter(each.spelling for each in breaks if not each.gap)
    sure = {each for each in breaks if _is_surely_broken(each, words)}
    # Once a text shows that it kept its line-end hyphens, the doubtful ones are such too.
    kept_its_hyphens = sum(not each.gap for each in sure) >= _LEAST_SURE_BREAKS

    def is_likely_broken(each: _Break) -> bool:
        times = in_a_line[each.spelling]
        if each.follows_abbreviation or each.right.lower() in _CONJUNCTIONS:
            return False
        if (times and each.joins_name_and_noun) or (
            times >= _TIMES_TO_BE_A_SPELLING and min(len(each.left), len(each.right)) > 3
        ):
            return False
        return "\n" in each.gap or (kept_its_hyphens and not each.gap)

    joined = {each.at for each in breaks if each in sure or is_likely_broken(each)}

    def mended(found: re.Match[str]) -> str:
        left, gap, right = found.groups()
        if found.start() in joined:
            return left
        if "\n" not in gap:
            return found[0]
        if right.lower() in _CONJUNCTIONS:
            return f"{left}- "
        return f"{left}-" if gap.count("\n") == 1 or right[0].islower() else found[0]

    return _BREAK.sub(mended, text)


def _break(found: re.Match[str]) -> _Break:
    left = found[1]
    before = found.string[max(0, found.start() - _LONGEST_WORD) : found.start()]
    if before.rstrip().endswith("-") and (so_far := _WORD_SO_FAR.search(before + left[:1])):
        *earlier, _ = so_far[0].replace("-", " ").split()
        if earlier and earlier[0].lower() not in _KEEP_HYPHEN_AFTER and earlier[0][-1].islower():
            left = "".join(earlier) + left
    return _Break(found.start(), left, found[2], found[3])


def _may_be_broken(found: re.Match[str]) -> bool:
    left, _, right = found.groups()
    if not (left.isalpha() and right[0].isalpha()) or right.lower() in ("og", "eller"):
        return False
    if left.isupper() and right.isupper():
        return len(left) > 1
    return (len(left) == 1 or left[-1].islower()) and right[0].islower() and not _in_address(found)


def _in_address(found: re.Match[str]) -> bool:
    before = found.string[max(0, found.end(1) - _LONGEST_WORD) : found.end(1)].split()[-1]
    after = found.string[found.end() : found.end() + _LONGEST_WORD].split()[0]
    return bool(_ADDRESS.search(before) or _ADDRESS.search(after))


def _is_surely_broken(each: _Break, words: set[str]) -> bool:
    whole = (each.left + each.right).lower()
    ends = range(len(each.left) + 1, min(len(whole), _LONGEST_WORD) + 1)
    if any(whole[:end] in _STEMS for end in ends):
        return True
    if each.left.lower() in _KEEP_HYPHEN_AFTER:
        return False
    is_ending = each.right in _ENDINGS and each.gap != " " and not each.follows_abbreviation
    return whole in words or is_ending
