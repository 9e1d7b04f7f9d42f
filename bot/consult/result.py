"""The screens that end a consultation: the result, and the summary to pass on to a person."""

from collections.abc import Iterator

from bot.chat.screen import (
    Button,
    Row,
    Screen,
    bold,
    button,
    clip,
    fit,
    italic,
    lines,
    room_beside,
    screen,
    share,
)
from bot.consult import finding, formulas, illustrating, wording
from bot.consult.buttons import fitted, tap
from bot.consult.finding import LISTED, Finding
from engine import comparing
from engine.consultation import Consultation
from engine.interview import UNKNOWNS_BEFORE_PAUSE, Step
from engine.moves import SetAside
from engine.policy import trying
from engine.policy.verdicts import Verdict
from kb.language import _
from kb.lint import SHOWN_NOTE_LENGTH
from kb.vocabulary import Contact, Hypothesis

CREDIT_LENGTH = 300
ANSWERS_LENGTH = 1400  # in the summary

MAIN_ACTIONS = 2  # beside More

_NEXT_STEPS = {
    Verdict.TWO: ["fixes", "why"],
    Verdict.CLOSE: ["keep_asking", "outcomes", "why"],
    Verdict.NO_EVIDENCE: ["keep_asking"],
    Verdict.NO_MATCH: ["answers", "why"],
    Verdict.NO_SIGNS: ["keep_asking", "answers"],
    Verdict.RULED_OUT: ["answers"],
}
_EVERY_ACTION = (
    ("confirm", "not_that", "fixes"),
    ("why", "answers", "chart"),
    ("outcomes", "explore"),
    ("back", "keep_asking", "again"),
)


def _winner(step: Step) -> Hypothesis | None:
    return step.engine.kb.hypotheses.get(step.winner or "")


def contacts(c: Consultation, step: Step) -> list[Contact]:
    """List whom to offer: the winner's contact on a result, and the KB's without one or beside a red flag."""
    general, finished = step.engine.kb.vocabulary.contact, c.prompt is None
    best = _winner(step) if finished else None
    special = best.contact if best else None
    wanted = step.flagged or (finished and not special)
    return [contact for contact in (general if wanted else None, special) if contact]


def contact_buttons(c: Consultation, step: Step) -> list[Row]:
    return [[tap(c, f"☎️ {to.label}", "contact", i)] for i, to in enumerate(contacts(c, step))]


def result(c: Consultation, step: Step, note: str = "", unfolded: bool = False) -> Screen:
    """Show the result with its next step. The other buttons are behind More, until it is `unfolded`."""
    kb, best, found = step.engine.kb, _winner(step), Finding(step)
    above = [wording.red_flags(step), wording.heading(step), italic(note), found.text()]
    keyboard = _keyboard(c, step, unfolded)
    confirmation, notes = _confirmation(c, step), lines(*_notes(c, step, keyboard))
    texts = [*_advice(step, found.advised), clip(kb.vocabulary.disclaimer, SHOWN_NOTE_LENGTH)]
    *advice, disclaimer = share(texts, room_beside([*above, confirmation, notes]) - 2 * len(texts))
    shown = screen(
        *above,
        *advice,
        confirmation,
        italic(lines(notes, disclaimer)),
        buttons=[*keyboard, formulas.working_button(c, step), *contact_buttons(c, step)],
    )
    return illustrating.illustrated(shown, illustrating.of_hypothesis(best) if best else [])


def summary(c: Consultation, step: Step, contact: Contact) -> Screen:
    """Put the whole consultation in one message, for the user to forward."""
    answers = [f"• {wording.move(step, move)}" for move in step.moves if not isinstance(move, SetAside)]
    above = [wording.heading(step), wording.red_flags(step), "" if c.prompt else Finding(step, 3).text()]
    below = [
        lines(bold(clip(contact.label, wording.NAME_LENGTH)), contact.phone, clip(contact.link, 300)),
        italic(_("Forward this message, and you won't have to start over.")),
    ]
    return screen(*above, lines(*fit(answers, min(ANSWERS_LENGTH, room_beside([*above, *below])))), *below)


def _advice(step: Step, advised: list[int]) -> list[str]:
    entries, texts = finding.looked_up(step), []
    for h in advised:
        label = entries.get(h, "")
        text = f"{illustrating.facts(step.engine.hypothesis(h), besides=label)}\n{wording.advice(step, h)}".strip()
        name = clip(label.partition(": ")[0], 60) or wording.name(step, h, 60)
        if text:
            texts.append(text if advised == step.causes[:1] else f"{name}: {text}")
    return texts


def _can_go_on(step: Step) -> bool:
    """Tell whether there is a further prompt, without the cost of choosing it."""
    return bool((step.askable & (step.engine.urgent | (not step.is_ruled_out))).any())


def _is_cut_short(c: Consultation, step: Step) -> bool:
    return step.is_long and not (c.ended or step.is_settled) and _can_go_on(step)


def _notes(c: Consultation, step: Step, keyboard: list[Row]) -> Iterator[str]:
    kb, possible = step.engine.kb, not step.is_ruled_out
    is_cut_short = False
    if step.paused and _can_go_on(step) and not c.ended:
        yield _("I paused after {count} “don't know” answers in a row.").format(count=UNKNOWNS_BEFORE_PAUSE)
    elif _is_cut_short(c, step):
        is_cut_short = True
        yield _("I stopped here, as this is getting long.")
    if step.winner and not step.is_fixed and kb.hypotheses[step.winner].professional:
        yield _("This is a job for a professional.")
    if kb.vocabulary.credit:
        yield _("By: {credit}").format(credit=clip(kb.vocabulary.credit, CREDIT_LENGTH))
    if c.aside:
        yield wording.aside(step, c.aside)
    if step.verdict is Verdict.TWO or (not step.engine.model.rivals and len(kb.hypotheses) > 1 and possible):
        yield _("Each is judged by itself, so the figures needn't add up to 100%.")
    has_unchecked = any(wording.is_unchecked(step.ranking, h) for h in wording.leaders(step.ranking, LISTED))
    if has_unchecked := has_unchecked and _can_go_on(step):
        yield _("“Not checked” means that no answer bears on it yet.")
    if (is_cut_short or has_unchecked) and not step.is_fixed:
        is_in_view = any(each.label == _("Keep asking") for row in keyboard for each in row)
        yield _("Keep asking goes further.") if is_in_view else _("To go further, tap More and then Keep asking.")


def _confirmation(c: Consultation, step: Step) -> str:
    if c.outcome is None or c.outcome in step.worked:
        return ""
    if not c.outcome:
        return _("✓ Thank you. I noted that it was none of these.")
    name = wording.name(step, step.engine.hypothesis_index[c.outcome])
    return _("✓ Thank you. I noted that it was: {name}").format(name=name)


def _actions(c: Consultation, step: Step) -> dict[str, Button]:
    """Make the buttons that apply to this result, by name."""
    leader, is_judged = step.ranking.leader, step.verdict is Verdict.CLEAR and step.winner and c.outcome is None
    is_doubted = step.engine.policy.is_wary and step.verdict in (Verdict.NO_MATCH, Verdict.NO_SIGNS, Verdict.RULED_OUT)
    actions = {"again": button(_("Start again"), "again", c.id)}
    if step.answers:
        actions["why"] = tap(c, _("See the closest") if finding.is_unmatched(step) else _("Why?"), "why", leader)
        actions["answers"] = tap(c, _("Check my answers") if is_doubted else _("My answers"), "answers", 0)
        actions["chart"] = tap(c, _("Chart"), "chart")
    if is_judged:
        denial = "retrace" if comparing.is_flowchart(step.engine.kb) else "not_that"
        actions |= {"confirm": tap(c, _("That's it"), "confirm", leader), "not_that": tap(c, _("Not that"), denial)}
    if step.verdict is Verdict.TWO and trying.best_fix(step):
        actions["fixes"] = tap(c, _("Try the fixes"), "fixes")
    if not step.engine.kb.vocabulary.estimate:
        actions["outcomes"] = tap(c, _("Tell me what it really was"), "outcomes", 0)
    if step.engine.has_taxa:
        actions["explore"] = tap(c, _("Explore"), "running", 0)
    if c.can_go_back:
        actions["back"] = tap(c, _("Back"), "back")
    if _can_go_on(step) and not step.is_fixed:
        actions["keep_asking"] = tap(c, _("Keep asking"), "keep_asking")
    return actions


def _keyboard(c: Consultation, step: Step, unfolded: bool) -> list[Row]:
    actions = _actions(c, step)
    if unfolded:
        return [[actions[name] for name in row if name in actions] for row in _EVERY_ACTION]
    main = [actions[name] for name in dict.fromkeys([*_next_steps(c, step), "again"]) if name in actions]
    return [*fitted(main[:MAIN_ACTIONS]), [tap(c, _("More"), "more")]]


def _next_steps(c: Consultation, step: Step) -> list[str]:
    """Name what most people do after this kind of result, the commonest first."""
    if c.outcome is not None:
        return []
    if step.winner and step.verdict is Verdict.CLEAR:
        return ["confirm", "not_that"]
    if step.flagged:  # nobody is invited to take back an alarming answer
        return ["why"]
    if finding.is_out_of_fixes(step):
        return ["outcomes"]
    if finding.looked_up(step):
        return []
    usual = _NEXT_STEPS.get(step.verdict, ["why"])
    return ["keep_asking", *usual] if _is_cut_short(c, step) else usual
