"""How an interview is held, whatever the kind of knowledge. `engine/policy/` has a function for each name here."""

from typing import Literal

from pydantic import Field

from kb.fields import Frozen, Probability

Price = Literal["information", "naylor", "static"]
Stop = Literal["stable", "thresholds", "bounds", "all"]
Scale = Literal["five", "yes_no", "eleven"]

# These need one probability for each hypothesis and answer, which rules and cases lack.
NEEDING_LINKS = frozenset({"naylor", "static", "bounds"})


class Settings(Frozen):
    price: Price = "information"
    stop: Stop = "stable"
    scale: Scale = "five"
    accept: Probability = 0.95
    reject: Probability = 0.001
    ticks: int = Field(6, ge=1, le=12, description="The most signs on one screen.")
    something_else: Probability = Field(0.2, lt=1, description="The prior chance that the cause is not in the KB.")
    causes: int = Field(2, ge=1, le=2, description="The most causes that a result names, in a KB of signs.")

    @property
    def is_plain(self) -> bool:
        """Tell whether to ask one question at a time and show the model's own figures, as a textbook does."""
        is_textbook = self.price != "information" or self.stop != "stable" or self.scale == "eleven"
        return is_textbook or (self.ticks == 1 and self.something_else == 0)
