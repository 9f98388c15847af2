"""A new champion redoes only its own annotation, on the judgments that it concerns."""

import pytest

from lexflow.annotations.annotator import Annotator
from lexflow.enrichment import enricher
from lexflow.enrichment.enricher import Report, Scope, enrich_corpus
from lexflow.judgment import PlainJudgment
from lexflow.store import corrections, reading
from tests.support.judgments import record, save, stored

AREAS = {"theft": "criminal", "lease": "civil", "unknown": None}


class Watched:
    """Notes what each run reads, infers and annotates."""

    def __init__(self, store, monkeypatch):
        self.store, self.seen = store, []
        load = reading.load_corrected

        def noting(connection, pks):
            found = load(connection, pks)
            self.seen += [("read", one.judgment.id) for one in found]
            return found

        monkeypatch.setattr(reading, "load_corrected", noting)
        monkeypatch.setattr(enricher, "infer_again", lambda *_: self.seen.append(("infer", "")))

    def annotator(self, name, version, **only_for):
        def annotate(subjects):
            self.seen += [(name, subject.judgment.id) for subject in subjects]
            return [([{"origin": "rule", "version": version}], version) for _ in subjects]

        return Annotator(name, version, annotate, only_for)

    def run(self, rule="1", narrow="1", wide="1"):
        self.seen.clear()
        annotators = [
            self.annotator("rule", rule),
            self.annotator("prediction:narrow", narrow, area="criminal"),
            self.annotator("prediction:wide", wide),
        ]
        inference = "lexflow.courts.rechtspraak.inference:complete"
        return enrich_corpus(self.store, "nl", annotators, Scope(), inference=inference)


@pytest.fixture
def watched(any_store, monkeypatch):
    save(any_store, *(PlainJudgment(id, id, area=area) for id, area in AREAS.items()))
    watched = Watched(any_store, monkeypatch)
    assert watched.run() == Report(3)
    assert watched.seen.count(("infer", "")) == 3
    return watched


def test_judgments_that_it_does_not_answer_for_are_not_even_read(watched):
    assert watched.run(narrow="2") == Report(1)
    assert watched.seen == [("read", "theft"), ("prediction:narrow", "theft")]
    assert record(watched.store, "theft")["predictions"]["narrow"] == "2"
    assert watched.run(narrow="2") == Report()
    assert watched.seen == []


@pytest.mark.parametrize(("changed", "name"), [("wide", "prediction:wide"), ("rule", "rule")])
def test_what_concerns_all_is_redone_on_all_and_nothing_else_is(watched, changed, name):
    assert watched.run(narrow="2", **{changed: "2"}) == Report(3)
    everywhere = [(step, id) for step in ("read", name) for id in AREAS]
    assert sorted(watched.seen) == sorted([*everywhere, ("prediction:narrow", "theft")])


def test_a_guess_that_a_correction_put_out_of_place_goes_when_its_champion_is_back(store):
    def run(*models):
        source = {"origin": "model", "name": "narrow", "version": "1"}
        guessing = Annotator(
            "prediction:narrow", "1", lambda due: [([source], "x")] * len(due), {"area": "criminal"}
        )
        enrich_corpus(store, "nl", [guessing] if models else [], Scope(), set(models))
        return record(store, "theft")["predictions"]

    save(store, PlainJudgment("theft", "Tekst", area="criminal"))
    assert run("narrow") == {"narrow": "x"}
    pk = stored(store)["theft"].pk
    with store.writing() as connection:
        corrections.enforce(connection, pk, {"area": "civil"})
    assert run() == {"narrow": "x"}
    assert run("narrow") == {}
