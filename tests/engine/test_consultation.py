from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.consult import wording
from engine.consultation import Consultation
from engine.interview import Engine
from engine.moves import Answer, Ask, Tick, Ticks, Tried, Try
from tests.samples import example

ENGINE = Engine(example("car"))


def prompted(c):
    return c.prompted(ENGINE.replay(c.moves))


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.integers(0, 9), max_size=25))
def test_back_undoes_each_step_exactly_and_the_revision_only_rises(choices):
    states = [prompted(Consultation(1, 1, 1, 1))]
    for choice in choices:
        c = states[-1]
        step = ENGINE.replay(c.moves)
        if choice == 9 and step.answers and not step.is_fixed:
            key = next(iter(step.answers))
            states.append(c.answer(step, Answer(key, ENGINE.kb.questions[key].states[len(states) % 2])))
        elif choice == 8 and c.aside:
            states.append(c.bring_back())
        elif isinstance(c.prompt, Ask):
            values = [*ENGINE.kb.questions[c.prompt.question].states, None]
            states.append(c.answer(step, Answer(c.prompt.question, values[choice % len(values)])))
        elif isinstance(c.prompt, Tick):
            states[-1] = c = c.tick(c.prompt, c.prompt.signs[choice % 2], is_on=choice < 5)
            states.append(c.answer(step, Ticks(c.prompt, "unsure" if choice == 7 else "done")))
        elif isinstance(c.prompt, Try):
            states.append(c.tried(Tried(c.prompt.hypothesis, ["worked", "failed", "cannot"][choice % 3])))
        elif step.is_fixed:
            break
        elif choice % 2 and step.further:
            states.append(c.keep_asking(step))
        elif step.ranking.probabilities.any():
            states.append(c.set_aside(ENGINE.hypotheses[step.ranking.leader]))
        states[-1] = prompted(states[-1])
    c = states.pop()
    for earlier in reversed(states):
        revision, c = c.revision, prompted(c.back())
        assert c == replace(earlier, revision=revision + 1)


def test_a_percentage_never_rounds_to_certainty():
    shown = [wording.percent(p) for p in (0, 1e-300, 0.0099, 0.01, 0.5, 0.99, 0.991, 1)]
    assert shown == ["0%", "<1%", "<1%", "1%", "50%", "99%", ">99%", ">99%"]
