"""The working, for a teacher: each step's formulas with their numbers put in.

Nothing is inferred here. A line's value is read from the model or the step that the interview itself uses, and only
the arithmetic beside it is written out. The tests do that arithmetic, and hold it to the value.
"""

from typing import NamedTuple

from engine.bayes.exclusive import Shares
from engine.bayes.independent import Odds
from engine.interview import Step
from engine.mixture.model import Answers
from engine.moves import Answer, Move, one_by_one
from engine.working import evidence, mixtures, prices
from engine.working.notation import Block, Line, Topic, blocks, leading_names


class Stage(NamedTuple):
    move: Move | None  # None at the start
    blocks: list[Block]  # what the move did, and then the prices of the questions that may follow


def stage_count(step: Step) -> int:
    return len(one_by_one(step.moves)) + 1


def stage(step: Step, number: int) -> Stage:
    """Write out a plain interview's move of this number, or its start for 0."""
    moves = one_by_one(step.moves)[:number]
    before, move = step.engine.replay(moves[:-1]), moves[-1] if moves else None
    after = before.then(move) if move else before
    return Stage(move, [*_inference(before, move, after), *prices.explained(after)])


def _inference(before: Step, move: Move | None, after: Step) -> list[Block]:
    answer = move if isinstance(move, Answer) and move.value is not None else None
    if isinstance(after.belief, Answers):
        return mixtures.explained(before, answer, after)
    if isinstance(after.belief, Odds | Shares) and not move:
        return evidence.priors(after)
    if isinstance(after.belief, Odds | Shares) and answer and (updated := evidence.updated(before, answer, after)):
        return updated
    chances = after.ranking.probabilities
    lines = [Line(name, "p", "", chances[h]) for h, name in leading_names(after).items()]
    return blocks(Topic.FIGURES, [], lines, len(chances) - len(lines))
