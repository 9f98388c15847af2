"""Lengths of time and sums of money, in figures or in words."""

import re
from functools import cache
from typing import NamedTuple

from ..text.wording import Wording

DAYS, HOURS = "days", "hours"
_UNITS = {"year": 365, "month": 30, "week": 7, "day": 1, "hour": 1}
_FIGURE = re.compile(r"\d+(?:[.,]\d+)*(?:,?\s?[-=–])?")
_WHOLE_AND_CENTS = re.compile(
    r"(\d{1,3}(?:\.\d{3})+|\d+)(?:[,.](\d\d?))?|(\d{1,3}(?:\.\d{3})+)(\d\d)"
)
_AMBIGUOUS_DIGITS = 4


class Quantity(NamedTuple):
    amount: float | None
    """None where it can be read in two ways."""
    unit: str
    """`days`, `hours`, or a currency's code."""


def length_of(phrase: str, wording: Wording) -> Quantity:
    """Of a phrase that the wording's `length` matches, such as "2 (twee) jaar en zes maanden"."""
    total, unit = 0.0, DAYS
    for term in wording["term"].finditer(phrase):
        name, found = next((n, f) for n in _UNITS if (f := wording[n].search(term[0])))
        count = count_in(term[0][: found.start()], wording)
        unit = HOURS if name == "hour" else DAYS
        if count is None:
            return Quantity(None, unit)
        total += count * _UNITS[name]
    return Quantity(round(total), unit)


def sum_of(phrase: str, wording: Wording, commas_lost: bool) -> Quantity:
    """Of a phrase that `money` matches."""
    currency = next(code for code in wording.words("currencies") if wording[code].search(phrase))
    figure = _FIGURE.search(phrase)
    in_words = number_in(wording["cents"].sub("", phrase), wording)
    digits = figure[0].rstrip(",-=– ") if figure else ""
    if not (parts := _WHOLE_AND_CENTS.fullmatch(digits)):
        return Quantity(in_words, currency.upper())
    cents = int((parts[2] or parts[4] or "").ljust(2, "0"))
    amount: float | None = int((parts[1] or parts[3]).replace(".", "")) + cents / 100
    if wording["millions"].search(phrase):
        amount = None if commas_lost and len(digits) > 1 else amount and amount * 1_000_000
    elif commas_lost and figure and figure[0].isdigit():
        amount = _without_its_comma(digits, in_words)
    return Quantity(amount and (round(amount, 2) if amount % 1 else int(amount)), currency.upper())


def _without_its_comma(digits: str, in_words: float | None) -> float | None:
    """50000 was 500,00, since courts write 50.000 with a stop. But 1000 may have been either."""
    whole, with_cents = int(digits), int(digits) / 100
    if in_words is not None:
        return {whole: whole, int(with_cents): with_cents}.get(int(in_words))
    if len(digits) == _AMBIGUOUS_DIGITS:
        return None
    return whole if len(digits) < _AMBIGUOUS_DIGITS else with_cents


def count_in(words: str, wording: Wording) -> float | None:
    in_words = number_in(words, wording)
    if not (figure := re.search(r"\d+(?:[.,]\d+)?", words)):
        return in_words
    count = float(figure[0].replace(",", ".") if "," in figure[0] else figure[0].replace(".", ""))
    count += 0.5 * ("½" in words)
    if in_words and in_words % 1 and count == 10 * in_words:
        return in_words  # 4,5 has lost its comma.
    return count if in_words in (None, count) else None


def number_in(phrase: str, wording: Wording) -> float | None:
    """The first that is written out."""
    if not (found := wording["number_in_words"].search(phrase)):
        return None
    values, parts = _number_words(wording)
    thousands = rest = 0.0
    for part in parts.findall("".join(found[0].lower().split())):
        value = values[part]
        if value >= 1000:
            thousands, rest = thousands + (rest or 1) * value, 0
        else:
            rest = (rest or 1) * value if value == 100 else rest + value
    return thousands + rest


@cache
def _number_words(wording: Wording) -> tuple[dict[str, float], re.Pattern[str]]:
    rows = (line.split("(?#") for line in wording.words("number_word"))
    values = {word: float(value.rstrip(")")) for words, value in rows for word in words.split("|")}
    return values, re.compile("|".join(sorted(values, key=len, reverse=True)))
