"""The `exclusive` model: exactly one hypothesis holds, and p'ₖ ∝ pₖ·P(answer | Hₖ)."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from engine.bayes.forecast import Forecast
from engine.bayes.links import Links
from engine.bayes.logs import NEVER, OUT, Shifts, log, mix, shares
from engine.protocol import Case, Floats, Mask, Plan, Ranking
from kb.questions import Value
from kb.schema import KBFile


class Exclusive:
    rivals = True

    def __init__(self, kb: KBFile, links: Links) -> None:
        self.kb, self.links, self.used, self.size = kb, links, links.used, len(links.present)
        self.present = links.slipped(links.present, links.entry_state, kb.answer_error)  # (E,)
        self.background = links.slipped(links.background, slice(None), kb.answer_error)  # (S,)
        self.log_background = log(self.background)
        self.shifts = Shifts(links, log(self.present) - self.log_background[links.entry_state])
        self.forecast = Forecast(links, self.present, self.background, none_of_these=0)

    def start(self) -> "Shares":
        return Shares(self, _normalised(log(self.links.priors)), self.forecast.start)

    def simulate(self, rng: np.random.Generator, evenly: bool) -> Case:
        return self.forecast.simulate(self.kb, rng, evenly)

    def gains_on(self, leader: int, unasked: Mask) -> Floats:
        """Find the most that each hypothesis's logarithm could still gain on the leader's: (H,)."""
        links, shifts = self.links, self.shifts.entries
        own = np.bincount(links.entry_state, shifts * (links.entry_hypothesis == leader), len(links.background))
        usual_gain = np.maximum.reduceat(-own, links.states.starts) * unasked  # (Q,) of a rival with no link
        gain = links.highest(shifts - own[links.entry_state]) * unasked[links.question]
        return float(usual_gain.sum()) + links.by_hypothesis(gain - usual_gain[links.question])


@dataclass(frozen=True)
class Shares:
    model: Exclusive
    logs: Floats  # (H,) of the probabilities
    forecast: Floats  # (H + 1,) logarithms

    def given(self, question: int, value: Value) -> Self:
        state, strength = self.model.links.states.of(question, value)
        logs = _normalised(self.model.shifts.added(self.logs, state) + self.model.log_background[state])
        if strength < 1:
            logs = _normalised(mix(self.logs, logs, strength))
        return type(self)(self.model, logs, self.model.forecast.shifts.added(self.forecast, state))

    def without(self, hypothesis: int) -> Self:
        logs, forecast = self.logs.copy(), self.forecast.copy()
        logs[hypothesis] = forecast[hypothesis] = NEVER
        return type(self)(self.model, _normalised(logs), forecast)

    def ranking(self) -> Ranking:
        return Ranking(np.exp(np.clip(self.logs, -700, 0)) * (self.logs > OUT), self.logs)

    def supports(self, hypothesis: int) -> bool:
        return True  # one of them holds, so an answer against the others speaks for it

    def plan(self, unasked: Mask, seed: int) -> Plan:
        kb, weights = self.model.kb, shares(self.forecast)
        if kb.stop == "stable":
            settled = self._stable(weights, unasked, seed)
        else:
            settled = kb.stop == "bounds" and self._out_of_reach(unasked)
        if kb.price == "information":
            return Plan(self.model.forecast.information(weights), settled)
        return Plan(self._naylor() if kb.price == "naylor" else self.model.links.static_prices, settled)

    def _naylor(self) -> Floats:
        """Σ_H |P(H | yes) − P(H | no)|. The hypotheses with no link to a question all move in proportion."""
        model, links, p = self.model, self.model.links, shares(self.logs)
        state, starts, weight = links.entry_state, links.states.starts, p[links.entry_hypothesis]
        unlinked = np.maximum(1 - links.by_question(p[links.hypothesis]), 0)[links.states.question] * model.background
        chance = np.maximum(unlinked + np.bincount(state, weight * model.present, len(unlinked)), 1e-300)  # (S,)
        rest = unlinked / chance
        linked = links.by_question(links.spread(weight * model.present / chance[state]))
        return np.asarray(linked + np.maximum.reduceat(rest, starts) - np.minimum.reduceat(rest, starts))

    def _out_of_reach(self, unasked: Mask) -> bool:
        """Tell whether the leader stays ahead of each rival under the answers that suit that rival best."""
        leader = int(self.logs.argmax())
        highest = self.logs + self.model.gains_on(leader, unasked)
        return bool((np.delete(np.where(self.logs > OUT, highest, NEVER), leader) < self.logs[leader]).all())

    def _stable(self, weights: Floats, unasked: Mask, seed: int) -> bool:
        logs, leader = self.logs[:, None], self.logs.argmax()
        completions = self.model.forecast.completions(weights, unasked, seed)
        return all(((logs + self.model.shifts.total(chosen)).argmax(axis=0) == leader).all() for chosen in completions)


def _normalised(logs: Floats) -> Floats:
    top = logs.max()
    if top < OUT:
        return np.full_like(logs, NEVER)
    return np.where(logs > OUT, logs - top - np.log(np.exp(logs - top).sum()), NEVER)
