"""From log-odds to probabilities."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Float = TypeVar("Float", bound=np.floating[Any])


def sigmoid(logits: NDArray[Float]) -> NDArray[Float]:
    return np.asarray(1 / (1 + np.exp(-np.minimum(np.maximum(logits, -30), 30))))
