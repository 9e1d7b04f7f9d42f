"""Choose the settings that the user left open, by how well they predict each case from the others.

For each model the settings are tried one after another, each at its best sharpness, and then the questions' weights are
fitted by gradient. The model with the lower loss wins. A loss is a negative log likelihood, in nats.
"""

from collections.abc import Callable
from functools import reduce
from operator import methodcaller
from typing import NamedTuple

import numpy as np

from engine.cases.coded import Coded
from engine.learning.columns import with_values
from engine.learning.rehearsal import Rehearsal, Singles
from engine.progress import Progress
from engine.protocol import Floats
from engine.rules.activation import activate
from kb.knowledge import CaseModel, Dataset

# The first of each list is kept unless another is clearly better. Users slip more often than records do, so the
# exclusive model always allows for some slips.
OPTIONS: dict[CaseModel, dict[str, tuple[float, ...]]] = {
    "exclusive": {"shrinkage": (0.3, 0.05, 0.7, 0.95), "answer_error": (0.03, 0.1)},
    "rules": {"answer_error": (0.001, 0.03)},
}
GRIDS: dict[CaseModel, tuple[tuple[int, bool], ...]] = {  # how many referential values, and whether at quantiles
    "exclusive": ((5, True), (8, True)),
    "rules": ((3, False), (2, False), (3, True), (5, False), (5, True), (8, False), (8, True)),
}
CLEARLY = 2  # nats
BRITTLE = 5  # nats against rules where no question is numeric: one wrong tap upsets them more than it does scenarios
SHARPNESS: dict[CaseModel, tuple[float, float]] = {"exclusive": (0.05, 1), "rules": (0.05, 64)}
DOUBT = 0.6  # the standard deviation of the prior on a log weight, which keeps a small table from overfitting
ROUNDS = 15

Option = Callable[[Dataset], Dataset]


class Attempt(NamedTuple):
    loss: float
    data: Dataset
    fits: Singles  # (Q, P, K)


def tuned(data: Dataset, coded: Coded, progress: Progress) -> Dataset:
    """Tune a dataset. An `answer_error` that it gives is laid on last, or tuning on clean records would cancel it."""
    rehearsal, results = Rehearsal(data, coded), []
    models = list(OPTIONS) if "model" in data.open else [data.cases.model]
    for m, model in enumerate(models):
        settings = _open_settings(data, coded, model)
        usual = reduce(lambda data, options: options[0](data), settings, data.with_cases(model=model))
        best = _attempt(rehearsal, usual)
        for s, options in enumerate(settings, 1):
            best = _best_of(rehearsal, best, options[1:])
            progress((m + s / (len(settings) + 1)) / len(models))
        results.append(_with_weights(rehearsal, best))
    has_numbers = any(question.values for question in data.questions.values())
    handicaps = {"exclusive": 0, "rules": 0 if has_numbers else BRITTLE}
    _loss, chosen, fits = min(results, key=lambda result: result.loss + handicaps[result.data.cases.model])
    if data.vocabulary.estimate and "margin" in data.open:
        error = rehearsal.mean_error(_fired(chosen, fits) * np.float32(chosen.cases.sharpness))
        chosen = chosen.with_cases(margin=_rounded(error))
    return chosen if "answer_error" in data.open else chosen.with_cases(answer_error=data.cases.answer_error)


def _open_settings(data: Dataset, coded: Coded, model: CaseModel) -> list[list[Option]]:
    """List the options for each setting that the user left open."""
    grids = [with_values(data, coded, *grid).questions for grid in GRIDS[model]]
    distinct = [grid for g, grid in enumerate(grids) if grid not in grids[:g]]
    settings: list[list[Option]] = [[methodcaller("with_questions", grid) for grid in distinct]]
    for key, values in OPTIONS[model].items():
        if key in data.open or key == "answer_error":
            settings.append([methodcaller("with_cases", **{key: value}) for value in values])
    return settings


def _best_of(rehearsal: Rehearsal, usual: Attempt, others: list[Option]) -> Attempt:
    attempts = (_attempt(rehearsal, option(usual.data)) for option in others)
    best = min(attempts, key=lambda attempt: attempt.loss, default=usual)
    return best if best.loss < usual.loss - CLEARLY else usual


def _attempt(rehearsal: Rehearsal, data: Dataset) -> Attempt:
    """Score some settings at their best sharpness."""
    from scipy.optimize import minimize_scalar

    fits = rehearsal.fits(data)
    logs = _fired(data, fits)
    if "sharpness" not in data.open:
        return Attempt(rehearsal.loss(logs * np.float32(data.cases.sharpness)), data, fits)
    found = minimize_scalar(
        lambda x: rehearsal.loss(logs * np.float32(np.exp(x))) + min(x, 0) ** 2 / 2,  # temper only for a reason
        bounds=np.log(SHARPNESS[data.cases.model]),
        options={"xatol": 0.2},
    )
    return Attempt(found.fun, data.with_cases(sharpness=_rounded(np.exp(found.x))), fits)


def _with_weights(rehearsal: Rehearsal, attempt: Attempt) -> Attempt:
    """Fit each question's power, sharpness × weight."""
    from scipy.optimize import minimize

    data, fits, cases = attempt.data, attempt.fits, attempt.data.cases
    if cases.activation != "product" or "weights" not in data.open:
        return attempt
    flat, usual, counted = fits.reshape(len(fits), -1), np.log(cases.sharpness), _powers(data)

    def objective(x: Floats) -> tuple[float, Floats]:
        powers, departure = np.exp(x) * counted, (x - usual) / DOUBT
        loss, slope = rehearsal.loss_and_slope((powers.astype(np.float32) @ flat).reshape(fits.shape[1:]))
        return loss + departure @ departure / 2, (flat @ slope.ravel()) * powers + departure / DOUBT

    is_open = "sharpness" in data.open
    bounds = [(usual - 8, np.log(SHARPNESS[cases.model][1]) if is_open else usual)] * len(fits)
    start = np.full(len(fits), usual)
    found = minimize(objective, start, jac=True, bounds=bounds, options={"maxfun": ROUNDS}, tol=1e-3)
    powers = np.exp(found.x) * counted
    weights = zip(data.questions, map(_rounded, powers / powers.max()), strict=True)
    sharpness = _rounded(powers.max()) if is_open else cases.sharpness
    fitted = data.with_cases(weights={key: weight for key, weight in weights if weight != 1}, sharpness=sharpness)
    return Attempt(found.fun, fitted, fits)


def _fired(data: Dataset, fits: Singles) -> Singles:
    powers, activation = _powers(data), data.cases.activation
    if activation == "product":
        return np.tensordot(powers, fits, 1)
    logs = (fits * powers[:, None, None])[powers > 0].astype(float)
    return np.maximum(activate(logs, activation), -1e20).astype(np.float32)


def _powers(data: Dataset) -> Singles:
    weights = np.array([data.cases.weight(key) for key in data.questions], dtype=np.float32)
    return np.asarray(weights / weights.max())


def _rounded(number: float) -> float:
    return float(f"{number:.3g}")
