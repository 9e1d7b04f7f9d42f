"""Reasons for a ranking. All of them come from replaying answers, so they hold for every model."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import accumulate, islice
from typing import NamedTuple

import numpy as np

from engine.interview import Engine, Step
from engine.moves import Answer, Move, less, one_by_one
from engine.protocol import Floats, Ranking
from engine.wary.belief import Suspicion
from engine.wary.model import Wary
from kb.questions import YES, Between, Value

NEGLIGIBLE = 0.05  # in log odds: a change of 5%
TELLING = 0.2  # how often two hypotheses must answer a question differently, for it to tell them apart
USUAL = 0.5  # the chance from which a sign is one of a hypothesis's own
MOST_RECONSIDERED = 100  # answers, counted from the last; each may cost a replay
MOST_REPLAYED = 5  # of one question's other answers


class Reason(NamedTuple):
    answer: Answer
    weight: float  # what it added to the hypothesis's log odds, or to the estimate


class TurningPoint(NamedTuple):
    answer: Answer  # as changed
    leader: int


def reasons(step: Step, hypothesis: int) -> list[Reason]:
    """List the answers that moved a hypothesis, for it or against, the weightiest first."""
    moves, rivals = one_by_one(step.moves), step.engine.model.rivals
    odds = [_log_odds(earlier.ranking, hypothesis, rivals) for earlier in _steps(step.engine, moves)]
    return _weighed(moves, odds, NEGLIGIBLE)


def influences(step: Step) -> list[Reason]:
    """List the answers that moved a numeric estimate, and by how much in its own unit."""
    rankings = (earlier.ranking for earlier in _steps(step.engine, step.moves))
    estimates = [ranking.estimate.value if ranking.estimate else np.nan for ranking in rankings]
    return _weighed(step.moves, estimates, 0.01 * float(np.nanmax(estimates) - np.nanmin(estimates)))


def _weighed(moves: Sequence[Move], course: Sequence[float], least: float) -> list[Reason]:
    moved = zip(moves, np.diff(course).tolist(), strict=True)
    found = [Reason(move, weight) for move, weight in moved if isinstance(move, Answer) and abs(weight) > least]
    return sorted(found, key=lambda reason: -abs(reason.weight))


def conflicts(step: Step, *hypotheses: int) -> list[Answer]:
    """List the answers that a hypothesis, or two together, would seldom give. The KB's own model names none."""
    return [Answer(key, step.answers[key]) for key in step.conflicts(*hypotheses)]


def is_near(step: Step, hypothesis: int) -> bool:
    """Tell whether a hypothesis explains half of what the user reported, and no more of their answers go against it."""
    if not isinstance(belief := step.belief, Suspicion):
        return True
    model, against = belief.model, set(belief.conflicts(hypothesis))
    told = {
        question: model.profiles.chances(question, value) for question, value in belief.told if model.used[question]
    }
    explained = sum(
        question not in against and (chances[hypothesis] > chances[-1] or not model.signs[question])
        for question, chances in told.items()
    )
    denied = (question for question, _value in belief.heard if model.signs[question] and question not in told)
    against |= {question for question in denied if model.profiles.chances(question, YES)[hypothesis] > USUAL}
    return bool(explained >= max(1, len(told) / 2, len(against)))


def unsolved(step: Step) -> list[Answer]:
    """List the signs that were noticed, and that the causes which a fix has mended don't explain."""
    found = conflicts(step, *step.causes) if step.is_fixed else []
    return [answer for answer in found if isinstance(answer.value, int) and answer.value > 0]


def suspects(step: Step, count: int) -> list[int]:
    """List the likeliest hypotheses. Once a sign is noticed, those that explain none are left out, but for a winner."""
    order, belief = step.ranking.order(), step.belief
    if isinstance(belief, Suspicion) and belief.has_noticed:
        is_kept = belief.suspects.copy()
        is_kept[step.causes] = True
        order = order[is_kept[order]]
    return [int(hypothesis) for hypothesis in order[:count]]


def untried(step: Step, count: int) -> list[int]:
    """List the likeliest suspects that no fix has spoken against."""
    fixes, index = step.engine.fixes, step.engine.hypothesis_index
    done = {fixes.of[index[move.hypothesis]] for move in step.tried if move.result != "cannot"}
    left = [h for h in suspects(step, len(index)) if fixes.of[h] not in done and step.ranking.probabilities[h]]
    if signs := set(unsolved(step)):
        left = list(islice((h for h in left if not signs <= set(conflicts(step, h))), count))
    return [h for h in left[:count] if step.ranking.probabilities[h] >= step.ranking.probabilities[left[0]] / 10]


def far_numbers(step: Step) -> list[tuple[Answer, Between]]:
    """List the numbers that lie far outside all that the KB covers, each with what it does cover."""
    model, index = step.engine.model, step.engine.question_index
    if not isinstance(model, Wary):
        return []
    return [
        (Answer(key, value), measure.covered)
        for key, value in step.answers.items()
        if (measure := model.profiles.measures.get(index[key])) and isinstance(value, float) and measure.is_far(value)
    ]


def telling_apart(step: Step, first: int, second: int) -> str | None:
    """Find the question, unasked or not known, to which two hypotheses give the most different answers."""
    model = step.engine.model
    if not isinstance(model, Wary):
        return None
    states, expectations = model.profiles.links.states, model.profiles.expectations
    one, other = expectations.under(first), expectations.under(second)  # (S,)
    unknown = np.array([step.answers.get(key, 0) is None for key in step.engine.questions])
    differences = states.sums(abs(one - other)) / 2 * (step.askable | unknown)
    return step.engine.questions[differences.argmax()] if differences.max() > TELLING else None


def likely_first(step: Step, key: str) -> list[int]:
    """List the places of a question's choices from the likeliest, or in the file's order for the KB's own model."""
    if not isinstance(step.belief, Suspicion):
        return list(range(len(step.engine.kb.questions[key].choices)))
    chances = step.belief.expects(step.engine.question_index[key])
    return [int(place) for place in (-chances.round(6)).argsort(kind="stable")]


def course(step: Step, hypotheses: Sequence[int]) -> Floats:
    """Trace some hypotheses' probabilities from the start: (moves + 1, hypotheses)."""
    return np.array([earlier.ranking.probabilities[list(hypotheses)] for earlier in _steps(step.engine, step.moves)])


def turning_point(step: Step, hypothesis: int) -> TurningPoint | None:
    """Find the one changed answer that would best put this hypothesis first, or for the leader, any other."""
    engine, moves, leader = step.engine, tuple(one_by_one(step.moves)), step.ranking.leader

    def turns(ranking: Ranking) -> bool:
        wanted = ranking.leader != leader and hypothesis in (leader, ranking.leader)
        return wanted and ranking.probabilities[ranking.leader] > 0

    # Giving a changed answer last takes one step and not a replay. Only a gate or a graded answer makes that inexact.
    is_graded = any(isinstance(value, int) and abs(value) < YES for value in step.answers.values())
    latest = moves[-MOST_RECONSIDERED:]
    befores = list(_steps(engine, moves))[-len(latest) - 1 :]
    best, best_chance = None, -1.0
    for before, (move, others) in zip(befores, _each_left_out(befores[0], latest), strict=False):
        if not isinstance(move, Answer):
            continue
        values = engine.kb.questions[move.question].states
        changes = [Answer(move.question, value) for value in values if value != move.value]
        is_exact = not (is_graded or engine.gates.is_gate(move.question))
        if not is_exact and len(changes) > MOST_REPLAYED:
            changes = [change for change in changes if turns(others.then(change).ranking)][:MOST_REPLAYED]
        for change in changes:
            changed = others.then(change) if is_exact else before.leading_to(engine.amended(moves, change))
            ranking = changed.ranking
            chance = round(ranking.probabilities[ranking.leader], 12)  # so that a tie goes to the earlier answer
            if turns(ranking) and chance > best_chance:
                best, best_chance = TurningPoint(change, ranking.leader), chance
    return best


def _each_left_out(step: Step, moves: Sequence[Move]) -> Iterator[tuple[Move, Step]]:
    """Give each move with the step that all the others lead to. By halves, that takes n·log n steps and not n²."""
    if len(moves) < 2:
        yield from ((move, step) for move in moves)
        return
    first, second = moves[: len(moves) // 2], moves[len(moves) // 2 :]
    yield from _each_left_out(reduce(Step.then, second, step), first)
    yield from _each_left_out(reduce(Step.then, first, step), second)


def favoured(step: Step, key: str, hypotheses: Sequence[int]) -> dict[Value, list[int]]:
    """Group some hypotheses under the answer that would help each most. Those that it barely moves are left out."""
    values = step.engine.kb.questions[key].states
    if key in step.answers:
        step = step.engine.replay(filter(None, (less(move, [key]) for move in step.moves)))
    rankings = [step.then(Answer(key, value)).ranking for value in values]
    groups: dict[Value, list[int]] = {}
    for hypothesis in hypotheses:
        odds = np.array([_log_odds(ranking, hypothesis, step.engine.model.rivals) for ranking in rankings])
        if np.ptp(odds) > NEGLIGIBLE:
            groups.setdefault(values[int(odds.argmax())], []).append(hypothesis)
    return {value: groups[value] for value in values if value in groups}


def _steps(engine: Engine, moves: Sequence[Move]) -> Iterator[Step]:
    """Give the first step, and the one after each move."""
    return accumulate(moves, Step.then, initial=engine.start)


def _log_odds(ranking: Ranking, hypothesis: int, rivals: bool) -> float:
    if not rivals:
        return float(ranking.scores[hypothesis])
    own, others = ranking.probabilities[hypothesis], np.delete(ranking.probabilities, hypothesis).sum()
    return float(np.log(max(own, 1e-300)) - np.log(max(others + ranking.unassigned + ranking.something_else, 1e-300)))
