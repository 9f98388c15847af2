import math

import numpy as np
import pytest
from gensim.models import KeyedVectors
from matplotlib.figure import Figure

from lexflow.errors import LexflowError
from lexflow.ingest.withdrawal import withdraw_by_hand
from lexflow.judgment import PlainJudgment
from lexflow.recipes.embeddings import similarity
from lexflow.recipes.embeddings.display import lookup
from lexflow.recipes.embeddings.display.files import write_files
from lexflow.recipes.embeddings.display.labels import Label, place_labels
from lexflow.recipes.embeddings.fitting import fit
from lexflow.recipes.embeddings.methods import METHODS
from lexflow.recipes.embeddings.pair_files import read_sets
from lexflow.recipes.embeddings.reading import Document
from lexflow_models.embeddings.model import EmbeddingsModel
from tests.support.changing_words import NEW_TOPIC, OLD_TOPIC, judgments
from tests.support.judgments import save, stored


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("weights")
    documents = (Document(each.id, each.year, each.text) for each in judgments())
    fit(documents, None, next(iter(METHODS)), {"periods": [2000, 2005, 2010, 2015]}, folder)
    return EmbeddingsModel(folder)


def test_the_most_changed_word_has_its_old_and_new_neighbours(model):
    (first,) = lookup.most_changed(model, 1)
    assert (first["word"], first["changed_in"]) == ("muis", 2010)
    assert set(first["before"]) < set(OLD_TOPIC)
    assert set(first["after"]) < set(NEW_TOPIC)


def test_drift_jumps_where_the_word_changed(model):
    start, before, after, end = lookup.drift(model, "muis")
    assert start == 0
    assert min(after, end) > 0.5 > abs(before)
    assert lookup.drift(model, NEW_TOPIC[0]) == [0] * 4


def test_a_version_without_paths_drifts_as_far_as_its_change(model, monkeypatch):
    monkeypatch.delattr(model, "paths")
    change = model.predict("muis")["change"]
    assert lookup.drift(model, "muis") == pytest.approx([0, 0, change, change], abs=0.1)


def test_examples_are_found_behind_newer_hits_that_are_no_uses(any_store, model):
    text = "Volgens [de muis] was de muis-val dicht voor de múis."
    hits = [PlainJudgment(f"hit {n}", text, "2004-01-01") for n in range(30)]
    save(any_store, *hits, PlainJudgment("use", "De muis lag op tafel.", "2000"), corpus="own")
    examples = lookup.describe(any_store, "own", model, "muis")["periods"][0]["examples"]
    assert [example["id"] for example in examples] == ["use"]


def test_examples_are_of_their_period_and_never_withdrawn(any_store, model):
    save(any_store, *judgments(40), corpus="own")
    texts = {id: item.judgment.text for id, item in stored(any_store, "own").items()}

    def shown():
        ids = set()
        for period in lookup.describe(any_store, "own", model, " Muis")["periods"]:
            assert len(period["examples"]) == 2
            for example in period["examples"]:
                text = texts[example["id"]]
                assert period["first"] <= int(example["date"][:4]) <= period["last"]
                assert text[example["start"] : example["end"]] == example["text"]
                assert text[example["word_start"] : example["word_end"]] == "muis"
                assert len(example["text"].split()) == 11
                ids.add(example["id"])
        return ids

    before = shown()
    withdraw_by_hand(any_store, list(before))
    assert not shown() & before


def test_an_example_is_a_real_use_and_is_not_repeated(store, model):
    sentence = "De muis van mr. Smit lag op tafel."
    text = f"Muis\nVolgens [muis] was de muis-val van de spitsmuis dicht. {sentence} Zo was het."
    save(
        store, PlainJudgment("a", text, "2001"), PlainJudgment("b", sentence, "2000"), corpus="own"
    )
    examples = lookup.describe(store, "own", model, "muis")["periods"][0]["examples"]
    assert [example["text"] for example in examples] == [sentence]


def test_static_vectors_take_examples_from_undated_judgments_too(store, tmp_path):
    documents = [Document(each.id, None, each.text) for each in judgments()]
    fit([*documents, Document("dated", 2020, "Niets.")], None, next(iter(METHODS)), {}, tmp_path)
    save(store, PlainJudgment("a", "De muis van mr. Smit lag op tafel."), corpus="own")
    (period,) = lookup.describe(store, "own", EmbeddingsModel(tmp_path), "muis")["periods"]
    assert [example["id"] for example in period["examples"]] == ["a"]


def test_an_unknown_word_gets_suggestions_and_a_phrase_an_error(store, model):
    found = lookup.describe(store, "own", model, "muiss")
    assert (found["known"], found["suggestions"]) == (False, ["muis"])
    with pytest.raises(LexflowError, match="one word"):
        lookup.describe(store, "own", model, "de muis")
    with pytest.raises(LexflowError, match="Run `lexflow train own-embeddings`"):
        lookup.champion_words("own")


def test_other_tools_read_the_files(model, tmp_path):
    write_files(model, tmp_path)
    for label, topic in (("2000-2004", OLD_TOPIC), ("2015-2019", NEW_TOPIC)):
        vectors = KeyedVectors.load_word2vec_format(tmp_path / f"word2vec/{label}.bin", binary=True)
        assert vectors.most_similar("muis")[0][0] in topic
    header, *rows = (tmp_path / "projector/metadata.tsv").read_text().splitlines()
    projected = np.loadtxt(tmp_path / "projector/vectors.tsv", delimiter="\t")
    row = [row.split("\t")[0] for row in rows].index("muis")
    assert (header, len(rows)) == ("word\tuses\tchanged_in", len(projected))
    assert projected[row] == pytest.approx(model.overall_vectors()[model.rows["muis"]], abs=1e-4)
    assert (tmp_path / "plots/01-muis-neighbours.png").read_bytes().startswith(b"\x89PNG")


def test_crowded_labels_cover_neither_each_other_nor_the_edge():
    axes = Figure((11, 7), dpi=110).subplots()
    axes.set(xlim=(0, 1), ylim=(0, 1))
    points = [*np.random.default_rng(0).normal(0.5, 0.04, (30, 2)), (1, 1)]
    place_labels(axes, [Label(f"hennepkwekerij{n}", tuple(p), {}) for n, p in enumerate(points)])
    boxes = [text.get_window_extent() for text in axes.texts]
    assert [box.count_overlaps(boxes) for box in boxes] == [1] * 31
    assert all(axes.bbox.contains(*box.max) for box in boxes)


def test_too_few_known_pairs_give_coverage_but_no_score(model):
    found = similarity.score(model, "few", [("Muis", NEW_TOPIC[0], 5), ("muis", "kat", 2)])
    assert (found.covered, found.pairs, math.isnan(found.spearman)) == (1, 2, True)


@pytest.mark.parametrize(
    "table",
    [
        "word1\tword2\tsimilarity\nhund\tkat\t7.5\n",
        "word1\tword2\tPOS\tSimLex999\nhund\tkat\tN\t7.50E+00\n",
        "\ufeffRatings\r\n\r\nWORD 1;Word 2;Human (mean)\r\n hund ;kat;7,5\r\n;;\r\n",
        "Word 1,da1,Word 2,da2,Human (mean),Problem\ndog,hund,cat,kat,7.5,\nnoon,a,midday,a,9,1\n",
    ],
)
def test_the_published_layouts_give_the_same_pairs(tmp_path, table):
    (tmp_path / "set.txt").write_bytes(table.encode())
    assert read_sets([tmp_path / "set.txt"], "da") == {"set": [("hund", "kat", 7.5)]}


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (b"hund,kat,7\n", "no header row"),
        (b"word1,word2,score\nhund,kat,nan\n", "line 2: the rating 'nan'"),
        (b"word1,word2,score\nk\x81r,kat,1\n", "line 2: not UTF-8"),
        (b"word1,word2,score\n", "no pairs"),
    ],
)
def test_a_bad_set_is_refused_with_its_cause(tmp_path, table, cause):
    (tmp_path / "set.csv").write_bytes(table)
    with pytest.raises(LexflowError, match=cause):
        read_sets([tmp_path / "set.csv"], "da")


def test_the_real_sets_are_read_whole(real_data):
    names = ("wordsim353-da.csv", "wordsim353-en.csv", "dsd-da.tsv", "simlex999-nl.tsv")
    sets = read_sets([real_data / "words" / name for name in names], "da")
    assert [len(pairs) for pairs in sets.values()] == [319, 353, 99, 999]
