"""How much confirmed cases count, so that no one source can move a number far.

Where users are known, all of one user's cases of an outcome together count as one case. Where they aren't,
the copies of a row count as one, plus as many as the other rows make plausible: honest cases repeat because
they are typical of their outcome, and a wrong one that is pasted 500 times has nothing like it.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from math import prod
from typing import NamedTuple

from engine.protocol import Case

ROUNDS = 3  # each lets the rows that the last one believed vouch for more
LEEWAY = 3  # a row may repeat this many times as often as the others predict


class Batch(NamedTuple):
    """Cases of one outcome from one source, and how many they count as together."""

    cases: Sequence[Case]
    weight: float

    @property
    def outcome(self) -> str | float:
        return self.cases[0].outcome

    @property
    def whole(self) -> Sequence[Case]:
        """Give the cases that stand for the batch where each must count as one."""
        return self.cases[: int(self.weight)]


def by_user(cases: Iterable[tuple[Hashable, Case]]) -> list[Batch]:
    return [Batch(some, 1) for some in _grouped(((user, case.outcome), case) for user, case in cases)]


def by_repeats(cases: Iterable[Case]) -> list[Batch]:
    batches = [Batch(copies, 1) for copies in _grouped((identity(case), case) for case in cases)]
    rows, outcomes = sum(len(batch.cases) for batch in batches), {batch.outcome for batch in batches}
    questions = list(dict.fromkeys(key for batch in batches for key in batch.cases[0].answers))

    def cells(batch: Batch) -> Iterator[Hashable]:
        """Count a blank as an answer, or a row that is nearly empty would be typical of everything."""
        return ((batch.outcome, key, batch.cases[0].answers.get(key)) for key in questions)

    for _round in range(ROUNDS if rows > len(batches) else 0):
        counts: defaultdict[Hashable, float] = defaultdict(float)
        for batch in batches:
            for mark in (None, batch.outcome, *cells(batch)):
                counts[mark] += batch.weight
        for place, batch in enumerate(batches):
            if (copies := len(batch.cases)) > 1:
                peers, everyone = counts[batch.outcome] - batch.weight, counts[None] - batch.weight
                chance = prod((counts[cell] - batch.weight + 0.5) / (peers + 1) for cell in cells(batch))
                expected = (rows - copies) * peers / (everyone + len(outcomes)) * chance
                batches[place] = Batch(batch.cases, min(copies, 1 + LEEWAY * expected))
    return batches


def by_source(cases: Sequence[tuple[str, Case]]) -> list[Batch]:
    """Weigh a file's cases by user where it gives one, and the rest by their repeats."""
    known, rest = [(user, case) for user, case in cases if user], [case for user, case in cases if not user]
    return [*by_user(known), *by_repeats(rest)]


def identity(case: Case) -> Hashable:
    return case.outcome, frozenset((key, value) for key, value in case.answers.items() if value is not None)


def besides(batches: Iterable[Batch], held: Iterable[Case]) -> list[Batch]:
    """Keep the whole cases that aren't among those held already."""
    left, kept = Counter(map(identity, held)), []
    for batch in batches:
        new = []
        for case in batch.whole:
            left[identity(case)] -= 1
            if left[identity(case)] < 0:
                new.append(case)
        if new:
            kept.append(Batch(new, len(new)))
    return kept


def _grouped(cases: Iterable[tuple[Hashable, Case]]) -> Iterable[list[Case]]:
    groups = defaultdict(list)
    for source, case in cases:
        groups[source].append(case)
    return groups.values()
