"""A text's words as 64-bit keys with offsets, without making a Python string for any of them.

Keys are the same on every machine and in every process, so a model may store them. They ignore
letter case and accents. Made for Latin script: letters of other scripts may share a code.
"""

import unicodedata
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

Keys = NDArray[np.uint64]
Offsets = NDArray[np.intp]

_SEPARATOR, _INVISIBLE, _FIRST_RARE_LETTER, _DIGIT = 0, 1, 32, 128
# In Danish these are letters of their own, not accented ones.
_ALPHABET = "abcdefghijklmnopqrstuvwxyzæøå"
_TABLE_SIZE = 0x2010
_DIGIT_BITS = np.uint64(0x8080808080808080)
_FIRST_BYTES = np.array([256**count - 1 for count in range(9)], dtype=np.uint64)
_LETTERS_READ = 40


@dataclass(frozen=True)
class Words:
    keys: Keys
    starts: Offsets
    ends: Offsets
    has_digit: NDArray[np.bool_]

    def __len__(self) -> int:
        return len(self.keys)

    def __getitem__(self, which: NDArray[np.bool_] | slice) -> "Words":
        at = np.arange(len(self))[which]
        return Words(self.keys[at], self.starts[at], self.ends[at], self.has_digit[at])


def read_words(text: str) -> Words:
    """A word is a run of letters and digits. Soft hyphens and loose accents don't break one."""
    points = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), dtype="<u4")
    codes = _codes().take(points, mode="clip")
    offsets = None
    if (codes == _INVISIBLE).any():
        offsets = np.flatnonzero(codes != _INVISIBLE)
        codes = codes[offsets]

    padded = np.zeros(len(codes) + 9, dtype=np.uint8)
    padded[1:-8] = codes
    is_word = padded != _SEPARATOR
    edges = np.flatnonzero(is_word[1:] != is_word[:-1])
    starts, ends = edges[::2], edges[1::2]
    keys, has_digit = _hash_words(padded, starts + 1, ends - starts)
    if offsets is not None:
        starts, ends = offsets[starts], offsets[ends - 1] + 1
    return Words(keys, starts, ends, has_digit)


def keys_of(text: str) -> Keys:
    return read_words(text).keys


def scramble(keys: Keys) -> Keys:
    """One to one, and spreads every bit over the high ones, by which a vocabulary looks up."""
    keys = keys * np.uint64(0x9E3779B97F4A7C15)
    keys ^= keys >> np.uint64(29)
    keys *= np.uint64(0xBF58476D1CE4E5B9)
    return keys


def _hash_words(
    codes: NDArray[np.uint8], starts: Offsets, lengths: Offsets
) -> tuple[Keys, NDArray[np.bool_]]:
    # Overlapping integers, one at every offset, read eight letters of each word in one step.
    eights: Keys = np.ndarray((len(codes) - 7,), dtype="<u8", buffer=codes, strides=(1,))
    letters = eights[starts] & _FIRST_BYTES.take(lengths, mode="clip")
    keys, seen = scramble(letters), letters
    longer = np.flatnonzero(lengths > 8)
    for read in range(8, _LETTERS_READ, 8):
        if not len(longer):
            break
        left = lengths[longer] - read
        letters = eights[starts[longer] + read] & _FIRST_BYTES.take(left, mode="clip")
        keys[longer] = scramble(keys[longer] ^ letters)
        seen[longer] |= letters
        longer = longer[left > 8]
    return keys, (seen & _DIGIT_BITS) != 0


@cache
def _codes() -> NDArray[np.uint8]:
    """A byte for each code point. The last, a separator, stands for all higher ones."""
    return np.array([*(_code(chr(point)) for point in range(_TABLE_SIZE)), 0], dtype=np.uint8)


def _code(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Cf"):
        return _INVISIBLE
    if character.isdecimal():
        return _DIGIT + int(character)
    if not character.isalpha():
        return _SEPARATOR
    letter = character.lower()[0]
    if letter not in _ALPHABET:
        letter = unicodedata.normalize("NFD", letter)[0]
    if letter in _ALPHABET:
        return _INVISIBLE + 1 + _ALPHABET.index(letter)
    return _FIRST_RARE_LETTER + ord(letter) % (_DIGIT - _FIRST_RARE_LETTER)
