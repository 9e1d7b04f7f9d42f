"""Numbers as people measure them: some exactly, and the rest with an error of about 12%.

On a *ruler* whose unit is that error, a hypothesis's range is an even spread, blurred by a standard normal.
An open range spreads some way past all the others, though not below 0 if they are above it,
and a number further out still counts as its last.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, inf, isfinite, log10
from typing import NamedTuple, Self

import numpy as np

from engine.caching import cached
from engine.logarithms import surprise
from engine.protocol import Floats, Ints
from kb.questions import Between

ERROR = 0.12
EXACT = 0.3  # the share of numbers that have no error, such as counts and codes
SLIP = 0.04  # the share that say nothing of the truth
FAR = 3  # errors beyond all that the KB covers
BUTTONS = 6
WORTH_A_BUTTON = 0.02  # bits
_POINT = 0.02  # a typed number's width on the ruler, and the least of any range
_SAMPLE = 500  # ranges on which the cuts are chosen


class Ranges(NamedTuple):
    """N ranges of one question. A hypothesis may own several, and then their shares add up to 1."""

    lows: Floats
    highs: Floats
    owners: Ints
    shares: Floats


@dataclass(frozen=True)
class Measure:
    ranges: Ranges
    low: float  # of all that the KB covers
    high: float
    rows: int  # H + 1
    thresholds: tuple[float, ...] = ()  # where a gate or a red flag turns, so that no button may lie across
    is_open: tuple[bool, bool] = (False, False)  # some range goes on below `low`, and some above `high`

    @classmethod
    def of(cls, ranges: Ranges, values: Sequence[float], rows: int, thresholds: tuple[float, ...]) -> Self:
        """Cover the ranges, whose ends may be infinite, and a question's own values."""
        ends = np.concatenate([ranges.lows, ranges.highs])
        is_open, ends = (-inf in ends, inf in ends), ends[np.isfinite(ends)]
        covered = [*values, *thresholds, *(float(end(ends)) for end in (np.min, np.max) if len(ends))]
        if any(is_open):
            least, most = covered[-2:]
            reach = most - least or values[-1] - values[0]
            covered += [max(least - reach, 0 if least > 0 else -inf)] * is_open[0] + [most + reach] * is_open[1]
        low, high = float(min(covered)), float(max(covered))
        closed = ranges._replace(lows=ranges.lows.clip(low), highs=ranges.highs.clip(None, high))
        return cls(closed, low, high, rows, thresholds, is_open)

    @property
    def covered(self) -> Between:
        return Between(-inf if self.is_open[0] else self.low, inf if self.is_open[1] else self.high)

    def chances(self, value: float | Between) -> Floats:
        """Give the chance of a typed number, or of an interval's button, under each row: (H + 1,)."""
        if isinstance(value, Between):
            edges = self._ruler(
                np.array([self._held(end) if isfinite(end) else end for end in (value.low, value.high)])
            )
            edges += np.array([-_POINT, _POINT]) * (edges[0] == edges[1])
        else:
            edges = self._ruler(np.array(self._held(value))) + np.array([-_POINT, _POINT]) / 2
        return self._masses(edges).ravel()

    def by_button(self) -> Floats:
        """Give the chance of each button under each row: (buttons, H + 1)."""
        return self._masses(self._ruler(np.array([-inf, *self.cuts, inf])))

    def is_far(self, number: float) -> bool:
        return not self._ends[0] - FAR <= self._ruler(np.array(self._held(number))) <= self._ends[1] + FAR

    def _held(self, number: float) -> float:
        """Bring a number back to the end of the open range that it lies in."""
        return min(max(number, self.low if self.is_open[0] else -inf), self.high if self.is_open[1] else inf)

    def middle(self, interval: Between) -> float:
        return float(np.clip([interval.low, interval.high], self.low, self.high).mean())

    @cached
    def cuts(self) -> tuple[float, ...]:
        """Cut the scale, one round number at a time, wherever that tells the most about the hypothesis."""
        step = ceil(len(self.ranges.lows) / _SAMPLE) or 1
        sample = Ranges._make(column[::step] for column in self.ranges)
        candidates = self._candidates(np.unique([sample.lows, sample.highs]))
        below = self._owned_below(sample, self._ruler(np.array([-inf, *candidates, inf])))
        below = below[:, below[-1] > 0] / below[-1, below[-1] > 0]  # (candidates + 2, hypotheses with a range)

        def information(places: list[int]) -> float:
            masses = np.maximum(np.diff(below[[0, *sorted(places), -1]], axis=0), 0)  # (buttons, hypotheses)
            if not masses.size:
                return 0
            return float(surprise(masses.mean(axis=1)).sum() - surprise(masses).sum(axis=0).mean())

        chosen = [place for place, cut in enumerate(candidates, 1) if cut in self.thresholds]
        while len(chosen) < BUTTONS - 1:
            best = max(range(1, len(candidates) + 1), key=lambda place: information([*chosen, place]))
            if chosen and information([*chosen, best]) < information(chosen) + WORTH_A_BUTTON:
                break
            chosen.append(best)
        return tuple(candidates[place - 1] for place in sorted(chosen))

    def _candidates(self, ends: Floats) -> list[float]:
        """List the ends of the ranges and the points between them, rounded as far as the error there allows."""
        points = np.unique([self.low, *ends, self.high])
        middles = ((points[:-1] + points[1:]) / 2)[int(self.is_open[0]) : -1 if self.is_open[1] else None]
        points = np.sort(np.append(points[1:-1], middles))
        points = points[np.unique(np.linspace(0, len(points) - 1, 40).astype(int))]
        errors = ERROR * np.hypot(points - self._origin, self._smallest)
        rounded = {round(float(x), -floor(log10(error))) + 0.0 for x, error in zip(points, errors, strict=True)}
        return sorted(rounded.union(self.thresholds))

    def _masses(self, edges: Floats) -> Floats:
        """Give the chance of each stretch between some marks on the ruler: (marks − 1, H + 1)."""
        start, end = self._ends[0] - FAR, self._ends[1] + FAR
        anywhere = np.maximum(np.diff(edges.clip(start, end)), _POINT)[:, None] / (end - start)
        owned = np.maximum(np.diff(self._owned_below(self.ranges, edges), axis=0), 0)
        has_range = np.bincount(self.ranges.owners, minlength=self.rows) > 0
        return np.asarray(np.where(has_range, (1 - SLIP) * owned + SLIP * anywhere, anywhere))

    def _owned_below(self, ranges: Ranges, marks: Floats) -> Floats:
        """Give the share of each row's ranges that is measured below each mark: (marks, H + 1)."""
        lows, highs = self._ruler(ranges.lows) - _POINT / 2, self._ruler(ranges.highs) + _POINT / 2
        marks = marks.clip(self._ends[0] - 4 * FAR, self._ends[1] + 4 * FAR)[:, None]
        exact = ((marks - lows) / (highs - lows)).clip(0, 1)
        blurred = (_integral(marks - lows) - _integral(marks - highs)) / (highs - lows)
        below = (EXACT * exact + (1 - EXACT) * blurred) * ranges.shares
        return np.array([np.bincount(ranges.owners, row, self.rows) for row in below], dtype=float)

    def _ruler(self, numbers: Floats) -> Floats:
        """Measure in errors. That is a logarithm, except near the origin, where an error can't shrink to nothing."""
        return np.asarray(np.arcsinh((numbers - self._origin) / self._smallest) / ERROR)

    @cached
    def _ends(self) -> Floats:
        return self._ruler(np.array([self.low, self.high]))

    @cached
    def _origin(self) -> float:
        """Start from 0, unless the scale lies far from it as a fever's does, or goes below."""
        reach = (self.high - self.low) / 4
        return 0 if 0 <= self.low <= reach else self.low - reach

    @cached
    def _smallest(self) -> float:
        sizes = np.concatenate([self.ranges.lows, self.ranges.highs, [self.high]]) - self._origin
        return float(np.quantile(sizes[sizes > 0], 0.1, method="lower")) / 2


def _integral(z: Floats) -> Floats:
    """∫ Φ, from −∞ to z."""
    from scipy.special import ndtr  # slow to import, and a KB without numbers never needs it

    return np.asarray(z * ndtr(z) + np.exp(-z * z / 2) / np.sqrt(2 * np.pi))
