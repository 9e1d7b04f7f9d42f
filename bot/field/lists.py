"""The screens that list a key's taxa, its characters, or the steps that the user took."""

from collections.abc import Sequence

import numpy as np

from bot.chat.screen import Button, Page, Row, Screen, bold, italic, lines, pack, screen
from bot.consult import wording
from bot.consult.buttons import tap, to_screen
from engine import comparing
from engine.consultation import Consultation
from engine.interview import Step
from kb.language import _
from kb.text import fold

NOBODY = -1  # in place of a taxon to compare with
MOST_MATCHES = 12


def running(c: Consultation, step: Step, number: int, unfolded: bool = False) -> Screen:
    left, misfits = comparing.running(step)
    page = Page(left, number)
    title = (
        _("Still in the running: {count} of {all}") if not misfits else _("None fits every answer. These are closest.")
    )
    pick = [tap(c, _("Pick a character"), "characters", 0)] if step.askable.any() else []
    compare = [tap(c, _("Compare the first two"), "compare", *left[:2], 0)] if len(left) > 1 else []
    tools, back = [*pick, *compare, tap(c, _("Look up a name"), "names", NOBODY, 0)], [to_screen(c, _("Back"))]
    if len(tools) > 2 and not unfolded:
        tools, back = pick, [*back, tap(c, _("More"), "running_more", page.number)]
    return screen(
        wording.heading(step),
        lines(
            bold(title.format(count=len(left), all=len(step.engine.hypotheses))),
            _("Tap one to see it, or type a name."),
        ),
        buttons=[
            *([tap(c, f"{wording.chance(step, h)} {wording.name(step, h)}", "taxon", h, 0)] for h in page.items),
            page.turners("running", c.id, c.revision),
            *([tool] for tool in tools),
            back,
        ],
        expects=pack("name", c.id, c.revision, NOBODY),
    )


def characters(c: Consultation, step: Step, number: int) -> Screen:
    askable, questions = np.flatnonzero(step.askable), list(step.engine.kb.questions.values())
    page = Page(askable[(-step.prices[askable].round(10)).argsort(kind="stable")].tolist(), number)
    return screen(
        wording.heading(step),
        _("Which of these can you see? The most telling come first."),
        buttons=[
            *([tap(c, questions[q].label, "pick", q)] for q in page.items),
            page.turners("characters", c.id, c.revision),
            way_back(c),
        ],
    )


def names(c: Consultation, step: Step, rival: int, number: int) -> Screen:
    """List all the taxa: by name, or from the likeliest if one is to be compared with a `rival`."""
    if rival == NOBODY:
        order = sorted(range(len(step.engine.hypotheses)), key=lambda h: fold(wording.name(step, h)))
    else:
        order = [h for h in step.ranking.order().tolist() if h != rival]
    page = Page(order, number)
    return _choosing(c, step, rival, page.items, "", page.turners("names", c.id, c.revision, rival))


def matches(c: Consultation, step: Step, rival: int, among: Sequence[int]) -> Screen:
    note = _("Tap the one that you mean.") if among else _("I know nothing by that name.")
    more = wording.and_more(len(among) - MOST_MATCHES)
    return _choosing(
        c, step, rival, among[:MOST_MATCHES], lines(note, more), [tap(c, _("Show all"), "names", rival, 0)]
    )


def firm_steps(step: Step) -> list[str]:
    """List the answers that could be doubted, the latest first."""
    return [key for key, value in reversed(step.answers.items()) if value is not None]


def steps(c: Consultation, step: Step, number: int) -> Screen:
    page, index = Page(firm_steps(step), number), step.engine.question_index
    told = {
        key: f"{n}. {wording.answered(step, key, step.answers[key])}"
        for n, key in enumerate(page.items, page.start + 1)
    }
    return screen(
        wording.heading(step),
        _("One slip is enough to miss. Which answer were you least sure of? I will try its other way."),
        lines(*told.values()),
        buttons=[
            *([tap(c, text, "doubt", index[key])] for key, text in told.items()),
            page.turners("steps", c.id, c.revision),
            [to_screen(c, _("None of these")), tap(c, _("Back"), "back")],
        ],
    )


def way_back(c: Consultation) -> Row:
    return [
        tap(c, _("Back"), "running", 0),
        to_screen(c, _("To the question") if c.prompt else _("To the result")),
    ]


def _choosing(c: Consultation, step: Step, rival: int, among: Sequence[int], note: str, more: Row) -> Screen:
    def choice(h: int) -> Button:
        name = wording.name(step, h)
        return tap(c, name, "taxon", h, 0) if rival == NOBODY else tap(c, name, "compare", rival, h, 0)

    return screen(
        wording.heading(step),
        italic(note),
        "" if rival == NOBODY else _("Compare {name} with which?").format(name=wording.name(step, rival)),
        _("Type a name, or tap one."),
        buttons=[*([choice(h)] for h in among), more, way_back(c)],
        expects=pack("name", c.id, c.revision, rival),
    )
