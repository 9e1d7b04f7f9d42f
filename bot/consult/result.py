"""The screens that end a consultation: the result, and the summary to pass on to a person."""

from collections.abc import Iterator

from bot.chat.screen import Button, Html, Row, Screen, bold, button, clip, fit, italic, lines, screen, share
from bot.consult import wording
from engine.consultation import Consultation
from engine.interview import UNKNOWNS_BEFORE_PAUSE, Step
from engine.policy.verdicts import Verdict
from kb.language import N_, _
from kb.lint import SHOWN_LENGTH, SHOWN_NOTE_LENGTH
from kb.vocabulary import Contact, Hypothesis

LISTED = 5

_NO_WINNER = {
    Verdict.SEVERAL: (N_("More than one fits"), N_("They may all apply, or your answers may not tell them apart.")),
    Verdict.CLOSE: (N_("Too close to call"), N_("Your answers don't single out one of these.")),
    Verdict.NO_EVIDENCE: (
        N_("Too little to go on"),
        N_("No answer clearly speaks for the first of these, so the list means little yet."),
    ),
    Verdict.NO_MATCH: (N_("No clear match"), N_("Your answers make none of these more likely than not.")),
    Verdict.RULED_OUT: (
        N_("Nothing fits"),
        N_("Nothing that I know of fits these answers. To check them, see My answers."),
    ),
}


def winner(step: Step) -> Hypothesis | None:
    return step.engine.kb.hypotheses.get(step.winner or "")


def contacts(c: Consultation, step: Step) -> list[Contact]:
    """List whom to offer: the winner's contact on a result, and the KB's without one or beside a red flag."""
    general, finished = step.engine.kb.vocabulary.contact, c.prompt is None
    best = winner(step) if finished else None
    special = best.contact if best else None
    wanted = step.red_flags or (finished and not special)
    return [contact for contact in (general if wanted else None, special) if contact]


def contact_buttons(c: Consultation, step: Step) -> list[Row]:
    return [[button(f"☎️ {to.label}", "contact", c.id, c.revision, i)] for i, to in enumerate(contacts(c, step))]


def result(c: Consultation, step: Step, note: str = "") -> Screen:
    best = winner(step)
    return screen(
        wording.red_flags(step),
        wording.heading(step),
        italic(note),
        lines(_headline(c, step), wording.ranked_list(step, LISTED)),
        _advice(step),
        _confirmation(c, step),
        italic(lines(*_notes(c, step))),
        buttons=[*_actions(c, step), *contact_buttons(c, step)],
        picture=best.picture if best else "",
    )


def summary(c: Consultation, step: Step, contact: Contact) -> Screen:
    """Put the whole consultation in one message, for the user to forward."""
    answers = [f"• {wording.answered(step, key, value)}" for key, value in step.answers.items()]
    finished = c.prompt is None
    return screen(
        wording.heading(step),
        wording.red_flags(step),
        lines(_headline(c, step), wording.ranked_list(step, 3)) if finished else "",
        lines(*fit(answers, 1400)),
        lines(bold(clip(contact.label, wording.NAME_LENGTH)), contact.phone, clip(contact.link, 300)),
        italic(_("Forward this message, and you won't have to start over.")),
    )


def _headline(c: Consultation, step: Step) -> Html:
    if step.verdict is Verdict.RULED_OUT and c.aside:
        return lines(bold(_("Nothing else fits")), _("It may be something that I don't know of."))
    if step.verdict in _NO_WINNER:
        title, meaning = _NO_WINNER[step.verdict]
        return lines(bold(_(title)), _(meaning))
    outcome, estimate = step.engine.kb.vocabulary.estimate, step.ranking.estimate
    if outcome and estimate:
        value, low, high = (wording.amount(step, number) for number in estimate)
        title = _("{name}: about {value}").format(name=clip(outcome.name, wording.NAME_LENGTH), value=value)
        return lines(
            bold(title), _("Probably between {low} and {high}.").format(low=low, high=high) if low != high else ""
        )
    title = _("Most likely: {name}").format(name=wording.name(step, step.ranking.leader))
    return lines(bold(title), _("More than one of these fits.") if len(_fitting(step)) > 1 else "")


def _fitting(step: Step) -> list[str]:
    """List the hypotheses whose advice applies: the leader, and in an independent KB all that are likely."""
    ranking = step.ranking
    if step.verdict not in (Verdict.CLEAR, Verdict.SEVERAL):
        return []
    likely = [h for h in wording.leaders(ranking, LISTED) if h == ranking.leader or ranking.probabilities[h] > 0.5]
    return [step.engine.hypotheses[h] for h in likely]


def _advice(step: Step) -> Html:
    kb = step.engine.kb
    advice = [(kb.vocabulary.name_of(key), kb.hypotheses[key].advice) for key in _fitting(step)]
    texts = [f"{clip(name, 60)}: {text}" if len(advice) > 1 else text for name, text in advice if text]
    return lines(*share(texts, SHOWN_LENGTH))


def _notes(c: Consultation, step: Step) -> Iterator[str]:
    kb, possible = step.engine.kb, step.ranking.probabilities.any()
    if step.paused and step.further and not c.ended:
        yield _("I paused after {count} “don't know” answers in a row.").format(count=UNKNOWNS_BEFORE_PAUSE)
    if c.aside:
        yield wording.aside(step, c.aside)
    if not step.engine.model.rivals and len(kb.hypotheses) > 1 and possible:
        yield _("Each is judged by itself, so the figures needn't add up to 100%.")
    if step.further and any(wording.is_unchecked(step.ranking, h) for h in wording.leaders(step.ranking, LISTED)):
        yield _("“Not checked” means that no answer bears on it yet. Keep asking goes further.")
    yield clip(kb.vocabulary.disclaimer, SHOWN_NOTE_LENGTH)


def _confirmation(c: Consultation, step: Step) -> str:
    if c.outcome is None:
        return ""
    if not c.outcome:
        return _("✓ Thank you. I noted that it was none of these.")
    name = wording.name(step, step.engine.hypothesis_index[c.outcome])
    return _("✓ Thank you. I noted that it was: {name}").format(name=name)


def _actions(c: Consultation, step: Step) -> list[Row]:
    def tap(label: str, action: str, *numbers: int) -> Button:
        return button(label, action, c.id, c.revision, *numbers)

    leader = step.ranking.leader
    review = [tap(_("Why?"), "why", leader), tap(_("My answers"), "answers", 0), tap(_("Chart"), "chart")]
    judge = [tap(_("That's it"), "confirm", leader), tap(_("Not that"), "not_that")]
    return [
        review if step.answers else [],
        judge if step.winner and c.outcome is None else [],
        [] if step.engine.kb.vocabulary.estimate else [tap(_("Tell me what it really was"), "outcomes", 0)],
        [
            *([tap(_("Back"), "back")] if c.can_go_back else []),
            *([tap(_("Keep asking"), "keep_asking")] if step.further else []),
            button(_("Start again"), "again", c.id),
        ],
    ]
