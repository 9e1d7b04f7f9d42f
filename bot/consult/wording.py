"""Figures and answers in plain words."""

from collections.abc import Iterable, Sequence
from math import isinf

from bot.chat.numbers import rough
from bot.chat.screen import Html, bold, clip, fit, join, lines, share
from engine import comparing, explanation
from engine.interview import Step
from engine.moves import Answer, Move, Result, SetAside, Sign, Tick, Ticks, Tried
from engine.protocol import Ranking
from kb.language import N_, _
from kb.lint import MOST_FLAGS, SHOWN_LENGTH
from kb.questions import AnyOf, Between, Question, Value
from kb.text import show_number

NAME_LENGTH = 100
CONTENDER = 0.02  # the least figure that is listed
OFF_THE_PATH = 0.01  # a couplet key has ruled out a species with less
WORTH_A_ROW = 0.05  # of something else
MOST_BULLETS = 4
RESULTS: dict[Result, str] = {"worked": N_("It worked"), "failed": N_("Didn't help"), "cannot": N_("Can't try it")}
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
    return percent(p[hypothesis], decimals=1 if step.engine.kb.settings.scale == "eleven" else 0)


def name(step: Step, hypothesis: int, most: int = NAME_LENGTH) -> str:
    return clip(step.engine.kb.vocabulary.name_of(step.engine.hypotheses[hypothesis]), most)


def names(step: Step, hypotheses: Iterable[int]) -> str:
    return ", ".join(name(step, hypothesis, 40) for hypothesis in hypotheses)


def leaders(ranking: Ranking, count: int) -> list[int]:
    return [int(hypothesis) for hypothesis in ranking.order()[:count]]


def contenders(step: Step, count: int) -> list[int]:
    """List the leaders that have a real chance. Plain settings show the model's own list, whatever its figures."""
    if step.engine.kb.settings.is_plain:
        least = OFF_THE_PATH if comparing.is_flowchart(step.engine.kb) else 0
        first, *others = leaders(step.ranking, count)
        return [first, *(h for h in others if step.ranking.probabilities[h] >= least)]
    return [h for h in explanation.suspects(step, count) if step.ranking.probabilities[h] >= CONTENDER]


def is_unchecked(ranking: Ranking, hypothesis: int) -> bool:
    return bool(ranking.unchecked is not None and ranking.unchecked[hypothesis] and ranking.probabilities[hypothesis])


def aside(step: Step, keys: list[str]) -> str:
    names = [clip(step.engine.kb.vocabulary.name_of(key), 40) for key in keys]
    return _("Set aside: {names}").format(names=", ".join(fit(names, 160)))


def ranked_list(step: Step, hypotheses: Iterable[int]) -> Html:
    ranking = step.ranking

    def bar(probability: float) -> str:
        return ("▓" * round(probability * 10)).ljust(10, "░")

    def row(hypothesis: int) -> str:
        label = _("{name} (not checked)") if is_unchecked(ranking, hypothesis) else "{name}"
        figure = f"{bar(ranking.probabilities[hypothesis])} {chance(step, hypothesis)}"
        return f"{figure}  {label.format(name=name(step, hypothesis))}"

    unassigned = _("Left open by the rules: {percent}").format(percent=percent(ranking.unassigned))
    other = f"{bar(ranking.something_else)} {percent(ranking.something_else)}  " + _("Something else")
    return lines(
        *map(row, hypotheses),
        other if ranking.something_else >= WORTH_A_ROW else "",
        unassigned if ranking.unassigned >= (0.005 if step.engine.kb.settings.is_plain else CONTENDER) else "",
    )


def answer(question: Question, value: Value | None) -> str:
    if value is None:
        return _("Don't know")
    if isinstance(value, str):
        return clip(question.label_of(value), NAME_LENGTH)
    if isinstance(value, AnyOf):
        return clip(_(" or ").join(map(question.label_of, value.choices)), 2 * NAME_LENGTH)
    if isinstance(value, Between):
        return _interval(question, value)
    if question.kind == "number":
        return f"{show_number(value)} {clip(question.unit, 20)}".strip()
    return _(_CERTAINTIES[int(value)]) if value in _CERTAINTIES else f"{value:+}"


def _interval(question: Question, interval: Between) -> str:
    if isinf(interval.low):
        return _("up to {high}").format(high=answer(question, interval.high))
    if isinf(interval.high):
        return _("over {low}").format(low=answer(question, interval.low))
    return _("{low} to {high}").format(low=show_number(interval.low), high=answer(question, interval.high))


def sign(step: Step, sign: Sign) -> str:
    question = step.engine.kb.questions[sign.question]
    label = question.label.strip("¿?？؟ ") or question.label
    return f"{clip(label, NAME_LENGTH)}: {question.label_of(sign.choice)}" if sign.choice else label


def sole_question(screen: Tick) -> str | None:
    """Name the question whose choices are all that a screen holds, if there is one."""
    first = screen.signs[0].question
    return first if all(sign.choice and sign.question == first for sign in screen.signs) else None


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
    if isinstance(move, Tried):
        return f"{clip(step.engine.kb.hypotheses[move.hypothesis].fix, most)} — {_(RESULTS[move.result])}"
    if isinstance(move, Ticks):
        key = sole_question(move.screen)
        return answered(step, key, move.answers.get(key), most) if key else _ticks(step, move, 2 * most)
    return answered(step, move.question, move.value, most)


def _ticks(step: Step, move: Ticks, most: int) -> str:
    """Put a screen on one line. What was ticked has the first claim on the room."""
    signs, ticked = move.screen.signs, move.screen.ticked
    present = ", ".join(share([f"✓ {sign(step, one)}" for one in signs if one in ticked], most))
    left = ", ".join(sign(step, one) for one in signs if one not in ticked and not one.choice)
    rest = _("Not sure: {signs}") if move.closing == "unsure" else _("None of: {signs}")
    return clip(". ".join(filter(None, [present, left and rest.format(signs=left)])), most + 2 * len(ticked))


def advice(step: Step, hypothesis: int) -> str:
    """Say what to do about a cause: its fix, unless that has been tried, and then its advice.

    A red flag has said what to do, and only a call to a professional can't go against that. The plain interview
    still gives the advice as it is written.
    """
    engine = step.engine
    about = engine.hypothesis(hypothesis)
    if step.flagged and not about.professional:
        return "" if engine.policy.is_wary else clip(about.advice, SHOWN_LENGTH)
    fix = "" if is_tried(step, hypothesis) else about.fix
    own_name = engine.kb.vocabulary.name_of(engine.hypotheses[hypothesis])
    texts = [text for text in (fix, about.advice) if text and text not in (own_name, own_name.partition(": ")[2])]
    return "\n".join(share(texts, SHOWN_LENGTH))


def is_tried(step: Step, hypothesis: int) -> bool:
    """Tell whether a cause's fix has been tried, for it or for another that shares it."""
    index, fixes = step.engine.hypothesis_index, step.engine.fixes
    return any(fixes.mended_by(hypothesis)[index[move.hypothesis]] for move in step.tried if move.result != "cannot")


def bullets(step: Step, answers: Sequence[Answer]) -> list[str]:
    shown = [f"• {move(step, answer, 50)}" for answer in answers[:MOST_BULLETS]]
    return [*shown, and_more(len(answers) - MOST_BULLETS)] if shown else []


def and_more(count: int) -> str:
    return _("…and {count} more").format(count=count) if count > 0 else ""


def far_numbers(step: Step) -> dict[str, str]:
    """Say of each question whose number is far from all that the KB covers that it is so."""
    message, questions = _("{answer} is outside what I know ({known})."), step.engine.kb.questions
    return {
        far.question: message.format(answer=move(step, far, 40), known=_interval(questions[far.question], known))
        for far, known in explanation.far_numbers(step)
    }


def red_flags(step: Step) -> Html:
    if not step.flagged:
        return Html()
    return bold("\n".join(f"⚠️ {flag}" for flag in share(step.red_flags[:MOST_FLAGS], SHOWN_LENGTH)))


def heading(step: Step, *parts: str) -> Html:
    return join(" · ", [bold(clip(step.engine.kb.title, 60)), *parts])
