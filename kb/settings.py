"""How an interview is held, whatever the kind of knowledge. `engine/policy/` has a function for each name here."""

from typing import Literal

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
