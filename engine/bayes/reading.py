"""From a KB's evidence to `Links`."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import pairwise
from math import nan

import numpy as np

from engine.bayes.links import Links
from engine.protocol import Floats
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
            ends[key].update(link.between)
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
        low, high = (states.of(q, end)[0] - int(states.starts[q]) for end in link.between)
        firsts = _firsts([low, high + 1], int(states.counts[q]), few)
        return [(first, 1 / (high - low + 1) if low <= first <= high else 0, nan) for first in firsts]

    return assembled(vocabulary, evidence, states, few, range_runs)


def assembled(vocabulary: Vocabulary, evidence: Evidence, states: States, few: int, range_runs: RangeRuns) -> Links:
    """Lay out the links. `range_runs` gives the entries of a hypothesis's range, since those depend on the states."""
    index = {key: q for q, key in enumerate(vocabulary.questions)}
    places = [{choice: i for i, choice in enumerate(question.choices)} for question in vocabulary.questions.values()]
    links: list[int] = []  # both lists are flat, which NumPy reads several times as fast
    entries: list[float] = []
    for h, hypothesis in enumerate(vocabulary.hypotheses):
        for key, link in evidence.links.get(hypothesis, {}).items():
            q = index[key]
            runs = _runs(link, places[q], few) if isinstance(link, (tuple, dict)) else range_runs(h, q, link)
            links += h, q, len(runs)
            for run in runs:
                entries += run
    hypothesis_of, question_of, run_counts = np.array(links, dtype=np.intp).reshape(-1, 3).T.copy()
    places_in_question, present, absent = np.array(entries, dtype=float).reshape(-1, 3).T.copy()
    entry_link, first = np.arange(len(run_counts)).repeat(run_counts), places_in_question.astype(np.intp)
    after = np.roll(first, -1)  # a run ends where the next begins, and a link's last where its question does
    after[run_counts.cumsum() - 1] = states.counts[question_of]
    return Links(
        states=states,
        priors=np.array(all_priors(evidence.priors, vocabulary.hypotheses)),
        background=backgrounds(vocabulary, evidence.backgrounds, states),
        hypothesis=hypothesis_of,
        question=question_of,
        entry_link=entry_link,
        entry_state=states.starts[question_of][entry_link] + first,
        width=after - first,
        present=present,
        stated_absent=absent,
    )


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


def _runs(link: Chance | dict[str, Chance], places: dict[str, int], few: int) -> list[Entry]:
    if isinstance(link, tuple):
        present, absent = link[0], link[1] if len(link) > 1 else nan
        return [(0, present, absent), (1, 1 - present, 1 - absent)]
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
