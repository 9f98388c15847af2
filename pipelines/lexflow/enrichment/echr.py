"""The annotators of the European Court's judgments: sections, findings and cited applications."""

from collections.abc import Sequence
from functools import partial

from lexflow.enrichment.annotator import Annotator, Finding, Subject, by_rule, rule_source
from lexflow.training.champions import Champion
from lexflow_models.echr.applications import find_applications
from lexflow_models.echr.findings import find_findings
from lexflow_models.echr.sections import find_sections


def annotators(champions: dict[str, Champion]) -> list[Annotator]:
    rules = rule_source("echr")
    return [
        by_rule("sections", rules, find_sections),
        Annotator("findings", rules["version"], partial(_findings, rules)),
        by_rule("applications", rules, find_applications),
    ]


def _findings(rules: dict[str, str], subjects: Sequence[Subject]) -> list[Finding]:
    results = (
        find_findings(s.judgment.text, s.judgment.metadata.get("conclusion")) for s in subjects
    )
    return [([{**rules, "read_from": read_from}], found) for found, read_from in results]
