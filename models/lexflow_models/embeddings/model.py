"""A word in; its change and its neighbours in each period out."""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..answers import Answer, CannotJudge
from ..vectors import unit
from .tokens import normal

DESCRIPTION, STATISTICS, VECTORS = "embeddings.json", "statistics.npz", "vectors.npy"
PATHS = "paths.npy"


class EmbeddingsModel:
    def __init__(self, directory: Path) -> None:
        description = json.loads((directory / DESCRIPTION).read_text(encoding="utf-8"))
        self.words: list[str] = description["words"]
        """The commonest first."""
        self.rows = {word: row for row, word in enumerate(self.words)}
        self.periods: list[str] = [period["label"] for period in description["periods"]]
        self.spans: list[tuple[int | None, int | None]] = [
            (period["first"], period["last"]) for period in description["periods"]
        ]
        self.note: str | None = description["note"]
        """Why the vectors are static, if they are."""
        self.vectors: NDArray[np.float16] = np.load(directory / VECTORS)
        """By period and word, aligned, of length 1; all zero where a word is too rare."""
        with np.load(directory / STATISTICS) as arrays:
            self.counts: NDArray[np.int64] = arrays["counts"]
            self.document_share: NDArray[np.float32] = arrays["document_share"]
            self.change: NDArray[np.float64] = arrays["change"]
            self.q_values: NDArray[np.float64] = arrays["q_values"]
            self.changed_in: NDArray[np.int64] = arrays["changed_in"]
            """0 where there is no real change."""
            self.ordinary: NDArray[np.bool_] = arrays["ordinary"]
            """Neither a name nor a fragment."""
            self.ranked: NDArray[np.bool_] = arrays["ranked"]
            """Ordinary, not very rare, and in no period much used as a name."""
        self.paths: NDArray[np.float32] | None = (
            np.load(directory / PATHS) if (directory / PATHS).exists() else None
        )
        """By period and word: how far it has come along its change, if the method can tell."""
        self._candidates: dict[int, tuple[NDArray[np.intp], NDArray[np.float32]]] = {}

    def predict(self, text: str) -> Answer:
        word = normal(text)
        if len(word.split()) > 1:
            raise CannotJudge("the text has several words; ask about one word at a time")
        row = self.rows.get(word)
        answer: Answer = {"known": row is not None, "change": None, "changed_in": None}
        answer |= {"q_value": None, "neighbours": {}, "note": self.note}
        if row is None:
            return answer
        if not np.isnan(self.change[row]):
            answer["change"] = float(self.change[row])
            answer["q_value"] = float(self.q_values[row])
            answer["changed_in"] = int(self.changed_in[row]) or None
        for period, label in enumerate(self.periods):
            answer["neighbours"][label] = [near for near, _ in self.neighbours(word, period)]
        return answer

    def neighbours(self, word: str, period: int, n: int = 10) -> list[tuple[str, float]]:
        """Ordinary words with their cosines, nearest first. Empty where it is too rare."""
        row = self.rows[word]
        vector = self.vectors[period, row].astype(np.float32)
        if not vector.any():
            return []
        if period not in self._candidates:
            rows = np.flatnonzero(self.ordinary & self.vectors[period].any(axis=1))
            self._candidates[period] = rows, self.vectors[period, rows].astype(np.float32)
        rows, vectors = self._candidates[period]
        cosines = vectors @ vector
        top = np.argpartition(-cosines, min(n, len(rows) - 1))[: n + 1]
        nearest = [index for index in top[np.argsort(-cosines[top])] if rows[index] != row]
        return [(self.words[rows[index]], float(cosines[index])) for index in nearest[:n]]

    def most_changed(self, n: int) -> list[str]:
        """Ordinary words whose change is more than noise, the largest change first."""
        rows = np.flatnonzero(self.ranked & (self.changed_in != 0))
        return [self.words[row] for row in rows[np.argsort(-self.change[rows], kind="stable")][:n]]

    def overall_vectors(self) -> NDArray[np.float32]:
        """One for each word: its periods' vectors, weighted by its uses in each."""
        total = np.zeros(self.vectors.shape[1:], dtype=np.float32)
        for vectors, counts in zip(self.vectors, self.counts, strict=True):
            total += vectors * counts[:, None].astype(np.float32)
        return unit(total)
