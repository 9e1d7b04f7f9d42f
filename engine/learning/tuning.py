"""Choose the settings that the user left open, by how well they predict each case from the others.

For each model the settings are tried one after another, each at its best sharpness, and then the questions' weights are
fitted by gradient. The model with the lower loss wins. A loss is a negative log likelihood, in nats.
"""

from typing import Any, NamedTuple

import numpy as np

from engine.learning.columns import with_values
from engine.learning.rehearsal import Rehearsal, Singles
from engine.progress import Progress
from engine.protocol import Floats
from engine.rules.activation import activate
from engine.rules.scales import Cases
from kb.schema import KBFile, ModelName

# The first of each list is kept unless another is clearly better. Users slip more often than records do, so the
# exclusive model always allows for some slips.
OPTIONS: dict[ModelName, dict[str, tuple[float, ...]]] = {
    "exclusive": {"shrinkage": (0.3, 0.05, 0.7, 0.95), "answer_error": (0.03, 0.1)},
    "rules": {"answer_error": (0.001, 0.03)},
}
GRIDS: dict[ModelName, tuple[tuple[int, bool], ...]] = {  # how many referential values, and whether at quantiles
    "exclusive": ((5, True), (8, True)),
    "rules": ((3, False), (2, False), (3, True), (5, False), (5, True), (8, False), (8, True)),
}
CLEARLY = 2  # nats
BRITTLE = 5  # nats against rules where no question is numeric: one wrong tap upsets them more than it does scenarios
SHARPNESS: dict[ModelName, tuple[float, float]] = {"exclusive": (0.05, 1), "rules": (0.05, 64)}
DOUBT = 0.6  # the standard deviation of the prior on a log weight, which keeps a small table from overfitting
ROUNDS = 15

Update = dict[str, Any]


class Attempt(NamedTuple):
    loss: float
    kb: KBFile
    fits: Singles  # (Q, P, K)


def tuned(kb: KBFile, cases: Cases, progress: Progress) -> KBFile:
    """Tune a KB. An `answer_error` that it gives is laid on last, or tuning on clean records would cancel it."""
    rehearsal, models, results = Rehearsal(kb, cases), possible_models(kb), []
    for m, model in enumerate(models):
        settings = _open_settings(kb, cases, model)
        usual = {key: value for options in settings for key, value in options[0].items()}
        best = _attempt(rehearsal, kb.model_copy(update={"model": model, **usual}), kb)
        for s, options in enumerate(settings, 1):
            best = _best_of(rehearsal, best, options[1:], kb)
            progress((m + s / (len(settings) + 1)) / len(models))
        results.append(_with_weights(rehearsal, best, kb))
    handicap = 0 if kb.has_numbers else BRITTLE
    best = min(results, key=lambda result: result.loss + handicap * (result.kb.model == "rules"))
    last = {"answer_error": kb.answer_error} if "answer_error" in kb.model_fields_set else {}
    if kb.estimate and "margin" not in kb.model_fields_set:
        last["margin"] = _rounded(rehearsal.mean_error(_fired(best.kb, best.fits) * np.float32(best.kb.sharpness)))
    return best.kb.model_copy(update=last)


def possible_models(kb: KBFile) -> list[ModelName]:
    if "model" in kb.model_fields_set:
        return [kb.model]
    if kb.estimate or kb.activation != "product":
        return ["rules"]
    return ["exclusive"] if "shrinkage" in kb.model_fields_set else ["exclusive", "rules"]


def _open_settings(kb: KBFile, cases: Cases, model: ModelName) -> list[list[Update]]:
    """List the options for each setting that the user left open."""
    grids: list[Update] = [{"questions": with_values(kb, cases, *grid).questions} for grid in GRIDS[model]]
    given = kb.model_fields_set - {"answer_error"}
    scalars = [(key, values) for key, values in OPTIONS[model].items() if key not in given]
    distinct = [grid for g, grid in enumerate(grids) if grid not in grids[:g]]
    return [distinct, *([{key: value} for value in values] for key, values in scalars)]


def _best_of(rehearsal: Rehearsal, usual: Attempt, others: list[Update], given: KBFile) -> Attempt:
    attempts = (_attempt(rehearsal, usual.kb.model_copy(update=update), given) for update in others)
    best = min(attempts, key=lambda attempt: attempt.loss, default=usual)
    return best if best.loss < usual.loss - CLEARLY else usual


def _attempt(rehearsal: Rehearsal, kb: KBFile, given: KBFile) -> Attempt:
    """Score a KB's settings at their best sharpness."""
    from scipy.optimize import minimize_scalar

    fits = rehearsal.fits(kb)
    logs = _fired(kb, fits)
    if "sharpness" in given.model_fields_set:
        return Attempt(rehearsal.loss(logs * np.float32(kb.sharpness)), kb, fits)
    found = minimize_scalar(
        lambda x: rehearsal.loss(logs * np.float32(np.exp(x))) + min(x, 0) ** 2 / 2,  # temper only for a reason
        bounds=np.log(SHARPNESS[kb.model]),
        options={"xatol": 0.2},
    )
    return Attempt(found.fun, kb.model_copy(update={"sharpness": _rounded(np.exp(found.x))}), fits)


def _with_weights(rehearsal: Rehearsal, attempt: Attempt, given: KBFile) -> Attempt:
    """Fit each question's power, sharpness × weight. Weights are relative, so one that is given fixes them all."""
    from scipy.optimize import minimize

    kb, fits, questions = attempt.kb, attempt.fits, attempt.kb.questions.values()
    if kb.activation != "product" or any(q.weight and "weight" in q.model_fields_set for q in questions):
        return attempt
    flat, usual, counted = fits.reshape(len(fits), -1), np.log(kb.sharpness), _powers(kb)

    def objective(x: Floats) -> tuple[float, Floats]:
        powers, departure = np.exp(x) * counted, (x - usual) / DOUBT
        loss, slope = rehearsal.loss_and_slope((powers.astype(np.float32) @ flat).reshape(fits.shape[1:]))
        return loss + departure @ departure / 2, (flat @ slope.ravel()) * powers + departure / DOUBT

    is_given = "sharpness" in given.model_fields_set
    bounds = [(usual - 8, usual if is_given else np.log(SHARPNESS[kb.model][1]))] * len(fits)
    start = np.full(len(fits), usual)
    found = minimize(objective, start, jac=True, bounds=bounds, options={"maxfun": ROUNDS}, tol=1e-3)
    powers = np.exp(found.x) * counted
    weighted = {
        key: question.model_copy(update={"weight": _rounded(power / powers.max())})
        for (key, question), power in zip(kb.questions.items(), powers, strict=True)
    }
    sharpness = kb.sharpness if is_given else _rounded(powers.max())
    return Attempt(found.fun, kb.model_copy(update={"questions": weighted, "sharpness": sharpness}), fits)


def _fired(kb: KBFile, fits: Singles) -> Singles:
    powers = _powers(kb)
    if kb.activation == "product":
        return np.tensordot(powers, fits, 1)
    logs = (fits * powers[:, None, None])[powers > 0].astype(float)
    return np.maximum(activate(logs, kb.activation), -1e20).astype(np.float32)


def _powers(kb: KBFile) -> Singles:
    weights = np.array([question.weight for question in kb.questions.values()], dtype=np.float32)
    return np.asarray(weights / weights.max())


def _rounded(number: float) -> float:
    return float(f"{number:.3g}")
