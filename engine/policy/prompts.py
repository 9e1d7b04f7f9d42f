"""What to put to the user next, and when to put nothing more."""

from typing import TYPE_CHECKING

import numpy as np

from engine.moves import Answer, Ask, Prompt, SetAside, Sign, Tick, Ticks
from engine.policy import ticks
from engine.policy.verdicts import Verdict
from engine.protocol import Mask
from engine.wary.belief import Suspicion

if TYPE_CHECKING:
    from engine.interview import Step

BEYOND_DOUBT = 0.8  # a leader so likely is shown beside its one conflicting answer, with no second asking
LEAST_AGREEING = 2  # answers, for the one that conflicts with them to be asked again


def further(step: "Step") -> Prompt | None:
    """Choose the prompt that comes next if the interview goes on, stop rule aside."""
    engine, belief = step.engine, step.belief
    if not np.count_nonzero(step.askable) or not step.ranking.probabilities.any():
        return _earliest(step, engine.urgent)
    if owed := _earliest(step, engine.first) or _requested(step):
        return owed
    best = int(np.where(step.askable, step.prices.round(10), -1).argmax())
    if isinstance(belief, Suspicion):
        is_opening = belief.model.is_of_signs and not belief.has_noticed
        if (is_opening or engine.tickable[best]) and (screen := _signs(step, belief, is_opening)):
            return screen if len(screen.signs) > 1 else engine.ask(screen.signs[0].question)
    return engine.ask(engine.questions[best])


def next_prompt(step: "Step") -> Prompt | None:
    """Choose the next prompt, or None where the interview ends. It never ends with a red flag unasked."""
    engine = step.engine
    if np.count_nonzero(step.askable) and step.ranking.probabilities.any():
        if not (step.is_settled or step.is_long or step.paused) or _earliest(step, engine.first):
            return step.further
        requested = _requested(step)
        if isinstance(requested, Tick) or (requested and not (step.is_long or step.paused)):
            return requested
    return _earliest(step, engine.urgent) or _doubted(step)


def _signs(step: "Step", belief: Suspicion, is_opening: bool) -> Tick | None:
    engine = step.engine
    among = step.askable & engine.tickable
    if not among.any():
        return None
    chosen = ticks.choose(belief, step.prices, engine.costs, among, engine.policy.ticks, fill=is_opening)
    has_more = is_opening and among.sum() > len(chosen)
    return Tick(tuple(Sign(engine.questions[q]) for q in chosen), opening=has_more)


def _requested(step: "Step") -> Prompt | None:
    """Find what the user asked for on the last screen of ticks: its signs one at a time, or more signs."""
    if not isinstance(step.belief, Suspicion) or not (screens := [m for m in step.moves if isinstance(m, Ticks)]):
        return None
    if screens[-1] is step.moves[-1] and screens[-1].closing == "more":
        return _signs(step, step.belief, is_opening=True)
    index = step.engine.question_index
    return next((Ask(key) for key in screens[-1].unsure if step.askable[index[key]]), None)


def _doubted(step: "Step") -> Ask | None:
    """Find the one answer that stands against all the others, if the result hangs on it. Only one is asked again."""
    belief, ranking = step.belief, step.ranking
    if not isinstance(belief, Suspicion) or step.paused or step.verdict is Verdict.TWO or not belief.has_noticed:
        return None
    if ranking.probabilities.max() >= BEYOND_DOUBT or any(
        isinstance(move, Answer) and move.again for move in step.moves
    ):
        return None
    conflicts = belief.conflicts(ranking.leader)
    if (
        len(conflicts) != 1
        or len(belief.heard) <= LEAST_AGREEING
        or (step.moves and isinstance(step.moves[-1], SetAside))
    ):
        return None
    return step.engine.ask(step.engine.questions[conflicts[0]])


def _earliest(step: "Step", among: Mask) -> Ask | None:
    found = step.askable & among
    return step.engine.ask(step.engine.questions[found.argmax()]) if np.count_nonzero(found) else None
