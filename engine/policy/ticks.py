"""Which signs share a screen: the best, and then each that adds the most to those already on it."""

import numpy as np

from engine.logarithms import surprise
from engine.protocol import Floats, Mask
from engine.wary.belief import Suspicion, doubt
from kb.questions import Question

LONGEST = 120  # characters of a sign's wording
WORTH_A_PLACE = 0.05  # of the best sign's price
SCENARIOS = 300
_SHORTLIST = 3  # candidates for each place


def is_tickable(question: Question) -> bool:
    return question.kind == "yes_no" and len(question.label) <= LONGEST and not (question.red_flags or question.picture)


def choose(belief: Suspicion, prices: Floats, costs: Floats, among: Mask, most: int, fill: bool) -> list[int]:
    """Choose up to `most` signs. Unless the screen must be filled, a sign that decides stands alone."""
    candidates = np.flatnonzero(among)
    candidates = candidates[(-prices[candidates].round(10)).argsort(kind="stable")[: _SHORTLIST * most]]
    weights, yes = belief.scenarios(candidates, SCENARIOS)  # (R,) and (R, C)
    chances, worth = weights @ yes, prices[candidates]
    chosen, joint = [0], weights[:, None]  # (R, patterns): each scenario with each way of ticking the chosen signs
    while len(chosen) < min(most, len(candidates)):
        last = yes[:, chosen[-1], None]
        joint = np.hstack([joint * last, joint * (1 - last)]) if len(chosen) <= 6 else joint
        patterns, with_yes = joint.sum(axis=0)[:, None], joint.T @ yes
        left = (surprise(with_yes) + surprise(np.maximum(patterns - with_yes, 0)) - surprise(patterns)).sum(axis=0)
        overlap = doubt(chances) - left  # what the chosen signs already tell of each candidate
        gains = (worth - overlap / costs[candidates]).round(10)
        gains[chosen] = -np.inf
        if gains.max() < WORTH_A_PLACE * worth[0] and not fill:
            break
        chosen.append(int(gains.argmax()))
    return [int(candidates[place]) for place in chosen]
