"""The screens that end a consultation: the result, and the summary to pass on to a person."""

from bot.chat.screen import Button, Html, Row, Screen, bold, button, clip, fit, italic, lines, screen
from bot.consult import wording
from bot.consult.consultation import Consultation, winner_name
from engine.interview import UNKNOWNS_BEFORE_PAUSE, Step, Verdict
from kb.language import N_, _
from kb.lint import SHOWN_LENGTH, SHOWN_NOTE_LENGTH
from kb.schema import Contact, Hypothesis

LISTED = 5

_NO_WINNER = {
    Verdict.CLOSE: (N_("Too close to call"), N_("Your answers don't single out one of these.")),
    Verdict.NO_EVIDENCE: (
        N_("Too little to go on"),
        N_("I have no answer that tells these apart, so this is only where each one starts."),
    ),
    Verdict.NO_MATCH: (N_("No clear match"), N_("Your answers make none of these more likely than not.")),
    Verdict.RULED_OUT: (
        N_("Nothing fits"),
        N_("Nothing that I know of fits all of these answers at once. If one was a slip, change it in My answers."),
    ),
}


def winner(step: Step) -> Hypothesis | None:
    return step.engine.kb.hypotheses.get(winner_name(step) or "")


def contact_for(step: Step) -> Contact | None:
    best = winner(step)
    return (best and best.contact) or step.engine.kb.contact


def contact_button(c: Consultation, contact: Contact | None) -> Row:
    return [button(f"☎️ {contact.label}", "contact", c.id, c.revision)] if contact else []


def result(c: Consultation, step: Step, note: str = "") -> Screen:
    kb, best = step.engine.kb, winner(step)
    notes = [
        _("I paused after {count} “don't know” answers in a row.").format(count=UNKNOWNS_BEFORE_PAUSE)
        if step.paused and step.question and not c.ended
        else "",
        _("Each is judged by itself, so the figures needn't add up to 100%.")
        if not step.engine.model.rivals and len(kb.hypotheses) > 1
        else "",
        clip(kb.disclaimer, SHOWN_NOTE_LENGTH),
    ]
    return screen(
        italic(note),
        wording.red_flags(step),
        lines(_headline(step), wording.ranked_list(step, LISTED)),
        _advice(step),
        _confirmation(c),
        italic(lines(*notes)),
        buttons=[*_actions(c, step), contact_button(c, contact_for(step))],
        picture=best.picture if best else "",
    )


def summary(c: Consultation, step: Step, contact: Contact) -> Screen:
    """Put the whole consultation in one message, for the user to forward."""
    answers = [f"• {wording.answered(step, key, value)}" for key, value in step.answers.items()]
    finished = c.question(step) is None
    return screen(
        wording.heading(step),
        wording.red_flags(step),
        lines(_headline(step), wording.ranked_list(step, 3)) if finished else "",
        lines(*fit(answers, 1500)),
        lines(bold(clip(contact.label, wording.NAME_LENGTH)), contact.phone, clip(contact.link, 300)),
        italic(_("Forward this message, and you won't have to start over.")),
    )


def _headline(step: Step) -> Html:
    if step.verdict in _NO_WINNER:
        title, meaning = _NO_WINNER[step.verdict]
        return lines(bold(_(title)), _(meaning))
    outcome, estimate = step.engine.kb.estimate, step.ranking.estimate
    if outcome and estimate:
        value, low, high = (f"{float(f'{x:.3g}'):g} {clip(outcome.unit, 20)}".strip() for x in estimate)
        title = _("{name}: about {value}").format(name=clip(outcome.name, wording.NAME_LENGTH), value=value)
        return lines(
            bold(title), _("Probably between {low} and {high}.").format(low=low, high=high) if low != high else ""
        )
    title = _("Most likely: {name}").format(name=wording.name(step, step.ranking.leader))
    return lines(bold(title), _("More than one of these fits.") if step.verdict is Verdict.SEVERAL else "")


def _advice(step: Step) -> Html:
    kb = step.engine.kb
    if step.verdict is Verdict.SEVERAL:
        both = [step.engine.hypotheses[h] for h in wording.leaders(step.ranking, 2)]
        advised = [name for name in both if kb.hypotheses[name].advice]
        return lines(*(clip(f"{clip(name, 60)}: {kb.hypotheses[name].advice}", SHOWN_LENGTH // 2) for name in advised))
    if step.ranking.estimate and step.verdict is Verdict.CLEAR:
        return lines(clip(kb.hypotheses[step.engine.hypotheses[step.ranking.leader]].advice, SHOWN_LENGTH))
    best = winner(step)
    return lines(clip(best.advice, SHOWN_LENGTH) if best else "")


def _confirmation(c: Consultation) -> str:
    if c.outcome is None:
        return ""
    if not c.outcome:
        return _("✓ Thank you. I noted that it was none of these.")
    return _("✓ Thank you. I noted that it was: {name}").format(name=clip(c.outcome, wording.NAME_LENGTH))


def _actions(c: Consultation, step: Step) -> list[Row]:
    def tap(label: str, action: str, *numbers: int) -> Button:
        return button(label, action, c.id, c.revision, *numbers)

    leader = step.ranking.leader
    review = [tap(_("Why?"), "why", leader), tap(_("My answers"), "answers", 0), tap(_("Chart"), "chart")]
    judge = [tap(_("That's it"), "confirm", leader), tap(_("Not that"), "not_that")]
    return [
        review if step.answers else [],
        judge if winner_name(step) and c.outcome is None else [],
        [] if step.engine.kb.estimate else [tap(_("Tell me what it really was"), "outcomes", 0)],
        [
            *([tap(_("Back"), "back")] if c.moves else []),
            *([tap(_("Keep asking"), "keep_asking")] if step.question else []),
            button(_("Start again"), "again", c.id),
        ],
    ]
