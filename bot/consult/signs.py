"""The screens of ticks: signs, or the choices of one question."""

from bot.chat.screen import Button, Page, Row, Screen, Style, clip, italic, lines, share
from bot.consult import illustrating, listing, question, wording
from bot.consult.buttons import tap
from bot.consult.frame import View, framed
from engine import explanation
from engine.consultation import Consultation
from engine.interview import Step
from engine.moves import Closing, Tick
from kb.language import _
from kb.lint import SHOWN_LENGTH
from kb.questions import YES

CLOSINGS: tuple[Closing, ...] = ("done", "unsure", "more")  # a button's data is a place in this
SIGNS_LENGTH = 2000  # of a screen's signs together


def tick(c: Consultation, step: Step, prompt: Tick, view: View) -> Screen:
    key = wording.sole_question(prompt)
    return _of_choices(c, step, prompt, view, key) if key else _of_signs(c, step, prompt, view._replace(page=0))


def _of_signs(c: Consultation, step: Step, prompt: Tick, view: View) -> Screen:
    """Show all the signs on one page, since one left unticked is denied."""
    worded = share([wording.sign(step, sign) for sign in prompt.signs], SIGNS_LENGTH)
    legend, labels = listing.sign_labels(worded)
    toggles = [_toggle(c, prompt, view, place, label) for place, label in enumerate(labels)]
    extras = _why_ask(step, prompt) if view.explained else []
    body = [_invitation(c, prompt), legend]
    return framed(c, step, view, body, extras, [*toggles, *_ways_on(c, prompt)])


def _of_choices(c: Consultation, step: Step, prompt: Tick, view: View, key: str) -> Screen:
    asked = step.engine.kb.questions[key]
    worded = [asked.label_of(sign.choice) for sign in prompt.signs]
    page = Page(listing.pages(worded, range(len(worded))), view.page, size=1)
    [places], view = page.items, view._replace(page=page.number)
    legend, labels = listing.labels(worded, places)
    toggles = [_toggle(c, prompt, view, place, label) for place, label in zip(places, labels, strict=True)]
    answers = [*toggles, page.turners("show", c.id, c.revision), *_ways_on(c, prompt)]
    extras = question.why_ask(step, key) if view.explained else []
    body = [lines(clip(asked.text, SHOWN_LENGTH), italic(_("Tap all that may fit."))), legend]
    photos = illustrating.of_question(asked, [prompt.signs[place].choice for place in places])
    return illustrating.illustrated(framed(c, step, view, body, extras, answers), photos)


def _toggle(c: Consultation, prompt: Tick, view: View, place: int, label: str) -> Row:
    is_on = prompt.signs[place] in prompt.ticked
    return [tap(c, f"✓ {label}" if is_on else label, "tick", place, int(not is_on), view.page, *view.also)]


def _invitation(c: Consultation, prompt: Tick) -> str:
    if c.picked:
        return _("Which of these do you notice? Tap all that apply.")
    if prompt.opening or not c.moves:
        return _("What do you notice? Tap all that apply, or describe it in your words.")
    return _("Do you notice any of these? Tap all that apply.")


def _ways_on(c: Consultation, prompt: Tick) -> list[Row]:
    """Make the ways to leave the screen. A button that denies the unticked signs says so in its label."""

    def closing(label: str, how: Closing, style: Style = "") -> Button:
        return tap(c, label, "ticked", CLOSINGS.index(how), style=style)

    done = closing(_("Done"), "done", "primary") if prompt.ticked else closing(_("None of these"), "done")
    unsure = [] if all(sign.choice for sign in prompt.signs) else [closing(_("Not sure"), "unsure")]
    # With nothing ticked, None of these brings other signs by itself.
    others = [closing(_("Only these. Show other signs"), "more")] if prompt.opening and prompt.ticked else []
    return [[done, *unsure], others]


def _why_ask(step: Step, prompt: Tick) -> list[str]:
    """Give each sign's help, and what it would speak for."""
    leaders = [h for h in wording.leaders(step.ranking, 200) if step.ranking.probabilities[h] > 0]
    groups = {key: explanation.favoured(step, key, leaders) for key in prompt.questions}
    paragraphs: list[str] = []
    for sign in prompt.signs:
        favoured = groups[sign.question].get(sign.choice or YES, [])[:2]
        points = _("It would favour: {names}").format(names=wording.names(step, favoured)) if favoured else ""
        helping = clip(step.engine.kb.questions[sign.question].help, SHOWN_LENGTH)
        paragraphs.append(lines(f"• {clip(wording.sign(step, sign), 60)}", helping, points))
    return paragraphs
