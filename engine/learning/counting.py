"""The textbook way to learn: one probability per hypothesis and answer, from smoothed counts."""

import numpy as np

from engine.rules.cases import class_counts
from engine.rules.scales import Cases, Scales
from kb.evidence import Link
from kb.questions import Question
from kb.schema import KBFile

SMOOTHING = 0.1
BATCH = 2_000  # cases spread over the states at a time


def counted(kb: KBFile, cases: Cases) -> KBFile:
    """Replace the cases with evidence. There must be no numeric question."""
    scales, classes, width = Scales(kb.questions.values()), cases.outcomes.astype(np.intp), len(kb.hypotheses)
    counts = np.full((len(scales.question), width), SMOOTHING)  # (S, H)
    for start in range(0, len(classes), BATCH):
        degrees = scales.distributions(scales.positions(cases.cells[start : start + BATCH]))
        counts += class_counts(degrees, classes[start : start + BATCH], width)
    chances = np.split((counts / scales.totals(counts)).T, scales.starts[1:], axis=1)  # Q of (H, its states)
    has_priors = any(hypothesis.prior is not None for hypothesis in kb.hypotheses.values())
    priors = np.array(kb.priors()) if has_priors else np.bincount(classes, minlength=width)
    hypotheses = {}
    for h, (name, hypothesis) in enumerate(kb.hypotheses.items()):
        columns = zip(kb.questions.items(), chances, strict=True)
        evidence = {key: _link(question, some[h].tolist()) for (key, question), some in columns if question.weight}
        prior = float(priors[h] / priors.sum())
        hypotheses[name] = hypothesis.model_copy(update={"prior": prior, "evidence": evidence})
    model = kb.model if "model" in kb.model_fields_set else "exclusive"
    return kb.model_copy(update={"model": model, "hypotheses": hypotheses, "cases": ()})


def _link(question: Question, chances: list[float]) -> Link:
    if question.choices:
        return {choice: (chance,) for choice, chance in zip(question.choices, chances, strict=True)}
    return (chances[0],)
