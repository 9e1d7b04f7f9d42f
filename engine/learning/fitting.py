"""Learning: keep as many cases as a quick step allows, and settle every setting that the user left open."""

import numpy as np

from engine.learning.columns import narrowed, with_ranges, with_values
from engine.learning.counting import counted
from engine.learning.sampling import thinned
from engine.learning.tuning import possible_models, tuned
from engine.progress import Progress, silently
from engine.rules.cases import POINTS
from engine.rules.scales import Cases
from kb.schema import KBFile

MOST_CASES = 10_000
MOST_CELLS = 2_000_000  # cases × possible answers
FEWEST_CASES = 500  # kept however many answers there are
PLAIN_VALUES = 5


def learn(kb: KBFile, progress: Progress = silently) -> KBFile:
    """Make a KB of cases ready for `Engine`. Any other comes back as it is. `progress` is told a share from 0 to 1."""
    if kb.cases and not (_is_settled(kb) and not kb.needs_links and len(kb.cases) <= _room(kb)):
        kb = fitted(kb, Cases.of(kb), progress)
    progress(1)
    return kb


def fitted(kb: KBFile, cases: Cases, progress: Progress) -> KBFile:
    """Learn from a KB's cases, which the caller has already turned into numbers."""
    if kb.needs_links:
        return counted(kb, cases)
    if not _is_settled(kb):
        kb = with_ranges(kb, cases)
    if len(kb.cases) > _room(kb):
        kb, cases = _thinned(kb, cases)
    if _is_settled(kb):
        return kb
    if kb.tune:
        kb = tuned(kb, cases, progress)
    else:
        model = possible_models(kb)[-1 if kb.has_numbers else 0]
        kb = with_values(kb, cases, PLAIN_VALUES, False).model_copy(update={"model": model})
    return kb.model_copy(update={"learnt": True})


def _is_settled(kb: KBFile) -> bool:
    return kb.learnt and "model" in kb.model_fields_set


def _room(kb: KBFile) -> int:
    answers = sum(max(len(q.states), POINTS if q.values else 0) for q in kb.questions.values())
    return max(min(MOST_CASES, MOST_CELLS // answers), FEWEST_CASES, len(kb.hypotheses))


def _thinned(kb: KBFile, cases: Cases) -> tuple[KBFile, Cases]:
    """Drop cases of the largest classes, whose priors then remember how common they were."""
    hypotheses = kb.hypotheses
    if not kb.estimate and all(hypothesis.prior is None for hypothesis in hypotheses.values()):
        counts = np.bincount(cases.outcomes.astype(np.intp), minlength=len(hypotheses))
        pairs = zip(hypotheses.items(), counts, strict=True)
        hypotheses = {name: h.model_copy(update={"prior": float(count)}) for (name, h), count in pairs}
    rows = thinned(kb, cases, _room(kb))
    kb, kept = narrowed(kb, cases, rows)
    return kb.model_copy(update={"hypotheses": hypotheses}), kept
