"""Learning that adds to a KB, and takes nothing from its vocabulary.

A written probability counts as 8 cases, and the confirmed ones are added: p' = (8·p + those who said so) / (8 + those
who were asked). That is the mean of a Dirichlet posterior. A blank is a question that wasn't asked. A learnt KB simply
gains the cases.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

import numpy as np

from engine.bayes.independent import usual_absent
from engine.bayes.links import SMALLEST_ABSENT
from engine.bayes.reading import links_of
from engine.evaluation import recorded
from engine.interview import Engine
from engine.learning.weighing import Batch, besides, weighted
from engine.moves import Answer
from engine.progress import Progress, silently
from engine.protocol import Case, Floats
from kb.evidence import Chance, Link, Range
from kb.knowledge import Cases, Evidence, KnowledgeBase, Rules, all_priors
from kb.language import _
from kb.problems import KBError, Problem
from kb.questions import NO, YES, Exact, Question
from kb.text import exact_number
from kb.vocabulary import Hypothesis, Vocabulary

WRITTEN = 8  # the cases that a written probability counts as
WRITTEN_PRIOR = 2  # and that the priors do, for each hypothesis
UNWRITTEN = 2  # a missing link counts as fewer, since it may just have been forgotten
USUALLY = 0.8
STRAYS = 0.02  # the share of measures that may lie beyond each end of a range, besides one
MEASURES_TO_NARROW = 3 * WRITTEN
MOST_JUDGED = 9  # of a source's cases
FOLDS = 5
MOST_TRIED = 500
CELLS = 3e8  # the budget of a comparison: answers × the model's size


def improved(kb: KnowledgeBase, batches: Sequence[Batch]) -> KnowledgeBase:
    """Add confirmed cases to a KB. Those with an outcome that it lacks are left out."""
    knowledge, batches = kb.knowledge, usable(kb, batches)
    if isinstance(knowledge, Evidence):
        knowledge = _updated(kb.vocabulary, knowledge, corroborated(kb, batches))
    elif isinstance(knowledge, Cases):
        rows = (_row(kb.vocabulary, case) for batch in batches for case in batch.cases)
        knowledge = knowledge.model_copy(update={"rows": (*knowledge.rows, *rows)})
    return kb.model_copy(update={"knowledge": knowledge})


def usable(kb: KnowledgeBase, batches: Sequence[Batch]) -> list[Batch]:
    """Keep the cases that a KB can learn from."""
    if isinstance(kb.knowledge, Rules):
        message = _("Written rules hold no counts for cases to add to. Change the rules, or learn a table of cases.")
        raise KBError(Problem("", message))
    known = [batch for batch in batches if kb.vocabulary.estimate or batch.outcome in kb.hypotheses]
    return besides(known, recorded(kb.vocabulary, kb.knowledge.rows)) if isinstance(kb.knowledge, Cases) else known


def corroborated(kb: KnowledgeBase, batches: Sequence[Batch]) -> list[Batch]:
    """Leave out a source that is alone in reporting its outcome, where the KB would mostly have named another.

    Between hypotheses that nearly tie, the smallest move turns many results, so a small weight is not enough.
    """
    sources, engine = Counter(batch.outcome for batch in batches), Engine(kb)

    def is_doubtful(batch: Batch) -> bool:
        return sources[batch.outcome] == 1 and fmean(error(engine, case) for case in batch.cases[:MOST_JUDGED]) > 0.5

    return [batch for batch in batches if not is_doubtful(batch)]


def _row(vocabulary: Vocabulary, case: Case) -> tuple[str, ...]:
    def cell(question: Question, value: Exact | None) -> str:
        if value is None or isinstance(value, str):
            return value or ""
        return exact_number(value) if question.values else {YES: "yes", NO: "no"}.get(int(value), str(value))

    outcome = case.outcome if isinstance(case.outcome, str) else exact_number(case.outcome)
    return *(cell(question, case.answers.get(key)) for key, question in vocabulary.questions.items()), outcome


@dataclass
class _Tally:
    """The weight of each answer to one question."""

    by_outcome: defaultdict[str | float, Counter[Exact]] = field(default_factory=lambda: defaultdict(Counter))
    everyone: Counter[Exact] = field(default_factory=Counter)


def _tallies(vocabulary: Vocabulary, batches: Sequence[Batch]) -> dict[str, _Tally]:
    tallies: defaultdict[str, _Tally] = defaultdict(_Tally)
    for case, weight in weighted(batches):
        for key, value in case.answers.items():
            if value is None:
                continue
            share = weight
            if vocabulary.questions[key].kind == "yes_no":  # "probably" is part of a yes
                value, share = YES if float(value) > 0 else NO, weight * abs(float(value)) / YES
            for counts in (tallies[key].by_outcome[case.outcome], tallies[key].everyone):
                counts[value] += share  # type: ignore[assignment]
    return tallies


def _updated(vocabulary: Vocabulary, evidence: Evidence, batches: Sequence[Batch]) -> Evidence:
    if not batches:
        return evidence
    table, is_independent = links_of(vocabulary, evidence), evidence.model == "independent"
    unlinked = table.background  # (S,) as the chat reads a missing link
    if is_independent:
        unlinked = np.where(table.used[table.states.question], usual_absent(table, table.absent()), unlinked)
    unlinked = unlinked / table.states.totals(unlinked)
    states_absent = is_independent and not np.isnan(table.stated_absent).all()
    rivals, tallies = max(len(vocabulary.hypotheses) - 1, 1), _tallies(vocabulary, batches)
    links = {hypothesis: dict(evidence.links.get(hypothesis, {})) for hypothesis in vocabulary.hypotheses}
    for usual, (key, question) in zip(
        np.split(unlinked, table.states.starts[1:]), vocabulary.questions.items(), strict=True
    ):
        tally = tallies.get(key, _Tally())
        for hypothesis, own in links.items() if tally.everyone else ():
            link, seen = own.get(key), tally.by_outcome.get(hypothesis, Counter())
            if question.values:
                link = _range(link if isinstance(link, Range) else None, seen)
            elif link is not None or seen:
                its, all_ = (np.array([some[state] for state in question.states]) for some in (seen, tally.everyone))
                others = (all_ - its) / rivals  # p⁻ stands for 8 cases of each rival
                if link is None:
                    link = _missing(question, usual, its, others if states_absent else None)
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


def _range(link: Range | None, seen: Counter[Exact]) -> Range | None:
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
    priors, weights = np.array(all_priors(evidence.priors, vocabulary.hypotheses)), _by_outcome(batches)
    counts, shares = np.array([weights[key] for key in vocabulary.hypotheses]), priors / priors.sum()
    expected, freedom = shares * counts.sum(), len(priors) - 1
    misfit, by_chance = ((counts - expected) ** 2 / np.maximum(expected, 1e-9)).sum(), freedom + np.sqrt(2 * freedom)
    if misfit <= by_chance or not freedom:
        return evidence.priors
    move = _added(shares, counts, WRITTEN_PRIOR * len(priors)) - shares
    updated = priors.sum() * (shares + move * (1 - by_chance / misfit))
    if evidence.model == "independent":  # each is a probability by itself
        updated = np.minimum(updated, np.maximum(priors, 0.9))
    return dict(zip(vocabulary.hypotheses, map(_rounded, updated), strict=True))


def _by_outcome(batches: Sequence[Batch]) -> defaultdict[str | float, float]:
    weights: defaultdict[str | float, float] = defaultdict(float)
    for batch in batches:
        weights[batch.outcome] += batch.weight
    return weights


def usual_signs(vocabulary: Vocabulary, batches: Sequence[Batch]) -> dict[str, Exact]:
    """Find the yeses and choices that at least half of the cases gave."""
    half, signs = sum(batch.weight for batch in batches) / 2, {}
    for key, tally in _tallies(vocabulary, batches).items():
        [(answer, weight)] = tally.everyone.most_common(1)
        if weight >= half - 1e-9 and answer != NO and not vocabulary.questions[key].values:
            signs[key] = answer
    return signs


def with_cause(kb: KnowledgeBase, name: str, signs: Mapping[str, Exact]) -> KnowledgeBase:
    """Add a hypothesis for cases to improve. In a written KB it usually has these signs, and is as rare as any."""
    vocabulary = kb.vocabulary.model_copy(update={"hypotheses": kb.hypotheses | {name: Hypothesis()}})
    if isinstance(knowledge := kb.knowledge, Evidence):
        links = {key: {sign: (USUALLY,)} if isinstance(sign, str) else (USUALLY,) for key, sign in signs.items()}
        priors = dict(zip(kb.hypotheses, all_priors(knowledge.priors, kb.hypotheses), strict=True))
        priors[name] = min(filter(None, priors.values()))
        knowledge = knowledge.model_copy(update={"links": {**knowledge.links, name: links}, "priors": priors})
    return kb.model_copy(update={"vocabulary": vocabulary, "knowledge": knowledge})


class Comparison(NamedTuple):
    """The mean errors on cases that weren't learnt from: the share of misses, or how far off an estimate is."""

    cases: int
    old: float
    new: float


def compared(kb: KnowledgeBase, batches: Sequence[Batch], progress: Progress = silently) -> Comparison | None:
    """Hold out a fifth of the batches at a time, so that no case is judged by its own copies or its user's others."""
    batches, old, rng = usable(kb, batches), Engine(kb), np.random.default_rng(0)
    if len(batches) < 2:
        return None
    folds, errors = rng.permutation(len(batches)) % FOLDS, list[tuple[float, float]]()
    for fold in range(min(FOLDS, len(batches))):
        new = Engine(improved(kb, [batch for batch, its in zip(batches, folds, strict=True) if its != fold]))
        held = [case for batch, its in zip(batches, folds, strict=True) if its == fold for case in batch.whole]
        sample = (held[place] for place in rng.permutation(len(held))[: MOST_TRIED // FOLDS])
        errors += ((error(old, case), error(new, case)) for case in _affordable(sample, new.model.size))
        progress((fold + 1) / FOLDS)
    return Comparison(len(errors), *np.mean(errors, axis=0).tolist())


def _affordable(cases: Iterator[Case], size: int) -> Iterator[Case]:
    budget = CELLS / FOLDS
    for case in cases:
        yield case
        if (budget := budget - size * len(case.answers)) <= 0:
            return


def error(engine: Engine, case: Case) -> float:
    """Give all of a case's answers at once, and judge the result."""
    ranking = engine.replay(Answer(key, value) for key, value in case.answers.items() if value is not None).ranking
    if not isinstance(case.outcome, str):
        return abs(case.outcome - (ranking.estimate.value if ranking.estimate else 0))
    return float(not ranking.probabilities.any() or engine.hypotheses[ranking.leader] != case.outcome)
