"""Which written numbers the cases contradict beyond chance.

Each number gets an exact binomial test. Among hundreds of numbers some look wrong by luck, so the level is divided by
how many were tested (Bonferroni). If all are right, the chance that any is called wrong is at most `BY_CHANCE`.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import betainc

from engine.learning.tallying import Tallies, Tally, by_state
from engine.learning.updating import STRAYS, chances, unlinked
from engine.protocol import Floats
from kb.evidence import Link, Range
from kb.knowledge import Evidence, all_priors
from kb.questions import Question
from kb.vocabulary import Vocabulary

BY_CHANCE = 0.01  # what luck would show more often than this is taken for luck
SLIPS = 0.02  # of answers and outcomes. This is above BY_CHANCE, so one source alone can't contradict even a 0


class Contradicted(NamedTuple):
    links: list[tuple[str, str]]  # each as its hypothesis and question, whether it is written or missing
    priors: bool


def contradicted(vocabulary: Vocabulary, evidence: Evidence, tallies: Tallies) -> Contradicted:
    usual, p_values = unlinked(vocabulary, evidence), {}
    for key, seen in tallies.answers.items():
        for hypothesis, tally in seen.items():
            link = evidence.links.get(hypothesis, {}).get(key)
            p_values[hypothesis, key] = _test(vocabulary.questions[key], link, usual[key], tally)
    level = BY_CHANCE / (len(p_values) + 1)
    priors = np.array(all_priors(evidence.priors, vocabulary.hypotheses))
    return Contradicted(
        links=[link for link, p_value in p_values.items() if p_value < level],
        priors=_p_value(tallies.outcomes, priors / priors.sum()) < level,
    )


def _test(question: Question, link: Link | None, usual: Floats, tally: Tally) -> float:
    if isinstance(link, Range):
        low, high = link.ends
        sides = np.bincount([not low <= float(value) <= high for value in tally], list(tally.values()), minlength=2)
        return _at_least(sides[1], sides.sum(), 2 * STRAYS)
    if question.values:
        return 1
    return _p_value(by_state(question, [tally])[0], usual if link is None else np.array(chances(question, link, 0)))


def _p_value(counts: Floats, written: Floats) -> float:
    """Bound the chance that any answer comes as much too often as one did."""
    slipped = (1 - SLIPS) * written + SLIPS * (1 - written) / max(len(written) - 1, 1)
    tails = (_at_least(count, counts.sum(), chance) for count, chance in zip(counts, slipped, strict=True))
    return len(written) * min(tails)


def _at_least(count: float, total: float, chance: float) -> float:
    """Give the binomial's upper tail, for counts that needn't be whole."""
    return float(betainc(count, total - count + 1, chance)) if count else 1
