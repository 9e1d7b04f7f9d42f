"""How often interviews end on the right outcome, and after how many questions."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from statistics import fmean
from typing import NamedTuple, Self

import numpy as np

from engine.interview import Engine
from engine.moves import Answer
from engine.policy.verdicts import Verdict
from engine.protocol import Case
from kb.questions import NO, YES, Question, Value
from kb.text import to_number
from kb.vocabulary import Vocabulary


class Noise(NamedTuple):
    """The chances that an answer is replaced by a wrong one, or by "don't know"."""

    wrong: float = 0
    unknown: float = 0


NO_NOISE = Noise()


class Trial(NamedTuple):
    truth: str | float
    result: str | float | None  # None when everything was ruled out
    confidence: float
    questions: int
    undecided: bool = False  # the ending named no winner


@dataclass(frozen=True)
class Evaluation:
    count: int
    questions: float
    confidence: float
    undecided: float
    accuracy: float | None  # for a class outcome
    mae: float | None  # for a numeric one
    confused: list[tuple[str, str, int]]  # the truth, the result and how often, commonest first

    @classmethod
    def of(cls, trials: Iterable[Trial]) -> Self:
        trials = list(trials)
        means = (
            len(trials),
            fmean(t.questions for t in trials),
            fmean(t.confidence for t in trials),
            fmean(t.undecided for t in trials),
        )
        if not isinstance(trials[0].truth, str):
            usual = fmean(float(t.truth) for t in trials)  # stands in when no rule fires
            mae = fmean(abs(float(t.truth) - float(usual if t.result is None else t.result)) for t in trials)
            return cls(*means, None, mae, [])
        misses = Counter((str(t.truth), str(t.result)) for t in trials if t.result not in (t.truth, None))
        confused = [(*pair, count) for pair, count in misses.most_common(5)]
        return cls(*means, fmean(t.truth == t.result for t in trials), None, confused)


def simulated(engine: Engine, count: int, evenly: bool = False, seed: int = 0) -> Iterator[Case]:
    rng = np.random.default_rng(seed)
    return (engine.model.simulate(rng, evenly) for _ in range(count))


def recorded(vocabulary: Vocabulary, rows: Iterable[Sequence[str]]) -> Iterator[Case]:
    """Turn rows in the form of `Cases.rows` into cases."""
    readers = {key: cache(question.read) for key, question in vocabulary.questions.items()}
    for *cells, outcome in rows:
        answers = {key: read(cell) for (key, read), cell in zip(readers.items(), cells, strict=True)}
        yield Case(answers, (to_number(outcome) or 0.0) if vocabulary.estimate else outcome)


def trials(engine: Engine, cases: Iterable[Case], noise: Noise = NO_NOISE, seed: int = 0) -> Iterator[Trial]:
    """Interview each case. Its noise depends on the seed, case and question alone, so that settings compare fairly."""
    rng = np.random.default_rng([seed, 1])
    for case in cases:
        luck = rng.random((len(engine.questions), 2))
        step = engine.start
        while step.next:
            key = step.next.question
            slip, pick = luck[engine.question_index[key]]
            value = case.answers.get(key)
            if value is not None and slip < noise.wrong:
                value = _another(engine.kb.questions[key], value, pick)
            step = step.then(Answer(key, None if slip >= 1 - noise.unknown else value))
        ranking = step.ranking
        confidence = float(ranking.probabilities[ranking.leader])
        result = ranking.estimate.value if ranking.estimate else engine.hypotheses[ranking.leader]
        yield Trial(
            case.outcome, result if confidence else None, confidence, len(step.moves), step.verdict is not Verdict.CLEAR
        )


def within(questions: float, results: Iterable[Trial], each_trial: int = 0) -> Iterator[Trial]:
    """Stop once the trials have used up a budget of questions. Each one may count for some more than it asked."""
    for trial in results:
        yield trial
        questions -= trial.questions + each_trial
        if questions <= 0:
            return


def _another(question: Question, value: Value, pick: float) -> Value:
    if question.kind == "number":
        return question.values[0] + pick * (question.values[-1] - question.values[0])
    if question.kind == "yes_no":
        return NO if float(value) > 0 else YES
    others = [choice for choice in question.choices if choice != value]
    return others[int(pick * len(others))]
