"""What to put to the user next, and when to put nothing more."""

from typing import TYPE_CHECKING

import numpy as np

from engine.moves import Answer, Ask, Prompt, SetAside, Sign, Tick, Ticks, Tried, Try
from engine.policy import lookups, ticks, trying
from engine.policy.verdicts import Verdict, may_be_two
from engine.wary.belief import Suspicion

if TYPE_CHECKING:
    from engine.interview import Step

BEYOND_DOUBT = 0.8  # a leader so likely is shown beside its one conflicting answer, with no second asking
LEAST_AGREEING = 2  # answers, for the one that conflicts with them to be asked again


def further(step: "Step") -> Prompt | None:
    """Choose the prompt that comes next if the interview goes on, stop rule aside."""
    engine, belief = step.engine, step.belief
    if step.is_ruled_out or not np.count_nonzero(step.askable):
        return _urgent(step)
    if owed := _earliest(step, engine.first) or _requested(step):
        return owed
    best = int(np.where(step.askable, step.prices.round(10), -1).argmax())
    if isinstance(belief, Suspicion):
        is_opening = belief.model.is_of_signs and not belief.has_noticed
        if (is_opening or engine.tickable[best]) and (screen := _signs(step, belief, is_opening)):
            return screen if len(screen.signs) > 1 else engine.ask(screen.signs[0].question)
    return engine.ask(engine.questions[best])


def next_prompt(step: "Step") -> Prompt | None:
    """Choose the next prompt, or None where the interview ends. No fix and no ending comes before the red flags."""
    engine = step.engine
    if len(engine.fixes) and step.is_fixed:  # of two problems, the other may be left
        return trying.best_fix(step) if len(step.worked) == 1 and may_be_two(step.ranking) else None
    if not step.is_ruled_out:
        is_stopped, requested = step.is_long or step.paused, _requested(step)
        if first := _earliest(step, engine.first):
            return first
        if isinstance(requested, Tick) or (requested and not is_stopped):
            return requested
        if not step.is_long and (prompt := _toward_a_fix(step)):
            return (_urgent(step) or prompt) if isinstance(prompt, Try) else prompt
        needs_a_professional = step.tried and engine.hypothesis(step.ranking.leader).professional
        if not (is_stopped or step.is_settled or needs_a_professional) and step.further:
            return step.further
    return _urgent(step) or _doubted(step)


def _toward_a_fix(step: "Step") -> Prompt | None:
    """Head for a fix, unless there may be two problems. After a red flag, nothing is to be tried."""
    belief = step.belief
    if not (isinstance(belief, Suspicion) and len(step.engine.fixes)) or step.red_flags:
        return None
    if step.answers and not step.has_evidence:  # "don't know" is no reason to start on the fixes
        return None
    if len(lookups.entries(step)) > 1:  # each code is a problem of its own, and the result gives every fix
        return None
    is_following_up = step.further and not step.is_settled
    if may_be_two(step.ranking) and not step.tried and (step.verdict is Verdict.TWO or is_following_up):
        return None
    return trying.choose(step, belief)


def _signs(step: "Step", belief: Suspicion, is_opening: bool) -> Tick | None:
    engine = step.engine
    among = step.askable & engine.tickable
    if not among.any():
        return None
    chosen = ticks.choose(belief, step.prices, engine.costs, among, engine.policy.ticks, fill=is_opening)
    has_more = is_opening and int(among.sum()) > len(chosen)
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
    if not (isinstance(belief, Suspicion) and belief.has_noticed and len(belief.heard) > LEAST_AGREEING):
        return None
    if step.paused or step.verdict is Verdict.TWO or ranking.probabilities.max() >= BEYOND_DOUBT:
        return None
    if any(isinstance(move, SetAside | Tried) or (isinstance(move, Answer) and move.again) for move in step.moves):
        return None
    conflicts = step.conflicts(ranking.leader)
    return step.engine.ask(conflicts[0]) if len(conflicts) == 1 and conflicts[0] not in step.flagged else None


def _urgent(step: "Step") -> Ask | None:
    return _earliest(step, np.flatnonzero(step.engine.urgent).tolist())


def _earliest(step: "Step", questions: list[int]) -> Ask | None:
    for question in questions:
        if step.askable[question]:
            return step.engine.ask(step.engine.questions[question])
    return None
