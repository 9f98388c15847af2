"""The cases of Chalkidis et al. (2019) as the product reads them, and a champion trained on them.

Their `train` and `dev` files end in 2013, and `test` covers 2014 to 2018.
"""

import json
import lzma
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from benchmarks.measuring import LEXFLOW, measure, use_home
from benchmarks.models.echr.data import FACTS_ONLY, WHOLE, judgments
from benchmarks.real_data import folder
from benchmarks.recipes import training
from lexflow.courts.hudoc.columns import judgment_from
from lexflow.recipes.outcomes.definition import DEFINITION
from lexflow.recipes.outcomes.examples import with_words
from lexflow.training.definition import Example
from lexflow.training.evaluation import fitted
from lexflow_models.answers import CannotJudge
from lexflow_models.echr.conclusions import read_conclusion
from lexflow_models.outcomes.account import read_account
from lexflow_models.outcomes.model import OutcomeModel

EARLIER = ("train", "dev")


def cases(*splits: str) -> list[dict]:
    found = []
    for split in splits:
        with lzma.open(folder() / "echr" / f"chalkidis-2019-{split}.jsonl.xz") as lines:
            found += map(json.loads, lines)
    return found


def later() -> list[dict]:
    return cases("test")


def development_split(found: list[dict]) -> tuple[list[dict], list[dict]]:
    return [one for one in found if one["year"] <= 2010], [
        one for one in found if one["year"] > 2010
    ]


def facts_of(judgment: str) -> str:
    """The baselines read all that they are given, so they must not be given the ruling."""
    try:
        return read_account(judgment).text
    except CannotJudge:
        return ""


def recent() -> list[dict]:
    """English judgments from 2019 on, from other collections.

    Those of Mumford et al. are left out, since they served to choose the method, and so are later
    rulings in the cases above.
    """
    with lzma.open(folder() / "echr" / "mumford-2010-2024.jsonl.xz") as lines:
        used = [*map(json.loads, lines), *cases(*EARLIER, "test")]
    seen = {number for case in used for number in (case["hudoc"] or {}).get("appno", "").split(";")}
    return [
        {"id": one.id, "text": facts_of(one.text), "conclusion": one.metadata["conclusion"]}
        for one in judgments(WHOLE, FACTS_ONLY)
        if (one.year or 0) >= 2019
        and one.metadata.get("languageisocode") == "ENG"
        and read_conclusion(one.metadata.get("conclusion", ""))
        and seen.isdisjoint(one.kinship)
    ]


def judgments_among(found: Iterable[dict]) -> list[dict]:
    return [case for case in found if case["branch"] != "ADMISSIBILITY"]


def hudoc_record(case: dict) -> dict:
    return {
        "itemid": case["id"],
        "appno": (case["hudoc"] or {}).get("appno"),
        "kpdate": case["date"] or f"{case['year']}-07-01",
        "languageisocode": "ENG",
        "conclusion": case["conclusion"],
        "text": case["text"],
    }


def examples_of(records: Iterable[dict]) -> list[Example]:
    found = (DEFINITION.example(judgment_from(record, record["text"])) for record in records)
    return [example for example in found if example]


def readable(examples: Iterable[Example]) -> list[Example]:
    found = []
    for example in examples:
        with suppress(CannotJudge):
            found.append(with_words(example))
    return found


def fit(train: list[Example], **settings) -> OutcomeModel:
    """With the default method."""
    method = next(iter(DEFINITION.methods.values()))
    with fitted(replace(method, settings={**method.settings, **settings}), train) as weights:
        return OutcomeModel(weights)


def write(records: Iterable[dict], path: Path) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(f"{json.dumps(record)}\n" for record in records)
    return path


def train_in(home: Path, records: Iterable[dict], program: Path = LEXFLOW):
    """Imports them into a new home, and measures the training."""
    home.mkdir()
    return training.train_in(home, DEFINITION, [write(records, home / "given.jsonl")], program)


def predict(texts: Iterable[str], home: Path, program: Path = LEXFLOW) -> list[dict]:
    """By the champion of that home."""
    use_home(home)
    path = write(({"text": text} for text in texts), home / "asked.jsonl")
    lines = measure(program, "predict", DEFINITION.name, path).output.splitlines()
    return list(map(json.loads, lines))
