"""The `nl-sections` predictor."""

from pathlib import Path

import pycrfsuite

from ..answers import Answer
from ..text.language import require_language
from .lines import Line, read_lines
from .roles import role_of
from .tree import build_tree

CRF_FILE = "tagger.crfsuite"


def features(line: Line) -> list[str]:
    is_short = len(line.words) < 70
    return [
        f"length={len(line.words).bit_length()}",
        f"numbered={line.number is not None}",
        f"ends={line.words[-1:].isalpha()}",
        f"role={role_of(line.words) if is_short else None}",
    ]


class SectionModel:
    def __init__(self, directory: Path) -> None:
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open(str(directory / CRF_FILE))

    def predict(self, text: str) -> Answer:
        require_language(text, "Dutch")
        lines = read_lines(text)
        tags = self._tagger.tag([features(line) for line in lines])
        return {"sections": build_tree(lines, [tag == "title" for tag in tags])}
