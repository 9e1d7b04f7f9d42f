"""From a KB's evidence to `Links`."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain, compress, pairwise
from math import isfinite, nan
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.bayes.links import Links, compact
from engine.protocol import Floats, Mask
from engine.states import States
from kb.evidence import Chance, Range
from kb.knowledge import BACKGROUND, Evidence, all_priors
from kb.questions import Value, exact
from kb.vocabulary import Vocabulary

FEW_ENTRIES = 200_000  # a KB that needs no more gives each state a run of its own
FEW_STATES = 24  # and so does any KB, for a question with no more

Entry = tuple[int, float, float]  # the first state's place in its question, p⁺ and p⁻
RangeRuns = Callable[[int, int, Range], list[Entry]]  # takes a hypothesis, a question and their link


class Stretches(States):
    """States in which a number's are the ends of every range, and the stretches around them."""

    def __init__(self, vocabulary: Vocabulary, evidence: Evidence) -> None:
        questions = vocabulary.questions
        ends = {key: set(question.values) for key, question in questions.items()}
        for _hypothesis, key, link in ranges_in(vocabulary, evidence):
            ends[key].update(filter(isfinite, link.ends))
        self._ends = [sorted(values) for values in ends.values()]
        pairs = zip(questions.values(), self._ends, strict=True)
        super().__init__(_around(ends) if ends else question.states for question, ends in pairs)

    def of(self, question: int, value: Value) -> tuple[int, float]:
        if not (ends := self._ends[question]):
            return super().of(question, value)
        number = float(exact(value))
        return int(self.starts[question]) + bisect_left(ends, number) + bisect_right(ends, number), 1


def ranges_in(vocabulary: Vocabulary, evidence: Evidence) -> Iterator[tuple[int, str, Range]]:
    """List the links that are ranges, each after its hypothesis's place and its question's key."""
    numeric = {key for key, question in vocabulary.questions.items() if question.values}
    for h, hypothesis in enumerate(vocabulary.hypotheses if numeric else ()):
        for key, link in evidence.links.get(hypothesis, {}).items():
            if key in numeric and isinstance(link, Range):
                yield h, key, link


def links_of(vocabulary: Vocabulary, evidence: Evidence) -> Links:
    states = Stretches(vocabulary, evidence)
    few = few_states(vocabulary, evidence, states)

    def range_runs(h: int, q: int, link: Range) -> list[Entry]:
        low, high = (states.of(q, end)[0] - int(states.starts[q]) for end in link.ends)
        firsts = _firsts([low, high + 1], int(states.counts[q]), few)
        return [(first, 1 / (high - low + 1) if low <= first <= high else 0, nan) for first in firsts]

    return assembled(vocabulary, evidence, states, few, range_runs)


def assembled(vocabulary: Vocabulary, evidence: Evidence, states: States, few: int, range_runs: RangeRuns) -> Links:
    """Lay out the links. `range_runs` gives the entries of a hypothesis's range, since those depend on the states."""
    index = {key: q for q, key in enumerate(vocabulary.questions)}
    places = [{choice: i for i, choice in enumerate(question.choices)} for question in vocabulary.questions.values()]
    rows = [evidence.links.get(hypothesis, {}) for hypothesis in vocabulary.hypotheses]
    hypothesis_of = compact(np.arange(len(rows))).repeat([len(row) for row in rows])  # (K,)
    question_of = compact(np.fromiter(map(index.__getitem__, chain.from_iterable(rows)), np.intp))  # (K,)
    is_sign = np.array([question.kind == "yes_no" for question in vocabulary.questions.values()])[question_of]

    def links(among: Mask) -> Iterator[Any]:
        return compress(chain.from_iterable(row.values() for row in rows), among.data)

    # Nearly all the links of a large KB are of yes/no questions, so only the others are taken one at a time.
    counts, entries = [], array("d")
    for link, h, q in zip(links(~is_sign), hypothesis_of[~is_sign].data, question_of[~is_sign].data, strict=True):
        runs = _runs(link, places[q], few) if isinstance(link, dict) else range_runs(h, q, link)
        counts.append(len(runs))
        entries.extend(chain.from_iterable(runs))
    run_counts = np.full(len(is_sign), 2, np.int32)  # (K,)
    run_counts[~is_sign] = counts
    starts, others = compact(run_counts.cumsum() - run_counts), np.frombuffer(entries).reshape(-1, 3).T  # (3, …)

    def column(yes: Floats, rest: Floats) -> Floats:
        values = np.empty(run_counts.sum())
        values[(~is_sign).repeat(run_counts)] = rest
        values[starts[is_sign]], values[1:][starts[is_sign]] = yes, 1 - yes
        return values

    firsts = compact(column(np.zeros(1), others[0]).astype(np.intp))  # a yes is state 0, and a no state 1
    ends = np.roll(firsts, -1).astype(np.intp)  # a run ends where the next begins,
    ends[run_counts.cumsum() - 1] = states.counts[question_of]  # and a link's last where its question does
    width = _folded(ends - firsts, 1)
    entry_state = compact(states.starts[question_of].repeat(run_counts) + firsts)
    del firsts, ends
    absents = (link[1] if len(link) > 1 else nan for link in links(is_sign))
    return Links(
        states=states,
        priors=np.array(all_priors(evidence.priors, vocabulary.hypotheses)),
        background=backgrounds(vocabulary, evidence.backgrounds, states),
        hypothesis=hypothesis_of,
        question=question_of,
        starts=starts,
        entry_hypothesis=hypothesis_of.repeat(run_counts),
        entry_state=entry_state,
        width=width,
        stated_absent=_folded(column(np.fromiter(absents, float), others[2]), nan),
        present=column(np.fromiter(map(itemgetter(0), links(is_sign)), float), others[1]),
    )


def _folded(values: NDArray[Any], usual: float) -> NDArray[Any]:
    """Let an array that holds nothing but its usual value take no room."""
    same = np.broadcast_to(usual, values.shape)
    return same if np.array_equal(values, same, equal_nan=True) else values


def backgrounds(vocabulary: Vocabulary, stated: Mapping[str, float], states: States) -> Floats:
    """Give each state's chance under a hypothesis with no link to its question: (S,)."""
    chances = 1 / states.counts[states.question]
    for start, (key, question) in zip(states.starts, vocabulary.questions.items(), strict=True):
        if question.kind == "yes_no":
            yes = stated.get(key, BACKGROUND)
            chances[start : start + 2] = yes, 1 - yes
    return chances


def _around(ends: list[float]) -> list[float]:
    inner = [value for low, high in pairwise(ends) for value in (low, (low + high) / 2)]
    return [ends[0] - 1, *inner, ends[-1], ends[-1] + 1]


def _runs(link: dict[str, Chance], places: dict[str, int], few: int) -> list[Entry]:
    presents = {places[choice]: chance[0] for choice, chance in link.items()}
    absents = {places[choice]: chance[1] for choice, chance in link.items() if len(chance) > 1}
    present, absent = _rest(presents, len(places)), _rest(absents, len(places)) if absents else nan
    firsts = _firsts([edge for place in presents for edge in (place, place + 1)], len(places), few)
    return [(first, presents.get(first, present), absents.get(first, absent)) for first in firsts]


def few_states(vocabulary: Vocabulary, evidence: Evidence, states: States) -> int:
    """Give the most states that a question may have, for each of them to be a run of its own."""
    counts = dict(zip(vocabulary.questions, states.counts.tolist(), strict=True))
    entries = sum(sum(map(counts.__getitem__, links)) for links in evidence.links.values())
    return FEW_ENTRIES if entries <= FEW_ENTRIES else FEW_STATES


def _firsts(edges: list[int], count: int, few: int) -> Iterable[int]:
    return range(count) if count <= few else sorted({0, *edges} - {count})


def _rest(named: dict[int, float], count: int) -> float:
    """Share what the named choices leave among the others."""
    return max(0, round(1 - sum(named.values()), 12)) / max(1, count - len(named))
