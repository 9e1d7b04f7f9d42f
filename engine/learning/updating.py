"""A written KB's numbers with confirmed cases added.

A written probability counts as 8 cases, and the confirmed ones are added: p' = (8·p + those who said so) / (8 + those
who were asked). That is the mean of a Dirichlet posterior. A blank is a question that wasn't asked.

Cases that are trusted only in part take each number that part of the way.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from math import isinf

import numpy as np

from engine.bayes.independent import usual_absent
from engine.bayes.links import SMALLEST_ABSENT
from engine.bayes.reading import links_of
from engine.learning.tallying import Tallies, Tally, by_state
from engine.protocol import Floats
from kb.evidence import Link, Range
from kb.knowledge import Evidence, all_priors
from kb.questions import Question
from kb.vocabulary import Vocabulary

WRITTEN = 8  # the cases that a written probability counts as
WRITTEN_PRIOR = 2  # and that the priors do, for each hypothesis
UNWRITTEN = 2  # a missing link counts as fewer, since it may just have been forgotten
STRAYS = 0.02  # the share of measures that may lie beyond each end of a range, besides one
MEASURES_TO_NARROW = 3 * WRITTEN


def unlinked(vocabulary: Vocabulary, evidence: Evidence) -> dict[str, Floats]:
    """Give the chances of each question's answers, as the chat reads a missing link."""
    table = links_of(vocabulary, evidence)
    usual = table.background  # (S,)
    if evidence.model == "independent":
        usual = np.where(table.used[table.states.question], usual_absent(table, table.absent()), usual)
    by_question = np.split(usual / table.states.totals(usual), table.states.starts[1:])
    return dict(zip(vocabulary.questions, by_question, strict=True))


def updated(vocabulary: Vocabulary, evidence: Evidence, tallies: Tallies, trust: float = 1) -> Evidence:
    """Let every number follow the cases."""
    links = {hypothesis: dict(evidence.links.get(hypothesis, {})) for hypothesis in vocabulary.hypotheses}
    every = (link for own in links.values() for link in own.values() if not isinstance(link, Range))
    states_absent = evidence.model == "independent" and any(map(_states_absent, every))
    by_question: defaultdict[str, dict[str, Link]] = defaultdict(dict)
    for hypothesis, own in links.items():
        for key in own.keys() & tallies.answers.keys():
            by_question[key][hypothesis] = own[key]
    usual, rivals = unlinked(vocabulary, evidence), max(len(links) - 1, 1)

    def counts(key: str, hypotheses: Collection[str]) -> tuple[Floats, Floats]:
        """Count the answers in each hypothesis's cases, and in the others': (K, S)."""
        question, seen = vocabulary.questions[key], tallies.answers[key]
        its = by_state(question, [seen.get(hypothesis, {}) for hypothesis in hypotheses])
        everyone = by_state(question, list(seen.values())).sum(axis=0)
        return its, (everyone - its) / rivals  # p⁻ stands for 8 cases of each rival

    for key, seen in tallies.answers.items():
        question, written = vocabulary.questions[key], by_question[key]
        if question.rules_out:  # a stray case must not let another crop's results in, nor keep one out
            continue
        if question.values:
            new = {hypothesis: _range(written.get(hypothesis), tally, trust) for hypothesis, tally in seen.items()}
        else:
            lacking = [hypothesis for hypothesis in seen if hypothesis not in written]
            stated = _stated(question, written.values(), *counts(key, written), trust)
            missing = _missing(question, usual[key], *counts(key, lacking), states_absent, trust)
            new = dict(zip([*written, *lacking], [*stated, *missing], strict=True))
        for hypothesis, link in new.items():
            if link is not None:
                links[hypothesis][key] = link
    linked = {hypothesis: own for hypothesis, own in links.items() if own}
    priors = _priors(vocabulary, evidence, tallies.outcomes, trust)
    return evidence.model_copy(update={"links": linked, "priors": priors})


def _added(written: Floats, counts: Floats, trust: float, worth: float = WRITTEN) -> Floats:
    in_full = (worth * written + counts) / (worth + counts.sum(axis=-1, keepdims=True))
    return np.asarray(trust * in_full + (1 - trust) * written)


def _stated(question: Question, links: Collection[Link], own: Floats, others: Floats, trust: float) -> Iterator[Link]:
    """Update each link's p⁺ by its hypothesis's own cases, and a stated p⁻ by the others'."""
    present, absent = (np.reshape([chances(question, link, side) for link in links], own.shape) for side in (0, 1))
    # The engine doesn't take a p⁻ of 0 literally, but would take one that is barely above.
    absent = np.select([absent == 0, absent == 1], [SMALLEST_ABSENT, 1 - SMALLEST_ABSENT], absent)
    new_present, new_absent = _added(present, own, trust).tolist(), _added(absent, others, trust).tolist()
    has_own, has_others = np.asarray(own.any(axis=1)), np.asarray(others.any(axis=1))
    for k, link in enumerate(links):
        if _states_absent(link):
            yield _link(question, new_present[k], new_absent[k]) if has_own[k] or has_others[k] else link
        else:
            yield _link(question, new_present[k]) if has_own[k] else link


def _missing(
    question: Question, usual: Floats, own: Floats, others: Floats, states_absent: bool, trust: float
) -> Iterator[Link | None]:
    """Add a link once an answer has come more often than no link would explain, by more than any one source's worth."""
    expected = usual * own.sum(axis=1, keepdims=True)
    is_shown = (own - expected > 1 + np.sqrt(expected * (1 - usual))).any(axis=1)
    sides = [_added(usual, own, trust, UNWRITTEN).tolist()]
    if states_absent:
        sides.append(_added(usual, others, trust).tolist())
    return (_link(question, *both) if shown else None for shown, *both in zip(is_shown, *sides, strict=True))


def chances(question: Question, link: Link, side: int) -> list[float]:
    """Give a link's p⁺ (side 0) or p⁻ (side 1) for each answer. The unnamed share what is left."""
    assert not isinstance(link, Range)
    if isinstance(link, tuple):
        yes = link[side] if len(link) > side else 0.5
        return [yes, 1 - yes]
    named = {answer: chance[side] for answer, chance in link.items() if len(chance) > side}
    rest = max(0, 1 - sum(named.values())) / max(1, len(question.choices) - len(named))
    return [named.get(choice, rest) for choice in question.choices]


def _states_absent(link: Link) -> bool:
    return any(len(chance) > 1 for chance in link.values()) if isinstance(link, dict) else len(tuple(link)) > 1


def _link(question: Question, *sides: list[float]) -> Link:
    """Write the chances of each answer, p⁺ and perhaps p⁻, as a link."""
    each = (tuple(map(_rounded, chance)) for chance in zip(*sides, strict=True))
    return dict(zip(question.choices, each, strict=True)) if question.choices else next(each)


def _rounded(chance: float) -> float:
    """Keep four digits of whichever is smaller, the chance or its opposite, so that neither becomes 0."""
    return float(f"{chance:.4g}") if not 0.5 < chance < 1 else round(1 - float(f"{1 - chance:.4g}"), 12)


def _range(link: Link | None, seen: Tally, trust: float) -> Link | None:
    """Widen a range to the measures, less the strays. Only many measures can narrow one, or make a missing one."""
    measures = sorted((float(value), trust * weight) for value, weight in seen.items())
    total = sum(weight for _value, weight in measures)
    strays = 1 + STRAYS * total
    if total <= strays or (link is None and total < WRITTEN):
        return link
    values, weights = np.array(measures).T
    low = float(values[(weights.cumsum() > strays).argmax()])
    high = float(values[::-1][(weights[::-1].cumsum() > strays).argmax()])
    margin = (high - low) * 2 * strays / total  # about what was trimmed of an even spread, and as much again
    outer = float(f"{low - margin:.4g}"), float(f"{high + margin:.4g}")
    outer = min(low, max(outer[0], 0) if low >= 0 else outer[0]), max(high, outer[1])
    ends = link.ends if isinstance(link, Range) else outer
    if total >= MEASURES_TO_NARROW:
        ends = (
            ends[0] if isinf(ends[0]) else max(ends[0], outer[0]),
            ends[1] if isinf(ends[1]) else min(ends[1], outer[1]),
        )
    return Range(between=(min(ends[0], low), max(ends[1], high)))


def _priors(vocabulary: Vocabulary, evidence: Evidence, counts: Floats, trust: float) -> dict[str, float]:
    """Share out the same total anew. Cases tell how common each cause is, but not how often there is none.

    A few cases are uneven by chance alone, so the move is shrunk by the part of their χ² that chance would explain.
    """
    priors = np.array(all_priors(evidence.priors, vocabulary.hypotheses))
    shares = priors / priors.sum()
    expected, freedom = shares * counts.sum(), len(priors) - 1
    misfit, by_chance = ((counts - expected) ** 2 / np.maximum(expected, 1e-9)).sum(), freedom + np.sqrt(2 * freedom)
    if misfit <= by_chance or not freedom:
        return evidence.priors
    move = _added(shares, counts, trust, WRITTEN_PRIOR * len(priors)) - shares
    updated = priors.sum() * (shares + move * (1 - by_chance / misfit))
    if evidence.model == "independent":  # each is a probability by itself
        updated = np.minimum(updated, np.maximum(priors, 0.9))
    return dict(zip(vocabulary.hypotheses, map(_rounded, updated), strict=True))
