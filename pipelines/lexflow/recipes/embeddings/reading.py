"""Reads documents once into a corpus, keeping numbers and never the texts."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from lexflow.judgment import PlainJudgment
from lexflow.recipes.embeddings import limits
from lexflow.recipes.embeddings.arrays import Integers, Mask, Spellings, Tokens
from lexflow.recipes.embeddings.corpus import UNDATED, Corpus
from lexflow.recipes.embeddings.foreign import blank_foreign_passages
from lexflow.recipes.embeddings.names import find_names
from lexflow.recipes.embeddings.ordinary import Habits, ordinary_words
from lexflow.recipes.embeddings.spool import Spool
from lexflow.training.kit.vocabulary import FEWEST_CASES, by_case
from lexflow_models.embeddings.tokens import BREAK, STOP, is_word, tokens_of
from lexflow_models.rulings.courts import successor


@dataclass(frozen=True)
class Document:
    id: str
    year: int | None
    text: str
    group: str | None = None
    """Shared by the judgments of one case, such as co-defendants'."""
    area: str | None = None
    court: str | None = None
    kind: str | None = None
    place: int = 0
    """Its place in the corpus, where that differs from the order of reading."""

    @classmethod
    def of(cls, judgment: PlainJudgment, place: int = 0) -> "Document":
        # Under its old name, a merged court would have nothing later to be compared with.
        court = judgment.court and (successor(judgment.court) or judgment.court)
        about = judgment.area, court, judgment.kind
        return cls(judgment.id, judgment.year, judgment.text, judgment.group, *about, place)


def read_corpus(documents: Iterable[Document], language: str | None, most_words: int) -> Corpus:
    """Stops reading at the limits, so those of a large corpus must come in a random order."""
    read, texts, spellings = _spool(documents)
    years = [document.year or UNDATED for document in read]
    groups = [document.group or document.id for document in read]
    kinds = [(document.area, document.court, document.kind) for document in read]
    most_words = min(most_words, limits.MOST_WORDS)
    words, word_of = _vocabulary(spellings, texts, groups, language, most_words)
    habits = Habits(spellings, word_of, len(words), language)
    for text, year in zip(texts, years, strict=True):
        habits.add(text, year)
    tokens, starts = _as_words(texts, word_of, int(habits.uses.sum()))
    return Corpus(
        words,
        ordinary_words(words, habits, tokens),
        tokens,
        starts,
        np.array(years, dtype=np.int64),
        _numbered(zip(groups, years, strict=True)),
        np.transpose([_numbered(values) for values in zip(*kinds, strict=True)]),
        dict(habits.uses_as_name),
    )


def _spool(documents: Iterable[Document]) -> tuple[list[Document], Spool[Spellings], list[str]]:
    """Gives those that it read, their texts apart as numbers, and the spelling of each number."""
    numbers: dict[str, int] = defaultdict(count(2).__next__, {BREAK: 0, STOP: 1})
    read, texts, tokens = [], Spool[Spellings](), 0
    for document in documents:
        written = tokens_of(document.text)
        texts.append(np.fromiter(map(numbers.__getitem__, written), np.int32, len(written)))
        read.append(replace(document, text=""))
        tokens += len(written)
        if tokens >= limits.MOST_TOKENS or len(numbers) >= limits.MOST_SPELLINGS:
            break
    order = sorted(range(len(read)), key=lambda index: read[index].place)
    texts.reorder(order)
    return [read[index] for index in order], texts, list(numbers)


def _numbered(values: Iterable[Hashable]) -> Integers:
    numbers: dict[Hashable, int] = defaultdict(count().__next__)
    return np.array([numbers[value] for value in values], dtype=np.int64)


def _as_words(texts: Spool[Spellings], word_of: Integers, size: int) -> tuple[Tokens, Integers]:
    tokens, starts = np.empty(size, dtype=np.uint16), [0]
    for text in texts:
        found = word_of[text]
        found = found[found >= 0]
        starts.append(starts[-1] + len(found))
        tokens[starts[-2] : starts[-1]] = found
    return tokens, np.array(starts, dtype=np.int64)


def _vocabulary(
    spellings: Sequence[str],
    texts: Spool[Spellings],
    groups: Sequence[str],
    language: str | None,
    most_words: int,
) -> tuple[list[str], Integers]:
    """The words, commonest first, and for each spelling its word's number or -1."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    lower = np.array([numbers[spelling.lower()] for spelling in spellings])
    words = list(numbers)
    uses, cases = np.zeros((2, len(words)), dtype=np.int64)
    is_foreign = blank_foreign_passages(spellings, lower, texts)
    names = find_names(spellings, lower, texts, language)
    last_case = np.full(len(words), -1)
    for case, members in enumerate(by_case(range(len(groups)), groups)):
        for text in map(texts.__getitem__, members):
            found = lower[text]
            np.add.at(uses, found[~names.is_name[text]], 1)
            found = found[names.vouches[text] & (last_case[found] != case)]
            last_case[found] = case
            cases[found] += 1
    allowed: Mask = (cases >= FEWEST_CASES) & np.array([is_word(word) for word in words])
    chosen = sorted(
        np.flatnonzero(allowed & ~is_foreign), key=lambda word: (-uses[word], words[word])
    )
    chosen = chosen[:most_words]
    rank = np.full(len(words), -1)
    rank[chosen] = np.arange(len(chosen))
    return [words[word] for word in chosen], np.where(names.is_name, -1, rank[lower])
