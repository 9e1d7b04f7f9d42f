"""What a result says was found: its headline, its list, what speaks against it, and whose advice applies."""

from bot.chat.screen import Html, bold, clip, join, lines
from bot.consult import wording
from engine import explanation
from engine.consultation import Consultation
from engine.interview import Step
from engine.policy.verdicts import WINNING, Verdict
from kb.language import N_, _

LISTED = 5
MOST_FAR = 2
MOST_LEFT = 3  # causes, once the fixes have run out

_NO_WINNER = {
    Verdict.SEVERAL: (N_("More than one fits"), N_("They may all apply, or your answers may not tell them apart.")),
    Verdict.CLOSE: (N_("Too close to call"), N_("Your answers don't single out one of these.")),
    Verdict.NO_EVIDENCE: (
        N_("Too little to go on"),
        N_("No answer clearly speaks for the first of these, so the list means little yet."),
    ),
    Verdict.NO_MATCH: (N_("No clear match"), N_("Your answers make none of these more likely than not.")),
    Verdict.NO_SIGNS: (
        N_("This sounds like none of the problems that I know"),
        N_("If you notice something that I didn't ask about, describe it in your words."),
    ),
    Verdict.RULED_OUT: (
        N_("Nothing fits"),
        N_("Nothing that I know of fits these answers. To check them, see My answers."),
    ),
}


def finding(c: Consultation, step: Step, count: int = LISTED) -> Html:
    far = lines(*list(wording.far_numbers(step).values())[-MOST_FAR:])
    listing = wording.ranked_list(step, count) if _has_list(step) else ""
    return join("\n\n", [lines(_headline(c, step), listing), _contradiction(step), _telling_apart(step), far])


def is_unmatched(step: Step) -> bool:
    """Tell whether the cause is probably one that the KB lacks."""
    return step.verdict is Verdict.NO_MATCH and step.engine.policy.is_wary


def is_out_of_fixes(step: Step) -> bool:
    return bool(step.tried) and step.next is None and not step.causes


def advised(step: Step) -> list[int]:
    """List the hypotheses whose advice applies."""
    ranking, verdict = step.ranking, step.verdict
    if is_out_of_fixes(step) or explanation.unsolved(step):
        return explanation.untried(step, MOST_LEFT)
    if step.engine.policy.is_wary:
        return wording.contenders(step, LISTED) if verdict is Verdict.CLOSE else step.causes
    if verdict in (Verdict.CLEAR, Verdict.CLOSE) and step.engine.has_taxa:  # one of them may be the poisonous one
        return [h for h in wording.leaders(ranking, LISTED) if ranking.probabilities[h] >= wording.WORTH_A_ROW]
    if verdict not in (Verdict.CLEAR, Verdict.SEVERAL):
        return []
    return [h for h in wording.leaders(ranking, LISTED) if h == ranking.leader or ranking.probabilities[h] > 0.5]


def _has_list(step: Step) -> bool:
    if step.engine.kb.settings.is_plain:
        return True
    return (
        not step.is_fixed
        and step.verdict in (Verdict.CLEAR, Verdict.TWO, Verdict.CLOSE)
        and bool(wording.contenders(step, 1))
    )


def _headline(c: Consultation, step: Step) -> Html:
    verdict = step.verdict
    if step.is_fixed and step.winner:
        return bold(
            _("Glad that worked. It was: {name}").format(name=", ".join(wording.name(step, h) for h in step.causes))
        )
    if is_out_of_fixes(step):
        return _out_of_fixes(step)
    if verdict is Verdict.RULED_OUT and c.aside:
        return lines(bold(_("Nothing else fits")), _("It may be something that I don't know of."))
    if is_unmatched(step):
        return _closest(step)
    if verdict in (Verdict.NO_EVIDENCE, Verdict.CLOSE) and not _has_list(step):
        return lines(bold(_("Too little to go on")), _("Your answers don't point to anything yet."))
    if verdict in _NO_WINNER:
        title, meaning = _NO_WINNER[verdict]
        return lines(bold(_(title)), _(meaning))
    if verdict is Verdict.TWO:
        return _two(step)
    outcome, estimate = step.engine.kb.vocabulary.estimate, step.ranking.estimate
    if outcome and estimate:
        value, low, high = (wording.amount(step, number) for number in estimate)
        title = _("{name}: about {value}").format(name=clip(outcome.name, wording.NAME_LENGTH), value=value)
        return lines(
            bold(title), _("Probably between {low} and {high}.").format(low=low, high=high) if low != high else ""
        )
    title = _("Most likely: {name}").format(name=wording.name(step, step.ranking.leader))
    return lines(bold(title), _("More than one of these fits.") if len(advised(step)) > 1 else "")


def _out_of_fixes(step: Step) -> Html:
    left = advised(step)
    if left and step.engine.kb.hypotheses[step.engine.hypotheses[left[0]]].professional:
        meaning = _("The likeliest causes now need a professional.")
    else:
        meaning = _("It may be something that I don't know of.")
    named = _("Also possible: {names}").format(names=wording.names(step, left)) if left and not _has_list(step) else ""
    return lines(bold(_("I know of nothing more for you to try")), meaning, named)


def _closest(step: Step) -> Html:
    leader = step.ranking.leader
    if conflicts := wording.conflicts(step, leader):
        but = _("Closest: {name}, but these answers don't fit it:")
    else:
        but = _("Closest: {name}, but too few of your answers speak for it.")
    return lines(bold(_("Nothing that I know fits well.")), but.format(name=wording.name(step, leader)), *conflicts)


def _two(step: Step) -> Html:
    first, second = (wording.name(step, cause) for cause in step.causes)
    if step.ranking.probabilities[step.causes].min() >= WINNING:
        return bold(_("Most likely two problems: {first}, and {second}").format(first=first, second=second))
    meaning = _("The likeliest causes are {first}, and {second}, but your answers leave room for others.")
    return lines(bold(_("It looks like two problems")), meaning.format(first=first, second=second))


def _contradiction(step: Step) -> Html:
    if left := [f"• {wording.move(step, answer, 50)}" for answer in explanation.unsolved(step)]:
        return lines(_("That doesn't explain this, so another problem may be left:"), *left[: wording.MOST_CONFLICTS])
    conflicts = wording.conflicts(step, *step.causes) if step.causes and not step.is_fixed else []
    return lines(_("But these answers don't fit:"), *conflicts) if conflicts else lines()


def _telling_apart(step: Step) -> str:
    contenders = wording.contenders(step, 2)
    if not (step.verdict is Verdict.CLOSE and step.engine.policy.is_wary and len(contenders) == 2) or step.tried:
        return ""
    if key := explanation.telling_apart(step, *contenders):
        question = clip(step.engine.kb.questions[key].text, 200)
        return _("This would tell the first two apart: {question}").format(question=question)
    return _("I know of no other question that tells the first two apart.")
