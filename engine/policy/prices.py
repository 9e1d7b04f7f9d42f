"""The price of a question: the engine asks the one whose price is the highest for its cost.

Each function gives (Q,) prices, and is named as in `kb.settings.Price`.
"""

from collections.abc import Callable

from engine.policy.outlook import Outlook
from engine.protocol import Floats

Price = Callable[[Outlook], Floats]

PRICES: dict[str, Price] = {}


def price(function: Price) -> Price:
    PRICES[function.__name__] = function
    return function


@price
def information(outlook: Outlook) -> Floats:
    """The mutual information of the answer and the outcome, in bits."""
    return outlook.forecast.information


@price
def naylor(outlook: Outlook) -> Floats:
    """Σ_H |P(H | yes) − P(H | no)|; for a choice, the highest minus the lowest."""
    return outlook.linked.swings()


@price
def static(outlook: Outlook) -> Floats:
    """Σ_H |p⁺ − p⁻|, which no answer changes."""
    return outlook.linked.model.links.static_prices
