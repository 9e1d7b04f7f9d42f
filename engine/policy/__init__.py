"""A model gives beliefs and forecasts. A policy, chosen once from the settings, picks the prompt and the ending."""

from dataclasses import dataclass
from typing import Self

from engine.policy.prices import PRICES, Price
from engine.policy.stops import STOP_RULES, StopRule, stable
from kb.settings import Settings


@dataclass(frozen=True)
class Policy:
    price: Price
    stop: StopRule
    is_tactful: bool  # it pauses when the user keeps saying "don't know"

    @classmethod
    def of(cls, settings: Settings) -> Self:
        stop = STOP_RULES[settings.stop]
        return cls(PRICES[settings.price], stop, is_tactful=stop is stable)
