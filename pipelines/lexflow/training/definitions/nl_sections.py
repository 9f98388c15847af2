"""`nl-sections`: the section tree of a Dutch judgment, learnt from the publisher's markup."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexflow.judgment import Judgment
from lexflow.training.definition import Example, Method, ModelDefinition, Scores
from lexflow_models.answers import Answer
from lexflow_models.sections.lines import read_lines
from lexflow_models.sections.model import CRF_FILE, features


def _fit(train: Sequence[Example], settings: Mapping[str, Any], directory: Path) -> None:
    from sklearn_crfsuite import CRF

    documents = [read_lines(example.text) for example in train]
    CRF(model_filename=str(directory / CRF_FILE), **settings).fit(
        [[features(line) for line in lines] for lines in documents],
        [
            ["title" if line.start in example.label else "text" for line in lines]
            for example, lines in zip(train, documents, strict=True)
        ],
    )


class _Scores:
    def __init__(self, test: Sequence[Example], answers: Sequence[Answer]) -> None:
        rows = []
        for example, answer in zip(test, answers, strict=True):
            found = {node["start"] for node in answer.get("sections", [])}
            rows.append((len(found & set(example.label)), len(found) + len(example.label)))
        self._counts = np.array(rows)

    def metrics(self, rows: NDArray[np.intp]) -> dict[str, float]:
        right, both = self._counts[rows].sum(axis=0)
        return {"heading_f1": float(2 * right / both)}

    def per_label(self) -> dict[str, dict[str, float]]:
        return {"title": {"f1": self.metrics(np.arange(len(self._counts)))["heading_f1"]}}


class NlSections(ModelDefinition):
    name = "nl-sections"
    corpus = "nl"
    methods: Mapping[str, Method] = {
        "crf": Method("A CRF over lines", _fit, {"max_iterations": 30})
    }
    gate_metric = "heading_f1"
    minimum_train = 50
    minimum_holdout = 10
    needs = "judgments whose sections the publisher marked"
    trains_on: Mapping[str, str] = {}
    predictor = "sections.model:SectionModel"
    packages = ("sections", "text")
    requirements = ("python-crfsuite",)
    answer_fields = ("sections",)
    input_example = (
        "Procesverloop\nEiser heeft beroep ingesteld tegen het besluit.\n"
        "Overwegingen\n1. Het beroep is te laat ingediend.\n"
        "Beslissing\nDe rechtbank verklaart het beroep niet-ontvankelijk."
    )

    def label(self, judgment: Judgment) -> list[int] | None:
        sections = judgment.markup.get("sections", [])
        return [node["start"] for node in sections if node["title"]] or None

    def baseline(self, train: Sequence[Example]) -> Callable[[str], Answer]:
        return lambda text: {"sections": []}

    def score(
        self, train: Sequence[Example], test: Sequence[Example], answers: Sequence[Answer]
    ) -> Scores:
        return _Scores(test, answers)

    def card(self, train: Sequence[Example]) -> str:
        return "Finds the sections of a Dutch judgment, given as one paragraph a line."


DEFINITION = NlSections()
