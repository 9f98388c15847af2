"""Joins words that a line's end broke, whether or not the line break is still there.

Danish writes compounds as one word, so a hyphen between two small letters is nearly always such a
break. The exceptions are abbreviations, names and a few loans.
"""

import re
from collections import Counter

from .word_lists import read_words

_KEEP_HYPHEN_AFTER = read_words("hyphenated_prefixes.txt")
_ENDINGS = read_words("word_endings.txt")
_STEMS = read_words("legal_stems.txt")
_CONJUNCTIONS = frozenset({"og", "eller", "samt", "som", "hhv", "henholdsvis", "respektive", "and"})
_WORD = re.compile(r"[^\W\d_]+")
_BREAK = re.compile(r"(?<!\w)(\w++)-([ \xa0]*+\n\s*+| ?)(?=(\w++))")
_ADDRESS = re.compile(r"@|www\.|://|\w\.(?:dk|com|org|net|eu)\b")
_LEAST_SURE_BREAKS = 3
_TIMES_TO_BE_A_SPELLING = 3


def join_broken_words(text: str) -> str:
    breaks = list(_BREAK.finditer(text))
    if not breaks:
        return text
    words = set(_WORD.findall(text.lower()))
    times = Counter((found[1].lower(), found[3].lower()) for found in breaks if not found[2])
    possible = [found for found in breaks if _may_be_broken(found)]
    sure = {found.start() for found in possible if _is_surely_broken(found, words)}
    # Once a text shows that it kept its line-end hyphens, the doubtful ones are such too.
    kept_its_hyphens = sum(not f[2] and f.start() in sure for f in possible) >= _LEAST_SURE_BREAKS

    def is_likely_broken(found: re.Match[str]) -> bool:
        left, gap, right = found.groups()
        if len(left) == 1 or left.isupper() or left.lower() in _KEEP_HYPHEN_AFTER:
            return False
        if times[left.lower(), right.lower()] >= _TIMES_TO_BE_A_SPELLING and len(left) > 3:
            return False
        if "\n" in gap:
            return True
        is_name_and_noun = left[0].isupper() and len(left) > 3 and len(right) > 5
        return kept_its_hyphens and not gap and not is_name_and_noun

    joined = sure | {found.start() for found in possible if is_likely_broken(found)}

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


def _may_be_broken(found: re.Match[str]) -> bool:
    left, _, right = found.groups()
    if not (left.isalpha() and right[0].isalpha()) or right.lower() in _CONJUNCTIONS:
        return False
    if left.isupper() and right.isupper():
        return len(left) > 1
    return (len(left) == 1 or left[-1].islower()) and right[0].islower() and not _in_address(found)


def _in_address(found: re.Match[str]) -> bool:
    before = found.string[max(0, found.start() - 60) : found.end(1)].split()[-1]
    after = found.string[found.end() : found.end() + 60].split()[0]
    return bool(_ADDRESS.search(before) or _ADDRESS.search(after))


def _is_surely_broken(found: re.Match[str], words: set[str]) -> bool:
    left, right = found[1].lower(), found[3].lower()
    whole = left + right
    if left in _KEEP_HYPHEN_AFTER:
        return False
    return (
        whole in words
        or any(whole[:end] in _STEMS for end in range(len(left) + 1, min(len(whole), 40) + 1))
        or (len(left) > 1 and found[3] in _ENDINGS and not found[2].endswith(" "))
    )
