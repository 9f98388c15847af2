import csv
import json
import random

import numpy as np
import pytest

from lexflow import catalog
from lexflow.enrichment.enricher import enrich
from lexflow.errors import LexflowError
from lexflow.recipes.own import fitting
from lexflow.recipes.own import trial as trials
from lexflow.recipes.own.suggestions import suggestions
from lexflow.registry.loading import load_version
from lexflow.reports.overview import overview
from lexflow.store import corpora, own_labels, reading
from lexflow.training import comparison, trainer
from lexflow_models.answers import answer
from lexflow_models.logistic import sigmoid
from lexflow_models.own.model import Labeller
from lexflow_models.text.words import keys_of
from tests.recipes.own.disputes import judgments, subject, text, won
from tests.support.judgments import record, save
from tests.support.labels import ids_with, label, run
from tests.support.pages import served_pages


@pytest.fixture
def code(store, tmp_path):
    corpora.ensure(store, "own", "nl")
    save(store, *judgments(150), corpus="own")

    def code(name, value_of, numbers=range(60), **options):
        rows = (f"c{number},{value_of(number)}" for number in numbers)
        label(store, tmp_path, f"id,{name}", *rows, corpus="own", **options)
        return catalog.definition_of(f"own-{name}")

    return code


def test_a_sheet_becomes_a_champion_whose_guesses_are_filters_and_columns(
    store, registry, code, tmp_path
):
    code("subject", lambda number: "Jansen" if number == 0 else subject(number))
    save(store, *judgments(3))
    with pytest.raises(LexflowError, match="has guessed nothing yet"):
        ids_with(store, "own", guesses=["subject=rent"])
    told = run("train", "own-subject")
    assert "version 1 is the champion" in told and "more labels" in told
    assert (
        "leak" not in told and "Jansen" not in told + registry.champion("own-subject").description
    )
    assert "unchanged" in run("train", "own-subject")

    assert int(overview(store)["models"]["own-subject"]["champion"]) == 1
    assert "own-subject version 1" in run("trained-on", "c149")

    (tmp_path / "new.txt").write_text(text(1000))
    best, *others = json.loads(run("predict", "own-subject", tmp_path / "new.txt"))["labels"]
    assert (best["label"], best["applies"]) == ("work", True) and best["probability"] > 0.8
    assert {other["label"] for other in others if not other["applies"]} == {"rent", "sale"}
    facts = range(text(1000).index("2.1"), text(1000).index("3. De beslissing"))
    assert best["evidence"] and all(at["start"] in facts for at in best["evidence"])

    enrich(store)
    assert not record(store, "c1", "nl")["predictions"]
    rents = {f"c{number}" for number in range(0, 150, 3)}
    assert set(ids_with(store, "own", guesses=["subject=Rent"])) == rents
    assert "guess: subject=rent" in run("search", "own", "--guess", "subject=rent", "--top", 1)
    sheet = tmp_path / "guesses.csv"
    run("export", "own", sheet, "--columns", "id,subject,subject_guess,subject_probability")
    rows = {row["id"]: row for row in csv.DictReader(sheet.open(encoding="utf-8-sig"))}
    assert (rows["c100"]["subject"], rows["c100"]["subject_guess"]) == ("", "work")
    assert float(rows["c100"]["subject_probability"]) > 0.8
    assert "0 labels stored" in run("label", "own", sheet)


def test_a_leak_is_told_and_named_sections_stop_it(store, registry, code):
    code("won", won, range(100))
    assert "the decision seems to leak" in run("train", "own-won")
    assert "the decision seems to leak" in registry.champion("own-won").description
    (given,) = load_version("own-won", "1").predict([text(1001)])
    first = given["labels"][0]["evidence"][0]
    assert given["labels"][0]["label"] == ("yes" if won(1001) else "no")
    assert text(1001)[first["start"] : first["end"]].startswith("De vordering wordt")

    told = run("train", "own-won", "--sections", "facts")
    assert "is the challenger" in told and "not clearly above" in told and "other sections" in told
    flipped = text(7).replace("toegewezen", "X").replace("afgewezen", "toegewezen")
    same, other, without = load_version("own-won", "2").predict([text(7), flipped, "De huurder."])
    assert same == other and without == {"error": "the text has no section of facts"}
    assert "version 2 has the same data" in run("train", "own-won")
    for model, sections, why in ("own-won", "fact", "names no"), ("nl-costs", "facts", "takes no"):
        with pytest.raises(LexflowError, match=f"{why} sections"):
            run("train", model, "--sections", sections)


def test_a_champion_stays_if_it_is_better_on_labels_that_are_new_to_it(store, registry, code):
    definition = code("subject", subject)
    trainer.train(store, definition)
    draw = random.Random(0)
    code("subject", lambda _: draw.choice(["rent", "work", "sale"]))
    code("subject", subject, range(60, 110))
    result = trainer.train(store, definition)
    assert result.outcome == "challenger" and "50 examples that are new" in result.reason


def test_many_labels_are_scored_on_the_holdout(store, registry, code, monkeypatch):
    monkeypatch.setattr(trials, "ENOUGH_FOR_A_HOLDOUT", 15)
    definition = code("subject", subject, range(150))
    assert trainer.train(store, definition).outcome == "champion"
    held = {entry.id for entry in reading.entries(store, "own") if entry.holdout}
    champion = registry.champion("own-subject")
    assert held.isdisjoint(registry.trained_on(champion))
    assert f"On {len(held)} held-out judgments" in champion.description
    assert "| topics | 1.000" in comparison.compare(store, definition).report


def test_chosen_examples_teach_but_are_not_scored(store, code):
    definition = code("subject", subject, range(40), drawn="chosen")
    assert "drawn at random" in trials.LabelTrial(store, definition, {}).shortfall()
    code("subject", subject, range(40, 55))
    trial = trials.LabelTrial(store, definition, {})
    assert (trial.shortfall(), len(trial.examples), len(trial.scored)) == (None, 55, 15)


def test_too_few_labels_and_unknown_models_are_named(store, code):
    for name, numbers, needed in ("few", 8, "20 labelled"), ("same", 30, "two values"):
        definition = code(name, lambda number: number > 1, range(numbers))
        assert needed in trials.LabelTrial(store, definition, {}).shortfall()
    with pytest.raises(LexflowError, match=r"There is no model 'own-other'.*own-few"):
        catalog.definition_of("own-other")


def test_the_predictor_gives_the_fits_probabilities_and_keeps_no_names(store, code):
    definition = code("issues", lambda number: subject(number) + ";won" * won(number))
    trial = trials.LabelTrial(store, definition, {})
    learner = trial.learner
    labeller = Labeller(trial.question, learner.space, learner.weights)
    fitted = sigmoid(fitting.scores(learner.weights, learner.lesson.examples))
    for example, expected in zip(trial.examples, fitted, strict=True):
        labels = sorted(labeller.predict(example.text)["labels"], key=lambda one: one["label"])
        assert [one["probability"] for one in labels] == pytest.approx(expected, abs=1e-3)
        assert {one["label"] for one in labels if one["applies"]} == set(example.label)
    assert np.isin(keys_of("huurder zwaluwstaart"), learner.space.keys).tolist() == [True, False]
    for foreign in ("The tenant did not pay the rent.", "12345", "\ud800", "房东 " * 9):
        assert "too few" in answer(labeller, foreign)["error"]


def test_several_values_are_guessed_filtered_exported_and_tried(store, registry, code, tmp_path):
    trainer.train(store, code("issues", lambda number: subject(number) + ";won" * won(number)))
    enrich(store, "own")
    winners = {f"c{number}" for number in range(150) if won(number)}
    assert set(ids_with(store, "own", guesses=["issues=won"])) == winners
    run("export", "own", tmp_path / "all.jsonl", "--columns", "id,issues_guess,issues_probability")
    for row in map(json.loads, (tmp_path / "all.jsonl").read_text().splitlines()):
        likely = [value for value, p in row["issues_probability"].items() if p >= 0.3]
        assert likely == row["issues_guess"] and ("won" in likely) == (row["id"] in winners)
    run("export", "own", tmp_path / "all.csv", "--columns", "id,issues_guess,issues_probability")
    assert "sale" in (tmp_path / "all.csv").read_text()
    with served_pages() as visitor:
        page = visitor.ask("own-issues", text(1000))
        assert "own-issues, version 1, guesses" in page.text_content() and page.xpath("//mark")
        assert "own-issues" in visitor.get("judgment", id="c100", corpus="own").text_content()


def test_suggestions_lead_to_what_nobody_has_labelled(store, code):
    def suggested():
        with store.reading() as connection:
            own = own_labels.require(connection, "own", "subject")
        return suggestions(store, own, {pks["c149"]}, 10)

    pks = {entry.id: entry.pk for entry in reading.entries(store, "own")}
    code("subject", subject, [0, 1, 3])
    assert suggested() == []
    code("subject", subject, [number for number in range(45) if subject(number) != "sale"])
    found = suggested()
    sales = {pks[f"c{number}"] for number in range(2, 149, 3)}
    assert len({one.pk for one in found}) == 10 and sum(one.pk in sales for one in found) >= 7
    assert all(one.passages and one.probabilities.keys() == {"rent", "work"} for one in found)
