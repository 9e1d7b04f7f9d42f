"""Learning: keep as many cases as a quick step allows, and settle every setting that the user left open."""

import numpy as np

from engine.cases.coded import Coded
from engine.cases.model import POINTS
from engine.learning.blanks import with_blanks_read
from engine.learning.columns import narrowed, with_ranges, with_values
from engine.learning.counting import counted
from engine.learning.sampling import spared, thinned
from engine.learning.tuning import tuned
from engine.progress import Progress, silently
from kb.knowledge import Dataset, KnowledgeBase

MOST_CASES = 10_000
MOST_CELLS = 2_000_000  # cases × possible answers
FEWEST_CASES = 500  # kept however many answers there are
PLAIN_VALUES = 5


def learn(data: Dataset, progress: Progress = silently) -> KnowledgeBase:
    """Make a KB of a dataset. `progress` is told a share from 0 to 1."""
    data = with_blanks_read(data)
    kb = fitted(data, Coded.of(data.vocabulary, data.cases), progress)
    progress(1)
    return kb


def fitted(data: Dataset, coded: Coded, progress: Progress) -> KnowledgeBase:
    """Learn from cases that the caller has already coded."""
    if data.counted_as:
        return data.knowing(counted(data, coded, data.counted_as))
    if not data.learnt:
        data = with_ranges(data, coded)
    left_alone = spared(coded)
    if data.cases.tune and not data.learnt and left_alone.any():
        chosen = tuned(*_cut_to_size(*narrowed(data, coded, np.flatnonzero(~left_alone))), progress)
        data = set_as(data, chosen.knowing(chosen.cases))
    data, coded = _cut_to_size(data, coded)
    if not data.learnt:
        data = tuned(data, coded, progress) if data.cases.tune else with_values(data, coded, PLAIN_VALUES, False)
    return data.knowing(data.cases)


def set_as(data: Dataset, learnt: KnowledgeBase) -> Dataset:
    """Give a dataset all the settings of a KB that was learnt from the same table, and leave it its own cases."""
    cases = learnt.knowledge.model_copy(update={"rows": data.cases.rows, "priors": data.cases.priors})
    return data.with_questions(learnt.questions).model_copy(update={"cases": cases, "learnt": True})


def _room(data: Dataset) -> int:
    answers = sum(max(len(q.states), POINTS if q.values else 0) for q in data.questions.values())
    return max(min(MOST_CASES, MOST_CELLS // answers), FEWEST_CASES, len(data.hypotheses))


def _cut_to_size(data: Dataset, coded: Coded) -> tuple[Dataset, Coded]:
    """Where there are too many cases, drop some of the largest classes. Priors remember how common those were."""
    if len(data.cases.rows) <= _room(data):
        return data, coded
    if not (data.vocabulary.estimate or data.cases.priors):
        counts = np.bincount(coded.classes, minlength=len(data.hypotheses))
        data = data.with_cases(priors=dict(zip(data.hypotheses, map(float, counts), strict=True)))
    return narrowed(data, coded, thinned(data, coded, _room(data)))
