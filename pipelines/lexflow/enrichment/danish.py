"""The annotators of Danish rulings: sections, parties, laws and who pays the costs."""

from lexflow.enrichment import costs
from lexflow.enrichment.annotator import Annotator, by_rule, rule_source
from lexflow.training.champions import Champion
from lexflow_models.danish.laws import find_laws
from lexflow_models.danish.parties import find_parties
from lexflow_models.danish.sections import find_sections


def annotators(champions: dict[str, Champion]) -> list[Annotator]:
    rules = rule_source("danish")
    return [
        by_rule("sections", rules, find_sections),
        by_rule("parties", rules, find_parties),
        by_rule("laws", rules, find_laws),
        *costs.annotators("da"),
    ]
