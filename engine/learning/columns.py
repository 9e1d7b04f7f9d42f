"""Referential values and ranges for numeric questions, taken from their columns."""

from collections.abc import Callable
from typing import Any

import numpy as np

from engine.cases.coded import Coded
from engine.protocol import Floats, Ints
from kb.knowledge import Dataset
from kb.questions import Question

REACH = 2  # a typed number may lie this many spans of its column beyond either end


def with_values(data: Dataset, coded: Coded, count: int, at_quantiles: bool) -> Dataset:
    """Give referential values to each question that has only its column's two ends."""

    def choose(question: Question, column: Floats) -> dict[str, Any]:
        if not _is_open(question, column):
            return {}
        shares = np.linspace(0, 1, count)
        values = np.quantile(column if at_quantiles else question.values, shares)
        values = values[np.diff(values, prepend=-np.inf) > 1e-9 * np.ptp(values)]
        gaps = np.minimum(np.diff(values, prepend=-np.inf), np.diff(values, append=np.inf))
        # They become buttons, so they are rounded, but not in the plain set-up, which others must be able to repeat.
        return {"values": tuple(map(_rounded, values, gaps / (10 if data.cases.tune else 1e9)))}

    return _changed(data, coded, choose)


def with_ranges(data: Dataset, coded: Coded) -> Dataset:
    def choose(question: Question, column: Floats) -> dict[str, Any]:
        low, high = min(column.min(), question.values[0]), max(column.max(), question.values[-1])
        span = high - low
        least = _rounded(low - REACH * span, span)
        return {"range": question.range or (least if low < 0 else max(least, 0), _rounded(high + REACH * span, span))}

    return _changed(data, coded, choose)


def narrowed(data: Dataset, coded: Coded, rows: Ints) -> tuple[Dataset, Coded]:
    """Keep some rows. The open questions take the ends of those, so that nothing is learnt from the rest."""
    questions, kept = dict(data.questions), coded.take(rows)
    for (key, question), column, some in zip(data.questions.items(), coded.cells.T, kept.cells.T, strict=True):
        known = some[~np.isnan(some)]
        if not data.learnt and len(known) and np.ptp(known) and _is_open(question, column[~np.isnan(column)]):
            questions[key] = question.model_copy(update={"values": (float(known.min()), float(known.max()))})
    return data.with_questions(questions).with_cases(rows=tuple(data.cases.rows[row] for row in rows)), kept


def _is_open(question: Question, column: Floats) -> bool:
    ends = column.min(), column.max()
    return len(question.values) == 2 and np.allclose(question.values, ends, rtol=0, atol=1e-9 * np.ptp(ends))


def _changed(data: Dataset, coded: Coded, choose: Callable[[Question, Floats], dict[str, Any]]) -> Dataset:
    questions = dict(data.questions)
    for (key, question), column in zip(data.questions.items(), coded.cells.T, strict=True):
        if question.values and len(known := column[~np.isnan(column)]):
            questions[key] = question.model_copy(update=choose(question, known))
    return data.with_questions(questions)


def _rounded(number: float, step: float) -> float:
    """Round to the power of ten at or below a step."""
    return round(float(number), -int(np.floor(np.log10(step)))) + 0.0
