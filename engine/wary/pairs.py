"""Two causes at once. A sign shows unless both fail to show it: P(no) = P(no | a)·P(no | b) / P(no | neither).

Only a pair in which each explains a sign that the other doesn't is considered, so a second cause is looked for only
when something is left unexplained.
"""

from typing import NamedTuple

import numpy as np

from engine.protocol import Floats, Ints

CANDIDATES = 60  # hypotheses that are paired, shared out among the signs
KEPT = 24  # of the pairs, the likeliest that steer the interview
EXPLAINS = 4  # a hypothesis explains a sign that it makes this many times as likely as the background does


class Pairs(NamedTuple):
    members: Ints  # (2, P)
    logs: Floats  # (P,) of prior × likelihood, where the priors of all possible pairs add up to 1


NO_PAIRS = Pairs(np.empty((2, 0), dtype=np.intp), np.empty(0))


def pairs_of(priors: Floats, logs: Floats, present: Floats, chosen: Floats) -> Pairs:
    """Weigh the pairs that could explain the answers.

    `priors` are (H,) and `logs` the (H + 1,) log likelihoods of all answers. `present` has the (Y, H + 1) chances of
    each yes, and `chosen` those of each choice and number, which either cause may have decided.
    """
    explains = present[:, :-1] > EXPLAINS * present[:, -1:]  # (Y, H)
    posterior, room = np.log(priors + 1e-300) + logs[:-1], max(CANDIDATES // len(present), 3)
    explainers = (np.flatnonzero(row & (priors > 0)) for row in explains)
    candidates = np.unique(
        np.concatenate([some[(-posterior[some]).argsort(kind="stable")[:room]] for some in explainers])
    )
    marks = explains[:, candidates].astype(float)
    adds = marks.T @ (1 - marks) > 0  # [a, b]: a explains a sign that b doesn't
    first, second = members = candidates[np.array(np.nonzero(np.triu(adds & adds.T)))]

    denials = logs - np.log(present).sum(axis=0) - np.log(chosen).sum(axis=0)
    together = denials[first] + denials[second] - denials[-1]
    together += np.log(either(present[:, first], present[:, second], present[:, -1:])).sum(axis=0)
    together += np.log((chosen[:, first] + chosen[:, second]) / 2).sum(axis=0)
    return Pairs(members, together + np.log(2 * priors[first] * priors[second] / max(1 - priors @ priors, 1e-9)))


def either(first: Floats, second: Floats, neither: Floats) -> Floats:
    """Give P(yes) under a pair, from that under each cause and under the background."""
    return np.asarray(np.clip(1 - (1 - first) * (1 - second) / (1 - neither), np.minimum(first, second), 0.99))
