from dataclasses import replace

import numpy as np
import pytest

from lexflow.recipes.embeddings.changes import Control, Evidence, p_values, q_values
from lexflow.recipes.embeddings.comparison import compare
from lexflow.recipes.embeddings.drift import Means, distances, own_distances
from lexflow.recipes.embeddings.near_copies import merged_cases
from lexflow.recipes.embeddings.periods import period_of
from lexflow.recipes.embeddings.planting import plant_changes
from lexflow.recipes.embeddings.reading import Document, read_corpus
from tests.recipes.embeddings.topics import TOPIC_OF, documents, moving, sentence, trained

THIRDS = [2000, 2004, 2008]


@pytest.mark.parametrize("year", [2004, 2006, 2008])
def test_a_change_is_dated_to_its_year_even_within_a_period(tmp_path, year):
    _, model = trained(tmp_path, documents(moving("drifter", year)), periods=THIRDS)
    assert model.predict("drifter")["changed_in"] == year
    assert model.most_changed(10) == ["drifter"]


def test_the_more_uses_move_the_larger_the_change(tmp_path):
    shares = {"nothing": 0, "quarter": 0.25, "half": 0.5, "whole": 1}

    def extra(random, year, _):
        return [
            sentence(random, int(year >= 2004 and random.random() < share), word)
            for word, share in shares.items()
        ]

    _, model = trained(tmp_path, documents(extra), periods=THIRDS)
    assert model.most_changed(10) == ["whole", "half", "quarter"]
    assert model.predict("nothing")["changed_in"] is None


def test_a_word_that_only_gets_commoner_has_not_changed(tmp_path):
    def extra(random, year, _):
        return [sentence(random, 0, "fashion") for _ in range(1 if year < 2008 else 10)]

    assert trained(tmp_path, documents(extra), periods=THIRDS)[0].flagged == 0


@pytest.mark.parametrize("kind", ["one judgment", "one group", "near-copies"])
def test_one_case_with_many_odd_uses_is_no_change(tmp_path, kind):
    random = np.random.default_rng(1)

    def odd():
        return " ".join(sentence(random, 1, "steady") for _ in range(40))

    copy = odd()
    added = {
        "one judgment": [Document("odd", 2010, " ".join(odd() for _ in range(15)))],
        "one group": [Document(f"odd {n}", 2010, odd(), "one case") for n in range(15)],
        "near-copies": [Document(f"odd {n}", 2010, copy + sentence(random, 2)) for n in range(15)],
    }[kind]
    usual = documents(lambda random, _, n: [sentence(random, 0, "steady")] * (n % 5 == 0))
    _, model = trained(tmp_path, [*usual, *added], periods=THIRDS)
    assert model.predict("steady")["changed_in"] is None


def test_near_copies_merge_only_within_a_year():
    first, second, *others = documents(count=60)
    copies = [replace(first, id="twin"), replace(first, id="appeal", year=second.year)]
    cases = merged_cases(read_corpus([first, *copies, second, *others], "nl", 1000))
    assert cases[0] == cases[1]
    assert len(set(cases)) == len(cases) - 1


def test_names_placeholders_and_fragments_stay_out_of_the_ranking(tmp_path):
    def extra(random, year, number):
        late = year >= 2008
        moved = ["drifter", "Jansen", "[naam slachtoffer]", "ge", "xkcd", "vgl.", "ver- dachte"]
        moved += ["J. Bakker" if late else "bakker", "1234", "viii", "'s-Gravenhage"]
        steady = [sentence(random, 2, "verdachte") for _ in range(4)]
        return steady + [sentence(random, int(late), word) for word in moved]

    _, model = trained(tmp_path, documents(extra), periods=THIRDS, least_change=0.3)
    assert model.predict("dachte")["changed_in"] == 2008
    assert model.most_changed(20) == ["drifter"]
    assert not {"naam", "slachtoffer", "1234", "jansen"} & set(model.words)


def test_german_nouns_are_no_names():
    texts = [Document(str(n), 2000, "das hohe Gericht tagt") for n in range(5)]
    assert read_corpus(texts, "de", 10).ordinary.all()
    assert read_corpus(texts, "nl", 10).ordinary.sum() == 3


def test_false_discoveries_are_held_although_rare_words_are_noisier():
    random = np.random.default_rng(0)
    frequency = np.exp(random.uniform(2, 9, size=20_000))
    is_real = np.arange(len(frequency)) < 1_000

    def noise():
        return random.normal(size=len(frequency))

    statistic = (10 + noise() + 4 * is_real) / np.log(frequency) ** 0.2
    null = np.concatenate([(10 + noise()) / np.log(frequency) ** 0.2 for _ in range(5)])
    evidence = Evidence(statistic, statistic, np.zeros(len(frequency), dtype=int), frequency)
    flagged = q_values(p_values(evidence, Control(null, np.tile(frequency, 5)))) <= 0.05
    assert flagged[is_real].mean() > 0.8
    assert 0.02 < (~is_real[flagged]).mean() < 0.07
    assert flagged[frequency < 30].mean() < 1.3 * flagged[frequency > 2_000].mean()


def test_a_planted_word_keeps_its_hosts_frequency_and_loses_half_of_its_uses():
    corpus = read_corpus(documents(), "nl", 1000)
    plants = plant_changes(corpus, THIRDS, np.random.default_rng(0), np.full(50, 200))
    assert len(plants) > 40
    everywhere = np.concatenate([plant.positions for plant in plants])
    assert len(set(everywhere)) == len(everywhere)
    for plant in plants:
        is_late = (
            period_of(corpus.years[corpus.documents_at(plant.positions)], THIRDS) >= plant.period
        )
        is_own = corpus.tokens[plant.positions] == plant.host
        assert len(is_own) == corpus.counts[plant.host]
        assert is_own[~is_late].all()
        assert is_own[is_late].mean() == pytest.approx(0.5, abs=0.03)


def test_a_shuffle_moves_whole_cases_and_no_undated_judgment():
    texts = [
        Document(str(n), 2000 + n // 2 if n < 40 else None, "de zaak", f"case {n // 2}")
        for n in range(50)
    ]
    corpus = read_corpus(texts, "nl", 10)
    years = compare(corpus, [2000, 2010], np.eye(2, dtype=np.float32), 0).shuffled_years(corpus)
    assert (years[::2] == years[1::2]).all() and not years[40:].any()
    assert set(years[:20]) == set(years[20:40]) == {2000, 2010}


def test_drift_that_all_words_share_is_no_change_of_their_own():
    random = np.random.default_rng(0)
    early = random.normal(size=(2_000, 10)) / 4
    late = early @ (np.eye(10) + random.normal(size=(10, 10)) / 6) + 0.1
    late[0] = late[1]
    sums = np.stack([early, late]).astype(np.float32)
    means = Means(cuts=1, words=2_000, dimensions=10)
    for before, after in zip(*sums, strict=True):
        means.add(before, after, 50)
    np.testing.assert_array_equal(means.at(0), sums.astype(np.float16))
    own = own_distances(means, np.ones(2_000, dtype=int), 2_000)
    assert np.median(distances(*sums)) > 0.1
    assert own[1:].max() < 0.025 < own[0]


def test_words_of_a_formula_that_fell_out_of_use_have_no_change(tmp_path):
    """Their uses differ by rounding alone, which may point to any year."""
    formula = " ".join(f"{word}tje" for word in TOPIC_OF)

    def extra(random, year, number):
        return [formula] * random.integers(4) if year < 2009 else []

    _, model = trained(tmp_path, documents(extra), periods=[2000, 2003, 2006])
    assert not any(model.predict(word)["changed_in"] for word in formula.split())
