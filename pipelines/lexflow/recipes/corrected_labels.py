"""The labels of the built-in models where people have corrected a judgment.

Each is given the label that the rules found, if any, and gives None for no example.
"""

from functools import partial
from typing import Any

from lexflow.annotations.correctable import corrected
from lexflow.judgment import CorrectedJudgment
from lexflow_models.statutes.offences import is_offence


def offences(judgment: CorrectedJudgment, found: list[str] | None) -> list[str] | None:
    if "laws_applied" not in judgment.corrections:
        return found
    return sorted(filter(is_offence, judgment.corrections["laws_applied"])) or None


def convicted_of(judgment: CorrectedJudgment, found: list[str] | None) -> list[str] | None:
    from lexflow.recipes.statutes.listed import offence_labels

    if "result" in judgment.corrections:
        if judgment.corrections["result"] != "convicted":
            return None
        found = offence_labels(judgment.text) or None
    return offences(judgment, found)


def outcomes(judgment: CorrectedJudgment, found: dict[str, bool] | None) -> dict[str, bool] | None:
    if "findings" not in judgment.corrections:
        return found
    violated: dict[str, bool] = {}
    for finding in corrected("findings", None, judgment.corrections):
        for article in (finding["article"], finding["article"].partition("+")[0]):
            violated[article] = violated.get(article) or finding["violation"]
    return violated or None


def _payer(
    language: str, judgment: CorrectedJudgment, found: dict[str, Any] | None
) -> dict[str, Any] | None:
    from lexflow_models.costs.passages import operative_start

    if "payer" not in judgment.corrections:
        return found
    payer = judgment.corrections["payer"]
    # An order that can't be found can't be kept from the model.
    if not payer or operative_start(judgment.text, language) is None:
        return None
    return {"payer": payer, "area": judgment.area, "instance": judgment.instance}


dutch_payer, danish_payer = partial(_payer, "nl"), partial(_payer, "da")
