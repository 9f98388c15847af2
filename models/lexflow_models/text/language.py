"""Refuses text in a language that a model was not trained on."""

import json
import re
from collections import Counter
from pathlib import Path

from ..answers import CannotJudge

_FUNCTION_WORDS = {
    language: frozenset(words.split())
    for language, words in json.loads(
        Path(__file__).with_name("function_words.json").read_text(encoding="utf-8")
    ).items()
}
_WORD = re.compile(r"[^\W\d_]+")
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
    counts = Counter(_WORD.findall(sample.lower()))
    hits = {
        name: sum(counts[word] for word in words & counts.keys())
        for name, words in _FUNCTION_WORDS.items()
    }
    likeliest = max(hits, key=hits.__getitem__)
    if hits[likeliest] > max(hits[language], 1):
        raise CannotJudge(f"the text is not {language}; it looks like {likeliest}")
    is_running_text = counts.total() >= _RUNNING_TEXT_WORDS
    if not any(word.isascii() for word in counts) or (
        is_running_text and hits[language] < _LEAST_SHARE * counts.total()
    ):
        raise CannotJudge(f"the text is not {language}")
