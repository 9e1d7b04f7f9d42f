"""Whether to try a fix or to ask first: whichever leaves the less effort to be expected.

A question comes first only if asking now beats trying the best fix, and asking if that fails.
"""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from engine.fixes import RELIABLE, expected_effort
from engine.moves import Prompt, Tick, Try
from engine.policy.lookups import standing
from engine.protocol import Floats, Ints
from engine.wary.belief import Suspicion
from engine.wary.profiles import akin

if TYPE_CHECKING:
    from engine.interview import Step

ASKING = 0.03  # the effort of a screen, in the KB's usual fixes, at a `cost` of 1
READING = 0.2  # what each further sign adds to that
LIKELY = 0.25  # a fix with this chance is offered however long it takes, and the user decides
MOST_FIXES = 24
MOST_QUESTIONS = 6  # that are weighed against trying, besides the prompt that tells the most
MOST_SIGNS = 6  # of a screen, whose ways of being ticked are weighed
MOST_STATES = 64  # of a prompt that can be weighed. One with more tells so much that it is simply put


class _Options(NamedTuple):
    """The fixes that the user can still try, the best first."""

    fixes: Ints  # (F,)
    chances: Floats  # (F,)
    efforts: Floats  # (F,)
    giving_up: float
    first: Try | None  # None where giving up is the less effort


def choose(step: "Step", belief: Suspicion) -> Prompt | None:
    """Choose a fix to try, or a prompt that should come before it. None means that no fix is worth trying now."""
    options = _options(step, belief)
    if not options.first:
        return None
    savings = {prompt: _saving(step, belief, options, prompt) for prompt in _prompts(step)}
    return max(savings, key=savings.__getitem__) if savings and max(savings.values()) > 0 else options.first


def best_fix(step: "Step") -> Try | None:
    """Choose a fix to try with no more asking. After a red flag there is none."""
    can_try = len(step.engine.fixes) and not step.red_flags
    return _options(step, step.belief).first if can_try and isinstance(step.belief, Suspicion) else None


def _options(step: "Step", belief: Suspicion) -> _Options:
    fixes, index = step.engine.fixes, step.engine.hypothesis_index
    causes = step.ranking.probabilities * belief.suspects * standing(step)
    chances, is_open = fixes.chances(causes), ~fixes.is_professional
    is_open[[fixes.of[index[move.hypothesis]] for move in step.tried]] = False
    best = np.flatnonzero(is_open & (chances > 0))
    best = best[(-(chances / fixes.efforts)[best].round(12)).argsort(kind="stable")[:MOST_FIXES]]
    giving_up, first = fixes.giving_up(chances), None
    known = np.array([1 - step.ranking.something_else])  # nobody should give up on the mere suspicion of something else
    pays = expected_effort(chances[None, best], known, fixes.efforts[best], giving_up)[0] < giving_up * known[0]
    if pays or (chances[best] > LIKELY * known[0]).any():
        first = Try(step.engine.hypotheses[int((causes * (fixes.of == best[0])).argmax())])
    return _Options(best, chances[best], fixes.efforts[best], giving_up, first)


def _prompts(step: "Step") -> list[Prompt]:
    if step.further is None:
        return []
    if isinstance(step.further, Tick):  # its signs one at a time would save little, and take many more screens
        return [step.further]
    best = (-np.where(step.askable, step.prices, -1)).argsort(kind="stable")[:MOST_QUESTIONS]
    return [step.further, *(step.engine.ask(step.engine.questions[q]) for q in best if step.askable[q])]


def _saving(step: "Step", belief: Suspicion, options: _Options, prompt: Prompt) -> float:
    """Find how much less effort is expected if a prompt comes before the best fix."""
    engine, (single, unknown, _pairs, _members) = step.engine, belief.weights
    questions = [engine.question_index[key] for key in prompt.questions]
    if belief.model.profiles.links.states.counts[questions[0]] > MOST_STATES:
        return np.inf
    cost = ASKING * engine.fixes.usual * float(engine.costs[questions].mean()) * (1 + READING * (len(questions) - 1))

    # Only the causes that these fixes mend are told apart. `known` and `strange` are for each way of answering.
    mended = np.flatnonzero(np.isin(engine.fixes.of, options.fixes))
    mended = mended[single[mended].argsort()[-4 * MOST_FIXES :]]
    known, strange = _ways_of_answering(belief, questions[:MOST_SIGNS])
    unsolved = known @ single + strange @ unknown
    unsolved /= unsolved.sum()
    chances = RELIABLE * (known[:, mended] * single[mended]) @ (engine.fixes.of[mended, None] == options.fixes)

    def effort(chances: Floats, unsolved: Floats, efforts: Floats) -> float:
        return float(expected_effort(chances, unsolved, efforts, options.giving_up).sum())

    asking_first = cost + effort(chances, unsolved, options.efforts)
    later, failed, efforts = chances[:, 1:], unsolved - chances[:, 0], options.efforts[1:]
    asking_later = cost * failed.sum() + effort(later, failed, efforts)
    never_asking = effort(later.sum(axis=0, keepdims=True), failed.sum(keepdims=True), efforts)
    return float(options.efforts[0] + min(asking_later, never_asking) - asking_first)


def _ways_of_answering(belief: Suspicion, questions: list[int]) -> tuple[Floats, Floats]:
    """Give the chance of each of N ways to answer some questions, under each row and each relative: (N, H + 1)."""
    profiles = belief.model.profiles
    known = strange = np.ones((1, profiles.rows))
    for question in questions:
        chances = profiles.by_state(question)
        known = (known[:, None] * chances).reshape(-1, profiles.rows)
        strange = (strange[:, None] * akin(chances, chances.mean(axis=1, keepdims=True))).reshape(-1, profiles.rows)
    return known, strange
