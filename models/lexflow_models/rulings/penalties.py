"""The penalties and measures that a ruling imposes, each with its suspended part."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..text.clues import each_rare, search_rare
from ..text.wording import Span
from .names import MEASURES, PENALTIES
from .orders import Orders
from .quantities import HOURS, Quantity, count_in, length_of, sum_of

_WITHOUT_LENGTH = ("life_imprisonment", "tbs", "pij", "preventive_detention")
_ALSO_BY_DEFAULT = ("detention", "youth_detention")
_LEAD = 70


@dataclass
class Penalty:
    kind: str
    start: int
    end: int
    size: Quantity | None
    is_conditional: bool = False
    suspended: float | None = 0

    def suspend(self, part: Quantity | None, is_whole: bool) -> None:
        self.is_conditional, self.suspended = True, None
        part = self.size if is_whole else part
        if self.size and self.size.amount and part and part.amount and part.unit == self.size.unit:
            # A year has 365 days and twelve months have 360, so the whole may look like more.
            self.suspended = min(part.amount, self.size.amount)


class PenaltyReader:
    def __init__(self, orders: Orders, commas_lost: bool) -> None:
        self._orders, self._commas_lost = orders, commas_lost
        self._text, self._wording = orders.text, orders.wording

    def read(self, procedure: str) -> list[dict[str, Any]]:
        if procedure == "confiscation":
            found = [*self._reduced()] or self._payments(procedure)
        else:
            found = [*self._sentence(), *self._reduced(), *self._payments("compensation")]
        return [self._as_json(penalty) for penalty in found]

    def _sentence(self) -> list[Penalty]:
        found: list[Penalty] = []
        settled = 0
        for start, end in self._orders.spans:
            earlier_case = search_rare(self._wording["earlier_sentence"], self._text, start, end)
            end = earlier_case.start() if earlier_case else end
            for penalty in self._imposed(start, end):
                if not any(self._restates(penalty, other) for other in found):
                    found.append(penalty)
            for cue in each_rare(self._wording["suspension"], self._text, start, end):
                self._suspend(found[settled:], cue, start)
            if earlier_case:
                # What is said of suspension from here on is about that other sentence.
                settled = len(found)
        measured = {penalty.kind for penalty in found if penalty.size}
        return [penalty for penalty in found if penalty.size or penalty.kind not in measured]

    def _imposed(self, start: int, end: int) -> Iterator[Penalty]:
        text, wording = self._text, self._wording
        if not (names := list(each_rare(wording["penalty"], text, start, end))):
            return
        qualifying = wording["qualifies"].match(text, start, end)
        read_to, qualified_to = start, qualifying.end() if qualifying else start
        for name in names:
            lead = max(start, name.start() - _LEAD), name.start()
            kind = self._kind(name[0])
            if name.start() < read_to or wording["not_imposed"].search(text, *lead):
                continue
            if kind not in MEASURES and (
                name.start() < qualified_to or wording["referred_to"].search(text, *lead)
            ):
                continue
            reach = max(start, name.start() - 2 * _LEAD), name.start()
            if kind in _ALSO_BY_DEFAULT and wording["by_default"].search(text, *reach):
                continue
            penalty = Penalty(kind, *name.span(), None)
            if kind not in _WITHOUT_LENGTH and not self._measure(penalty, lead, end):
                continue
            if wording["suspended_before"].search(text, lead[0], penalty.start) or (
                kind == "tbs" and not wording["compulsory_care"].search(text)
            ):
                penalty.suspend(None, is_whole=True)
            read_to = penalty.end
            yield penalty

    def _measure(self, penalty: Penalty, lead: Span, end: int) -> bool:
        """False where the penalty is only mentioned, since it has no length or sum."""
        quantity = "money" if penalty.kind == "fine" else "length"
        if found := self._wording[f"leading_{quantity}"].search(self._text, *lead):
            penalty.start = found.start("quantity")
        elif found := self._wording[f"following_{quantity}"].match(self._text, penalty.end, end):
            penalty.end = found.end()
        else:
            return penalty.kind == "isd" or bool(self._wording["imposed"].search(self._text, *lead))
        penalty.size = size = self._quantity(found["quantity"], quantity)
        if quantity == "money" and (
            times := self._wording["times"].search(self._text, lead[0], penalty.end)
        ):
            count = count_in(times["count"], self._wording)
            penalty.size = Quantity(size.amount and count and size.amount * round(count), size.unit)
            penalty.start = min(penalty.start, times.start())
        return (penalty.size.unit == HOURS) == (penalty.kind == "community_service")

    def _restates(self, penalty: Penalty, other: Penalty) -> bool:
        """Each minor offence gets a penalty of its own, so equal fines may be two."""
        if penalty.kind != other.kind or penalty.kind in ("fine", "detention"):
            return False
        if penalty.kind in MEASURES:
            return True
        if penalty.is_conditional != other.is_conditional:
            return False
        between = self._text, other.end, penalty.start
        if self._wording["several_defendants"].search(self._text):
            return False
        return penalty.size == other.size or bool(self._wording["made_up_of"].search(*between))

    def _suspend(self, found: list[Penalty], cue: re.Match[str], start: int) -> None:
        text, wording = self._text, self._wording
        before = [penalty for penalty in found if penalty.start < cue.start()]
        if not before:
            return
        start = max(start, before[-1].end)
        start = max(
            [start, *(stop.end() for stop in wording["stop"].finditer(text, start, cue.end()))]
        )
        names = wording["penalty"].finditer(text, start, cue.end())
        named = {self._kind(name[0]) for name in names} - {"detention"}
        targets = [penalty for penalty in before if penalty.kind in named]
        partly = wording["part"].search(text, start, cue.end())
        is_remainder = wording["remainder"].search(text, start, cue.end())
        for target in {each.kind: each for each in targets or before[-1:]}.values():
            if target.is_conditional:
                continue
            is_apart = start > target.end
            part = None
            if is_remainder:
                part = self._remainder(target)
            elif partly or is_apart:
                at = partly.start() if partly and not is_apart else start
                part = self._part(target, at, cue.end())
            target.suspend(part, is_whole=not (part or partly or is_remainder))
            target.end = target.end if is_apart else cue.end()

    def _part(self, whole: Penalty, start: int, end: int) -> Quantity | None:
        text, wording = self._text, self._wording
        sort = "money" if whole.kind == "fine" else "length"
        sizes = wording[sort].finditer(text, start, end)
        part = next((f for f in sizes if not wording["executed_part"].match(text, f.start())), None)
        if part and not wording["not_a_part"].search(text, start, part.start()):
            return self._quantity(part[0], sort)
        bare = wording["bare_part"].search(text, start, end)
        unit = bare and wording["unit"].search(text, whole.start, whole.end)
        return length_of(f"{bare['count']} {unit[0]}", wording) if bare and unit else None

    def _remainder(self, whole: Penalty) -> Quantity | None:
        """Where the court says how much is to be served, and suspends the rest."""
        found = self._wording["executed_part"].search(self._text, whole.end)
        served = found and self._quantity(found["quantity"], "length")
        if not (served and served.amount and whole.size and whole.size.amount):
            return None
        return Quantity(whole.size.amount - served.amount, served.unit)

    def _reduced(self) -> Iterator[Penalty]:
        """In cassation: "vermindert deze in die zin dat deze zeventien maanden beloopt"."""
        text, wording = self._text, self._wording
        for order in self._orders.each("reduces"):
            quantity = wording["quantity"].search(text, *order.span())
            names = list(
                wording["reducible"].finditer(text, 0, quantity.start() if quantity else 0)
            )
            if not (quantity and names):
                continue
            kind = self._kind(names[-1][0])
            sort = "money" if wording["money"].match(quantity[0]) else "length"
            size = self._quantity(quantity[0], sort)
            kind = "community_service" if size.unit == HOURS else kind
            if (sort == "money") != (kind in ("fine", "confiscation")):
                continue
            penalty = Penalty(kind, *order.span(), size)
            if partly := wording["part"].search(text, quantity.end(), order.end()):
                part = wording[sort].search(text, partly.end(), order.end())
                penalty.suspend(part and self._quantity(part[0], sort), is_whole=False)
            yield penalty

    def _payments(self, kind: str) -> list[Penalty]:
        """A victim's award is mostly repeated as a duty to pay the state, and counts once."""
        found: list[Penalty] = []
        for pattern in self._wording.each(f"{kind}_order"):
            payments = []
            for start, end in self._orders.spans:
                if pattern.match(self._text, start, end):
                    money = self._wording["money"].search(self._text, start, end)
                    size = money and self._quantity(money[0], "money")
                    payments.append(Penalty(kind, start, money.end() if money else end, size))
            if any(payment.size for payment in payments):
                return [payment for payment in payments if payment.size]
            found = found or payments[:1]
        return found

    def _kind(self, name: str) -> str:
        return next(kind for kind in PENALTIES if self._wording[kind].fullmatch(name))

    def _quantity(self, phrase: str, sort: str) -> Quantity:
        if sort == "money":
            return sum_of(phrase, self._wording, self._commas_lost)
        return length_of(phrase, self._wording)

    def _as_json(self, penalty: Penalty) -> dict[str, Any]:
        amount, unit = penalty.size or (None, None)
        return {
            "kind": penalty.kind,
            "amount": amount,
            "unit": unit,
            "suspended": penalty.suspended,
            "conditional": penalty.is_conditional,
            **self._orders.placed(penalty.start, penalty.end),
        }
