"""From a ruling's orders to its result, and to the fate of the ruling that it reviews."""

from collections.abc import Iterable, Set

from ..text.commas import one_line
from .names import MEASURES, PUNISHMENTS
from .orders import Orders

_FURTHEST_HISTORY, _LAST_REASONS, _REASONS_FOR_A_MEASURE = 12_000, 600, 4000

# For each procedure: a wording and the result that it means. The first that occurs decides.
_Meanings = list[tuple[str, str | None]]
_PUT_OFF: _Meanings = [("declares_inadmissible", "inadmissible"), ("defers", "interim")]
_MEANINGS: dict[str, _Meanings] = {
    "confiscation": [
        ("confiscates_nothing", "denied"),
        ("confiscates", "granted"),
        ("denies_confiscation", "denied"),
        ("bars_prosecution", "inadmissible"),
        ("defers", "interim"),
        ("declares_inadmissible", "inadmissible"),
    ],
    "surrender": [("allows_surrender", "granted"), ("refuses_surrender", "denied"), *_PUT_OFF],
    "administrative": [
        ("finds_well_founded", "granted"),
        ("asks_for_repair", "interim"),
        ("finds_unfounded", "denied"),
        ("annuls", "granted"),
        ("finds_appeal_inadmissible", "inadmissible"),
        ("grants", "granted"),
        ("gives_relief", "granted"),
        ("denies", "denied"),
        *_PUT_OFF,
        ("declines", None),
        ("awards_costs", "granted"),
    ],
    "civil": [
        ("finds_well_founded", "granted"),
        ("grants", "granted"),
        ("gives_judgment", "granted"),
        ("defers_all", "interim"),
        ("denies", "denied"),
        ("finds_unfounded", "denied"),
        ("declares_inadmissible", "inadmissible"),
        ("declines", None),
        ("defers", "interim"),
        ("settles", "granted"),
    ],
    "other_criminal": [
        ("finds_well_founded", "granted"),
        ("grants", "granted"),
        ("orders_measure", "granted"),
        ("defers_all", "interim"),
        ("denies", "denied"),
        ("finds_unfounded", "denied"),
        *_PUT_OFF,
        ("continues_measure", None),
        ("ends_measure", "granted"),
    ],
    "recusal": [
        ("finds_well_founded", "granted"),
        ("grants", "granted"),
        ("denies", "denied"),
        ("finds_unfounded", "denied"),
        ("declares_inadmissible", "inadmissible"),
    ],
}
_VERDICTS_BELOW: _Meanings = [
    ("sentenced_below", "convicted"),
    ("discharged_below", "discharged"),
    ("convicted_below", "convicted"),
    ("acquitted_below", "acquitted"),
    ("proven_below", "convicted"),
]
_MEANINGS["provisional_relief"] = _MEANINGS["other_administrative"] = _MEANINGS["administrative"]


def lower_ruling_in(orders: Orders, is_cassation: bool) -> str | None:
    if orders.has("quashes"):
        return "quashed"
    if orders.has("affirms") or (is_cassation and orders.has("finds_unfounded")):
        return "affirmed"
    return "quashed" if orders.has("decides_anew") else None


def advice_in(orders: Orders) -> tuple[str | None, str | None]:
    """The result and the fate of the lower ruling, if the court were to follow it."""
    if orders.has("advises_quashing"):
        return "granted", "quashed"
    if orders.has("advises_deferral"):
        return "interim", None
    if orders.has("advises_rejection"):
        return "denied", "affirmed"
    return "inadmissible" if orders.has("advises_inadmissibility") else None, None


def result_of_request(
    orders: Orders, procedure: str | None, is_review: bool, lower_ruling: str | None
) -> str | None:
    """An appeal that is no new trial succeeds or fails, whatever then becomes of the claim."""
    orders.leave_out_between("counterclaim", "main_claim")
    if is_review:
        if lower_ruling == "quashed" or orders.has("finds_well_founded"):
            return "granted"
        if orders.has("defers_all"):
            return "interim"
        if lower_ruling == "affirmed":
            return "denied"
    like = "other_criminal" if procedure in ("trial", "confiscation") else procedure or "civil"
    if like == "other_criminal" and _refuses_outright(orders):
        return "denied"
    return _first_meant(orders, _MEANINGS[like])


def _refuses_outright(orders: Orders) -> bool:
    """A court that refuses to enforce or extend often changes the conditions instead."""
    first = next(orders.each("refuses_application"), None)
    if not first or orders.wording["in_part"].match(first[0]) or orders.has("extends_measure"):
        return False
    granted = (*orders.each("grants"), *orders.each("orders_measure"))
    return all(order.start() > first.start() for order in granted)


def result_of_confiscation(orders: Orders, reasons: str) -> str | None:
    result = _first_meant(orders, _MEANINGS["confiscation"])
    if result is None and orders.has("affirms"):
        return _adopted(orders, reasons, [("granted_below", "granted"), ("denied_below", "denied")])
    return result


def result_of_trial(
    orders: Orders, penalties: Set[str], lower_ruling: str | None, reasons: str
) -> str | None:
    """A court that affirms, wholly or for the rest, makes the lower court's verdict its own."""
    if _is_exempt(orders, penalties, reasons):
        return "discharged"
    is_affirmed = lower_ruling and orders.has("affirms")
    # TBS also follows a discharge.
    own = verdict(orders, penalties - {"tbs"} if is_affirmed else penalties)
    if own != "convicted" and is_affirmed:
        adopted = verdict_below(orders, reasons)
        return adopted if own in (None, adopted) else None
    meanings = [
        ("bars_prosecution", "inadmissible"),
        *([("remits", "granted")] if lower_ruling == "quashed" else []),
        ("defers", "interim"),
        ("finds_appeal_inadmissible", "inadmissible"),
    ]
    return own or _first_meant(orders, meanings)


def _is_exempt(orders: Orders, penalties: Set[str], reasons: str) -> bool:
    if not penalties.isdisjoint(PUNISHMENTS) or orders.has("acquits"):
        return False
    last = one_line(reasons[-_REASONS_FOR_A_MEASURE:])
    return bool(orders.wording["not_punishable"].search(last))


def verdict(orders: Orders, penalties: Set[str]) -> str | None:
    """Nearly every conviction also acquits of something, so acquittal comes last."""
    if not penalties.isdisjoint(PUNISHMENTS) or orders.has("convicts"):
        return "convicted"
    if orders.has("discharges"):
        return "discharged"
    # An interim ruling may ask for a report on a measure.
    has_measure = not (penalties.isdisjoint(MEASURES) or orders.has("defers_all"))
    if has_measure or orders.has("finds_proven") or orders.has("waives_penalty"):
        return "convicted"
    return "acquitted" if orders.has("acquits") else None


def verdict_below(orders: Orders, reasons: str) -> str | None:
    return _adopted(orders, reasons, _VERDICTS_BELOW)


def _adopted(orders: Orders, reasons: str, meanings: _Meanings) -> str | None:
    history = one_line(reasons[:_FURTHEST_HISTORY] + reasons[_FURTHEST_HISTORY:][-_LAST_REASONS:])
    return next((result for name, result in meanings if orders.wording[name].search(history)), None)


def _first_meant(orders: Orders, meanings: Iterable[tuple[str, str | None]]) -> str | None:
    return next((result for wording, result in meanings if orders.has(wording)), None)
