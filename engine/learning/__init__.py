"""From a dataset of past cases to a KB, and an honest measure of how well that works."""

from engine.learning.fitting import learn
from engine.learning.validation import cross_validate, held_out

__all__ = ["cross_validate", "held_out", "learn"]
