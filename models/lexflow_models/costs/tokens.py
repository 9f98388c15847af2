"""A masked text's words, without names or numbers and with a mark where a sentence ends."""

from functools import cache
from typing import NamedTuple

import numpy as np

from ..text.ngrams import Vocabulary
from ..text.words import Keys, Offsets, keys_of, read_words
from .masking import model_wording

NAME, STOP = keys_of("0name 0stop")
# By code point, up to the end of Latin script.
_IS_CAPITAL = np.array([chr(point).isupper() for point in range(0x250)] + [False])
_IS_BREAK = np.array([chr(point) in ".?!\n" for point in range(0x80)])


class Tokens(NamedTuple):
    keys: Keys
    starts: Offsets
    ends: Offsets


def read_tokens(text: str, language: str) -> Tokens:
    words = read_words(text)
    points = np.frombuffer(f"{text} ".encode("utf-32-le", "surrogatepass"), dtype="<u4")
    # A paragraph's number would show where a sentence was removed. An article such as 6:22 stays.
    in_article = (points[words.ends] == ord(":")) | (points[words.starts - 1] == ord(":"))
    words = words[~words.has_digit | in_article]
    breaks = np.flatnonzero(_IS_BREAK.take(points, mode="clip"))
    opens = np.diff(breaks.searchsorted(words.starts), prepend=-1) > 0
    is_capital = _IS_CAPITAL.take(points[words.starts], mode="clip")
    is_title = _listed(language, "titles").columns(words.keys) >= 0
    is_short = is_title | (words.ends - words.starts == 1) & is_capital
    has_stop = points[words.ends] == ord(".")
    opens[1:] &= ~(is_short & has_stop)[:-1]

    is_name = is_capital & ~is_title & (_listed(language, "roles").columns(words.keys) < 0)
    # A sentence's first word has a capital anyway, and is a name only with the one after it.
    is_name[:-1] &= ~opens[:-1] | is_short[:-1] | (is_name & ~opens)[1:]
    is_name[-1:] &= ~opens[-1:]
    # "Van der" and the like belong to a name only between its other parts.
    others = np.flatnonzero(is_name | (_listed(language, "particles").columns(words.keys) < 0))
    within = (np.diff(others) > 1) & is_name[others[:-1]] & is_name[others[1:]]
    for before, after in zip(others[:-1][within], others[1:][within], strict=True):
        is_name[before:after] = True
    is_kept = ~(is_name & np.r_[False, is_name[:-1]][: len(words)])
    copies = is_kept.astype(np.intp) + (has_stop & ~is_short)
    which = np.repeat(np.arange(len(words)), copies)
    keys = np.where(is_name, NAME, words.keys)[which]
    keys[copies.cumsum()[has_stop & ~is_short] - 1] = STOP
    return Tokens(keys, words.starts[which], words.ends[which])


@cache
def _listed(language: str, name: str) -> Vocabulary:
    return Vocabulary(np.unique(keys_of(" ".join(model_wording(language).words(name)))))
