"""Taxa that a key can't part: for every character, some answer fits them both.

A set of taxa is an integer with a bit for each, so a taxon is compared with all the others in one operation.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import reduce
from itertools import accumulate, islice
from operator import or_

from kb.evidence import Link, Range
from kb.language import _
from kb.lint import some
from kb.problems import Problem, quote
from kb.schema import KBFile

MOST_NAMED = 30


def lookalikes(kb: KBFile) -> Iterator[Problem]:
    names = list(kb.hypotheses)
    links: dict[str, dict[int, Link]] = defaultdict(dict)  # by question, then by taxon
    for taxon, hypothesis in enumerate(kb.hypotheses.values()):
        for key, link in hypothesis.evidence.items():
            links[key][taxon] = link
    later = [(1 << len(names)) - (2 << taxon) for taxon in range(len(names))]  # so that a pair is named once
    for described in links.values():
        undescribed = ~sum(1 << taxon for taxon in described)
        for taxon, fitting in (*_sharing_a_state(described), *_overlapping(described)):
            later[taxon] &= fitting | undescribed
    found = [(name, alike) for name, alike in zip(names, later, strict=True) if alike]
    message = _("No character always parts {name} from {names}, so a careful user may be left with both.")
    for name, alike in islice(found, MOST_NAMED):
        others = [other for taxon, other in enumerate(names) if alike >> taxon & 1]
        yield Problem("", message.format(name=quote(name), names=some(others)))
    if rest := [name for name, _alike in found[MOST_NAMED:]]:
        yield Problem("", _("These have such lookalikes too: {names}.").format(names=some(rest, MOST_NAMED)))


def _sharing_a_state(links: Mapping[int, Link]) -> Iterator[tuple[int, int]]:
    states = {taxon: _possible(link) for taxon, link in links.items() if not isinstance(link, Range)}
    having: dict[object, int] = defaultdict(int)
    for taxon, possible in states.items():
        for state in possible:
            having[state] |= 1 << taxon
    return ((taxon, reduce(or_, map(having.__getitem__, possible), 0)) for taxon, possible in states.items())


def _possible(link: tuple[float, ...] | Mapping[str, tuple[float, ...]]) -> list[object]:
    if isinstance(link, tuple):
        return [answer for answer, chance in ((True, link[0]), (False, 1 - link[0])) if chance]
    return [choice for choice, chance in link.items() if chance[0]]


def _overlapping(links: Mapping[int, Link]) -> Iterator[tuple[int, int]]:
    spans = {taxon: link.ends for taxon, link in links.items() if isinstance(link, Range)}
    by_low, by_high = sorted(spans, key=lambda t: spans[t][0]), sorted(spans, key=lambda t: spans[t][1])
    begun, ended = (list(accumulate((1 << t for t in order), or_, initial=0)) for order in (by_low, by_high))
    for taxon, (low, high) in spans.items():
        not_above = begun[bisect_right(by_low, high, key=lambda t: spans[t][0])]
        yield taxon, not_above & ~ended[bisect_left(by_high, low, key=lambda t: spans[t][1])]
