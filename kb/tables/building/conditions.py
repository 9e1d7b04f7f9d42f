"""A rule's conditions, as the answers that fit it. Ranges become choices, so that no limit is met only in part."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, pairwise
from math import inf, isclose, isfinite

from kb import units
from kb.spans import Span

Conditions = dict[str, list[str]]  # by question. One that isn't named may have any answer
Cut = tuple[float, bool]  # a limit, and whether the cut is just above it or just below


def bands(spans: Mapping[str, Span], unit: str) -> tuple[dict[str, str], dict[str, list[str]]]:
    """Cut a column's scale at every limit. Give each band's label by its key, and the bands that each cell covers.

    A key spells its band's limits exactly, so that a typed number finds it. A label is a cell's own words, if any fit.
    """
    rising = sorted(set(spans.values()))
    steps = {own: _step([span for span in rising if span.unit == own], unit) for own in {span.unit for span in rising}}
    own = {cell: ((span.low, span.lacks_low), _end(span, rising, steps[span.unit])) for cell, span in spans.items()}
    words = {cuts: cell for cell, cuts in reversed(own.items())}
    labels = {}
    covered: dict[str, list[str]] = {cell: [] for cell in own}
    for start, end in pairwise(sorted({(-inf, False), (inf, True), *chain(*own.values())})):
        cells = [cell for cell, (low, high) in own.items() if low <= start and end <= high]
        if cells or end != (0, False):  # nothing lies before 0-9
            key = _key(start, end, unit)
            labels[key] = words.get((start, end), key)
            for cell in cells:
                covered[cell].append(key)
    return labels, covered


def _step(spans: Sequence[Span], unit: str) -> float:
    """Give one in the last digit that these limits, all written in one unit, go down to."""
    ends = [end for span in spans for end in (span.low, span.high) if isfinite(end)]
    steps = (units.convert(step, spans[0].unit, unit) or step for step in (1, 0.1, 0.01))
    return next((step for step in steps if all(round(end / step, 6).is_integer() for end in ends)), 0)


def _end(span: Span, rising: Sequence[Span], step: float) -> Cut:
    """Let a range end where the next begins: 0-10 before 10-20, and so too 1-5 years before 6-9 years."""
    for other in rising if not span.lacks_high else ():
        is_touching = other.low == span.high and -inf < span.low < span.high < other.high
        is_next = step and isclose(other.low - span.high, step)
        if not other.lacks_low and (is_touching or is_next):
            return other.low, False
    return span.high, not span.lacks_high


def _key(start: Cut, end: Cut, unit: str) -> str:
    (low, lacks_low), (high, has_high) = start, end
    limits = [f"{'>' if lacks_low else '≥'} {low:.12g}"] * (low > -inf)
    limits += [f"{'≤' if has_high else '<'} {high:.12g}"] * (high < inf)
    return f"{f'{low:.12g}' if low == high else ', '.join(limits)} {unit}".strip()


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
