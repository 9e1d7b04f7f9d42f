"""The textbook way to learn: one probability per hypothesis and answer, from smoothed counts."""

import numpy as np

from engine.cases.coded import Coded, class_counts
from engine.mixture.scales import Scales
from kb.evidence import Link
from kb.knowledge import BayesModel, Dataset, Evidence, all_priors
from kb.questions import Question

SMOOTHING = 0.1
BATCH = 2_000  # cases spread over the states at a time


def counted(data: Dataset, coded: Coded, model: BayesModel) -> Evidence:
    """Turn the cases into evidence. There must be no numeric question."""
    scales, classes, width = Scales(data.questions.values()), coded.classes, len(data.hypotheses)
    counts = np.full((len(scales), width), SMOOTHING)  # (S, H)
    for start in range(0, len(classes), BATCH):
        degrees = scales.distributions(scales.positions(coded.cells[start : start + BATCH]))
        counts += class_counts(degrees, classes[start : start + BATCH], width)
    chances = np.split((counts / scales.totals(counts)).T, scales.starts[1:], axis=1)  # Q of (H, its states)
    columns = {key: some for key, some in zip(data.questions, chances, strict=True) if data.cases.weight(key)}
    stated = data.cases.priors
    priors = np.array(all_priors(stated, data.hypotheses)) if stated else np.bincount(classes, minlength=width)
    return Evidence.model_construct(
        model=model,
        answer_error=data.cases.answer_error,
        priors=dict(zip(data.hypotheses, (priors / priors.sum()).tolist(), strict=True)),
        links={
            hypothesis: {key: _link(data.questions[key], some[h].tolist()) for key, some in columns.items()}
            for h, hypothesis in enumerate(data.hypotheses)
        },
    )


def _link(question: Question, chances: list[float]) -> Link:
    if question.choices:
        return {choice: (chance,) for choice, chance in zip(question.choices, chances, strict=True)}
    return (chances[0],)
