"""Generated judgments in which each sentence keeps to one topic, so that meanings are known."""

from itertools import product

import numpy as np

from lexflow.recipes.embeddings.fitting import fit
from lexflow.recipes.embeddings.reading import Document
from lexflow_models.embeddings.model import EmbeddingsModel

TOPICS = [
    [f"{stem}{first}{second}" for first, second in product("aeiou", "lmns")]
    for stem in ("bor", "dak", "fen", "gul", "hap", "kiv", "mos", "pur", "tez", "wal")
]
TOPIC_OF = {word: number for number, topic in enumerate(TOPICS) for word in topic}
YEARS = range(2000, 2012)
SMALL = {"dimensions": 20, "workers": 1, "epochs": 2}


def sentence(random, topic, *middle):
    words = [TOPICS[topic][index] for index in random.integers(20, size=10)]
    return " ".join([*words[:5], *middle, *words[5:]]) + "."


def documents(extra=lambda random, year, number: [], count=240, seed=0):
    """Each has a mix of topics of its own, so words come in bursts."""
    random = np.random.default_rng(seed)
    for number in range(count):
        year = YEARS[number % len(YEARS)]
        topics = random.choice(len(TOPICS), size=20, p=random.dirichlet([0.5] * len(TOPICS)))
        sentences = [sentence(random, topic) for topic in topics] + extra(random, year, number)
        yield Document(f"case {number}", year, " ".join(sentences))


def moving(word, year_of_change):
    """The word is of topic 0 before that year, and of topic 1 from then on."""
    return lambda random, year, _: [
        sentence(random, int(year >= year_of_change), word) for _ in range(2)
    ]


def trained(folder, texts, method="contexts", **settings):
    fitted = fit(texts, "nl", method, {**SMALL, **settings}, folder)
    return fitted, EmbeddingsModel(folder)
