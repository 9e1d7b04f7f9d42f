"""When an interview has asked enough. Each function is named as in `kb.settings.Stop`.

A rule is heard only once some answer bears on a hypothesis.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from engine.bayes.independent import Odds
from engine.policy.outlook import Outlook
from engine.protocol import Floats, Ranking
from engine.wary.belief import WORTH_FOLLOWING, Suspicion

SURE = 0.93  # of the leader
SURELY_ELSE = 0.95
SURE_OF_A_SPECIES = 0.985
WORTH_A_SCREEN = 0.15  # bits
WORTH_A_CHARACTER = 0.03
EARLY_SCREENS = 6
SIGNS_A_SCREEN = 6
EMPTY_SCREENS = 3
LIKELY_ELSE = 0.8  # enough, after that many screens with nothing noticed


class Decision(NamedTuple):
    stop: bool
    prices: Floats | None = None  # (Q,) in place of the usual ones, where the rule has something of its own to check


StopRule = Callable[[Outlook], Decision]

STOP_RULES: dict[str, StopRule] = {}


def stop_rule(function: StopRule) -> StopRule:
    STOP_RULES[function.__name__] = function
    return function


@stop_rule
def all(outlook: Outlook) -> Decision:
    """Ask every question."""
    return Decision(False)


@stop_rule
def thresholds(outlook: Outlook) -> Decision:
    """Stop when a hypothesis passes `accept`, or all fall below `reject`."""
    return Decision(not outlook.settings.reject <= outlook.ranking.probabilities.max() <= outlook.settings.accept)


@stop_rule
def bounds(outlook: Outlook) -> Decision:
    """Naylor's rule: stop when no answers could put a rival ahead of the leader."""
    return Decision(outlook.linked.is_out_of_reach(outlook.unasked))


@stop_rule
def stable(outlook: Outlook) -> Decision:
    """Stop when the answers to come are unlikely to change the verdict.

    An independent KB shows a figure for each hypothesis, so it first checks those that are in doubt.
    """
    belief = outlook.belief
    if not outlook.forecast.is_stable():
        return Decision(False)
    if isinstance(belief, Odds) and (doubtful := belief.doubtful(outlook.unasked)) is not None:
        return Decision(False, belief.swings(doubtful))
    return Decision(True)


def confirmed(outlook: Outlook) -> Decision:
    """`stable` for the wary model: stop when the leader or something else is sure, or no screen is worth its taps."""
    belief, ranking = outlook.belief, outlook.ranking
    assert isinstance(belief, Suspicion)
    if belief.ceiling is not None and (gains := belief.held_back(outlook.unasked)).any():
        return Decision(False, gains)
    sure, least_worth = _bars_for_signs(outlook) if belief.model.is_of_signs else _bars_for_a_key(outlook, belief)
    if _confidence(ranking) >= sure or ranking.something_else >= SURELY_ELSE or belief.has_denied_everything:
        return Decision(True)
    if belief.model.is_of_signs and ranking.something_else >= LIKELY_ELSE and _has_run_dry(belief):
        return Decision(True)
    information = outlook.forecast.information * outlook.unasked
    worth = max(information.max(), np.sort(information[belief.model.signs])[-SIGNS_A_SCREEN:].sum())
    return Decision(worth < least_worth and outlook.forecast.is_stable())


def _has_run_dry(belief: Suspicion) -> bool:
    """Tell whether some screens' worth of signs have been denied since the last one was noticed."""
    since = belief.heard[belief.heard.index(belief.told[-1]) + 1 :] if belief.told else ()
    return len(since) >= EMPTY_SCREENS * SIGNS_A_SCREEN


def _confidence(ranking: Ranking) -> float:
    """Give the leader's chance or, where two causes are worth following, that of the less likely of them."""
    if ranking.together and ranking.together.chance > WORTH_FOLLOWING:
        return float(ranking.probabilities[list(ranking.together.pair)].min())
    return float(ranking.probabilities.max())


def _bars_for_signs(outlook: Outlook) -> tuple[float, float]:
    """Give the confidence that is enough, and the bits that the next screen must be worth. Early on, fewer will do."""
    return SURE, WORTH_A_SCREEN * min(outlook.screens / EARLY_SCREENS, 1)


def _bars_for_a_key(outlook: Outlook, belief: Suspicion) -> tuple[float, float]:
    """Do as `_bars_for_signs`. One character may give a lookalike away, so ask more early on and after a conflict."""
    if outlook.screens < EARLY_SCREENS:
        return SURE_OF_A_SPECIES, WORTH_A_CHARACTER
    is_disputed = outlook.ranking.probabilities.max() > 1 / 2 and belief.conflicts(outlook.ranking.leader)
    return SURE, WORTH_A_CHARACTER if is_disputed else WORTH_A_SCREEN
