"""Seeded choices of cases: which to keep of a huge table, and which to hold out together."""

import numpy as np

from engine.protocol import Floats, Ints
from engine.rules.scales import Cases
from kb.schema import KBFile


def thinned(kb: KBFile, cases: Cases, most: int) -> Ints:
    """Keep so many rows, in their order. The classes take turns, so that only the large ones lose any."""
    order = np.random.default_rng(0).permutation(len(cases.outcomes))
    if not kb.estimate:
        order = order[cases.outcomes[order].argsort(kind="stable")]
        classes = cases.outcomes[order]
        order = order[(np.arange(len(order)) - classes.searchsorted(classes)).argsort(kind="stable")]
    return np.sort(order[:most])


def twin_groups(cells: Floats) -> Ints:
    """Number the rows so that those with the same answers share a number."""
    numbers: dict[bytes, int] = {}
    return np.array([numbers.setdefault(row.tobytes(), len(numbers)) for row in cells])


def folds_of(cases: Cases, count: int) -> Ints:
    """Deal the rows into folds, outcome by outcome, keeping twins together."""
    groups = twin_groups(cases.cells)
    outcomes = cases.outcomes[np.unique(groups, return_index=True)[1]]
    order = np.lexsort((np.random.default_rng(0).random(len(outcomes)), outcomes))
    return np.asarray(order.argsort()[groups] % count)
