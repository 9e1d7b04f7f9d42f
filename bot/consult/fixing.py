"""The screen that offers a fix to try."""

from bot.chat.screen import Screen, bold, clip, lines
from bot.consult import finding, illustrating, wording
from bot.consult.buttons import tap
from bot.consult.frame import View, framed
from engine.consultation import Consultation
from engine.interview import Step
from engine.moves import Result, Try
from engine.policy import lookups
from kb.language import _
from kb.lint import SHOWN_LENGTH

RESULTS: tuple[Result, ...] = ("worked", "failed", "cannot")  # a button's data is a place in this
LEADING = 3  # causes shown on the way


def offer(c: Consultation, step: Step, prompt: Try, view: View) -> Screen:
    kb, place = step.engine.kb, step.engine.hypothesis_index[prompt.hypothesis]
    hypothesis, unit = kb.hypotheses[prompt.hypothesis], kb.vocabulary.effort_unit or _("min")
    title = _("Try this next") if step.tried else _("Try this first")
    if step.tried and step.tried[-1].result == "worked":
        title = _("Good. For the other problem, try this")
    effort = f" ({hypothesis.effort:g} {clip(unit, 20)})" if hypothesis.effort and unit != "none" else ""
    cause = f"{wording.name(step, place)}, {wording.chance(step, place)}"
    if label := finding.looked_up(step).get(place):
        cause = finding.entry(step, place, label)
    body = [
        lines(bold(f"{title}{effort}:"), clip(hypothesis.fix, SHOWN_LENGTH)),
        lines(cause, *_others(step, place)),
    ]
    why = _("I offer the fixes in the order that takes the least effort on average: likely and quick ones first.")
    worked, failed, cannot = (
        tap(c, _(wording.RESULTS[result]), "tried", index, style="success" if result == "worked" else "")
        for index, result in enumerate(RESULTS)
    )
    extras = [why] if view.explained else []
    return illustrating.illustrated(
        framed(c, step, view, body, extras, [[worked, failed], [cannot]]), illustrating.of_hypothesis(hypothesis)
    )


def _others(step: Step, offered: int) -> list[str]:
    """List the other leaders. Of a likelier one, say why it doesn't come first."""
    chances, fixes, standing = step.ranking.probabilities.round(2), step.engine.fixes, lookups.standing(step)
    groups: dict[str, list[str]] = {}
    for h in wording.contenders(step, LEADING):
        if h == offered or wording.is_tried(step, h) or not standing[h]:
            continue
        if chances[h] <= chances[offered] or fixes.of[h] == fixes.of[offered]:
            title = _("Also possible: {names}")
        elif step.engine.hypothesis(h).professional:
            title = _("Likelier, but needs a professional: {names}")
        else:
            title = _("Likelier, but not as easy to try: {names}")
        groups.setdefault(title, []).append(f"{wording.name(step, h, 40)} {wording.chance(step, h)}")
    return [title.format(names=", ".join(names)) for title, names in groups.items()]
