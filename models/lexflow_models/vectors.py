"""Lengths and directions of vectors, which lie along the last axis."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Float = TypeVar("Float", bound=np.floating[Any])


def length(vectors: NDArray[Float]) -> NDArray[Float]:
    """Never zero, and shaped to divide the vectors by."""
    squares = np.einsum("...d,...d->...", vectors, vectors)
    return np.asarray(np.maximum(np.sqrt(squares)[..., None], 1e-12))


def unit(vectors: NDArray[Float]) -> NDArray[Float]:
    """Of length 1. Vectors of zeros stay so."""
    return np.asarray(vectors / length(vectors))
