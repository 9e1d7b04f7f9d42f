"""A key as a naturalist reads it: what a taxon is like, which answers contradict it, and what parts it from another.

All of it is read from the evidence as written, with no allowance for slips.
"""

from collections.abc import Mapping
from typing import NamedTuple

from engine.interview import Step
from engine.moves import Answers, SetAside
from kb.evidence import Link, Range
from kb.knowledge import Evidence, KnowledgeBase
from kb.questions import NO, YES, AnyOf, Between, Exact, Question, Value

RAREST = 0.005  # an answer that is rarer than this contradicts a taxon
NEAR = 0.12  # a measure may lie this share of itself outside a range
ALIKE = 0.5  # two taxa that answer alike this often aren't parted

Trait = Mapping[Exact, float] | Between  # the chance of each answer that a taxon can give, or the numbers that fit it


class Difference(NamedTuple):
    question: str
    first: Trait
    second: Trait
    overlap: float  # 0 where the character always parts them


def is_flowchart(kb: KnowledgeBase) -> bool:
    return any(question.leads for question in kb.questions.values())


def traits(kb: KnowledgeBase, hypothesis: str) -> dict[str, Trait]:
    """Describe a hypothesis by each question that it has a link to, in the KB's order."""
    links = _links(kb, hypothesis)
    return {key: _trait(question, links[key]) for key, question in kb.questions.items() if key in links}


def misfits(kb: KnowledgeBase, hypothesis: str, answers: Answers) -> list[str]:
    """Name the questions whose answers contradict a hypothesis."""
    links = _links(kb, hypothesis)
    told = ((key, value) for key, value in answers.items() if value is not None and key in links)
    return [key for key, value in told if not _fits(_trait(kb.questions[key], links[key]), value)]


def running(step: Step) -> tuple[list[int], int]:
    """List the hypotheses that the fewest answers contradict, from the likeliest, and say how few those are."""
    engine, aside = step.engine, {move.hypothesis for move in step.moves if isinstance(move, SetAside)}
    left = (h for h in step.ranking.order().tolist() if engine.hypotheses[h] not in aside)
    counts = {h: len(misfits(engine.kb, engine.hypotheses[h], step.answers)) for h in left}
    fewest = min(counts.values(), default=0)
    return [h for h, count in counts.items() if count == fewest], fewest


def differences(kb: KnowledgeBase, first: str, second: str) -> list[Difference]:
    """List the characters that part two hypotheses, the surest first."""
    one, other = traits(kb, first), traits(kb, second)
    shared = (Difference(key, one[key], other[key], _overlap(one[key], other[key])) for key in one if key in other)
    return sorted((each for each in shared if each.overlap < ALIKE), key=lambda each: round(each.overlap, 3))


def _links(kb: KnowledgeBase, hypothesis: str) -> Mapping[str, Link]:
    return kb.knowledge.links.get(hypothesis, {}) if isinstance(kb.knowledge, Evidence) else {}


def _trait(question: Question, link: Link) -> Trait:
    if isinstance(link, Range):
        return Between(*link.ends)
    chances: dict[Exact, float]
    if isinstance(link, tuple):
        chances = {YES: link[0], NO: 1 - link[0]}
    else:
        rest = (1 - sum(chance[0] for chance in link.values())) / max(1, len(question.choices) - len(link))
        chances = {choice: link[choice][0] if choice in link else rest for choice in question.choices}
    # However rare, a choice that is listed is a way to this result.
    listed = {choice for choice, chance in link.items() if chance[0]} if isinstance(link, dict) else set()
    return {answer: chance for answer, chance in chances.items() if chance >= RAREST or answer in listed}


def _fits(trait: Trait, value: Value) -> bool:
    if isinstance(trait, Between):
        if isinstance(value, Between):
            return value.low <= trait.high and trait.low <= value.high
        if not isinstance(value, int | float):
            return False
        return trait.low - NEAR * abs(value) <= value <= trait.high + NEAR * abs(value)
    if isinstance(value, int):  # a "probably" contradicts nothing
        return value in trait or value not in (YES, NO)
    return any(choice in trait for choice in AnyOf.of(value).choices)


def _overlap(one: Trait, other: Trait) -> float:
    if isinstance(one, Between) and isinstance(other, Between):
        shared = min(one.high, other.high) - max(one.low, other.low)
        whole = max(one.high, other.high) - min(one.low, other.low)
        if shared < 0:
            return 0
        return 1 if shared == whole else max(shared / whole, RAREST)
    assert not isinstance(one, Between) and not isinstance(other, Between)
    return sum(min(chance, other.get(answer, 0)) for answer, chance in one.items())
