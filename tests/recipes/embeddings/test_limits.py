from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from lexflow import catalog
from lexflow.ingest.withdrawal import withdraw_by_hand
from lexflow.judgment import PlainJudgment
from lexflow.recipes.embeddings import limits, ppmi
from lexflow.recipes.embeddings.display import files
from lexflow.recipes.embeddings.reading import Document, read_corpus
from lexflow.recipes.embeddings.spool import Spool
from lexflow.store import sampling
from lexflow.training.trainer import train
from tests.recipes.embeddings.topics import TOPIC_OF, documents, moving, trained
from tests.support.changing_words import judgments
from tests.support.judgments import save


def test_a_large_store_is_sampled_and_the_card_says_so(store, registry, monkeypatch):
    save(store, *judgments(), corpus="own")
    monkeypatch.setattr(files, "_PLOTTED", 1)
    monkeypatch.setattr(limits, "MOST_JUDGMENTS", 200)
    # Each has 480 tokens.
    monkeypatch.setattr(limits, "MOST_TOKENS", 160 * 480)
    result = train(store, catalog.definition_of("own-embeddings"), chosen={"periods": [2000, 2010]})
    champion = registry.champion("own-embeddings")
    for told in (str(result), champion.description):
        assert "a sample of 160 of the 240 judgments" in told
    years = Counter(int(id[1:]) % 20 for id in registry.trained_on(champion))
    assert years == dict.fromkeys(range(20), 8)


def test_a_sample_keeps_scarce_years_and_grows_without_changing(any_store):
    store = any_store
    dates = ["1990-01-01"] * 2 + [None] * 3 + ["2020-01-01"] * 40
    save(
        store, *(PlainJudgment(f"j{n}", f"Text {n}", d) for n, d in enumerate(dates)), corpus="own"
    )
    withdraw_by_hand(store, ["j44"])
    with store.reading() as connection:
        some, every = (sampling.year_by_year(connection, "own", most) for most in (15, 100))
        assert sorted(sampling.every_entry(connection, "own")) == sorted(every)
    assert some == every[:15] and len(every) == 44
    numbers = [int(entry.id[1:]) for entry in some]
    assert Counter(dates[n] for n in numbers) == {"1990-01-01": 2, None: 3, "2020-01-01": 10}
    assert max(numbers) > 20

    withdraw_by_hand(store, [some[0].id])
    with store.reading() as connection:
        assert set(sampling.entries_of(connection, [entry.pk for entry in some])) == set(some[1:])


@pytest.mark.parametrize(("limit", "read"), [("MOST_TOKENS", 25), ("MOST_SPELLINGS", 48)])
def test_reading_an_endless_corpus_stops_at_a_limit(monkeypatch, limit, read):
    def endless():
        for number in range(10**9):
            yield Document(str(number), 2000, f"aan bod eerste{number} tweede{number}")

    monkeypatch.setattr(limits, limit, 100)
    assert len(read_corpus(endless(), "nl", 100).years) == read


def test_the_order_of_reading_leaves_no_trace():
    texts = [replace(one, place=place) for place, one in enumerate(documents(count=30))]
    forwards, backwards = read_corpus(texts, "nl", 100), read_corpus(texts[::-1], "nl", 100)
    assert forwards.words == backwards.words
    for name in ("tokens", "starts", "years", "cases"):
        np.testing.assert_array_equal(getattr(forwards, name), getattr(backwards, name))


def test_too_many_pairs_are_sampled_at_one_rate_from_first_to_last(monkeypatch):
    halves = [replace(one, text=f"{one.text} {'vroeg ' * 500}") for one in documents(count=60)]
    halves += [replace(one, text=one.text.replace("vroeg", "laat")) for one in halves]
    corpus = read_corpus(halves, "nl", 300)

    def counted():
        every = np.ones(len(corpus.years), dtype=bool), 5, np.ones(len(corpus.words))
        return ppmi.cooccurrences(corpus, *every, np.random.default_rng(0))

    whole = counted()
    monkeypatch.setattr(ppmi, "_BATCH", 5_000)
    assert (counted() != whole).nnz == 0
    monkeypatch.setattr(limits, "MOST_PAIRS", 8_000)
    sample = counted()
    assert sample.nnz <= 2 * 8_000 < whole.nnz
    assert (counted() != sample).nnz == 0
    early, late = (sample.diagonal()[corpus.words.index(word)] for word in ("vroeg", "laat"))
    assert early == pytest.approx(late, rel=0.05)


@pytest.mark.parametrize("method", ["contexts", "dynamic"])
def test_a_sample_of_the_pairs_still_shows_a_change(tmp_path, monkeypatch, method):
    monkeypatch.setattr(limits, "MOST_PAIRS", 8_000)
    texts = documents(moving("drifter", 2006))
    _, model = trained(tmp_path, texts, method, periods=[2000, 2006], tau=5.0)
    early, late = model.predict("drifter")["neighbours"].values()
    assert (TOPIC_OF[early[0]], TOPIC_OF[late[0]]) == (0, 1)


def test_a_spool_takes_replacements_of_any_size():
    spool = Spool(np.arange(size) for size in (3, 4, 5))
    spool[0], spool[1] = np.arange(50), np.arange(1)
    spool.append(np.arange(2))
    assert [item.tolist() for item in spool] == [[*range(size)] for size in (50, 1, 5, 2)]
