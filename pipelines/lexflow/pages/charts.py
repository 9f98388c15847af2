"""The geometry of a small chart. Across is in percent, so it stretches and its text does not."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

_MOST_LABELS = 7
_MARGIN = 10


@dataclass(frozen=True)
class Point:
    label: str
    value: float | None
    is_marked: bool = False


@dataclass(frozen=True)
class Chart:
    points: Sequence[Point]
    at_least: tuple[float, float]
    """The range that is always shown, so that noise does not look like change."""
    height: int
    format: str = "{:.2f}"

    @property
    def ticks(self) -> tuple[float, float, float]:
        values = [*self.at_least, *(p.value for p in self.points if p.value is not None)]
        return min(values), (min(values) + max(values)) / 2, max(values)

    @property
    def drawn(self) -> list[tuple[float, float, Point]]:
        return [
            (self._x(index), self.y(point.value), point)
            for index, point in enumerate(self.points)
            if point.value is not None
        ]

    @property
    def labels(self) -> list[tuple[float, str]]:
        step = math.ceil(len(self.points) / _MOST_LABELS) or 1
        return [(self._x(index), point.label) for index, point in enumerate(self.points)][::step]

    @property
    def slot(self) -> float:
        """The width that each point has to itself."""
        return 100 / len(self.points)

    def y(self, value: float) -> float:
        low, _, high = self.ticks
        return round(_MARGIN + self.height * (high - value) / (high - low), 1)

    def _x(self, index: int) -> float:
        return round((index + 0.5) * self.slot, 2)
