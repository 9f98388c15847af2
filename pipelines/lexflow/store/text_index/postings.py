"""How often each word stands in each of a few thousand texts, as sorted arrays."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from lexflow.store.text_index.words import roughly_split, words_of

# A posting is two bytes: a text's slot, and three bits for how often it has the word.
SLOTS = 8192
_CLASS_BITS = 3
_CLASS_STARTS = np.array([1, 2, 3, 4, 6, 10, 18, 36])
_CLASS_OF = (np.searchsorted(_CLASS_STARTS, range(37), "right") - 1).astype(np.uint16)
_CLASS_COUNTS = np.array([1, 2, 3, 4.5, 7.5, 13, 25, 60], np.float32)
# The opening, which names the parties and the subject, is indexed once more under this mark.
IN_OPENING = "^"
_OPENING_WORDS = 200
_TEXTS_AT_ONCE = 400
KEPT_BYTES = 12
KEY = np.dtype(f"S{KEPT_BYTES + 4}")

Keys = NDArray[np.bytes_]


def key_of(word: str) -> bytes:
    """Sorts as the word does. A long word ends in its checksum."""
    spelled = word.encode()
    if len(spelled) < KEY.itemsize:
        return spelled
    return spelled[:KEPT_BYTES] + (zlib.crc32(spelled) | 1).to_bytes(4)


def keys_of(words: Iterable[str]) -> Keys:
    return np.array([*map(key_of, words)], KEY)


@dataclass(frozen=True)
class Vocabulary:
    keys: Keys
    """Sorted."""
    starts: NDArray[np.uint32]
    """Of each word's postings, and then the end of the last."""
    lengths: NDArray[np.uint32]
    """The number of words in each slot's text."""

    def packed(self) -> bytes:
        # Column by column, since sorted words mostly differ in their later letters.
        columns = self.keys.view(np.uint8).reshape(-1, KEY.itemsize).T
        parts = (self.lengths.astype("<u4"), np.diff(self.starts).astype("<u2"), columns)
        return zlib.compress(b"".join(part.tobytes() for part in parts), 1)

    @classmethod
    def unpack(cls, packed: bytes) -> "Vocabulary":
        content, head = zlib.decompress(packed), 4 * SLOTS
        size = (len(content) - head) // (2 + KEY.itemsize)
        columns = np.frombuffer(content, np.uint8, offset=head + 2 * size)
        keys = columns.reshape(KEY.itemsize, size).T.copy().view(KEY).ravel()
        starts = _starts(np.frombuffer(content, "<u2", size, head))
        return cls(keys, starts, np.frombuffer(content, "<u4", SLOTS).copy())


@dataclass(frozen=True)
class Postings:
    vocabulary: Vocabulary
    postings: NDArray[np.uint16]
    """By word, and then by slot."""


def unpack(postings: NDArray[np.uint16]) -> tuple[NDArray[np.integer], NDArray[np.float32]]:
    """The slots, and about how often each has the word."""
    return postings >> _CLASS_BITS, _CLASS_COUNTS.take(postings & (2**_CLASS_BITS - 1))


class _Numbers(dict[str, bytes]):
    """The numbers of the words in what stands between two spaces, worked out once."""

    def __init__(self, by_key: dict[bytes, int], in_opening: bool) -> None:
        self._by_key, self._in_opening = by_key, in_opening

    def __missing__(self, token: str) -> bytes:
        words, known = words_of(token), self._by_key
        if self._in_opening:
            words = [IN_OPENING + word for word in words if word.isalpha()]
        numbers = [
            known.setdefault(key_of(word), len(known)).to_bytes(4, "little") for word in words
        ]
        self[token] = found = b"".join(numbers)
        return found

    def of(self, tokens: Iterable[str]) -> NDArray[np.uint32]:
        return np.frombuffer(b"".join(map(self.__getitem__, tokens)), "<u4")

    def in_each(self, texts: Sequence[str]) -> list[NDArray[np.uint32]]:
        """Arrow splits the texts, so that Python sees each distinct token only once."""
        # Imported late, since most commands count no words.
        import pyarrow as pa
        import pyarrow.compute as pc

        split = pc.ascii_split_whitespace(pa.array(map(roughly_split, texts), pa.large_string()))
        tokens = split.values.dictionary_encode()
        distinct = pa.array(map(self.__getitem__, tokens.dictionary.to_pylist()), pa.large_binary())
        by_text = pa.ListArray.from_arrays(split.offsets, distinct.take(tokens.indices))
        joined = pc.binary_join(by_text, pa.scalar(b"", pa.large_binary()))
        return [np.frombuffer(numbers, "<u4") for numbers in joined.to_pylist()]


def count_words(texts: Iterable[tuple[int, str]]) -> Postings:
    """Each text comes with its slot."""
    by_key: dict[bytes, int] = {}
    anywhere, in_opening = _Numbers(by_key, False), _Numbers(by_key, True)
    words, postings, lengths = [], [], np.zeros(SLOTS, np.uint32)
    remaining = iter(texts)
    while batch := list(islice(remaining, _TEXTS_AT_ONCE)):
        numbered = anywhere.in_each([text for _, text in batch])
        for (slot, text), numbers in zip(batch, numbered, strict=True):
            lengths[slot] = len(numbers)
            opening = in_opening.of(set(text.split(None, _OPENING_WORDS)[:_OPENING_WORDS]))
            distinct, often = np.unique(np.concatenate([numbers, opening]), return_counts=True)
            words.append(distinct)
            postings.append(_CLASS_OF.take(often, mode="clip") | np.uint16(slot << _CLASS_BITS))
    return _sorted(np.array([*by_key], KEY), words, postings, lengths)


def joined(parts: Sequence[tuple[Postings, Sequence[int]]]) -> Postings:
    """Each part less the slots that come with it, whose own words leave the vocabulary."""
    words, postings, lengths, first = [], [], np.zeros(SLOTS, np.uint32), 0
    for part, dropped in parts:
        vocabulary, is_kept = part.vocabulary, np.ones(SLOTS, bool)
        is_kept[list(dropped)] = False
        kept = is_kept[part.postings >> _CLASS_BITS]
        numbers = np.arange(first, first + len(vocabulary.keys), dtype=np.uint32)
        words.append(np.repeat(numbers, np.diff(vocabulary.starts))[kept])
        postings.append(part.postings[kept])
        lengths += vocabulary.lengths * is_kept
        first += len(numbers)
    keys = np.concatenate([part.vocabulary.keys for part, _ in parts])
    return _sorted(keys, words, postings, lengths)


def _sorted(
    keys: Keys,
    words: Sequence[NDArray[np.uint32]],
    postings: Sequence[NDArray[np.uint16]],
    lengths: NDArray[np.uint32],
) -> Postings:
    """`words` are places in `keys`, one for each posting."""
    distinct, places = np.unique(keys, return_inverse=True)
    both = places[np.concatenate([np.empty(0, np.uint32), *words])]
    holders = np.bincount(both, minlength=len(distinct))
    both <<= 16
    both |= np.concatenate([np.empty(0, np.uint16), *postings])
    both.sort()
    vocabulary = Vocabulary(distinct[holders > 0], _starts(holders[holders > 0]), lengths)
    return Postings(vocabulary, both.astype(np.uint16))


def _starts(holders: NDArray[np.integer]) -> NDArray[np.uint32]:
    return np.concatenate([np.zeros(1, np.uint32), np.cumsum(holders, dtype=np.uint32)])
