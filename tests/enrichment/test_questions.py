from dataclasses import dataclass

from lexflow.enrichment.annotators import annotators_of
from lexflow.enrichment.enricher import Report, Scope, enrich, enrich_corpus
from lexflow.judgment import PlainJudgment
from lexflow.store import reading, split
from lexflow.store.annotations import Annotated, StoredAnnotation, replace
from tests.support.judgments import record, save, stored
from tests.support.rulings import (
    ACQUITS,
    administrative,
    appeal,
    convicts,
    opinion,
    stored_as,
    trial,
)

MURDER = {"laws": [{"label": "Sr 289", "probability": 0.99, "applies": True}]}
MODELS = ("nl-statutes", "nl-charges", "nl-costs")
COSTS = "\nveroordeelt de verdachte in de kosten van de benadeelde partij, begroot op nihil."


@dataclass
class Credulous:
    """Answers whatever it is asked, as the first release's champions do."""

    name: str
    version = "1"

    @property
    def source(self):
        return {"origin": "model", "name": self.name, "version": self.version}

    def predict(self, texts):
        return [{"payer": "defendant"} if "costs" in self.name else MURDER for _ in texts]


def test_a_model_is_asked_only_where_its_question_arises(store):
    sentence = convicts("een taakstraf van 10 uren")
    expected = {
        trial(sentence): {"nl-statutes", "nl-charges"},
        trial(sentence + COSTS): set(MODELS),
        trial(ACQUITS): {"nl-charges"},
        trial("staat de overlevering van de opgeëiste persoon toe."): set(),
        "De verdachte moet van de moord worden vrijgesproken.": set(),
        opinion("Ik concludeer tot verwerping."): set(),
        administrative("verklaart het beroep ongegrond."): {"nl-costs"},
        administrative("draagt verweerder op het gebrek te herstellen."): set(),
    }
    judgments = [stored_as("RBAMS", text, number=n) for n, text in enumerate(expected)]
    save(store, *judgments)
    champions = {name: Credulous(name) for name in MODELS}
    enrich_corpus(store, "nl", annotators_of("nl", champions), Scope(), set(MODELS))
    assert {each.text: set(record(store, each.id)["predictions"]) for each in judgments} == expected


def test_an_earlier_guess_on_an_acquittal_goes_even_without_its_champion(store, lexflow, tmp_path):
    texts = trial(ACQUITS), trial(convicts("een taakstraf van 10 uren"))
    save(store, *(stored_as("RBAMS", text, number=n) for n, text in enumerate(texts)))
    guess = StoredAnnotation("1", [Credulous("nl-statutes").source], MURDER)
    pks = reading.select_pks(store, "nl")
    with store.writing() as connection:
        for pk in pks:
            replace(
                connection, {pk: Annotated({"prediction:nl-statutes": guess}, {"predicted sr 289"})}
            )
    enrich(store)
    columns = "result,laws_predicted,case_number,court_today,service_hours"
    lexflow("export", "nl", "out.csv", "--columns", columns)
    assert (tmp_path / "out.csv").read_text("utf-8-sig").replace('"', "").splitlines()[1:] == [
        "acquitted,,13/100001-20,Rechtbank Amsterdam,0",
        "convicted,Sr 289,13/100001-20,Rechtbank Amsterdam,10",
    ]


def test_enrichment_corrects_what_was_inferred_and_leaves_what_was_given(any_store):
    care = "beschikking\nTeam familie\nZorgmachtiging op verzoek van de officier van justitie"
    old = {"kind": "judgment", "area": "criminal"}
    on_appeal = stored_as("GHAMS", appeal("Bevestigt het vonnis."), "2021-02-01")
    first = stored_as("RBAMS", trial(ACQUITS))
    on_appeal.kinship = first.kinship = []
    save(
        any_store,
        PlainJudgment("guessed", care, inferred=[*old], **old),
        PlainJudgment("given", care + ".", **old),
        on_appeal,
        first,
    )
    sides = {id: each.holdout for id, each in stored(any_store).items()}
    enrich(any_store)
    after = stored(any_store)
    assert (after["guessed"].judgment.kind, after["guessed"].judgment.area) == ("order", "civil")
    assert (after["given"].judgment.kind, after["given"].judgment.area) == ("judgment", "criminal")
    assert {id: each.holdout for id, each in after.items()} == sides
    with any_store.reading() as connection:
        assert split.related_to(connection, "nl", [first.id]) == {first.id, on_appeal.id}
    assert enrich(any_store) == Report()
