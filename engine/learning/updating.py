"""A written KB's numbers with confirmed cases added.

A written probability counts as 8 cases, and the confirmed ones are added: p' = (8·p + those who said so) / (8 + those
who were asked). That is the mean of a Dirichlet posterior. A blank is a question that wasn't asked.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from engine.bayes.independent import usual_absent
from engine.bayes.links import SMALLEST_ABSENT
from engine.bayes.reading import links_of
from engine.learning.weighing import Batch, weighted
from engine.protocol import Floats
from kb.evidence import Chance, Link, Range
from kb.knowledge import Evidence, all_priors
from kb.questions import NO, YES, Exact, Question
from kb.vocabulary import Vocabulary

WRITTEN = 8  # the cases that a written probability counts as
WRITTEN_PRIOR = 2  # and that the priors do, for each hypothesis
UNWRITTEN = 2  # a missing link counts as fewer, since it may just have been forgotten
STRAYS = 0.02  # the share of measures that may lie beyond each end of a range, besides one
MEASURES_TO_NARROW = 3 * WRITTEN

Tally = Mapping[Exact, float]  # the weight of each answer to one question


def tallies(vocabulary: Vocabulary, batches: Sequence[Batch]) -> dict[str, dict[str, Tally]]:
    """Count the answers by question, and then by outcome."""
    found: dict[str, dict[str, dict[Exact, float]]] = defaultdict(lambda: defaultdict(lambda: defaultdict(float)))
    signs = {key for key, question in vocabulary.questions.items() if question.kind == "yes_no"}
    for case, weight in weighted(batches):
        for key, value in case.answers.items():
            if value is None:
                continue
            share = weight
            if key in signs:  # "probably" is part of a yes
                value, share = YES if float(value) > 0 else NO, weight * abs(float(value)) / YES
            found[key][str(case.outcome)][value] += share
    return {key: dict(found[key]) for key in vocabulary.questions if key in found}


def by_state(question: Question, tally: Tally) -> Floats:
    return np.array([tally.get(state, 0.0) for state in question.states])


def by_hypothesis(vocabulary: Vocabulary, batches: Sequence[Batch]) -> Floats:
    """Count each hypothesis's cases: (H,)."""
    counts = dict.fromkeys(vocabulary.hypotheses, 0.0)
    for batch in batches:
        counts[str(batch.outcome)] += batch.weight
    return np.array(list(counts.values()))


def unlinked(vocabulary: Vocabulary, evidence: Evidence) -> dict[str, Floats]:
    """Give the chances of each question's answers, as the chat reads a missing link."""
    table = links_of(vocabulary, evidence)
    usual = table.background  # (S,)
    if evidence.model == "independent":
        usual = np.where(table.used[table.states.question], usual_absent(table, table.absent()), usual)
    by_question = np.split(usual / table.states.totals(usual), table.states.starts[1:])
    return dict(zip(vocabulary.questions, by_question, strict=True))


def updated(vocabulary: Vocabulary, evidence: Evidence, batches: Sequence[Batch]) -> Evidence:
    """Let every number follow the cases."""
    if not batches:
        return evidence
    links = {hypothesis: dict(evidence.links.get(hypothesis, {})) for hypothesis in vocabulary.hypotheses}
    written = (link for own in links.values() for link in own.values() if not isinstance(link, Range))
    states_absent = evidence.model == "independent" and any(map(_states_absent, written))
    usual, rivals = unlinked(vocabulary, evidence), max(len(links) - 1, 1)
    for key, seen in tallies(vocabulary, batches).items():
        question = vocabulary.questions[key]
        everyone = np.sum([by_state(question, tally) for tally in seen.values()], axis=0)
        for hypothesis, own in links.items():
            link, tally = own.get(key), seen.get(hypothesis, {})
            if question.values:
                link = _range(link if isinstance(link, Range) else None, tally)
            elif link is not None or tally:
                its = by_state(question, tally)
                others = (everyone - its) / rivals  # p⁻ stands for 8 cases of each rival
                if link is None:
                    link = _missing(question, usual[key], its, others if states_absent else None)
                else:
                    link = _stated(question, link, its, others)
            if link is not None:
                own[key] = link
    linked = {hypothesis: own for hypothesis, own in links.items() if own}
    return evidence.model_copy(update={"links": linked, "priors": _priors(vocabulary, evidence, batches)})


def _added(written: Floats, counts: Floats, worth: float = WRITTEN) -> Floats:
    return np.asarray((worth * written + counts) / (worth + counts.sum()))


def _stated(question: Question, link: Link, own: Floats, others: Floats) -> Link:
    """Update p⁺ by the hypothesis's own cases, and a stated p⁻ by the others'."""
    present, absent = chances(question, link, 0), chances(question, link, 1) if _states_absent(link) else None
    if not own.any() and (absent is None or not others.any()):
        return link
    if absent is not None:  # the engine doesn't take a p⁻ of 0 literally, but would take one that is barely above
        absent = _added(np.select([absent == 0, absent == 1], [SMALLEST_ABSENT, 1 - SMALLEST_ABSENT], absent), others)
    return _link(question, _added(present, own), absent)


def _missing(question: Question, usual: Floats, own: Floats, others: Floats | None) -> Link | None:
    """Add a link once an answer has come more often than no link would explain, by more than any one source's worth."""
    expected = usual * own.sum()
    if (own - expected <= 1 + np.sqrt(expected * (1 - usual))).all():
        return None
    return _link(question, _added(usual, own, UNWRITTEN), None if others is None else _added(usual, others))


def chances(question: Question, link: Link, side: int) -> Floats:
    """Give a link's p⁺ (side 0) or p⁻ (side 1) for each answer. The unnamed share what is left."""
    assert not isinstance(link, Range)
    by_answer: Mapping[Exact, Chance] = {YES: link} if isinstance(link, tuple) else dict(link.items())
    named = {answer: chance[side] for answer, chance in by_answer.items() if len(chance) > side}
    rest = max(0, 1 - sum(named.values())) / max(1, len(question.states) - len(named))
    return np.array([named.get(state, rest) for state in question.states])


def _states_absent(link: Link) -> bool:
    return any(len(chance) > 1 for chance in link.values()) if isinstance(link, dict) else len(tuple(link)) > 1


def _link(question: Question, present: Floats, absent: Floats | None) -> Link:
    sides = [present] if absent is None else [present, absent]
    each = [tuple(map(_rounded, chance)) for chance in zip(*sides, strict=True)]
    return dict(zip(question.choices, each, strict=True)) if question.choices else each[0]


def _rounded(chance: float) -> float:
    """Keep four digits of whichever is smaller, the chance or its opposite, so that neither becomes 0."""
    return float(f"{chance:.4g}") if not 0.5 < chance < 1 else round(1 - float(f"{1 - chance:.4g}"), 12)


def _range(link: Range | None, seen: Tally) -> Range | None:
    """Widen a range to the measures, less the strays. Only many measures can narrow one, or make a missing one."""
    measures = sorted((float(value), weight) for value, weight in seen.items())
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
    ends = link.between if link else outer
    if total >= MEASURES_TO_NARROW:
        ends = max(ends[0], outer[0]), min(ends[1], outer[1])
    return Range(between=(min(ends[0], low), max(ends[1], high)))


def _priors(vocabulary: Vocabulary, evidence: Evidence, batches: Sequence[Batch]) -> dict[str, float]:
    """Share out the same total anew. Cases tell how common each cause is, but not how often there is none.

    A few cases are uneven by chance alone, so the move is shrunk by the part of their χ² that chance would explain.
    """
    priors = np.array(all_priors(evidence.priors, vocabulary.hypotheses))
    counts, shares = by_hypothesis(vocabulary, batches), priors / priors.sum()
    expected, freedom = shares * counts.sum(), len(priors) - 1
    misfit, by_chance = ((counts - expected) ** 2 / np.maximum(expected, 1e-9)).sum(), freedom + np.sqrt(2 * freedom)
    if misfit <= by_chance or not freedom:
        return evidence.priors
    move = _added(shares, counts, WRITTEN_PRIOR * len(priors)) - shares
    updated = priors.sum() * (shares + move * (1 - by_chance / misfit))
    if evidence.model == "independent":  # each is a probability by itself
        updated = np.minimum(updated, np.maximum(priors, 0.9))
    return dict(zip(vocabulary.hypotheses, map(_rounded, updated), strict=True))
