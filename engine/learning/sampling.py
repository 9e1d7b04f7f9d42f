"""Seeded choices of cases: which to keep of a huge table, and which to hold out together."""

import numpy as np

from engine.cases.coded import Coded
from engine.protocol import Floats, Ints, Mask
from kb.knowledge import Dataset

FOLDS = 5
LARGE = 5_000  # cases. One fold of more has enough to measure by, and the others enough to tune on


def thinned(data: Dataset, coded: Coded, most: int) -> Ints:
    """Keep so many rows, in their order. The classes take turns, so that only the large ones lose any."""
    order = np.random.default_rng(0).permutation(len(coded.outcomes))
    if not data.vocabulary.estimate:
        order = order[coded.outcomes[order].argsort(kind="stable")]
        classes = coded.outcomes[order]
        order = order[(np.arange(len(order)) - classes.searchsorted(classes)).argsort(kind="stable")]
    return np.sort(order[:most])


def twin_groups(cells: Floats) -> Ints:
    """Number the rows so that copies share a number.

    Where the columns allow so few combinations that repeats are to be expected, those are separate cases.
    """
    if np.log([len(np.unique(column)) for column in cells.T]).sum() <= np.log(len(cells)):
        return np.arange(len(cells))
    numbers: dict[bytes, int] = {}
    return np.array([numbers.setdefault(row.tobytes(), len(numbers)) for row in cells])


def is_mere_copies(coded: Coded) -> bool:
    """Tell whether most rows are copies of their outcome's only distinct row."""
    groups = twin_groups(coded.cells)
    _outcomes, outcome, rows = np.unique(coded.outcomes, return_inverse=True, return_counts=True)
    distinct = np.bincount(np.unique(np.column_stack([outcome, groups]), axis=0)[:, 0])
    return bool(rows[(distinct == 1) & (rows > 2)].sum() > len(groups) / 2)


def folds_of(coded: Coded, count: int) -> Ints:
    """Deal the rows into folds, outcome by outcome, keeping twins together."""
    groups = twin_groups(coded.cells)
    outcomes = coded.outcomes[np.unique(groups, return_index=True)[1]]
    order = np.lexsort((np.random.default_rng(0).random(len(outcomes)), outcomes))
    return np.asarray(order.argsort()[groups] % count)


def spared(coded: Coded) -> Mask:
    """Mark the cases of a large table that tuning leaves alone, so that they can test what it chose: (N,)."""
    if len(coded.outcomes) <= LARGE:
        return np.zeros(len(coded.outcomes), dtype=bool)
    fold_of = folds_of(coded, FOLDS)
    return np.asarray((fold_of == np.bincount(fold_of).argmax()) & (np.ptp(fold_of) > 0))
