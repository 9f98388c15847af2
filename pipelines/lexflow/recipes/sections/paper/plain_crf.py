"""Trompper and Winkels' method, to compare with: a CRF that takes the markup at its word."""

import json
from collections.abc import Container, Mapping, Sequence
from pathlib import Path
from typing import Any

import pycrfsuite
from sklearn_crfsuite import CRF

from lexflow.training.definition import Example
from lexflow.training.kit.vocabulary import common_terms
from lexflow_models.answers import Answer
from lexflow_models.sections.lines import Line, read_lines
from lexflow_models.sections.tree import Node, walk

_CRF_FILE, _VOCABULARY_FILE = "plain.crfsuite", "vocabulary.json"


def fit(train: Sequence[Example], settings: Mapping[str, Any], directory: Path) -> None:
    documents = [read_lines(example.text) for example in train]
    terms = ({term for line in lines for term in _terms(line)} for lines in documents)
    vocabulary = common_terms(terms, (example.group for example in train))
    CRF(model_filename=str(directory / _CRF_FILE), **settings).fit(
        (_features(lines, vocabulary) for lines in documents),
        (_tags(lines, example.label) for example, lines in zip(train, documents, strict=True)),
    )
    (directory / _VOCABULARY_FILE).write_text(json.dumps(sorted(vocabulary)), encoding="utf-8")


class PlainCrf:
    def __init__(self, directory: Path) -> None:
        self._vocabulary = set(json.loads((directory / _VOCABULARY_FILE).read_bytes()))
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open(str(directory / _CRF_FILE))

    def predict(self, text: str) -> Answer:
        lines = read_lines(text)
        return {"sections": _nest(lines, self._tagger.tag(_features(lines, self._vocabulary)))}


def _terms(line: Line) -> list[str]:
    return line.words[:60].lower().split()[:2]


def _features(lines: Sequence[Line], vocabulary: Container[str]) -> list[list[str]]:
    own = [
        [
            f"length={len(line.words).bit_length()}",
            f"ending={line.ending}",
            f"case={line.words[:1].isupper()}/{line.words.isupper()}",
            f"number={line.number and (len(line.number.path), line.number.mark)}",
            *(f"word{at}={term}" for at, term in enumerate(_terms(line)) if term in vocabulary),
        ]
        for line in lines
    ]
    return [
        [
            *features,
            f"place={10 * index // len(lines)}",
            *(f"-1:{name}" for before in own[max(index - 1, 0) : index] for name in before),
            *(f"+1:{name}" for after in own[index + 1 : index + 2] for name in after),
        ]
        for index, features in enumerate(own)
    ]


def _tags(lines: Sequence[Line], markup: Mapping[str, Any]) -> list[str]:
    tags = {
        node["start"]: "title" if node["title"] else "numbering"
        for node in walk(markup["sections"])
    }
    tags.update((start, "title") for start, _ in markup["bridgeheads"])
    return [tags.get(line.start, "text") for line in lines]


def _nest(lines: Sequence[Line], tags: Sequence[str]) -> list[Node]:
    """By depth of numbering alone, so with the paper's known error: 3.1 goes under 2."""
    top: list[Node] = []
    open_: list[tuple[int, Node]] = []
    for line, tag in zip(lines, tags, strict=True):
        if tag != "text":
            depth = len(line.number.path) if line.number else 0
            while open_ and open_[-1][0] >= depth:
                open_.pop()
            node: Node = {
                "number": line.number and line.number.text,
                "title": line.words if tag == "title" else None,
                "role": None,
                "start": line.start,
                "sections": [],
            }
            (open_[-1][1]["sections"] if open_ else top).append(node)
            open_.append((depth, node))
        for _, node in open_:
            node["end"] = line.end
    return top
