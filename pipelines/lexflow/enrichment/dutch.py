"""The annotators of Dutch judgments: sections, laws, cases, entities and costs."""

from collections.abc import Sequence
from functools import partial

from lexflow.enrichment import costs
from lexflow.enrichment.annotator import Annotator, Finding, Subject, by_rule, rule_source
from lexflow.enrichment.champions import answers_of, model_source
from lexflow.training.champions import Champion
from lexflow_models.answers import Answer
from lexflow_models.citations.cases import find_cases
from lexflow_models.citations.entities import find_entities
from lexflow_models.citations.laws import find_laws
from lexflow_models.sections.markup import with_markup
from lexflow_models.sections.rules import sections_by_rules


def annotators(champions: dict[str, Champion]) -> list[Annotator]:
    section_rules, citation_rules = rule_source("sections"), rule_source("citations")
    champion = champions.get("nl-sections")
    sections_version = section_rules["version"] + (f" {champion.version}" if champion else "")
    return [
        Annotator("sections", sections_version, partial(_sections, section_rules, champion)),
        by_rule("laws", citation_rules, find_laws),
        by_rule("cases", citation_rules, find_cases),
        Annotator(
            "entities",
            f"{citation_rules['version']} {sections_version}",
            partial(_entities, citation_rules),
        ),
        *costs.annotators("nl"),
    ]


def _sections(
    rules: dict[str, str], champion: Champion | None, subjects: Sequence[Subject]
) -> list[Finding]:
    answers: list[Answer] = answers_of(champion, subjects) if champion else [{}] * len(subjects)
    findings = []
    for subject, answer in zip(subjects, answers, strict=True):
        text, markup = subject.judgment.text, subject.judgment.markup
        if champion and "sections" in answer:
            source, found = model_source(champion), answer["sections"]
        else:
            source, found = rules, sections_by_rules(text)
        publisher = [{"origin": "publisher"}] if markup.get("sections") else []
        findings.append(([*publisher, source], with_markup(text, markup, found)))
    return findings


def _entities(rules: dict[str, str], subjects: Sequence[Subject]) -> list[Finding]:
    return [([rules], find_entities(s.judgment.text, _decision(s))) for s in subjects]


def _decision(subject: Subject) -> tuple[int, int] | None:
    sections = subject.annotations["sections"].value if "sections" in subject.annotations else []
    spans = [(node["start"], node["end"]) for node in sections if node["role"] == "decision"]
    return spans[-1] if spans else None
