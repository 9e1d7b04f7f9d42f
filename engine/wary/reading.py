"""From each kind of knowledge to `Profiles`."""

from collections import defaultdict
from dataclasses import replace
from itertools import pairwise
from math import ceil, inf, isfinite, nan

import numpy as np

from engine.bayes.independent import usual_absent
from engine.bayes.links import Links, compact
from engine.bayes.reading import Entry, assembled, backgrounds, few_states, ranges_in
from engine.cases.coded import class_counts
from engine.cases.model import CaseModel
from engine.mixture.model import Mixture
from engine.protocol import Floats, Mask
from engine.rules.written import WrittenRules
from engine.states import States
from engine.wary.measures import Measure, Ranges
from engine.wary.profiles import Profiles
from kb.evidence import Range
from kb.knowledge import Evidence
from kb.vocabulary import Vocabulary

SMOOTHING = 1  # each class is credited with this many cases that answer as the classes' mean does
MOST_RANGES = 2_000  # cases that stand for a numeric column


def of_evidence(vocabulary: Vocabulary, evidence: Evidence) -> Profiles:
    spans = defaultdict(list)
    for h, key, link in ranges_in(vocabulary, evidence):
        spans[key].append((*link.ends, h, 1))
    measures = _measures(vocabulary, {key: np.array(some) for key, some in spans.items()})
    by_button = {q: measure.by_button().T.tolist() for q, measure in measures.items()}

    def range_runs(h: int, q: int, link: Range) -> list[Entry]:
        return [(place, chance, nan) for place, chance in enumerate(by_button[q][h])]

    states = _states(vocabulary, measures)
    links = assembled(vocabulary, evidence, states, few_states(vocabulary, evidence, states), range_runs)
    is_independent = evidence.model == "independent"
    background = usual_absent(links, links.joined(Links.absent)) if is_independent else links.background
    background = np.where(links.used[states.question], background / states.totals(background), links.background)
    for q, rows in by_button.items():
        background[states.question == q] = rows[-1]
    links = replace(links, background=background)
    return Profiles(vocabulary.questions.values(), links, measures, evidence.answer_error)


def of_mixture(vocabulary: Vocabulary, model: Mixture, error: float) -> Profiles:
    """Average the rules that conclude each hypothesis, or its cases."""
    chances, spans = _of_cases(model) if isinstance(model, CaseModel) else _of_rules(model)
    keys = list(vocabulary.questions)
    measures = _measures(vocabulary, {keys[q]: some for q, some in spans.items()})
    by_question = np.split(chances, model.scales.starts[1:])  # Q of (its states, H)
    states = _states(vocabulary, measures)
    background = backgrounds(vocabulary, {}, states)
    for q, measure in measures.items():
        by_button = measure.by_button()
        by_question[q], background[states.question == q] = by_button[:, :-1], by_button[:, -1]
    priors = model.conclusions.average(model.priors)
    links = _dense(states, priors, background, np.concatenate(by_question), model.used)
    return Profiles(vocabulary.questions.values(), links, measures, error)


def _of_cases(model: CaseModel) -> tuple[Floats, dict[int, Floats]]:
    """Give (S, H) chances of the model's own states, and the ranges of each number. A case's is a single point."""
    scales, classes, count = model.scales, model.coded.classes, len(model.grades)
    counts = class_counts(scales.distributions(model.positions), classes, count) + 1e-9
    counts += SMOOTHING * (counts / scales.totals(counts)).mean(axis=1, keepdims=True)
    spans = {}
    for q, question in enumerate(scales.questions):
        if question.values:
            known = np.flatnonzero(model.known[:, q])
            known = known[classes[known].argsort(kind="stable")][:: ceil(len(known) / MOST_RANGES) or 1]
            numbers, owners = model.coded.cells[known, q], classes[known]
            spans[q] = np.column_stack([numbers, numbers, owners, 1 / np.bincount(owners)[owners]])
    return counts / scales.totals(counts), spans


def _of_rules(model: Mixture) -> tuple[Floats, dict[int, Floats]]:
    """Do as `_of_cases`. A referential value stands for the numbers that are nearest to it."""
    assert isinstance(model, WrittenRules)
    scales, entries, count = model.scales, model.conclusions, len(model.grades)
    weighted = model.expected[:, entries.rule] * (model.priors[entries.rule] * entries.belief)
    counts = class_counts(weighted, entries.outcome, count) + 1e-12
    chances, spans = counts / scales.totals(counts), {}
    for q, question in enumerate(scales.questions):
        if values := question.values:
            low, high = question.range or (values[0], values[-1])
            edges = [min(low, values[0]), *((a + b) / 2 for a, b in pairwise(values)), max(high, values[-1])]
            rows = zip(pairwise(edges), chances[scales.question == q], strict=True)
            spans[q] = np.array(
                [(*ends, h, share) for ends, row in rows for h, share in enumerate(row) if share > 1e-6]
            )
    return chances, spans


def _measures(vocabulary: Vocabulary, spans: dict[str, Floats]) -> dict[int, Measure]:
    """Make a measure of each numeric question. A row of its spans is a low, a high, their owner and their share."""
    conditions: dict[str, list[str]] = defaultdict(list)
    for key, question in vocabulary.questions.items():
        conditions[key] += question.red_flags
        for gate, answers in question.ask_if.items():
            conditions[gate] += answers
    measures = {}
    for q, (key, question) in enumerate(vocabulary.questions.items()):
        if question.values:
            lows, highs, owners, shares = spans.get(key, np.empty((0, 4))).T
            turns = {end for condition in conditions[key] for end in question.interval(condition) if isfinite(end)}
            ranges = Ranges(lows, highs, owners.astype(np.intp), shares)
            measures[q] = Measure.of(ranges, question.values, len(vocabulary.hypotheses) + 1, tuple(turns))
    return measures


def _states(vocabulary: Vocabulary, measures: dict[int, Measure]) -> States:
    questions = enumerate(vocabulary.questions.values())
    return States((*measures[q].cuts, inf) if q in measures else question.states for q, question in questions)


def _dense(states: States, priors: Floats, background: Floats, chances: Floats, used: Mask) -> Links:
    """Link every hypothesis to every question that is used, by (S, H) chances."""
    count, questions, kept = len(priors), np.flatnonzero(used), np.flatnonzero(used[states.question])
    hypotheses, run_counts = compact(np.arange(count)), np.tile(states.counts[questions], count)
    return Links(
        states=states,
        priors=priors,
        background=background,
        hypothesis=hypotheses.repeat(len(questions)),
        question=np.tile(compact(questions), count),
        starts=compact(run_counts.cumsum() - run_counts),
        entry_hypothesis=hypotheses.repeat(len(kept)),
        entry_state=np.tile(compact(kept), count),
        width=np.broadcast_to(1, count * len(kept)),
        present=chances[kept].T.ravel(),
        stated_absent=np.broadcast_to(nan, count * len(kept)),
    )
