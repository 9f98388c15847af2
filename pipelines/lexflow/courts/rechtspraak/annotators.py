"""The Dutch rules that need more than the text: its markup, its date or its sections."""

from collections.abc import Sequence

from lexflow.annotations.annotator import Annotator, Champions, Sourced, Subject, rule_source
from lexflow_models.answers import Answer
from lexflow_models.citations.entities import find_entities
from lexflow_models.citations.laws import find_laws
from lexflow_models.sections.markup import with_markup
from lexflow_models.sections.rules import sections_by_rules


def sections(name: str, language: str, champions: Champions) -> Annotator:
    rules, champion = rule_source("sections.rules", "sections.markup"), champions.get("nl-sections")

    def annotate(subjects: Sequence[Subject]) -> list[Sourced]:
        texts = [subject.judgment.text for subject in subjects]
        answers: list[Answer] = champion.predict(texts) if champion else [{}] * len(texts)
        trees = []
        for subject, answer in zip(subjects, answers, strict=True):
            text, markup = subject.judgment.text, subject.judgment.markup
            if champion and "sections" in answer:
                source, found = champion.source, answer["sections"]
            else:
                source, found = rules, sections_by_rules(text)
            publisher = [{"origin": "publisher"}] if markup.get("sections") else []
            trees.append(([*publisher, source], with_markup(text, markup, found)))
        return trees

    version = rules["version"] + (f" {champion.version}" if champion else "")
    return Annotator(name, version, annotate, in_batches=champion is not None)


def laws(name: str, language: str, champions: Champions) -> Annotator:
    rules = rule_source("citations.laws")

    def annotate(subjects: Sequence[Subject]) -> list[Sourced]:
        return [([rules], find_laws(s.judgment.text, s.judgment.date)) for s in subjects]

    return Annotator(name, rules["version"], annotate)


def entities(name: str, language: str, champions: Champions) -> Annotator:
    rules = rule_source("citations.entities")

    def annotate(subjects: Sequence[Subject]) -> list[Sourced]:
        return [([rules], find_entities(s.judgment.text, _decision(s))) for s in subjects]

    version = f"{rules['version']} {sections('sections', language, champions).version}"
    return Annotator(name, version, annotate)


def _decision(subject: Subject) -> tuple[int, int] | None:
    tree = subject.annotations["sections"].value if "sections" in subject.annotations else []
    spans = [(node["start"], node["end"]) for node in tree if node["role"] == "decision"]
    return spans[-1] if spans else None
