"""In a real log, a sign is blank because it never came up, and that is nearly as good as a no.

Each reading of the blanks is scored by how well plain counts of the other rows predict each row's outcome.
"""

from math import ceil

import numpy as np

from engine.cases.coded import Coded, class_counts
from engine.protocol import Floats, Ints
from kb.knowledge import Dataset

CLEARLY = 2  # nats
COMMON = 0.25  # of the yes/no cells: fewer blanks than this are mere gaps
MOST_ROWS = 2_000
POWERS = (0.25, 0.5, 1)  # signs overlap, so counts are judged at their best tempering


def with_blanks_read(data: Dataset) -> Dataset:
    """Settle what a blank means, if that was left open."""
    signs = [q for q, question in enumerate(data.questions.values()) if question.kind == "yes_no"]
    if "blanks" not in data.open or data.learnt or data.vocabulary.estimate or not (signs and data.cases.tune):
        return data
    rows = data.cases.rows[:: ceil(len(data.cases.rows) / MOST_ROWS)]
    is_blank = np.array([[not row[q] for q in signs] for row in rows])
    if is_blank.mean() < COMMON:
        return data
    coded = Coded.of(data.vocabulary, data.with_cases(rows=rows).cases)
    yes, no = coded.cells[:, signs] == 0, coded.cells[:, signs] == 1
    as_unknown, as_no = (_loss(np.stack([yes, noes]).astype(float), coded.classes) for noes in (no, no | is_blank))
    return data.with_cases(blanks="no") if as_no < as_unknown - CLEARLY else data


def _loss(answers: Floats, classes: Ints) -> float:
    """Take (2, N, Q) marks of yes and of no, and sum −log P(each row's class), counted without that row."""
    rows, count = np.arange(len(classes)), int(classes.max()) + 1
    counts = np.stack([class_counts(marks.T, classes, count) for marks in answers]) + 0.5  # (2, Q, H)
    logs = (answers @ np.log(counts / counts.sum(axis=0))).sum(axis=0)  # (N, H)
    own = counts[:, :, classes].transpose(0, 2, 1) - answers
    logs[rows, classes] = (answers * np.log(own / own.sum(axis=0))).sum(axis=(0, 2))
    priors = np.log(np.bincount(classes) + 0.5 - np.eye(count)[classes])
    scores = (priors + power * logs for power in POWERS)
    return min(float((np.logaddexp.reduce(some, axis=1) - some[rows, classes]).sum()) for some in scores)
