"""What a price or a stop rule has to go on."""

from dataclasses import dataclass

from engine.bayes.exclusive import Shares
from engine.bayes.independent import Odds
from engine.caching import cached
from engine.protocol import Belief, Forecast, Mask, Ranking
from kb.settings import Settings


@dataclass(frozen=True)
class Outlook:
    settings: Settings
    belief: Belief
    ranking: Ranking
    unasked: Mask  # (Q,) questions that may still come
    screens: int  # answered so far
    seed: int

    @cached
    def forecast(self) -> Forecast:
        return self.belief.forecast(self.unasked, self.seed)

    @property
    def linked(self) -> Shares | Odds:
        """Give the belief of a KB of evidence. Only a name in `kb.settings.NEEDING_LINKS` can count on one."""
        assert isinstance(self.belief, Shares | Odds)
        return self.belief
