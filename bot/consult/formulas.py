"""The working in words, for the chat and for `likelier ask --explain`."""

from bot.chat.screen import Row, button, clip
from bot.consult import wording
from engine.consultation import Consultation
from engine.interview import Step
from engine.working import Stage
from engine.working.notation import Block, Line, Note, Topic, figure
from kb.language import N_, _

_TITLES = {
    Topic.PRIORS: N_("Priors"),
    Topic.BAYES: N_("Bayes' rule, where E is the sign or answer"),
    Topic.GRADED: N_("A graded answer goes part of the way"),
    Topic.JOINT: N_("The same from all the answers at once"),
    Topic.FIGURES: N_("The figures now"),
    Topic.INPUT: N_("The number, shared between its referential values"),
    Topic.MATCHING: N_("Each rule's matching degree for this answer"),
    Topic.ACTIVATION: N_("Each rule's activation by all the answers"),
    Topic.WEIGHTS: N_("Activation weights, where θ is the rule's own weight"),
    Topic.COMBINATION: N_("Evidential reasoning, where β? is the belief left unassigned"),
    Topic.SCENARIOS: N_("Each case's weight, where L is its chance of this answer"),
    Topic.SUMS: N_("Each outcome has the weight of its cases"),
    Topic.HUMBLED: N_("One unseen case is allowed for, beside the n that are known"),
    Topic.ESTIMATE: N_("The estimate, from the utilities u"),
    Topic.FORECAST: N_("The weights for pricing, where L is the chance of an answer and ∅ is none of these"),
    Topic.PRICES: N_("Prices of the next question, each divided by its cost"),
    Topic.ADJUSTED: N_("The prices used instead, where a question opens others or a hypothesis is being checked"),
}
_NOTES = {
    Note.NORMALISED: N_("Exactly one holds, so the priors are scaled to add up to 1."),
    Note.NO_ABSENT: N_("Exactly one holds, so a no has the chance 1 − p⁺. A table's p⁻ is not used."),
    Note.IMPLIED: N_("A p⁻ that the file leaves out is the mean of the others' p⁺, weighted by their priors."),
    Note.KEPT_OPEN: N_("A p⁻ of 0 or 1 is read as 0.001 or 0.999, or one answer would settle everything."),
    Note.UNLISTED: N_("A hypothesis that doesn't list this question takes the question's background."),
    Note.SLIPS: N_("These numbers allow for a slip, whose chance e is the setting answer_error."),
    Note.CURIOUS: N_("These are bits about the outcome, and a little more for telling the rules or cases apart."),
    Note.TINY: N_("The activations are too small to print, so they are compared as logarithms."),
}


def working_button(c: Consultation, step: Step) -> Row:
    """Offer the working on the eleven-point scale, which is for study, unless the first question is still open."""
    is_offered = step.engine.kb.settings.scale == "eleven" and (c.moves or not c.prompt)
    return [button(_("Show the working"), "working", c.id, c.revision, 0, 0)] if is_offered else []


def heading(step: Step, number: int, stage: Stage) -> str:
    if not stage.move:
        return _("Before any answer")
    return _("Step {number}: {answer}").format(number=number, answer=wording.move(step, stage.move))


def title(block: Block) -> str:
    return _(_TITLES[block.topic])


def rows(block: Block) -> list[str]:
    more = [_("…and {count} more").format(count=block.left_out)] if block.left_out else []
    return [*block.formulas, *map(_equation, block.lines), *more, *(_(_NOTES[note]) for note in block.notes)]


def _equation(line: Line) -> str:
    equation = " = ".join(filter(None, dict.fromkeys([line.symbol, line.numbers, figure(line.value)])))
    return f"{clip(line.subject, 60)}: {equation}" if line.subject else equation
