"""The annotators of who pays the costs, for each language that has rules."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from lexflow.code_version import MODELS_ROOT, files_under, hash_of
from lexflow.enrichment.annotator import Annotator, Finding, Subject
from lexflow_models.costs.rules import find_costs

RULE_MODULES = ("amounts", "captions", "orders", "passages", "rules", "sides", "wording")


def annotators(language: str) -> list[Annotator]:
    # The classifier shares the package, and a change to it must not make these stale.
    files = [*(f"{module}.py" for module in RULE_MODULES), f"data/{language}.txt"]
    paths = [MODELS_ROOT / "costs" / file for file in files]
    version = hash_of([*paths, *(files_under(MODELS_ROOT / "danish") if language == "da" else [])])
    source = [{"origin": "rule", "name": "costs", "version": version}]

    @lru_cache(maxsize=1)
    def read(texts: tuple[str, ...]) -> list[dict[str, Any]]:
        """Once a batch, for both annotators."""
        return [find_costs(text, language) for text in texts]

    def payers(subjects: Sequence[Subject]) -> list[Finding]:
        return [(source, found["payer"]) for found in read(_rulings(subjects))]

    def orders(subjects: Sequence[Subject]) -> list[Finding]:
        return [(source, _order(found)) for found in read(_rulings(subjects))]

    return [Annotator("payer", version, payers), Annotator("costs", version, orders)]


def _rulings(subjects: Sequence[Subject]) -> tuple[str, ...]:
    """An advisory opinion rules on nothing."""
    judgments = (subject.judgment for subject in subjects)
    return tuple("" if j.kind == "advisory_opinion" else j.text for j in judgments)


def _order(found: dict[str, Any]) -> dict[str, Any] | None:
    return (
        {key: value for key, value in found.items() if key != "payer"} if found["payer"] else None
    )
