"""Finds the few words of a text that stand in short lists."""

from collections.abc import Sequence

import numpy as np

from ..text.words import Keys, Offsets

_SHIFT = 48


class Lexicon:
    def __init__(self, lists: Sequence[Keys]) -> None:
        """No key is in two lists."""
        keys = np.concatenate(lists)
        order = keys.argsort()
        self.size = len(lists)
        self._keys = keys[order]
        self._lists = np.repeat(np.arange(len(lists)), [len(one) for one in lists])[order]
        # A key's high bits rule out nearly every other word in one step.
        self._may_be_listed = np.zeros(2 ** (64 - _SHIFT), dtype=bool)
        self._may_be_listed[keys >> _SHIFT] = True

    def find(self, keys: Keys) -> tuple[Offsets, Offsets]:
        """The places of the listed keys, and the list that each is in."""
        places = self._may_be_listed.take((keys >> _SHIFT).view(np.int64)).nonzero()[0]
        nearest = self._keys[:-1].searchsorted(keys[places])
        is_listed = self._keys[nearest] == keys[places]
        return places[is_listed], self._lists[nearest[is_listed]]
