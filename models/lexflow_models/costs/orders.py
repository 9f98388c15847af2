"""What one sentence orders about costs."""

from ..text.wording import Wording
from .sides import CLAIMANT, NEITHER, OTHER_SIDE, Sides

UNKNOWN = "unknown"


def orders_in(sentence: str, wording: Wording, sides: Sides) -> list[tuple[str, str]]:
    """Each payer with the words that name it. One sentence may give several orders."""
    parts = [part.strip() for part in wording["next_order"].split(sentence)]
    if len(parts) > 1:
        orders = [(payer, part) for part in parts if (payer := _payer_in(part, wording, sides))]
        if any(payer != UNKNOWN for payer, _ in orders):
            return orders
    payer = _payer_in(sentence, wording, sides)
    return [(payer, sentence)] if payer else []


def _payer_in(sentence: str, wording: Wording, sides: Sides) -> str | None:
    """None if it orders nothing, and `UNKNOWN` if it orders a party that can't be placed."""
    if not wording["topic"].search(sentence) or wording["no_order"].search(sentence):
        return None
    rule, *exceptions = wording["exception"].split(sentence)
    for clause in (rule, *exceptions):
        if wording["topic"].search(clause) and (payer := _payer(clause, wording, sides)):
            return payer
    return None


def _payer(clause: str, wording: Wording, sides: Sides) -> str | None:
    if wording["state_pays"].search(clause):
        return CLAIMANT
    if wording["neither"].search(clause) and not wording["outright"].match(clause):
        return NEITHER
    payers = _parties(clause, wording, "payer")
    if not payers and not wording["award"].search(clause):
        return None
    for party in payers:
        if side := sides.of(party):
            return side
    receivers = _parties(clause, wording, "receiver")
    for party in receivers:
        if side := sides.of(party):
            return OTHER_SIDE[side]
    if not receivers and any(map(wording["treasury"].search, payers)):
        return sides.of_treasury() or UNKNOWN
    return UNKNOWN


def _parties(clause: str, wording: Wording, role: str) -> list[str]:
    found = (m["party"] for pattern in wording.each(role) for m in pattern.finditer(clause))
    return [party for party in found if not wording["no_party"].match(party)]
