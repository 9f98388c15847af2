import json

import numpy as np
import pytest

from lexflow.recipes.embeddings.reading import Document, read_corpus
from lexflow_models.answers import answer
from lexflow_models.embeddings.tokens import is_word, normal, tokens_of
from tests.recipes.embeddings.topics import documents, moving, sentence, trained


def words_of(text):
    return [token.lower() for token in tokens_of(text) if is_word(token)]


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    def extra(random, year, number):
        sentences = moving("cocaïne", 2006)(random, year, number)
        sentences += [sentence(random, 2, "quis#2"), sentence(random, 3, "quis")]
        return sentences + [sentence(random, 4, "bitcoin")] * (year >= 2006)

    return trained(tmp_path_factory.mktemp("model"), documents(extra), periods=[2000, 2006])[1]


def test_an_answer_is_plain_json(model):
    found = model.predict("cocaïne")
    assert json.loads(json.dumps(found, allow_nan=False)) == found
    assert found["known"] is True and found["changed_in"] == 2006 and found["q_value"] <= 0.05
    assert found["change"] > 0.5
    assert {label: len(near) for label, near in found["neighbours"].items()} == {
        "2000-2005": 10,
        "2006-2011": 10,
    }


@pytest.mark.parametrize("typed", ["COCAÏNE", " cocaïne\n", "cocai\u0308ne", "co\u00adcaïne"])
def test_how_a_word_is_typed_does_not_matter(model, typed):
    assert model.predict(typed) == model.predict("cocaïne")


def test_an_unknown_word_has_the_same_fields(model):
    unknown = model.predict("zebra")
    assert unknown.keys() == model.predict("cocaïne").keys()
    assert (unknown["known"], unknown["change"], unknown["neighbours"]) == (False, None, {})


def test_several_words_get_an_error(model):
    assert "one word at a time" in answer(model, "witte cocaïne")["error"]


def test_a_word_of_one_period_has_neighbours_there_and_no_change(model):
    found = model.predict("bitcoin")
    assert found["known"] and found["change"] is None and found["changed_in"] is None
    assert [len(near) for near in found["neighbours"].values()] == [0, 10]
    assert model.document_share[:, model.rows["bitcoin"]].tolist() == [0, 1]


def test_homographs_stay_apart(model):
    marked, plain = (model.neighbours(word, 0, 1)[0][0] for word in ("quis#2", "quis"))
    assert marked.startswith("fen") and plain.startswith("gul")


def test_a_word_needs_five_cases_however_many_judgments_they_have():
    texts = [Document(f"a{n}", 2000 + n, "geheim " * 50, f"case {n % 4}") for n in range(20)]
    texts += [Document(f"b{n}", 2000, "Openbaar openbaar") for n in range(5)]
    assert read_corpus(texts, "nl", 100).words == ["openbaar"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Het proces-verbaal, p. 12.", ["het", "proces-verbaal", "p"]),
        ("[verdachte 1] zag <naam> in 2020", ["zag", "in"]),
        ("straf- en 8a quis#2", ["straf", "en", "quis#2"]),
        ("a < b en c > d [open", ["a", "b", "en", "c", "d", "open"]),
        ("x" * 100, []),
    ],
)
def test_words(text, words):
    assert words_of(text) == words


@pytest.mark.parametrize("seed", range(20))
def test_every_word_read_can_be_asked_for_as_it_is(seed):
    text = "".join(np.random.default_rng(seed).choice(list("aBïİß1 -#[]<>.\n\u0308\u00ad"), 300))
    words = words_of(text)
    assert words and all(normal(word) == word and word.split() == [word] for word in words)
