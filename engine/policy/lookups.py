"""What the choices that a user has picked say by themselves, with no allowance for slips."""

from typing import TYPE_CHECKING

import numpy as np

from engine.codes import codes_of
from engine.moves import SetAside
from engine.protocol import Mask
from engine.wary.belief import Suspicion
from kb.questions import AnyOf

if TYPE_CHECKING:
    from engine.interview import Step

NIL = 1e-6  # a choice with less chance than this is one that the KB rules out


def standing(step: "Step") -> Mask:
    """Mark the causes that no picked choice flatly contradicts or, failing those, that the fewest do: (H,).

    The others owe their chance to a slip alone. That is no reason to try the fix of a code that isn't on the display.
    """
    against = np.zeros(len(step.engine.hypotheses))
    if isinstance(belief := step.belief, Suspicion):
        for question, value in belief.told:
            if isinstance(value, str | AnyOf):
                against += ~np.any([_allowing(belief, question, choice) for choice in AnyOf.of(value).choices], axis=0)
    return np.asarray(against == against.min())


def entries(step: "Step") -> dict[int, str]:
    """Give each cause with its choice, where the only answer is a code or several, and each has one cause."""
    if len(step.answers) != 1 or step.is_fixed or not isinstance(belief := step.belief, Suspicion):
        return {}
    [(key, value)], engine = step.answers.items(), step.engine
    if not isinstance(value, str | AnyOf) or any(isinstance(move, SetAside) for move in step.moves):
        return {}
    codes, found = codes_of(engine.kb.questions[key]), {}
    for choice in AnyOf.of(value).choices:
        causes = np.flatnonzero(_allowing(belief, engine.question_index[key], choice))
        if choice not in codes or len(causes) != 1:
            return {}
        found[int(causes[0])] = choice
    return {} if len(found) > 1 and step.tried else found


def _allowing(belief: Suspicion, question: int, choice: str) -> Mask:  # (H,)
    links = belief.model.profiles.links
    state, _strength = links.states.of(question, choice)
    return links.column(state, links.present, links.background[state], len(links.priors)) >= NIL
