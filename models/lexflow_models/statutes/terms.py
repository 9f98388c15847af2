"""A text's features, each with the word at which it starts."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..text.ngrams import in_field
from ..text.words import Keys, Offsets


class Terms(NamedTuple):
    keys: Keys
    places: Offsets


def terms_in(field: str, ngrams: list[Keys], where: NDArray[np.bool_] | None = None) -> Terms:
    """The n-grams that start at the chosen words, or at any."""
    if where is None:
        places = [np.arange(len(keys)) for keys in ngrams]
    else:
        places = [where[: len(keys)].nonzero()[0] for keys in ngrams]
        ngrams = [keys[at] for keys, at in zip(ngrams, places, strict=True)]
    return Terms(in_field(np.concatenate(ngrams), field), np.concatenate(places))


def joined(parts: Iterable[Terms]) -> Terms:
    keys, places = zip(*parts, strict=True)
    return Terms(np.concatenate(keys), np.concatenate(places))
