import numpy as np
import pytest
from scipy import sparse
from scipy.stats import ortho_group

from lexflow.errors import Skipped
from lexflow.recipes.embeddings import fitting, skipgram
from lexflow.recipes.embeddings.distances import compare_periods
from lexflow.recipes.embeddings.dynamic import Factors, Penalties
from lexflow.recipes.embeddings.methods import FLOOR, METHODS
from lexflow.recipes.embeddings.ppmi import cooccurrences, ppmi
from lexflow.recipes.embeddings.reading import Document, read_corpus
from lexflow_models.vectors import unit
from tests.recipes.embeddings.topics import TOPIC_OF, documents, moving, sentence, trained


@pytest.mark.parametrize("method", ["contexts", "procrustes", "dynamic"])
def test_a_word_that_moves_changes_most_and_gets_new_neighbours(tmp_path, method):
    texts = documents(moving("drifter", 2006))
    _, model = trained(tmp_path, texts, method, periods=[2000, 2006], tau=5.0)
    assert model.words[np.nanargmax(model.change)] == "drifter"
    early, late = model.predict("drifter")["neighbours"].values()
    assert [TOPIC_OF[word] for word in early[:5] + late[:5]] == [0] * 5 + [1] * 5
    assert set(model.words) == {*TOPIC_OF, "drifter"}


@pytest.mark.parametrize("method", METHODS)
def test_too_little_for_two_periods_gives_static_vectors_and_says_so(tmp_path, method):
    fitted, model = trained(tmp_path, documents(count=120), method, epochs=5)
    answer = model.predict("boral")
    assert "static" in fitted.note and answer["note"] == fitted.note
    assert answer["change"] is None and answer["changed_in"] is None
    assert {TOPIC_OF[word] for word in answer["neighbours"]["2000-2011"]} == {0}
    assert len(fitted.planted) == 50


def test_twins_are_found_in_text_but_not_in_noise(tmp_path):
    random = np.random.default_rng(0)
    words = list(TOPIC_OF)
    noise = [Document(str(n), 2000, " ".join(random.choice(words, 300))) for n in range(100)]
    successors = random.integers(len(words), size=(len(words), 3))
    walk = [0]
    for step in random.integers(3, size=30_000):
        walk.append(successors[walk[-1], step])
    text = [
        Document(str(n), 2000, " ".join(words[word] for word in part))
        for n, part in enumerate(np.array_split(walk, 100))
    ]
    scores = [
        np.mean([plant.recovered for plant in trained(tmp_path, texts)[0].planted])
        for texts in (noise, text)
    ]
    assert scores[0] < FLOOR < scores[1]


def test_planted_words_leave_the_registered_vectors_as_they_are(tmp_path, monkeypatch):
    fitted, planted = trained(tmp_path / "with", documents(), periods=[2000, 2006])
    monkeypatch.setattr(fitting, "plant_for_gate", lambda *_: [])
    _, plain = trained(tmp_path / "without", documents(), periods=[2000, 2006])
    assert np.mean([plant.recovered for plant in fitted.planted]) > FLOOR
    assert planted.words == plain.words
    np.testing.assert_array_equal(planted.vectors, plain.vectors)
    np.testing.assert_array_equal(planted.q_values, plain.q_values)


def test_the_gate_fails_vectors_that_mean_nothing(tmp_path, monkeypatch):
    def all_alike(corpus, settings):
        return unit(np.ones((len(corpus.words), 20), dtype=np.float32))

    monkeypatch.setattr(fitting.ppmi, "static_vectors", all_alike)
    fitted, _ = trained(tmp_path, documents(), periods=[2000, 2006])
    assert np.mean([plant.recovered for plant in fitted.planted]) < FLOOR


@pytest.mark.parametrize("count", [0, 3, 30])
def test_too_little_text_is_a_skip_that_says_how_much_is_needed(tmp_path, count):
    with pytest.raises(Skipped, match="need 20,000 words"):
        trained(tmp_path, documents(count=count))


@pytest.mark.parametrize("method", ["contexts", "static"])
def test_the_end_of_a_long_text_without_breaks_is_trained(tmp_path, method):
    random = np.random.default_rng(0)
    texts = []
    for number in range(5):
        body = [sentence(random, topic) for topic in random.integers(10, size=2_500)]
        end = [sentence(random, 3, "zebra") for _ in range(20)]
        texts.append(Document(str(number), 2000, " ".join(body + end).replace(".", "")))
    _, model = trained(tmp_path, texts, method)
    assert {TOPIC_OF[word] for word, _ in model.neighbours("zebra", 0, 5)} == {3}


def test_a_rotated_period_aligns_exactly_and_a_new_word_has_no_change():
    random = np.random.default_rng(0)
    first = unit(random.normal(size=(60, 8)).astype(np.float32))
    vectors = np.stack([first, first @ ortho_group.rvs(8, random_state=0)]).astype(np.float32)
    vectors[0, -1] = 0
    skipgram.align(vectors)
    np.testing.assert_allclose((vectors[0] * vectors[1]).sum(axis=1)[:-1], 1, atol=1e-5)
    change = compare_periods(vectors, np.full((2, 60), 10), [2000, 2010]).change
    assert change[:-1].max() < 1e-5 and np.isnan(change[-1])


def test_counts_pass_16_bits_and_stay_within_a_document():
    texts = [Document(str(n), 2000, "aan bod " * 10_000 + "cel") for n in range(5)]
    corpus = read_corpus(texts, "nl", 100)
    everything, random = np.ones(5, dtype=bool), np.random.default_rng(0)
    counts = cooccurrences(corpus, everything, 1, np.ones(3), random)
    assert counts.toarray().tolist() == [[0, 99_995, 0], [99_995, 0, 5], [0, 5, 0]]


def test_ppmi_agrees_with_its_definition():
    counts = np.random.default_rng(0).integers(1, 50, size=(6, 6))
    counts += counts.T
    totals = counts.sum(axis=1)
    expected = np.maximum(np.log(counts * counts.sum() / np.outer(totals, totals)), 0)
    np.testing.assert_allclose(ppmi(sparse.csr_array(counts)).toarray(), expected, atol=1e-6)


@pytest.fixture
def factors():
    random = np.random.default_rng(0)
    halves = [sparse.random_array((40, 40), density=0.2, rng=random) * 30 for _ in range(4)]
    targets = [(half + half.T).tocsr().astype(np.float32) for half in halves]
    return Factors(targets, random.normal(size=(40, 5)).astype(np.float32), Penalties(10, 50, 100))


def papers_loss(factors):
    u, w = np.array(factors.words, float), np.array(factors.contexts, float)
    residuals = np.array([y.toarray() for y in factors.targets]) - u @ w.transpose(0, 2, 1)
    loss = (residuals**2).sum() + 100 * ((u - w) ** 2).sum()
    return loss + sum(10 * (f**2).sum() + 50 * (np.diff(f, axis=0) ** 2).sum() for f in (u, w))


def test_the_dynamic_loss_falls_with_every_sweep(factors):
    losses = [papers_loss(factors)]
    for _ in range(8):
        factors.sweep()
        losses.append(papers_loss(factors))
    assert (np.diff(losses) < 0).all()


def test_the_sweeps_end_at_the_minimum_of_the_papers_loss(factors):
    for _ in range(300):
        factors.sweep()
    u, w = np.array(factors.words, float), np.array(factors.contexts, float)
    residuals = np.array([y.toarray() for y in factors.targets]) - u @ w.transpose(0, 2, 1)

    # With τ weighted wrongly the sweeps also settle, but with a gradient near τ times a value.
    gradient = -residuals @ w + 100 * (u - w) + 10 * u
    gradient[1:] += 50 * np.diff(u, axis=0)
    gradient[:-1] -= 50 * np.diff(u, axis=0)
    assert np.abs(gradient).max() < 0.05 * 50 * np.abs(u).max()
