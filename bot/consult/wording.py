"""Figures and answers in plain words."""

from bot.chat.numbers import rough
from bot.chat.screen import Html, bold, clip, fit, join, lines, share
from engine.interview import Step
from engine.moves import Move, SetAside
from engine.protocol import Ranking
from kb.language import N_, _
from kb.lint import MOST_FLAGS, SHOWN_LENGTH
from kb.questions import Question, Value
from kb.text import show_number

NAME_LENGTH = 100
_CERTAINTIES = {5: N_("Yes"), -5: N_("No"), 3: N_("Probably"), -3: N_("Probably not")}


def percent(probability: float, decimals: int = 0) -> str:
    """Never round to 0% or 100%: only what is ruled out is shown as impossible."""
    least = 10.0**-decimals
    if 0 < probability * 100 < least:
        return f"<{least:g}%"
    return f">{100 - least:g}%" if probability * 100 > 100 - least else f"{probability:.{decimals}%}"


def chance(step: Step, hypothesis: int) -> str:
    """Give a hypothesis's probability. The eleven-point scale is for study, so it gets a decimal."""
    p = step.ranking.probabilities
    if step.engine.model.rivals and p[hypothesis] == 1 and (p > 0).sum() == 1:
        return "100%"
    return percent(p[hypothesis], decimals=int(step.engine.kb.settings.scale == "eleven"))


def name(step: Step, hypothesis: int, most: int = NAME_LENGTH) -> str:
    return clip(step.engine.kb.vocabulary.name_of(step.engine.hypotheses[hypothesis]), most)


def leaders(ranking: Ranking, count: int) -> list[int]:
    return [int(hypothesis) for hypothesis in ranking.order()[:count]]


def is_unchecked(ranking: Ranking, hypothesis: int) -> bool:
    return bool(ranking.unchecked is not None and ranking.unchecked[hypothesis] and ranking.probabilities[hypothesis])


def aside(step: Step, keys: list[str]) -> str:
    names = [clip(step.engine.kb.vocabulary.name_of(key), 40) for key in keys]
    return _("Set aside: {names}").format(names=", ".join(fit(names, 160)))


def ranked_list(step: Step, count: int) -> Html:
    ranking = step.ranking

    def row(hypothesis: int) -> str:
        filled = round(ranking.probabilities[hypothesis] * 10)
        label = _("{name} (not checked)") if is_unchecked(ranking, hypothesis) else "{name}"
        return f"{'▓' * filled:░<10} {chance(step, hypothesis)}  {label.format(name=name(step, hypothesis))}"

    unassigned = _("Left open by the rules: {percent}").format(percent=percent(ranking.unassigned))
    return lines(*map(row, leaders(ranking, count)), unassigned if ranking.unassigned >= 0.005 else "")


def answer(question: Question, value: Value | None) -> str:
    if value is None:
        return _("Don't know")
    if isinstance(value, str):
        return clip(question.label_of(value), NAME_LENGTH)
    if question.kind == "number":
        return f"{show_number(value)} {clip(question.unit, 20)}".strip()
    return _(_CERTAINTIES[int(value)]) if value in _CERTAINTIES else f"{value:+}"


def amount(step: Step, number: float) -> str:
    """Give a value of the numeric outcome, with its unit."""
    outcome = step.engine.kb.vocabulary.estimate
    return f"{rough(number)} {clip(outcome.unit, 20) if outcome else ''}".strip()


def answered(step: Step, key: str, value: Value | None, most: int = NAME_LENGTH) -> str:
    """Put a question's short form and an answer on one line."""
    question = step.engine.kb.questions[key]
    is_graded = step.engine.kb.settings.scale == "eleven" and question.kind == "yes_no" and value is not None
    return f"{clip(question.label, most)} — {f'{value:+}' if is_graded else clip(answer(question, value), most)}"


def move(step: Step, move: Move, most: int = NAME_LENGTH) -> str:
    if isinstance(move, SetAside):
        return aside(step, [move.hypothesis])
    return answered(step, move.question, move.value, most)


def red_flags(step: Step) -> Html:
    return bold("\n".join(f"⚠️ {flag}" for flag in share(step.red_flags[:MOST_FLAGS], SHOWN_LENGTH)))


def heading(step: Step, *parts: str) -> Html:
    return join(" · ", [bold(clip(step.engine.kb.title, 60)), *parts])
