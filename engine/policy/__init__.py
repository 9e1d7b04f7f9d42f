"""A model gives beliefs and forecasts. A policy, chosen once from the settings, picks the prompt and the ending."""

from dataclasses import dataclass
from typing import Self

from engine.policy.prices import PRICES, Price
from engine.policy.stops import STOP_RULES, StopRule, confirmed, stable
from kb.knowledge import KnowledgeBase

MOST_SCREENS = 12


@dataclass(frozen=True)
class Policy:
    price: Price
    stop: StopRule
    is_tactful: bool = False  # it pauses when the user keeps saying "don't know"
    is_wary: bool = False  # it believes `engine/wary`, and not the KB's own model
    ticks: int = 1
    most_screens: int | None = None  # after these it shows what it has

    @classmethod
    def of(cls, kb: KnowledgeBase) -> Self:
        settings = kb.settings
        price, stop = PRICES[settings.price], STOP_RULES[settings.stop]
        if settings.is_plain:
            return cls(price, stop, is_tactful=stop is stable)
        if kb.vocabulary.estimate:  # a number has no rival that the KB could lack
            return cls(price, stop, is_tactful=True, most_screens=MOST_SCREENS)
        return cls(price, confirmed, is_tactful=True, is_wary=True, ticks=settings.ticks, most_screens=MOST_SCREENS)
