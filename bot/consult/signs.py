"""The screens of ticks: signs, or the choices of one question."""

from bot.chat.screen import Button, Page, Row, Screen, Style, button, clip, italic, lines, share
from bot.consult import illustrating, listing, question, wording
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
    """Show signs to tick. Choices may take several pages, but signs never do, since one left unticked is denied."""
    key = wording.sole_question(prompt)
    if key:
        asked = step.engine.kb.questions[key]
        worded = [asked.label_of(sign.choice) for sign in prompt.signs]
        pages = listing.pages(worded, range(len(worded)))
        lead = lines(clip(asked.text, SHOWN_LENGTH), italic(_("Tap all that may fit.")))
        extras = question.why_ask(step, key) if view.explained else []
    else:
        worded = share([wording.sign(step, sign) for sign in prompt.signs], SIGNS_LENGTH)
        pages, lead = [list(range(len(worded)))], lines(_invitation(c, prompt))
        extras = _why_ask(step, prompt) if view.explained else []
    shown = Page(pages, view.page, size=1)
    groups = [shown.items[0]] if key else [[place] for place in shown.items[0]]  # one long sign doesn't list them all
    listed = [listing.labels(worded, places) for places in groups]
    legend, labels = lines(*(text for text, _some in listed)), [label for _text, some in listed for label in some]

    def toggle(place: int, label: str) -> Row:
        is_on = prompt.signs[place] in prompt.ticked
        numbers = place, int(not is_on), shown.number, *view.also
        return [button(f"✓ {label}" if is_on else label, "tick", c.id, c.revision, *numbers)]

    answers = [
        *map(toggle, shown.items[0], labels),
        shown.turners("show", c.id, c.revision),
        *_closings(c, prompt),
        *(_ask_singly(c, step, index) for index in view.also),
    ]
    photos = illustrating.of_question(asked, [prompt.signs[place].choice for place in shown.items[0]]) if key else []
    return illustrating.illustrated(framed(c, step, view, [lead, legend], extras, answers), photos)


def _invitation(c: Consultation, prompt: Tick) -> str:
    if c.picked:
        return _("Which of these do you notice? Tap all that apply.")
    if prompt.opening or not c.moves:
        return _("What do you notice? Tap all that apply, or describe it in your words.")
    return _("Do you notice any of these? Tap all that apply.")


def _closings(c: Consultation, prompt: Tick) -> list[Row]:
    """Make the ways to leave the screen. Each but Not sure denies the unticked signs, and its label says so."""

    def closing(label: str, how: Closing, style: Style = "") -> Button:
        return button(label, "ticked", c.id, c.revision, CLOSINGS.index(how), style=style)

    done = closing(_("Done"), "done", "primary") if prompt.ticked else closing(_("None of these"), "done")
    unsure = [] if all(sign.choice for sign in prompt.signs) else [closing(_("Not sure"), "unsure")]
    # With nothing ticked, None of these brings other signs by itself.
    others = [closing(_("Only these. Show other signs"), "more")] if prompt.opening and prompt.ticked else []
    return [[done, *unsure], others]


def _ask_singly(c: Consultation, step: Step, index: int) -> Row:
    label = step.engine.kb.questions[step.engine.questions[index]].label
    return [button(_("Ask me: {question}").format(question=label), "pick", c.id, c.revision, index)]


def _why_ask(step: Step, prompt: Tick) -> list[str]:
    """Give each sign's help, and what it would speak for."""
    leaders = [h for h in wording.leaders(step.ranking, 200) if step.ranking.probabilities[h] > 0]
    groups = {key: explanation.favoured(step, key, leaders) for key in prompt.questions}
    paragraphs = []
    for sign in prompt.signs:
        favoured = groups[sign.question].get(sign.choice or YES, [])[:2]
        points = _("It would favour: {names}").format(names=wording.names(step, favoured)) if favoured else ""
        helping = clip(step.engine.kb.questions[sign.question].help, SHOWN_LENGTH)
        paragraphs.append(lines(f"• {clip(wording.sign(step, sign), 60)}", helping, points))
    return list(paragraphs)
