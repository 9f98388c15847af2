"""What a court said and what a model guessed, each with the passages that show it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from lexflow.pages.highlights import Kind, Passage
from lexflow.store.records import Record
from lexflow_models.answers import Answer
from lexflow_models.statutes.offences import is_offence

PAYERS = {"claimant": "The claimant", "defendant": "The defendant", "neither": "Neither side"}


@dataclass(frozen=True)
class Label:
    name: str
    detail: str = ""
    passages: list[Passage] = field(default_factory=list)
    probability: float | None = None
    holds: bool = True
    """False for what a model weighed and turned down."""
    url: str | None = None


def rulings(record: Record) -> list[Label]:
    return [*map(_finding, record.get("findings") or []), *_costs(record)]


def applied_laws(record: Record) -> list[Label]:
    """Offences first, since the rest is much the same in every list."""
    places = {law["label"]: law for law in record.get("laws") or [] if law.get("applied")}
    names = sorted(filter(None, places), key=lambda name: not is_offence(name))
    return [Label(name, passages=_passages([places[name]], "said")) for name in names]


def cited_laws(record: Record) -> list[str]:
    """Most cited first."""
    counts = Counter(law["label"] for law in record.get("laws") or [] if not law.get("applied"))
    return [name for name, _ in counts.most_common() if name]


def guessed_by_model(record: Record) -> dict[str, list[Label]]:
    """What holds. A guess on an article or on costs supposes that the court ruled on it."""
    examined = {finding["article"] for finding in record.get("findings") or []}
    by_model, text = {}, record["text"]
    for model, answer in sorted(record["predictions"].items()):
        if "articles" in answer:
            articles = {name: each for name, each in answer["articles"].items() if name in examined}
            by_model[model] = guessed({"articles": articles} if articles else answer, text)
        elif "error" not in answer and ("payer" not in answer or record.get("payer")):
            by_model[model] = [label for label in guessed(answer, text) if label.holds]
    return by_model


def guessed(answer: Answer, text: str) -> list[Label]:
    """Likeliest first."""
    labels = [*_offences(answer), *_violations(answer), *_payers(answer, text)]
    return sorted(labels, key=lambda label: (not label.holds, -(label.probability or 0)))


def passages_of(labels: Iterable[Label]) -> list[Passage]:
    return [passage for label in labels for passage in label.passages]


def _finding(finding: Mapping[str, Any]) -> Label:
    name = f"{'Violation' if finding['violation'] else 'No violation'} of Article"
    return Label(f"{name} {finding['article']}", passages=_passages([finding], "said"))


def _costs(record: Record) -> list[Label]:
    if not record.get("payer"):
        return []
    costs = record.get("costs") or {}
    amount = f"{costs.get('currency') or ''} {costs['amount']:,.2f}" if costs.get("amount") else ""
    return [
        Label(f"{PAYERS[record['payer']]} pays costs", amount.strip(), _passages([costs], "said"))
    ]


def _offences(answer: Answer) -> Iterator[Label]:
    for law in answer.get("laws") or []:
        yield Label(
            law["label"],
            law.get("description_en") or "",
            _passages(law.get("evidence") or [], "guessed"),
            law["probability"],
            law["applies"],
            law.get("url"),
        )


def _violations(answer: Answer) -> Iterator[Label]:
    for article, outcome in (answer.get("articles") or {}).items():
        yield Label(
            f"Violation of Article {article}",
            f"If examined. The average case: {outcome['base_rate']:.0%}",
            _passages(outcome.get("passages") or [], "guessed"),
            outcome["probability"],
            outcome["violation"],
        )


def _payers(answer: Answer, text: str) -> Iterator[Label]:
    """The model names phrases, not places, so each is highlighted where it first stands."""
    starts = {each["phrase"]: text.find(each["phrase"]) for each in answer.get("phrases") or []}
    passages = [
        Passage(start, start + len(phrase), "guessed", words=phrase)
        for phrase, start in starts.items()
        if start >= 0
    ]
    # The model may have mended a hyphen or a line break in it.
    not_found = ", ".join(f"“{phrase}”" for phrase, start in starts.items() if start < 0)
    for payer, probability in (answer.get("probabilities") or {}).items():
        name = f"{PAYERS[payer]} pays costs"
        if payer == answer["payer"]:
            yield Label(name, not_found, passages, probability)
        else:
            yield Label(name, probability=probability, holds=False)


def _passages(places: Iterable[Mapping[str, Any]], kind: Kind) -> list[Passage]:
    """What the publisher's metadata says has no place in the text."""
    return [
        Passage(place["start"], place["end"], kind, is_against=place.get("weight", 0) < 0)
        for place in places
        if place.get("start") is not None
    ]
