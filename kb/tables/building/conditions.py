"""A rule's conditions, as the answers that fit it. Ranges become choices, so that no limit is met only in part."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, pairwise
from math import inf

from kb.spans import Span

Conditions = dict[str, list[str]]  # by question. One that isn't named may have any answer
Cut = tuple[float, bool]  # a limit, and whether the cut is just above it or just below


def bands(spans: Mapping[str, Span]) -> tuple[list[str], dict[str, list[str]]]:
    """Cut a column's scale at every limit. Give the bands' names, and those that each cell covers."""
    starts = {span.low for span in spans.values() if span.low < span.high and not span.lacks_low}
    own = {  # 0-10 ends where 10-20 begins
        cell: ((s.low, s.lacks_low), (s.high, not s.lacks_high and not (s.high in starts and -inf < s.low < s.high)))
        for cell, s in spans.items()
    }
    words = {cuts: cell for cell, cuts in reversed(own.items())}
    cuts = sorted({(-inf, False), (inf, True), *chain(*own.values())})
    named = {}
    for start, end in pairwise(cuts):
        is_gap = not any(low <= start and end <= high for low, high in own.values())
        is_idle = end[0] == 0 or (end[0] - start[0] == 1 and start[1] and not end[1])  # before 0-9, and up to 10-30
        if not (is_gap and is_idle):
            named[words.get((start, end)) or _name(start, end)] = start, end
    covered = {
        cell: [name for name, (a, b) in named.items() if low <= a and b <= high] for cell, (low, high) in own.items()
    }
    return list(named), covered


def _name(start: Cut, end: Cut) -> str:
    (low, lacks_low), (high, has_high) = start, end
    above, below = f"{'>' if lacks_low else '≥'} {low:.12g}", f"{'≤' if has_high else '<'} {high:.12g}"
    if low == -inf or high == inf:
        return below if low == -inf else above
    return f"{low:.12g}" if low == high else f"{above}, {below}"


def overlap(one: Conditions, other: Conditions) -> bool:
    return all(not set(one[key]).isdisjoint(other[key]) for key in one.keys() & other.keys())


def without(rule: Conditions, other: Conditions, answers: Mapping[str, Sequence[str]]) -> Iterator[Conditions]:
    """Give what fits a rule and not another, as a rule for each of the other's conditions that can fail first."""
    if not overlap(rule, other):
        yield rule
        return
    for key, fitting in other.items():
        own = rule.get(key, answers[key])
        if failing := [answer for answer in own if answer not in fitting]:
            yield rule | {key: failing}
        rule = rule | {key: [answer for answer in own if answer in fitting]}
