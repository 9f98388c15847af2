"""Closes up letter-spaced headings, such as `T H I  K E N D E S  F O R  R E T`."""

import re

from .word_lists import read_words

_WORDS = sorted(read_words("heading_words.txt"), key=lambda word: (-len(word), word))
_RUN = re.compile(r"(?<![\w.-])[^\W\d_](?:[ \xa0]{1,4}[^\W\d_](?![\w-])){2,80}(?:[ \xa0](?=:))?")
_WORD_GAP = re.compile(r"[ \xa0]{2,}")
_SHORTEST_UNKNOWN_WORD = 6


def close_up(text: str) -> str:
    def closed(run: re.Match[str]) -> str:
        groups = ["".join(group.split()) for group in _WORD_GAP.split(run[0].strip())]
        letters = "".join(groups)
        if words := _known_words(letters):
            return " ".join(words)
        fills_line = text[run.start() - 1 : run.start()] in ("", "\n") and (
            text[run.end() : run.end() + 1] in ("", "\n", ":")
        )
        # Initials and the letters of a list stay apart.
        is_word = len(letters) >= _SHORTEST_UNKNOWN_WORD and list(letters) != sorted(letters)
        return " ".join(groups) if fills_line and is_word else run[0]

    return _RUN.sub(closed, text)


def _known_words(letters: str) -> list[str]:
    """Single spaces don't show where a word ends, so the words have to be known."""
    lower = letters.lower()
    splits: dict[int, list[str]] = {0: []}
    for start in range(len(letters)):
        if start in splits:
            for word in _WORDS:
                if lower.startswith(word, start):
                    end = start + len(word)
                    splits.setdefault(end, [*splits[start], letters[start:end]])
    return splits.get(len(letters), [])
