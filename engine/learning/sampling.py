"""Seeded choices of cases: which to keep of a huge table, and which to hold out together."""

import numpy as np

from engine.cases.coded import Coded
from engine.protocol import Floats, Ints
from kb.knowledge import Dataset


def thinned(data: Dataset, coded: Coded, most: int) -> Ints:
    """Keep so many rows, in their order. The classes take turns, so that only the large ones lose any."""
    order = np.random.default_rng(0).permutation(len(coded.outcomes))
    if not data.vocabulary.estimate:
        order = order[coded.outcomes[order].argsort(kind="stable")]
        classes = coded.outcomes[order]
        order = order[(np.arange(len(order)) - classes.searchsorted(classes)).argsort(kind="stable")]
    return np.sort(order[:most])


def twin_groups(cells: Floats) -> Ints:
    """Number the rows so that those with the same answers share a number."""
    numbers: dict[bytes, int] = {}
    return np.array([numbers.setdefault(row.tobytes(), len(numbers)) for row in cells])


def folds_of(coded: Coded, count: int) -> Ints:
    """Deal the rows into folds, outcome by outcome, keeping twins together."""
    groups = twin_groups(coded.cells)
    outcomes = coded.outcomes[np.unique(groups, return_index=True)[1]]
    order = np.lexsort((np.random.default_rng(0).random(len(outcomes)), outcomes))
    return np.asarray(order.argsort()[groups] % count)
