"""The sentence that orders someone to pay the costs, and its sum."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from lexflow.annotations.annotation import Annotation, Column
from lexflow.annotations.annotator import Annotator, Champions, each_judgment
from lexflow.judgment import PlainJudgment
from lexflow.store.records import Record, decoded


@dataclass(frozen=True)
class Costs:
    start: int
    end: int
    amount: float | None
    currency: str | None


def rule(name: str, language: str, champions: Champions) -> Annotator:
    return order_reader(name, language, _order)


def order_reader(name: str, language: str, part: Callable[[dict[str, Any]], Any]) -> Annotator:
    def find(judgment: PlainJudgment) -> Any:
        # An advisory opinion rules on nothing.
        return part(_read("" if judgment.kind == "advisory_opinion" else judgment.text, language))

    return each_judgment(name, ["costs.rules"], find)


@lru_cache(maxsize=1)
def _read(text: str, language: str) -> dict[str, Any]:
    """Once for this annotation and `payer`."""
    from lexflow_models.costs.rules import find_costs

    return find_costs(text, language)


def _order(found: dict[str, Any]) -> dict[str, Any] | None:
    return (
        {key: value for key, value in found.items() if key != "payer"} if found["payer"] else None
    )


def _part(name: str) -> Callable[[Record], Any]:
    return lambda record: (decoded(record.get("costs")) or {}).get(name)


ANNOTATION = Annotation(
    Column("costs", Costs, "Dutch and Danish: the order on costs, with its amount and currency"),
    derived=[
        Column("costs_amount", float, "The amount of the order on costs", _part("amount"), "costs"),
        Column("costs_currency", str, "Its currency", _part("currency"), "costs"),
    ],
    in_spreadsheet=("costs_amount", "costs_currency"),
)
