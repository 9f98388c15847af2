"""Documents a second on one core, beside rechtspraak-extractor (the `benchmarks` extra)."""

import logging
import time

from bs4 import BeautifulSoup
from rechtspraak_extractor.rechtspraak_metadata import process_metadata_fields

from benchmarks import real_data
from lexflow.courts.rechtspraak.document import parse_document
from lexflow.recipes.sections.definition import DEFINITION
from lexflow.training.evaluation import fitted
from lexflow_models.answers import answer
from lexflow_models.citations.cases import find_cases
from lexflow_models.citations.entities import find_entities
from lexflow_models.citations.laws import find_laws
from lexflow_models.sections.markup import with_markup
from lexflow_models.sections.model import SectionModel

BATCH = 50


def peer(raw):
    """What it does with each reply that it downloads, with sections on."""
    return process_metadata_fields(BeautifulSoup(raw, features="xml"), "", "y")


def seconds(work, documents):
    started = time.process_time()
    for raw in documents:
        work(raw)
    return time.process_time() - started


def side_by_side(task, work, documents):
    """In turns, so that both meet the same load. Once, since a second round would be cached."""
    batches = (documents[at : at + BATCH] for at in range(0, len(documents), BATCH))
    turns = [(seconds(work, batch), seconds(peer, batch)) for batch in batches]
    ours, theirs = (len(documents) / sum(spent) for spent in zip(*turns, strict=True))
    print(f"| {task} | {len(documents):,} | {ours:,.0f} | {theirs:,.0f} | {ours / theirs:.1f}× |")


def main():
    logging.disable()
    documents = list(real_data.raw_documents())
    print("| Task | Documents | Lexflow | Peer | Ratio |\n|---|---|---|---|---|")
    side_by_side("XML to judgment with its marked sections", parse_document, documents)

    train, _ = real_data.split_examples(DEFINITION, real_data.xml_judgments())
    with fitted(next(iter(DEFINITION.methods.values())), train) as weights:
        model = SectionModel(weights)

        def structure(raw):
            judgment = parse_document(raw)
            found = answer(model, judgment.text).get("sections", [])
            with_markup(judgment.text, judgment.markup, found)
            for find in (find_laws, find_cases, find_entities):
                find(judgment.text)

        unmarked = [raw for raw in documents if b"<section" not in raw and b"<para" in raw]
        side_by_side("Unmarked XML to tree, roles, citations and entities", structure, unmarked)


if __name__ == "__main__":
    main()
