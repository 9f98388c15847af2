"""The one sum of money that an order on costs states."""

import re

from ..text.wording import Wording

Amount = tuple[int | float, str]
_WELL_FORMED = re.compile(r"(\d{1,3}(?:\.\d{3})+|\d{1,6})(?:,(\d\d))?|(\d{1,6})\.(\d\d)")


def amount_in(sentence: str, wording: Wording, commas_lost: bool) -> Amount | None:
    """None where the sentence gives only parts, or a figure that can be read in two ways."""
    sentence = wording["superseded"].sub("", sentence)
    if wording["other_claim"].search(sentence):
        start = wording["sum_as_costs"].search(sentence) or wording["topic"].search(sentence)
        sentence = sentence[start.start() :] if start else ""
    order = wording["after_amount"].split(sentence, maxsplit=1)[0]
    sums = list(wording["money"].finditer(order))
    if len(sums) > 1:
        sums = [found for found in sums if wording["total"].search(order, 0, found.start())]
    if len(sums) != 1 or wording["part"].search(order):
        return None
    figure = re.search(r"\d(?:[\d.,]|\s(?=\d))*-?", sums[0][0])
    number = _number(figure[0], commas_lost) if figure else None
    currency = next(
        code for code in wording.words("currencies") if wording[code].search(sums[0][0])
    )
    return (number, currency.upper()) if number else None


def _number(figure: str, commas_lost: bool) -> int | float | None:
    digits = figure.rstrip("-,.")
    match = _WELL_FORMED.fullmatch(digits)
    # Without its comma, 9,80 reads as 980. A dash or a last group of three rules that out.
    if not match or (commas_lost and digits.isdigit() and not figure.endswith("-")):
        return None
    whole, cents = int((match[1] or match[3]).replace(".", "")), int(match[2] or match[4] or 0)
    return (whole * 100 + cents) / 100 if cents else whole
