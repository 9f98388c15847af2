"""Refuses text in a language that a model was not trained on."""

import json
import re
from functools import cache
from pathlib import Path

from ..answers import CannotJudge

LISTED: dict[str, str] = json.loads(Path(__file__).with_name("function_words.json").read_bytes())
"""Each language's function words, with spaces between them."""
_FUNCTION_WORDS = {name: frozenset(words.encode().split()) for name, words in LISTED.items()}
_ANY_FUNCTION_WORD = frozenset().union(*_FUNCTION_WORDS.values())
_RARE_SEPARATOR = re.compile(r"[^\x00-\x7f](?<=[\W\d])")
_LETTERS = bytes(byte if byte > 127 or chr(byte).isalpha() else ord(" ") for byte in range(256))
_SAMPLE_LENGTH = 500
_SAMPLES = 6
# A few headings may hold no function word at all; running text always does.
_RUNNING_TEXT_WORDS = 25
_LEAST_SHARE = 0.05


def require_language(text: str, language: str) -> None:
    """Raises CannotJudge unless the text reads as `language`, named in English."""
    step = max(_SAMPLE_LENGTH, len(text) // _SAMPLES)
    # Spread out, since a judgment may quote pages of a foreign one.
    sample = " ".join(text[start : start + _SAMPLE_LENGTH] for start in range(0, len(text), step))
    words = _words(sample.lower())
    found = list(filter(_ANY_FUNCTION_WORD.__contains__, words))

    def hits_of(name: str) -> int:
        return sum(map(_FUNCTION_WORDS[name].__contains__, found))

    hits = hits_of(language)
    # No other language has more hits than all the others together.
    if sum(map(_foreign_words(language).__contains__, found)) > hits:
        likeliest = max(_FUNCTION_WORDS, key=hits_of)
        if hits_of(likeliest) > max(hits, 1):
            raise CannotJudge(f"the text is not {language}; it looks like {likeliest}")
    is_running_text = len(words) >= _RUNNING_TEXT_WORDS
    if not any(word.isascii() for word in words) or (
        is_running_text and hits < _LEAST_SHARE * len(words)
    ):
        raise CannotJudge(f"the text is not {language}")


@cache
def _foreign_words(language: str) -> frozenset[bytes]:
    return frozenset().union(
        *(words for name, words in _FUNCTION_WORDS.items() if name != language)
    )


def _words(text: str) -> list[bytes]:
    """The runs of letters. Splitting bytes is several times as fast as a pattern."""
    return _RARE_SEPARATOR.sub(" ", text).encode().translate(_LETTERS).split()
