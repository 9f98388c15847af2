"""Whether and when a word's usage shifted among like cases, beside the same when shuffled."""

from dataclasses import dataclass

import numpy as np

from lexflow.recipes.embeddings.arrays import Floats, Mask, Vectors
from lexflow.recipes.embeddings.comparison import FEWEST_CASES, SHUFFLES, Comparison
from lexflow.recipes.embeddings.usage import Usage

_TINY = 1e-12
# As a chi-square: about twenty times as likely.
_CLEARLY_BETTER = 6
# About eight cases on each side, which may well be a few related disputes.
_SIZE_HALF_BELIEVED = 2
# A side's mean counts as so many cases in each of its periods.
_STEADYING = 3


@dataclass(frozen=True)
class Shift:
    cut: int
    """The first period after it."""
    beyond_noise: float
    """The share of the distance between the two sides that is put down to the word itself."""
    year: int
    statistic: float
    shuffled: Floats
    cases: float
    path: Floats
    """By period, how far it has come along the shift."""


@dataclass(frozen=True)
class Sides:
    """The cases' weights before and after a date. The last axis is that of the cases."""

    early: Vectors
    late: Vectors
    """Each adds up to 1."""
    size: Vectors
    """How much there is to compare."""
    is_enough: Mask

    @classmethod
    def of(cls, early: Vectors, late: Vectors, weights: Vectors) -> "Sides":
        is_enough = np.minimum(early.sum(axis=-1), late.sum(axis=-1)) >= FEWEST_CASES
        before, after = early @ weights + _TINY, late @ weights + _TINY
        for side, total in ((early, before), (late, after)):
            side *= weights
            side *= 1 / total[..., None]
        return cls(early, late, before * after / (before + after), is_enough)

    def moves(self, vectors: Vectors, energy: Vectors) -> tuple[Vectors, Vectors]:
        """From the early mean to the late one, and its squared length over what noise gives."""
        contrasts = self.late - self.early
        moves = (contrasts.reshape(-1, len(vectors)) @ vectors).reshape(*self.size.shape, -1)
        expected = np.einsum("...kc,kc->...k", np.square(contrasts, out=contrasts), energy)
        squares = np.einsum("...d,...d->...", moves, moves)
        return moves, self.is_enough * squares / (expected + _TINY)


def untested(periods: int) -> Shift:
    return Shift(0, np.nan, 0, np.nan, np.full(SHUFFLES, np.nan), 0, np.full(periods, np.nan))


def find_shift(usage: Usage, sides: Sides, comparison: Comparison) -> Shift | None:
    """None for a word that like cases use on only one side of every cut."""
    if not sides.is_enough.any():
        return None
    vectors, pooled = usage.vectors, (sides.early + sides.late) / 2
    means = pooled @ vectors
    energy = np.einsum("cd,cd->c", vectors, vectors) - 2 * means @ vectors.T
    energy = np.maximum(energy + (means**2).sum(axis=1)[:, None], 1e-6)
    moves, ratios = sides.moves(vectors, energy)
    shuffled = Sides.of(*comparison.shuffled_sides(usage.cases), usage.weights)
    by_chance = shuffled.moves(vectors, energy)[1].max(axis=1)

    # Cuts differ in how much they have to compare, so the date is chosen under one set of weights.
    clearest = int(np.where(sides.is_enough, (moves**2).sum(axis=1) * sides.size, -1).argmax())
    course = _Course(usage, comparison, clearest, moves[clearest])
    best = int(np.where(sides.is_enough, course.explained[comparison.cuts], -1).argmax())
    if best != clearest:
        course = _Course(usage, comparison, best, moves[best])

    deviations = (vectors - means[best]) * pooled[best, :, None]
    statistics = _normalised(np.append(ratios.max(), by_chance), deviations)
    noise, size = max(by_chance.mean(), 1) / (ratios[best] + _TINY), sides.size[best]
    return Shift(
        cut=best + 1,
        beyond_noise=float(max(1 - noise, 0) * size / (size + _SIZE_HALF_BELIEVED)),
        year=course.onset(),
        statistic=float(statistics[0]),
        shuffled=np.where(shuffled.is_enough.any(axis=1), statistics[1:], np.nan),
        cases=float(1 / (pooled[best] @ pooled[best])),
        path=course.path(),
    )


def _normalised(ratios: Floats, deviations: Vectors) -> Floats:
    """A word with two set phrases varies in one direction, and its ratio has a long tail.

    As a chi-square with the word's own degrees of freedom, all get about the same scale.
    """
    energy = np.einsum("cd,cd->c", deviations, deviations).astype(np.float64)
    # Both products have the same sum of squares, so the smaller one will do.
    tall = deviations if len(deviations) > deviations.shape[1] else deviations.T
    scatter = (tall.T @ tall).astype(np.float64).ravel()
    between_cases = scatter @ scatter - energy @ energy
    variance = 2 / 9 * max(between_cases / (energy.sum() + _TINY) ** 2, 1 / deviations.shape[1])
    normal: Floats = (np.cbrt(ratios) - 1 + variance) / np.sqrt(variance)
    return normal


class _Course:
    """The cases along a word's shift, with the weights of the test at one cut.

    So a year with other kinds of case does not stand out.
    """

    def __init__(self, usage: Usage, comparison: Comparison, cut: int, move: Vectors) -> None:
        self._usage, self._comparison, self._cut = usage, comparison, cut
        weights = np.abs(comparison.surprises[usage.cases, cut]) * usage.weights
        self._weights = weights.astype(np.float64)
        along = usage.vectors @ move
        self._along = along - self._weights @ along / self._weights.sum()
        places = np.searchsorted(comparison.years, usage.years, side="right")
        share, sums = (
            np.bincount(places, values, len(comparison.years) + 1).cumsum()[:-1] / weights.sum()
            for values in (self._weights, self._weights * self._along)
        )
        self.explained = sums**2 / np.maximum(share * (1 - share), 1e-6)
        """By year: the variance that a step there explains."""

    def onset(self) -> int:
        """The first year of the period, unless another year parts the cases clearly better."""
        shares = self._weights / self._weights.sum()
        usual, best = self._comparison.cuts[self._cut], self.explained.argmax()
        noise = (shares @ self._along**2 - self.explained[best]) * (shares @ shares)
        is_better = self.explained[best] - self.explained[usual] > _CLEARLY_BETTER * noise
        # Where all cases use the same words, rounding may favour a year after the last of them.
        is_better &= self._comparison.years[best] <= self._usage.years.max()
        year = self._comparison.years[best if is_better else usual]
        return int(self._usage.years[self._usage.years >= year].min())

    def path(self) -> Floats:
        periods = len(self._comparison.firsts)
        sums = np.bincount(self._usage.periods, self._weights * self._along, periods)
        mass = np.bincount(self._usage.periods, self._weights, periods)
        side = (np.arange(periods) > self._cut).astype(int)
        of_side = (np.bincount(side, sums) / np.bincount(side, mass))[side]
        path: Floats = (sums + _STEADYING * of_side) / (mass + _STEADYING)
        return path
