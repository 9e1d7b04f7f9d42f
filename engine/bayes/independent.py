"""The `independent` model of Naylor and PROSPECTOR: each hypothesis is judged by itself, and several may hold.

An answer multiplies a hypothesis's odds by p⁺/p⁻, or for a no by (1 − p⁺)/(1 − p⁻).
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from engine.bayes.forecast import Forecast
from engine.bayes.links import SMALLEST_ABSENT, Links
from engine.bayes.logs import NEVER, OUT, Shifts, log, mix, shares
from engine.protocol import Case, Floats, Ints, Mask, Plan, Ranking
from kb.questions import Value
from kb.schema import KBFile

NONE_OF_THESE = 0.1  # without this rival, a KB of one hypothesis would price every question at zero
DOUBTFUL_LEADER = (0.01, 0.9)
WORTH_CHECKING = 0.05


class Independent:
    rivals = False

    def __init__(self, kb: KBFile, links: Links) -> None:
        self.kb, self.links, self.used, self.size = kb, links, links.used, len(links.present)
        present = links.slipped(links.present, links.entry_state, kb.answer_error)
        absent = links.slipped(links.absent, links.entry_state, kb.answer_error)
        self.shifts = Shifts(links, log(present) - np.log(absent))
        self.forecast = Forecast(links, present, _median_by_state(links, absent), NONE_OF_THESE)

    def start(self) -> "Odds":
        priors = self.links.priors
        odds = log(priors) - np.log(np.maximum(1 - priors, 1e-12))
        return Odds(self, odds, self.forecast.start, np.ones(len(priors), dtype=bool))

    def simulate(self, rng: np.random.Generator, evenly: bool) -> Case:
        return self.forecast.simulate(self.kb, rng, evenly)


@dataclass(frozen=True)
class Odds:
    model: Independent
    odds: Floats  # (H,) logarithms
    forecast: Floats  # (H + 1,) logarithms
    unchecked: Mask  # (H,)

    def given(self, question: int, value: Value) -> Self:
        state, strength = self.model.links.states.of(question, value)
        moved, shifts = self.model.shifts.of(state)
        odds, unchecked = self.odds.copy(), self.unchecked.copy()
        before = odds[moved]
        after = before + shifts
        if strength < 1:
            holds = mix(_log_chance(before), _log_chance(after), strength)
            after = holds - mix(_log_chance(-before), _log_chance(-after), strength)
        odds[moved], unchecked[moved] = after, False
        return type(self)(self.model, odds, self.model.forecast.shifts.added(self.forecast, state), unchecked)

    def without(self, hypothesis: int) -> Self:
        odds, forecast = self.odds.copy(), self.forecast.copy()
        odds[hypothesis] = forecast[hypothesis] = NEVER
        return type(self)(self.model, odds, forecast, self.unchecked)

    def ranking(self) -> Ranking:
        possible = self.odds > OUT
        return Ranking(_chance(self.odds) * possible, np.where(possible, self.odds, NEVER), self.unchecked)

    def supports(self, hypothesis: int) -> bool:
        return not self.unchecked[hypothesis]

    def plan(self, unasked: Mask, seed: int) -> Plan:
        kb, weights = self.model.kb, shares(self.forecast)
        settled = kb.stop == "bounds" and self._out_of_reach(unasked)
        if kb.stop == "stable" and not self.unchecked.all() and self._stable(weights, unasked, seed):
            doubtful = self._doubtful(unasked)
            if doubtful is not None:
                return Plan(self._naylor(self.model.links.hypothesis == doubtful), False)
            settled = True
        if kb.price == "information":
            return Plan(self.model.forecast.information(weights), settled)
        return Plan(self._naylor(True) if kb.price == "naylor" else self.model.links.static_prices, settled)

    def _naylor(self, counted: Mask | bool) -> Floats:
        """Σ_H |P(H | yes) − P(H | no)|, over the links that are counted."""
        links = self.model.links
        after = _chance(self.odds[links.entry_hypothesis] + self.model.shifts.entries)
        return links.by_question(links.spread(after) * counted)

    def _out_of_reach(self, unasked: Mask) -> bool:
        """Tell whether the leader's lowest reachable odds beat every rival's highest."""
        links, shifts = self.model.links, self.model.shifts.entries
        to_come, leader = unasked[links.question], self.odds.argmax()
        lowest = self.odds[leader] - links.by_hypothesis(links.highest(-shifts) * to_come)[leader]
        highest = np.delete(self.odds + links.by_hypothesis(links.highest(shifts) * to_come), leader)
        return len(highest) > 0 and bool(lowest > max(highest.max(), OUT))

    def _stable(self, weights: Floats, unasked: Mask, seed: int) -> bool:
        odds = self.odds[:, None]
        verdict = _verdicts(odds)
        completions = self.model.forecast.completions(weights, unasked, seed)
        return all((_verdicts(odds + self.model.shifts.total(chosen)) == verdict).all() for chosen in completions)

    def _doubtful(self, unasked: Mask) -> int | None:
        """Find the likeliest hypothesis that would be shown with a figure that its own questions could still fix."""
        links, chances, leader = self.model.links, _chance(self.odds), self.odds.argmax()
        doubtful = self.unchecked & (chances >= WORTH_CHECKING)
        doubtful[leader] |= DOUBTFUL_LEADER[0] < chances[leader] < DOUBTFUL_LEADER[1]
        doubtful &= links.by_hypothesis(unasked[links.question]) > 0
        return int((chances * doubtful).argmax()) if doubtful.any() else None


def _verdicts(odds: Floats) -> Ints:
    """Name each column's leader, or -1 where none exceeds one half."""
    return np.where(odds.max(axis=0) > 0, odds.argmax(axis=0), -1)


def _chance(odds: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(np.minimum(-odds, 700))))


def _log_chance(odds: Floats) -> Floats:
    return np.asarray(-np.logaddexp(0, -odds))


def _median_by_state(links: Links, entries: Floats) -> Floats:
    ordered = np.append(entries[np.lexsort((entries, links.entry_state))], 0.5)
    counts = np.bincount(links.entry_state, minlength=len(links.background))
    starts = counts.cumsum() - counts
    median = (ordered[starts + np.maximum(counts - 1, 0) // 2] + ordered[starts + counts // 2]) / 2
    return np.asarray(np.clip(median, SMALLEST_ABSENT, 1 - SMALLEST_ABSENT))
