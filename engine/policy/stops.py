"""When an interview has asked enough. Each function is named as in `kb.settings.Stop`.

A rule is heard only once some answer bears on a hypothesis.
"""

from collections.abc import Callable
from typing import NamedTuple

from engine.bayes.independent import Odds
from engine.policy.outlook import Outlook
from engine.protocol import Floats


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
