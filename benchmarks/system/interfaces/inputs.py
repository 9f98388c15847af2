"""Inputs that a seed draws from the store, so that nothing was tuned on them."""

import random
from collections import Counter

from lexflow.store import corpora, reading
from lexflow.store.database import Store
from lexflow.store.records import load_records
from lexflow.store.text_index.words import words_of

SAMPLE = 200


def held_out_texts(seed, corpus, having=None):
    """From short to long."""
    with Store() as store:
        pks = [entry.pk for entry in reading.entries(store, corpus, having) if entry.holdout]
        with store.reading() as connection:
            drawn = reading.load(connection, _some(random.Random(seed), pks, SAMPLE))
    return sorted((stored.judgment.text for stored in drawn), key=len)


def corpus_sizes(store):
    names = corpora.languages(store)
    with store.reading() as connection:
        sizes = +Counter({name: reading.count(connection, name) for name in names})
    if not sizes:
        raise SystemExit("The store holds no judgments.")
    return sizes


class Sample:
    """Of one corpus, by default the largest. `records` run from short to long."""

    def __init__(self, seed, corpus=None):
        self.seed, self.chance = seed, random.Random(seed)
        with Store() as store:
            self.corpus = corpus or corpus_sizes(store).most_common(1)[0][0]
            self.entries = reading.entries(store, self.corpus)
            with store.reading() as connection:
                records = load_records(connection, [entry.pk for entry in self.more(SAMPLE)])
        self.records = sorted(records, key=lambda record: len(record["text"]))
        self.typical, self.longest = self.records[len(records) // 2], self.records[-1]
        self.words = [words_of(record["text"]) for record in self.records]
        self.holders = Counter(
            word for words in self.words for word in dict.fromkeys(words) if word.isalpha()
        )

    def more(self, count):
        return _some(self.chance, self.entries, count)

    def word_in(self, share):
        """One that about this share of the texts has."""
        wanted = share * len(self.records)
        nearest = sorted(self.holders, key=lambda word: abs(self.holders[word] - wanted))
        return self.chance.choice(nearest[:10])

    def passage(self, length):
        """So many words of a text, as someone might describe a case."""
        words = self.chance.choice(self.words[len(self.words) // 2 :])
        start = self.chance.randrange(max(1, len(words) - length))
        return " ".join(words[start : start + length])

    def court_and_year(self):
        """The filters that a random judgment passes."""
        record = self.chance.choice(self.records)
        year = record["date"] and record["date"][:4]
        given = {"courts": record["court"] and [record["court"]], "first": year, "last": year}
        return {name: value for name, value in given.items() if value}


def _some(chance, items, count):
    return chance.sample(items, min(count, len(items)))
