"""What the definitions of the two offence models share."""

from collections.abc import Callable, Mapping, Sequence
from operator import attrgetter
from types import MappingProxyType

from lexflow.judgment import PlainJudgment
from lexflow.recipes.statutes.labels import (
    FEWEST_LEARNT,
    MINIMUM_CASES,
    frequent_labels,
    label_counts,
    learnt_labels,
)
from lexflow.recipes.statutes.listed import offence_labels
from lexflow.recipes.statutes.scores import LawScores
from lexflow.training.definition import Example, Method, ModelDefinition, Scores, imported_late
from lexflow_models.answers import Answer
from lexflow_models.statutes.offences import describe

_DRUG_ACT = "Opiumwet"


KREUTZ = Method(
    "Kreutz (2017): AdaBoost on 1–3-grams and the type-token ratio, with three rounds of stacking",
    imported_late("lexflow.recipes.statutes.paper.method:fit"),
    {"terms_a_label": 1500, "rounds": 3, "folds": 3},
    comparison_only="its answers have no calibration and no evidence",
    load=imported_late("lexflow.recipes.statutes.paper.method:StackedAdaBoost"),
)


class OffenceDefinition(ModelDefinition):
    corpus = "nl"
    gate_metric = "macro_f1"
    minimum_train = 100
    minimum_holdout = 20
    trains_on: Mapping[str, str] = MappingProxyType(
        {"kind": "judgment", "instance": "first", "area": "criminal"}
    )
    answer_fields: Sequence[str] = ("laws",)
    strata = attrgetter("label")

    def label(self, judgment: PlainJudgment) -> list[str] | None:
        return offence_labels(judgment.text) or None

    def shortfall(self, train: Sequence[Example]) -> str | None:
        if frequent_labels(train):
            return None
        most = max(label_counts(train).values(), default=0)
        return f"it needs an offence with {MINIMUM_CASES} cases to train on, and has at most {most}"

    def baseline(self, train: Sequence[Example]) -> Callable[[str], Answer]:
        """Whatever the text, the commonest labels apply: as many as an average judgment has."""
        counts = label_counts(train)
        usual = round(counts.total() / max(len(train), 1))
        laws = [
            {"label": label, "probability": cases / len(train), "applies": rank < usual}
            for rank, (label, cases) in enumerate(counts.most_common())
        ]
        return lambda text: {"laws": laws}

    def score(
        self, train: Sequence[Example], test: Sequence[Example], answers: Sequence[Answer]
    ) -> Scores:
        return LawScores(train, test, answers)


def coverage_and_bias(train: Sequence[Example], more_on_coverage: str = "") -> str:
    """The part of a model card that depends on the training sample.

    The table comes last, since a version's description may not have room for all of it.
    """
    counts = label_counts(train)
    drug_cases = sum(any(label.startswith(_DRUG_ACT) for label in one.label) for one in train)
    rows = [
        f"| {label} | {describe(label)['description_en']} | {counts[label]} |"
        for label in sorted(learnt_labels(train), key=lambda label: -counts[label])
    ]
    return "\n".join(
        [
            "### Bias of the training sample",
            "",
            "Courts publish a small share of their judgments, mostly serious cases, and only "
            "convictions list their articles. Probabilities hold for that selection, not for crime "
            f"at large. Of this version's {len(train):,} training judgments, "
            f"{drug_cases / max(len(train), 1):.0%} are convictions under the Opiumwet; a sample "
            "collected by searching for drugs overstates those and understates everything else.",
            "",
            "### Offences covered",
            "",
            f"Offences with {FEWEST_LEARNT} training cases or more have models of their own: "
            f"{', '.join(learnt_labels(train))}. Rarer ones are found by the statute's words."
            f"{more_on_coverage}",
            "",
            "| Label | Offence | Training cases |",
            "|---|---|---|",
            *rows,
        ]
    )
