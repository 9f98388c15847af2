"""What counts as a word, the same in training and in a question."""

import re
import unicodedata
from collections.abc import Iterator

STOP, BREAK = ".", "\n"

_PLACEHOLDER = r"\[[^\[\]\n]{0,60}\]|<[^\W\d][^<>\n]{0,60}>"
# Lemmatised corpora mark a homograph as `quis#2`.
_WORD = r"\w+(?:-\w+)*(?:#\d+)?"
_TOKEN = re.compile(rf"{_WORD}|[.\n]|{_PLACEHOLDER}")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200d\u2060\ufeff]")
_LONGEST_WORD = 60


def tokens_of(text: str) -> list[str]:
    """As written: words, numbers, whole placeholders such as `[naam 1]`, full stops and breaks."""
    return _TOKEN.findall(_composed(text))


def is_word(token: str) -> bool:
    return token[0].isalpha() and len(token) <= _LONGEST_WORD


def normal(word: str) -> str:
    return _composed(word).strip().lower()


def uses_of(word: str, text: str) -> Iterator[re.Match[str]]:
    """Where it stands as a token of its own: in no longer word, and in no placeholder."""
    # Opening with the word itself is many times faster than opening with what stands before it.
    for use in re.finditer(rf"{re.escape(word)}(?!-?\w)", text, re.IGNORECASE):
        start = max(use.start() - _LONGEST_WORD - 2, 0)
        tokens = _TOKEN.finditer(text, start, use.end() + _LONGEST_WORD + 2)
        if any(token.span() == use.span() for token in tokens):
            yield use


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
