"""Who pays the costs, by the court's own words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from ..text.clues import search_rare
from ..text.commas import has_lost_its_commas
from ..text.paragraphs import with_paragraphs
from ..text.wording import Span, Wording
from .amounts import amount_in
from .orders import UNKNOWN, orders_in
from .passages import find_ending, flat, sentences_at
from .sides import CLAIMANT, NEITHER, Sides
from .wording import wording_of

_TITLE = 400
_CLOSING_REASONS = 3000
_LONGEST_ORDER = 30_000


@dataclass(frozen=True)
class Order:
    payer: str
    span: Span
    sentence: str
    is_sole: bool = True
    """No other sentence orders the same side to pay a sum."""


def find_costs(text: str, language: str) -> dict[str, Any]:
    """`payer`, the `start` and `end` of the sentence that says so, `amount` and `currency`.

    Where joined cases have different payers, these are None, and `orders` gives them for each case.
    """
    wording = wording_of(language)
    text = with_paragraphs(text, language)
    orders = _deciding_orders(text, wording)
    stated = [_stated(order, wording, has_lost_its_commas(text)) for order in orders]
    if len(stated) == 1:
        return stated[0]
    nothing = dict.fromkeys(("payer", "start", "end", "amount", "currency"))
    return {**nothing, "orders": stated} if stated else nothing


def _stated(order: Order, wording: Wording, commas_lost: bool) -> dict[str, Any]:
    stated = None
    if order.payer != NEITHER and order.is_sole:
        stated = amount_in(order.sentence, wording, commas_lost)
    amount, currency = stated or (None, None)
    start, end = order.span
    return {
        "payer": order.payer,
        "start": start,
        "end": end,
        "amount": amount,
        "currency": currency,
    }


def _deciding_orders(text: str, wording: Wording) -> list[Order]:
    if search_rare(wording["opinion"], text, 0, _TITLE):
        return []
    ending, sides = find_ending(text, wording), Sides(text, wording)
    order = None
    if ending.operative is not None:
        span = ending.operative, min(ending.signature, ending.operative + _LONGEST_ORDER)
        orders = list(_orders(text, span, wording, sides))
        if len(by_case := _by_case(orders, text, span, wording)) > 1:
            return by_case
        order = _from_operative_part(orders, text, span, wording)
    if order is None:
        end = ending.signature if ending.operative is None else ending.operative
        orders = list(_orders(text, (max(0, end - _CLOSING_REASONS), end), wording, sides))
        order = _from_reasons(orders, text, ending.operative, wording)
    if order and order.payer == UNKNOWN:
        # Whoever appeals in vain pays.
        upheld = wording["upheld"].match(text, ending.operative or 0)
        order = replace(order, payer=CLAIMANT) if upheld else None
    return [order] if order else []


def _by_case(orders: list[Order], text: str, span: Span, wording: Wording) -> list[Order]:
    """The order in each joined case, unless they all name the same side."""
    if len({order.payer for order in orders}) < 2:
        return []
    starts = {found[1]: found.start() for found in wording["case_heading"].finditer(text, *span)}
    cases = pairwise([*sorted(starts.values()), span[1]])
    found = (
        _from_operative_part(
            [o for o in orders if case[0] < o.span[1] <= case[1]], text, case, wording
        )
        for case in cases
    )
    by_case = [order for order in found if order and order.payer != UNKNOWN]
    return by_case if len({order.payer for order in by_case}) > 1 else []


def _orders(text: str, span: Span, wording: Wording, sides: Sides) -> Iterator[Order]:
    for start, end in sentences_at(text, wording.stems.places("stems", text, *span), wording):
        for payer, words in orders_in(flat(text[start:end], wording), wording, sides):
            yield Order(payer, (start, end), words)


def _from_operative_part(
    orders: list[Order], text: str, span: Span, wording: Wording
) -> Order | None:
    if not orders:
        return None
    headings = list(wording["claim_heading"].finditer(text, *span))
    weights = [_weight(order, headings, wording) for order in orders]
    heaviest = max(weights)
    equals = [order for order, weight in zip(orders, weights, strict=True) if weight == heaviest]
    chosen = _largest(equals, wording, has_lost_its_commas(text))
    others = (o.sentence for o in orders if o is not chosen and o.payer == chosen.payer)
    main = (sentence for sentence in others if not wording["side_costs"].search(sentence))
    return replace(chosen, is_sole=not any(map(wording["money"].search, main)))


def _largest(orders: list[Order], wording: Wording, commas_lost: bool) -> Order:
    """Where both sides must pay, the larger sum decides. Otherwise the first order does."""
    if len({order.payer for order in orders}) > 1:
        sums = [amount_in(order.sentence, wording, commas_lost) for order in orders]
        if len(known := [stated[0] for stated in sums if stated]) == len(orders):
            return orders[known.index(max(known))]
    return orders[0]


def _weight(order: Order, headings: list[re.Match[str]], wording: Wording) -> tuple[int, ...]:
    """The main claim counts first, then this instance, then the whole of the costs."""
    sentence = order.sentence
    above = [heading for heading in headings if heading.start() < order.span[0]]
    claims = list(wording["claim"].finditer(sentence)) or above[-1:]
    is_main = not claims or any(wording["main_claim"].search(claim[0]) for claim in claims)
    instances = enumerate(wording.each("instances"))
    instance = max((2 * rank for rank, name in instances if name.search(sentence)), default=1)
    return (
        not wording["side_costs"].search(sentence),
        is_main,
        instance > 0,
        order.payer != NEITHER or instance > 1,
        instance,
        order.payer != NEITHER,
        order.payer != UNKNOWN,
    )


def _from_reasons(
    orders: list[Order], text: str, operative: int | None, wording: Wording
) -> Order | None:
    """A court that orders nobody to pay often says so only at the end of its reasons."""
    orders = [order for order in orders if not wording["reported"].search(order.sentence)]
    if operative is not None:
        if search_rare(wording["put_off"], text, operative, operative + _CLOSING_REASONS):
            return None
        orders = [o for o in orders if o.payer == NEITHER or wording["binding"].search(o.sentence)]
    return orders[-1] if orders else None
