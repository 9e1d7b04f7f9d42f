"""Two causes at once. A sign shows unless both fail to show it: P(no) = P(no | a)·P(no | b) / P(no | neither).

A second cause is looked for only when the likeliest one leaves a sign unexplained, and then only among the pairs in
which each explains a sign that the other doesn't.
"""

import numpy as np

from engine.logarithms import OUT
from engine.protocol import Floats, Ints, Mask

FIRSTS = 12  # of the likeliest hypotheses are paired
SECONDS = 60  # and so many more, shared out among the signs that the leader leaves unexplained
KEPT = 48  # of the pairs, the likeliest that steer the interview
EXPLAINS = 4  # a hypothesis explains a sign that it makes this many times as likely as the background does
SUREST = 0.99  # that a pair shows a sign


def candidates(posterior: Floats, present: Floats) -> tuple[Ints, Ints]:
    """Choose C causes, and the pairs of them to weigh as (2, P) places among those.

    They are chosen by the (H,) log posteriors and the (Y, H + 1) chances of each yes.
    """
    explains = (present[:, :-1] > EXPLAINS * present[:, -1:]) & (posterior > OUT)  # (Y, H)
    unexplained = explains[~explains[:, posterior.argmax()]]
    if not len(unexplained):
        return np.empty(0, dtype=np.intp), np.empty((2, 0), dtype=np.intp)

    def likeliest(among: Mask, count: int) -> Ints:
        some = np.flatnonzero(among)
        return some[(-posterior[some]).argsort(kind="stable")[:count]]

    seconds = (likeliest(row, max(SECONDS // len(unexplained), 3)) for row in unexplained)
    causes = np.unique(np.concatenate([likeliest(np.asarray(explains.any(axis=0)), FIRSTS), *seconds]))
    marks = explains[:, causes].astype(float)
    adds = marks.T @ (1 - marks) > 0  # [a, b]: a explains a sign that b doesn't
    pairs = np.array(np.nonzero(adds & adds.T))
    return causes, pairs[:, pairs[0] < pairs[1]]


def together(members: Ints, logs: Floats, told: Floats, is_sign: Mask) -> Floats:
    """Give each pair's log likelihood, (P,), from the (C + 1,) of single causes, of which the last is the stranger's.

    `told` has the (A, C + 1) chances of each answer but a no. Either cause may have decided a choice or a number.
    """
    first, second = members
    denials = logs - np.log(told).sum(axis=0)  # (C + 1,)
    by_first, by_second = told.take(first, axis=1), told.take(second, axis=1)  # (A, P)
    shown = either(by_first, by_second, told[:, -1:])
    if not is_sign.all():
        shown[~is_sign] = (by_first + by_second)[~is_sign] / 2
    return np.asarray(denials[first] + denials[second] - denials[-1] + np.log(shown).sum(axis=0))


def either(first: Floats, second: Floats, neither: Floats) -> Floats:
    """Give P(yes) under a pair, from that under each cause and under the background."""
    shown = 1 - (1 - first) * (1 - second) / (1 - neither)
    return np.asarray(np.minimum(np.maximum(shown, np.minimum(first, second)), SUREST))
