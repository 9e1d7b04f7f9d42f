"""What a user's own words may mean. Nothing here is an answer until the user has confirmed it."""

from typing import NamedTuple

import numpy as np

from engine.interview import Engine, Step
from engine.logarithms import log, shares
from engine.matching import Matcher
from engine.moves import Sign, Tick
from engine.wary.belief import Suspicion
from kb.questions import YES, AnyOf, Value

MOST_MATCHES = 20
MOST_QUESTIONS = 4
SURE_PLACES = 3  # on the screen, for the best matches however unlikely they are
TRUST = 0.9  # in a sign whose wording the text covers whole
WORTH_OFFERING = 0.15  # the chance of a sign that the text didn't mention


class Suggestions(NamedTuple):
    matches: list[Sign]  # the signs and choices that the text seems to affirm, best first
    screen: Tick | None  # those, and the signs that go with them, where the KB allows ticks
    questions: list[str]  # others that it is about, to be asked by themselves


class Index(NamedTuple):
    """A KB's questions and choices, ready for matching."""

    items: list[Sign]
    matcher: Matcher


def index_of(engine: Engine) -> Index:
    items, wordings = [], []
    for key, question in engine.kb.questions.items():
        items += [Sign(key), *(Sign(key, choice) for choice in question.choices)]
        wordings += [
            [question.text, question.label, *question.also],
            *([question.label_of(c)] for c in question.choices),
        ]
    return Index(items, Matcher(wordings))


def hypotheses_of(engine: Engine) -> Matcher:
    return Matcher([[engine.kb.vocabulary.name_of(key)] for key in engine.hypotheses])


def suggest(step: Step, index: Index, text: str) -> Suggestions:
    engine, scores, questions = step.engine, {}, []
    for item, score, denied in index.matcher.find(text, MOST_MATCHES):
        sign = index.items[item]
        question = engine.kb.questions[sign.question]
        if not _is_open(step, sign.question):
            questions += [gate for gate in question.ask_if if step.askable[engine.question_index[gate]]]
        elif denied or not (sign.choice or question.kind == "yes_no"):
            questions.append(sign.question)
        else:
            scores[sign] = score
    screen = None
    if scores and engine.policy.ticks > 1 and isinstance(step.belief, Suspicion):
        screen = as_answered(step, _likeliest(step, step.belief, scores, unwanted=questions))
    return Suggestions(list(scores), screen, list(dict.fromkeys(questions))[:MOST_QUESTIONS])


def as_answered(step: Step, signs: tuple[Sign, ...]) -> Tick:
    """Make a screen on which the signs that the user has already affirmed are ticked."""
    return Tick(signs, frozenset(sign for sign in signs if _holds(sign, step.answers.get(sign.question))))


def _likeliest(step: Step, belief: Suspicion, scores: dict[Sign, float], unwanted: list[str]) -> tuple[Sign, ...]:
    """Take the matches as faint evidence, and fill the screen with the signs that are then likely."""
    engine, profiles = step.engine, belief.model.profiles
    logs = log(belief.weights.single + belief.weights.unknown)
    for sign, score in scores.items():
        if sign.question not in step.answers:
            chances = profiles.chances(engine.question_index[sign.question], sign.choice or YES)
            trust = TRUST * score**3
            logs = logs + np.log(1 - trust + trust * chances / chances.mean())
    chances, states = profiles.expectations.chances(shares(logs)), profiles.links.states

    def worth(sign: Sign) -> float:
        state, _strength = states.of(engine.question_index[sign.question], sign.choice or YES)
        return float(chances[state]) + scores.get(sign, 0) ** 3 / 2

    most, yes = engine.policy.ticks, np.where(step.askable & engine.tickable, chances[states.starts], 0)
    related = [Sign(engine.questions[q]) for q in (-yes).argsort(kind="stable")[: 2 * most] if yes[q] >= WORTH_OFFERING]
    others = sorted([*scores, *(sign for sign in related if sign.question not in unwanted)], key=worth, reverse=True)
    return tuple(dict.fromkeys([*list(scores)[:SURE_PLACES], *others]))[:most]


def _is_open(step: Step, key: str) -> bool:
    return key in step.answers or bool(step.askable[step.engine.question_index[key]])


def _holds(sign: Sign, value: Value | None) -> bool:
    if sign.choice:
        return value is not None and sign.choice in AnyOf.of(value).choices
    return isinstance(value, int) and value > 0
