"""A ruling's outcome: the procedure, the result, and what was imposed for which offences."""

from typing import Any

from ..text.clues import search_rare
from ..text.commas import has_lost_its_commas
from ..text.paragraphs import with_paragraphs
from . import results
from .captions import CAPTION, OPENING, opening_of
from .offences import find_offences
from .operative import advice, operative_part
from .orders import Orders
from .penalties import PenaltyReader
from .totals import UNKNOWN_TOTALS, totals_of
from .wording import wording_of


def find_outcome(
    text: str,
    language: str,
    area: str | None,
    instance: str | None = None,
    is_opinion: bool = False,
) -> dict[str, Any] | None:
    """None where the text has no operative part. Without `instance`, the text must show it."""
    wording, text = wording_of(language), with_paragraphs(text, language)
    span = advice(text, wording) if is_opinion else operative_part(text, wording)
    if span is None:
        return None
    orders = Orders(text, span, wording)
    if is_opinion:
        orders.spans = [(0, len(orders.text))]
    is_cassation = is_opinion or bool(wording["in_cassation"].match(orders.text))
    is_review = is_cassation or instance in ("appeal", "cassation")
    if instance is None and not is_review:
        is_review = bool(wording["review"].search(f"{opening_of(text, OPENING)} {orders.text}"))
    procedure = _procedure(orders, text, area, is_opinion)
    penalties = []
    if procedure in ("trial", "confiscation") and not is_opinion:
        penalties = PenaltyReader(orders, has_lost_its_commas(text)).read(procedure)

    orders.leave_out("side_issue")
    is_trial = procedure == "trial" and not is_cassation
    lower_ruling = results.lower_ruling_in(orders, is_cassation) if is_review else None
    if is_opinion:
        result, lower_ruling = results.advice_in(orders)
    elif is_trial:
        kinds = {penalty["kind"] for penalty in penalties}
        result = results.result_of_trial(orders, kinds, lower_ruling, text[: span[0]])
    elif procedure == "confiscation" and not is_cassation:
        result = results.result_of_confiscation(orders, text[: span[0]])
    else:
        result = results.result_of_request(orders, procedure, is_review, lower_ruling)
    penalties = [] if result == "interim" else penalties
    imposes = procedure == "trial" and result and not is_opinion
    return {
        "procedure": procedure,
        "result": result,
        "lower_ruling": lower_ruling,
        "start": span[0],
        "end": span[1],
        "penalties": penalties,
        "offences": find_offences(text, span, wording) if result == "convicted" else [],
        "acquittals": _acquittals(orders) if is_trial else [],
        **(totals_of(penalties, orders, result == "convicted") if imposes else UNKNOWN_TOTALS),
    }


def _procedure(orders: Orders, text: str, area: str | None, is_opinion: bool) -> str | None:
    wording, caption = orders.wording, opening_of(text, CAPTION)
    if area in ("criminal", None) and (
        wording["opinion_on_a_trial"].search(caption) if is_opinion else orders.has("tries")
    ):
        return "trial"
    if search_rare(wording["recusal"], orders.text) or search_rare(
        wording["recusal_caption"], caption
    ):
        return "recusal"
    if area == "administrative":
        if is_opinion or orders.has("decides_appeal"):
            return area
        if search_rare(wording["relief"], f"{caption} {orders.text}"):
            return "provisional_relief"
        is_put_off = orders.has("asks_for_repair") or orders.has("defers")
        return area if is_put_off or orders.has("declines") else "other_administrative"
    if area != "criminal":
        return area if area == "civil" else None
    for place, passage in (("orders", orders.text), ("caption", caption)):
        for procedure in ("surrender", "confiscation", "other_criminal"):
            if search_rare(wording[f"{procedure}_{place}"], passage):
                return procedure
    is_trial = wording["trial_opening"].search(opening_of(text, OPENING))
    return "trial" if is_trial else "other_criminal"


def _acquittals(orders: Orders) -> list[dict[str, int]]:
    """Of counts, not of "whatever more was charged"."""
    formula = orders.wording["whatever_more"]
    found = (order for order in orders.each("acquits") if not formula.search(order[0]))
    return [orders.placed(*order.span()) for order in found]
