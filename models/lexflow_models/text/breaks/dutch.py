"""The paragraphs of a Dutch judgment, by a logistic regression on each gap between two words.

The gaps are decided from right to left, so each sees the whole line that would start there.
`benchmarks.models.paragraphs` fits the weights to judgments that have their line breaks.
"""

import re
from bisect import bisect
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate, compress, count, repeat
from pathlib import Path

from ...sections.lexicon import FINITE_VERBS, known_title, normalise

WEIGHTS_FILE = Path(__file__).with_name("dutch.tsv")

# Markup that was stripped without a space leaves "feiten2.1", "betaald.De" and "FEITENDe".
_SEAM = (
    r"(?<=[a-z]{3})(?:[A-Z][A-Za-z]|\d\.)|(?<=[a-z]{2}[.:;,])(?:[A-Z][A-Za-z]|\d+\.|-)"
    r"|(?<=[A-Z]{4})(?:[A-Z][a-z]|\d\.)"
)
_TOKEN = re.compile(rf"(\S(?:[^\sA-Z\d-]++|(?=\S)(?!{_SEAM}).)*+)")
_SHAPES = (
    (re.compile(r"[A-ZÀ-Þ]{2,}"), "AA"),
    (re.compile(r"[a-zß-ÿ]+"), "a"),
    (re.compile(r"\d{3,}"), "000"),
    (re.compile(r"(?<!0)\d\d?(?!0)"), "9"),
    (re.compile(r"[A-ZÀ-Þ]"), "A"),
)
_NUMBER = re.compile(r"(?:[1-9]\d?(?:\.\d{1,3})*[a-z]?|[IVX]{1,4}|[A-Ha-h])[.)]?")
_CLOSES = re.compile(r"(?:[^\W\d]{3}|[\d\])”’\"-]|^)[.?!:;][”’\"')]?\d{0,3}$")
_LOWER_OPENERS = frozenset(
    ["tegen", "en", "in", "inzake", "verklaart", "veroordeelt", "wijst", "bepaalt", "vernietigt"]
)
_SHORT_LINE = 6
_LONGEST_TITLE = 14
_REACH = 24


@cache
def _weights() -> dict[str, float]:
    rows = (line.split("\t") for line in WEIGHTS_FILE.read_text(encoding="utf-8").splitlines())
    return {feature: float(weight) for feature, weight in rows}


def find_breaks(run: str) -> list[int]:
    gaps, weight_of = Gaps(run), _weights().get
    breaks, line_end = [], len(gaps.starts)
    for at in gaps.candidates():
        if sum(map(weight_of, gaps.features(at, line_end), repeat(0.0))) > 0:
            breaks.append(gaps.starts[at])
            line_end = at
    return breaks[::-1]


class Gaps:
    """Gap `at` lies before word `at`."""

    def __init__(self, run: str) -> None:
        gaps_and_words = _TOKEN.split(run)
        self.starts = list(accumulate(map(len, gaps_and_words)))[:-1:2]
        self._run = run
        # Index -1 and -2 are the padding too.
        words = self._given = [*gaps_and_words[1::2], "^", "^", "^"]
        self._words, shapes, closes = zip(*map(_read, words), strict=True)
        self._shapes, self._closes = shapes, closes
        self._lower_case = {word.strip(".,;:") for word in set(words) if word[0].islower()}
        self._verbs = list(accumulate(map(FINITE_VERBS.__contains__, words), initial=0))
        numbered = [
            at for at, shape in enumerate(shapes) if shape[0] == "N" and shapes[at + 1][0] in "A["
        ]
        self._numbers = {words[at].rstrip(".") for at in numbered}
        opening = [at + 1 for at in numbered if closes[at - 1] or "." in words[at]]
        self._sentence_starts = sorted([0, *opening, *compress(count(1), closes)])

    def _counts_on(self, at: int) -> str:
        """Whether the text also has the number before this one, and the one after it."""
        parent, dot, last = self._given[at].rstrip(".").rpartition(".")
        if not last.isdecimal():
            return "letter"
        near = (f"{parent}{dot}{int(last) + step}" in self._numbers for step in (-1, 1))
        return f"{last == '1'} {tuple(near)}"

    def _capitals_at(self, at: int) -> tuple[int, int]:
        """The run of words in capitals that starts or ends at this gap."""
        start = end = at
        while self._shapes[start - 1].startswith("AA") and at - start <= _LONGEST_TITLE:
            start -= 1
        while self._shapes[end].startswith("AA") and end - at <= _LONGEST_TITLE:
            end += 1
        return start, end

    def _title(self, start: int, end: int) -> str:
        """What kind of title these words would be."""
        if not 0 < end - start <= _LONGEST_TITLE or self._shapes[start][0] != "A":
            return "none"
        if known := known_title(normalise(" ".join(self._given[start:end]))):
            return f"{'short' if end - start <= _SHORT_LINE else 'long'} {known.rank == 'count'}"
        return "clause" if self._verbs[end] > self._verbs[start] else "phrase"

    def candidates(self) -> Iterator[int]:
        """From right to left. Most gaps lie between two plain words, and need no thought."""
        words, shapes = self._words, self._shapes
        for at in range(len(self.starts) - 1, 0, -1):
            if (
                shapes[at][0] != "a"
                or self._closes[at - 1]
                or (words[at] in _LOWER_OPENERS and shapes[at - 1] != "a")
            ):
                yield at

    def features(self, at: int, line_end: int) -> list[str]:
        """`line_end` is the next break. Words stand between `<` and `>`."""
        words, shapes = self._words, self._shapes
        word, last, shape, last_shape = words[at], words[at - 1], shapes[at], shapes[at - 1]
        initial, last_initial = shape[0], last_shape[0]
        side = "after stop" if self._closes[at - 1] else "inside"
        opening = self._sentence_starts[bisect(self._sentence_starts, at - 1) - 1]
        behind, ahead = _size(at - opening), _size(line_end - at)
        ending = shapes[line_end - 1][-1] if line_end - at <= _REACH else "far"
        common = str(initial == "A" and self._given[at].lower().strip(".,;:") in self._lower_case)
        above, below = self._title(opening, at), self._title(at + (initial == "N"), line_end)
        verb_follows = self._verbs[min(at + 4, line_end)] > self._verbs[at]
        features = [
            f"title above {above} {side} {initial} {common}",
            f"title above {above} {shapes[opening - 1][0]} {last_shape[-1]} {initial}",
            f"title below {below} {side} {initial} {ending}",
            f"titles {above} {below} {side} {last_initial}",
            f"verb follows {verb_follows!s} {side} {above}",
            f"shapes {last_shape} | {shape}",
            f"shapes {shapes[at - 2]} {last_shape} | {initial}",
            f"shapes {side} | {shape} {shapes[at + 1]}",
            f"joined {not self._run[self.starts[at] - 1].isspace()!s} {side} {initial}",
            f"common {common} {side} {last_initial}",
            f"{side} | <{word}>",
            f"{side} | <{word}> <{words[at + 1]}>",
            f"{side} | {initial} <{words[at + 1]}>",
            f"<{last}> | {initial}",
            f"<{last}> | <{word}>",
            f"<{words[at - 2]}> <{last}> | {initial}",
            f"behind {behind} {side} {shapes[opening - 1][0]} {last_initial} {initial}",
            f"behind {behind} {side} {shapes[opening][:2]} {common}",
            f"opened by <{words[opening]}> {side} {at - opening < _REACH // 2!s}",
            f"ahead {ahead} {side} {shape[:2]} {ending}",
            f"ahead {ahead} {side} {last_initial} {ending} {shapes[line_end][0]}",
        ]
        if shape.startswith("AA") != last_shape.startswith("AA"):
            features.append(f"capitals {shape[:2]} {self._title(*self._capitals_at(at))}")
        if initial == "N":
            features.append(f"number {shape} {side} {self._counts_on(at)} {shapes[at + 1][0]}")
        if last_initial == "N":
            features.append(f"after {last_shape} {self._counts_on(at - 1)} {shapes[at - 2][-1]}")
        if line_end - at <= _SHORT_LINE:
            features += [f"line ends <{words[line_end - 1]}> {side}", f"line opens <{word}> {side}"]
        if at - opening <= _SHORT_LINE:
            features.append(f"short <{words[opening]}> <{last}> | {initial}")
        return features


@lru_cache(maxsize=2**16)
def _read(word: str) -> tuple[str, str, bool]:
    """The word without its digits, its shape, and whether it closes a sentence."""
    if len(word) > 1 and word.isascii() and word.isalpha() and word.islower():
        return word, "a", False
    shape = word[:30]
    for pattern, mark in _SHAPES:
        shape = pattern.sub(mark, shape)
    shape = shape if len(shape) <= 6 else f"{shape[:3]}…{shape[-2:]}"
    if _NUMBER.fullmatch(word):
        return shape, f"N{shape}", False
    key = shape if any(map(str.isdigit, word)) else word.replace(",", "")
    return key, shape, _CLOSES.search(word[-12:]) is not None


@lru_cache(maxsize=1024)
def _size(words: int) -> str:
    return str(words if words < 4 else min(words, _REACH) // 4 + 3)
