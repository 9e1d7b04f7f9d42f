"""A KB's fixes, and the effort that it takes to try them until one works.

With one fault, the order of least expected effort is by P(the fix works) ÷ effort (Kalagnanam and Henrion). Trying ends
where the rest isn't worth it beside *giving up*: calling a professional, or going without.
Shapes: H hypotheses, F fixes. Hypotheses whose fixes read the same share one.
"""

from statistics import median

import numpy as np

from engine.protocol import Floats, Ints, Mask
from kb.vocabulary import Hypothesis

RELIABLE = 0.95  # the chance that the right fix works, so a failure is strong evidence but no proof
LUCKY = 0.002  # the chance that a wrong one seems to
USUAL_EFFORT = 5  # minutes
GIVING_UP = 30  # usual efforts, unless a professional's fix states its own


class Fixes:
    def __init__(self, hypotheses: list[Hypothesis]) -> None:
        places: dict[str, int] = {}
        wordings = (hypothesis.plain_fix for hypothesis in hypotheses)
        self.of: Ints = np.array([places.setdefault(text, len(places)) if text else -1 for text in wordings])  # (H,)
        self._owners = np.flatnonzero(self.of >= 0)
        stated, professional = np.full(len(places), np.nan), np.zeros(len(places), dtype=bool)
        for h in self._owners:
            stated[self.of[h]] = np.fmax(stated[self.of[h]], hypotheses[h].effort or np.nan)
            professional[self.of[h]] |= hypotheses[h].professional
        self.is_professional: Mask = professional  # (F,)
        self.usual: float = median(stated[~np.isnan(stated) & ~professional].tolist() or [USUAL_EFFORT])
        self.efforts: Floats = np.where(np.isnan(stated), self.usual * np.where(professional, GIVING_UP, 1), stated)

    def __len__(self) -> int:
        return len(self.efforts)

    def mended_by(self, hypothesis: int) -> Mask:
        """Mark the hypotheses that share one's fix: (H,)."""
        return np.asarray(self.of == self.of[hypothesis])

    def chances(self, causes: Floats) -> Floats:
        """Give the chance that each fix works: (H,) to (F,)."""
        return np.asarray(np.bincount(self.of[self._owners], RELIABLE * causes[self._owners], len(self)), dtype=float)

    def giving_up(self, chances: Floats) -> float:
        """Give the effort of the professional's fix that would be needed."""
        if not self.is_professional.any():
            return GIVING_UP * self.usual
        return float(np.average(self.efforts[self.is_professional], weights=chances[self.is_professional] + 1e-300))


def expected_effort(chances: Floats, unsolved: Floats, efforts: Floats, giving_up: float) -> Floats:
    """Give the effort of trying fixes in the best order, as far as pays, in each of N situations: (N,).

    `chances` (N, F) are joint with their situation, whose own chance is in `unsolved` (N,), and so is the result.
    """
    order = (-chances / efforts).argsort(axis=1, kind="stable")
    ordered = np.take_along_axis(chances, order, axis=1)
    after = unsolved[:, None] - ordered.cumsum(axis=1)
    stopping_after = (efforts[order] * (after + ordered)).cumsum(axis=1) + giving_up * after
    return np.asarray(np.minimum(stopping_after.min(axis=1, initial=np.inf), giving_up * unsolved))
