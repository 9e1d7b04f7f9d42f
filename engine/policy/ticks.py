"""Which signs share a screen: the best, and then each that adds the most to those already on it."""

import numpy as np

from engine.logarithms import surprise
from engine.protocol import Floats, Mask
from engine.wary.belief import Suspicion, doubt
from kb.questions import Question

LONGEST = 120  # characters of a sign's wording
WORTH_A_PLACE = 0.05  # of the best sign's price
SCENARIOS = 200
_MOST_JOINED = 6  # signs whose overlap with the rest is worked out
_SHORTLIST = 3  # candidates for each place


def is_tickable(question: Question) -> bool:
    stands_alone = question.red_flags or question.picture or question.pictures
    return question.kind == "yes_no" and len(question.label) <= LONGEST and not stands_alone


def choose(belief: Suspicion, prices: Floats, costs: Floats, among: Mask, most: int, fill: bool) -> list[int]:
    """Choose up to `most` signs. Unless the screen must be filled, a sign that decides stands alone."""
    candidates = np.flatnonzero(among)
    candidates = candidates[(-prices[candidates].round(10)).argsort(kind="stable")[: _SHORTLIST * most]]
    weights, yes = belief.scenarios(candidates, SCENARIOS)  # (R,) and (C, R)
    answers = np.array([yes, 1 - yes])  # (2, C, R)
    worth, dearness, alone = prices[candidates], costs[candidates], doubt(yes @ weights)  # (C,)
    joint = weights[None]  # (patterns, R) the chance of each way of ticking the chosen signs, with each scenario
    chosen, least, with_each, gains = [0], WORTH_A_PLACE * worth[0], alone, worth
    while len(chosen) < min(most, len(candidates)):
        if len(chosen) <= _MOST_JOINED:
            of_chosen = with_each[chosen[-1]]  # their joint entropy
            joint = (answers[:, chosen[-1], None] * joint).reshape(-1, len(weights))
            with_each = surprise(answers @ joint.T).sum(axis=(0, 2))  # (C,) the same, with each candidate added
            overlap = alone + of_chosen - with_each  # what the chosen signs tell of each
            gains = (worth - overlap / dearness).round(10)
        gains.put(chosen, -np.inf)
        best = int(gains.argmax())
        if gains[best] < least and not fill:
            break
        chosen.append(best)
    return [int(candidates[place]) for place in chosen]
