"""The card of an own label's model, with advice for those who label."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from lexflow.recipes.own.learning import FOLDS
from lexflow.training.card import training_heading
from lexflow.training.definition import Example, Model
from lexflow.training.kit.intervals import Estimate
from lexflow.training.kit.vocabulary import FEWEST_CASES
from lexflow_models.own.model import Question
from lexflow_models.own.scorer import APPLIES_FROM
from lexflow_models.text.capitals import CAPITALISES_NOUNS

_DECIDING = {"reasoning", "provisions", "decision", "remedies"}
_LEAK, _WORTH_MORE = 0.1, 0.01
# Errors fall by a power of the examples, so each doubling gains less than the one before.
_NEXT_DOUBLING = 0.6
_THIN, _NAMED = 20, 5


class Probes(NamedTuple):
    """Macro F1 in cross-validation."""

    whole: float
    half_the_examples: float
    first_half_of_texts: float


class Data(NamedTuple):
    examples: Sequence[Example]
    scored: int
    unread: int
    texts: int
    has_holdout: bool


class Measured(NamedTuple):
    metrics: Mapping[str, Estimate]
    chance: Mapping[str, Estimate]
    per_label: Mapping[str, Mapping[str, float]]
    remarks: Sequence[str]


def remarks(question: Question, examples: Sequence[Example], probes: Probes) -> list[str]:
    found = _leak(question, probes), _more(question, examples, probes), _thin(question, examples)
    return [remark for remark in found if remark]


def _leak(question: Question, probes: Probes) -> str | None:
    reads_decision = not question.sections or _DECIDING.intersection(question.sections)
    lost = probes.whole - probes.first_half_of_texts
    if not reads_decision or lost < max(_LEAK, (1 - probes.whole) / 2):
        return None
    return (
        "Warning: the decision seems to leak into the label. From the first half of each text, "
        f"macro F1 is {probes.first_half_of_texts:.2f} instead of {probes.whole:.2f}. That is fine "
        "for coding what courts decided. To predict it, train with `--sections facts`."
    )


def _more(question: Question, examples: Sequence[Example], probes: Probes) -> str:
    counts = Counter(value for one in examples for value in one.label)
    # With so few, the difference that half of the labels make is mostly noise.
    if (scarcest := min(counts[value] for value in question.values)) < _THIN:
        more = math.ceil(len(examples) * (_THIN / scarcest - 1) / 10) * 10
        return (
            f"About {more:,} more labels at random would give each value {_THIN} examples, which "
            "a steady score needs. The review page gets there with fewer."
        )
    gain = min(_NEXT_DOUBLING * (probes.whole - probes.half_the_examples), (1 - probes.whole) / 2)
    so_far = (
        f"Macro F1 is {probes.half_the_examples:.2f} with half of the labels and "
        f"{probes.whole:.2f} with all, so {len(examples):,} more labels"
    )
    if gain < _WORTH_MORE:
        return f"{so_far} may add little, but would make the score more certain."
    return f"{so_far} may add about {gain:.2f}."


def _thin(question: Question, examples: Sequence[Example]) -> str | None:
    counts = Counter(value for one in examples for value in one.label)
    thin = sorted((counts[value], value) for value in question.values if counts[value] < _THIN)
    said = []
    if thin:
        named = ", ".join(f"{_code(value)} ({count})" for count, value in thin[:_NAMED])
        said.append(f"Examples are scarcest for {named}.")
    if rare := len(counts) - len(question.values):
        said.append(f"Values left out for having under {FEWEST_CASES} cases: {rare}.")
    return " ".join(said) or None


def _code(value: str) -> str:
    """People typed it, so it must not act as Markdown."""
    return "`" + re.sub(r"[`|]|[^\w -~]", " ", value) + "`"


def write(
    definition: Model,
    method: str,
    question: Question,
    data: Data,
    measured: Measured,
    gate_reason: str,
) -> str:
    reads = f"only the sections {', '.join(question.sections)}" if question.sections else "all"
    names = (
        "The language gives nouns a capital, so names that occur in many cases may weigh."
        if question.language in CAPITALISES_NOUNS
        else "It ignores words that always have a capital, such as names."
    )
    threshold = f" A value applies from {APPLIES_FROM}, which favours F1." * (
        not question.is_exclusive
    )
    unread = f" {data.unread:,} more had nothing that it may read." if data.unread else ""
    how = (
        f"On {data.scored:,} held-out judgments"
        if data.has_holdout
        else f"By {FOLDS}-fold cross-validation that keeps cases together, on {data.scored:,} "
        "examples. Their texts, but not their labels, also shaped the topics. It is scored"
    )
    return "\n".join(
        [
            f"# {definition.name}",
            "",
            "Guesses a label that people gave to judgments, and repeats their mistakes. Of a "
            f"judgment's text it reads {reads}. {names} It answers `labels`, best first, each with "
            f"`probability`, `applies` and the offsets of its `evidence`.{threshold}",
            *(f"\n{remark}" for remark in measured.remarks),
            "",
            "| Value | F1 | Precision | Recall | Scored examples |",
            "|---|---|---|---|---|",
            *(
                f"| {_code(value)} | {row['f1']:.2f} | {row['precision']:.2f} | "
                f"{row['recall']:.2f} | {row['support']} |"
                for value, row in measured.per_label.items()
            ),
            training_heading(definition.corpus),
            f"Method `{method}`: {definition.methods[method].description}",
            "",
            f"Trained on {len(data.examples):,} labelled judgments.{unread} It learnt its topics "
            f"from {data.texts:,} of the corpus `{definition.corpus}`. Their ids are in the run's "
            "`dataset/ids.json`.",
            "",
            "## Scores",
            "",
            f"{how} without the examples that were chosen for review, with 95% bootstrap "
            "intervals. The scores hold for the corpus if the others are a random sample of it.",
            "",
            "| Metric | Model | Chance |",
            "|---|---|---|",
            *(
                f"| {name} | {value} | {measured.chance[name].value:.3f} |"
                for name, value in measured.metrics.items()
            ),
            "",
            f"Gate: {gate_reason}.",
        ]
    )
