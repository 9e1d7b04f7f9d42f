"""Cross-validation: learn from some cases alone, then interview the others."""

from collections.abc import Sequence

import numpy as np

from engine.cases.coded import Coded
from engine.evaluation import Trial, recorded, stepper, trials, within
from engine.interview import Engine
from engine.learning.blanks import with_blanks_read
from engine.learning.columns import narrowed
from engine.learning.fitting import fitted, set_as
from engine.learning.sampling import FOLDS, folds_of, is_mere_copies, spared
from engine.progress import Progress, silently
from engine.protocol import Ints
from engine.users import NO_NOISE, Noise
from kb.knowledge import Dataset, KnowledgeBase

MOST_WORK = 1_400_000_000  # array cells that the interviews of a bounded run may read, under each noise
STEP_WORK = 600_000  # what a step costs however small the model


def held_out(data: Dataset, folds: int = FOLDS, noise: Noise = NO_NOISE, progress: Progress = silently) -> list[Trial]:
    """Interview each case on a KB learnt without it and without the rows identical to it."""
    return cross_validate(data, folds, [noise], progress)[0]


def cross_validate(
    data: Dataset,
    folds: int | Ints = FOLDS,
    noises: Sequence[Noise] = (NO_NOISE,),
    progress: Progress = silently,
    most: int | None = None,
    learnt: KnowledgeBase | None = None,
) -> list[list[Trial]]:
    """Do as `held_out` under several noises, learning only once. `folds` may also give each case's fold.

    With `most`, no more cases are interviewed, and fewer where the interviews are long. With `learnt`, the KB of the
    whole table, a large one is tried on just the cases that its tuning left alone, and isn't tuned again.

    Trials come in the order of their rows. There are none where the table is a few rows repeated, since holding one
    out would leave nothing to learn its outcome from.
    """
    data = with_blanks_read(data)
    coded = Coded.of(data.vocabulary, data.cases)
    chosen = np.random.default_rng(0).permutation(len(coded.outcomes))
    if learnt and (left_alone := spared(coded)).any():
        fold_of, chosen = left_alone.astype(np.intp), chosen[left_alone[chosen]]
        data = set_as(data, learnt) if data.cases.tune and not data.counted_as else data
    else:
        fold_of = folds_of(coded, folds) if isinstance(folds, int) else folds
    chosen = chosen[:most]
    names = np.unique(fold_of[chosen]).tolist() if np.ptp(fold_of) and not is_mere_copies(coded) else []
    results: list[dict[int, Trial]] = [{} for noise in noises]
    for f, fold in enumerate(names):
        engine = Engine(fitted(*narrowed(data, coded, np.flatnonzero(fold_of != fold)), silently))
        places = chosen[fold_of[chosen] == fold].tolist()
        rows = [data.cases.rows[place] for place in places]
        screens = MOST_WORK / len(names) / (engine.model.size + STEP_WORK)
        after = stepper(engine)
        for n, noise in enumerate(noises):
            progress((f + (n + 1) / (len(noises) + 1)) / len(names))
            interviews = trials(engine, recorded(data.vocabulary, rows), noise, seed=fold, after=after)
            results[n] |= zip(places, interviews if most is None else within(screens, interviews), strict=False)
    progress(1)
    return [[by_row[place] for place in sorted(by_row)] for by_row in results]
