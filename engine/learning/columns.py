"""Referential values and ranges for numeric questions, taken from their columns."""

from collections.abc import Callable
from typing import Any

import numpy as np

from engine.protocol import Floats, Ints
from engine.rules.scales import Cases
from kb.questions import Question
from kb.schema import KBFile

REACH = 2  # a typed number may lie this many spans of its column beyond either end


def with_values(kb: KBFile, cases: Cases, count: int, at_quantiles: bool) -> KBFile:
    """Give referential values to each question that has only its column's two ends."""

    def choose(question: Question, column: Floats) -> dict[str, Any]:
        if not _is_open(question, column):
            return {}
        shares = np.linspace(0, 1, count)
        values = np.quantile(column if at_quantiles else question.values, shares)
        values = values[np.diff(values, prepend=-np.inf) > 1e-9 * np.ptp(values)]
        gaps = np.minimum(np.diff(values, prepend=-np.inf), np.diff(values, append=np.inf))
        # They become buttons, so they are rounded, but not in the plain set-up, which others must be able to repeat.
        return {"values": tuple(map(_rounded, values, gaps / (10 if kb.tune else 1e9)))}

    return _changed(kb, cases, choose)


def with_ranges(kb: KBFile, cases: Cases) -> KBFile:
    def choose(question: Question, column: Floats) -> dict[str, Any]:
        low, high = min(column.min(), question.values[0]), max(column.max(), question.values[-1])
        span = high - low
        least = _rounded(low - REACH * span, span)
        return {"range": question.range or (least if low < 0 else max(least, 0), _rounded(high + REACH * span, span))}

    return _changed(kb, cases, choose)


def narrowed(kb: KBFile, cases: Cases, rows: Ints) -> tuple[KBFile, Cases]:
    """Keep some rows. The open questions take the ends of those, so that nothing is learnt from the rest."""
    questions, kept = dict(kb.questions), cases.take(rows)
    for (key, question), column, some in zip(kb.questions.items(), cases.cells.T, kept.cells.T, strict=True):
        known = some[~np.isnan(some)]
        if not kb.learnt and len(known) and np.ptp(known) and _is_open(question, column[~np.isnan(column)]):
            questions[key] = question.model_copy(update={"values": (float(known.min()), float(known.max()))})
    return kb.model_copy(update={"questions": questions, "cases": tuple(kb.cases[row] for row in rows)}), kept


def _is_open(question: Question, column: Floats) -> bool:
    ends = column.min(), column.max()
    return len(question.values) == 2 and np.allclose(question.values, ends, rtol=0, atol=1e-9 * np.ptp(ends))


def _changed(kb: KBFile, cases: Cases, choose: Callable[[Question, Floats], dict[str, Any]]) -> KBFile:
    questions = dict(kb.questions)
    for (key, question), column in zip(kb.questions.items(), cases.cells.T, strict=True):
        if question.values and len(known := column[~np.isnan(column)]):
            questions[key] = question.model_copy(update=choose(question, known))
    return kb.model_copy(update={"questions": questions})


def _rounded(number: float, step: float) -> float:
    """Round to the power of ten at or below a step."""
    return round(float(number), -int(np.floor(np.log10(step)))) + 0.0
