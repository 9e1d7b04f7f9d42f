"""The working of a mixture: belief rules, or cases as scenarios. Shapes: K rules or cases; H outcomes."""

import numpy as np

from engine.cases.model import CaseModel
from engine.interview import Step
from engine.mixture.conclusions import Conclusions
from engine.mixture.model import Answers, Mixture
from engine.mixture.scales import Heard
from engine.moves import Answer
from engine.protocol import Floats
from engine.working import rules, sentences
from engine.working.notation import (
    Block,
    Line,
    Note,
    Topic,
    blocks,
    figure,
    highest,
    leading_names,
    raised,
    summed,
    times,
)
from kb.knowledge import Matched, Rules


@np.errstate(divide="ignore", invalid="ignore")
def explained(before: Step, answer: Answer | None, after: Step) -> list[Block]:
    """Write out how the latest answer is matched, and how all the answers so far give the beliefs."""
    belief, earlier, knowledge = after.belief, before.belief, after.engine.kb.knowledge
    assert isinstance(belief, Answers) and isinstance(earlier, Answers) and isinstance(knowledge, Matched)
    model, (conclusions, weights) = belief.model, belief.weights()
    shown = highest(model.priors if weights is None else weights, model.priors > 0)
    heard = belief.heard[-1] if len(belief.heard) > len(earlier.heard) else None
    found = sentences.listed(model.vocabulary, knowledge, shown) if isinstance(knowledge, Rules) else []
    found += rules.shared_number(model, answer, heard) if answer and heard else []
    if isinstance(model, rules.RuleModel):
        found += rules.matching(model, knowledge, heard, shown) if heard else []
        found += rules.activations(model, knowledge, belief, shown)
    if weights is None:  # nothing fires
        return found
    if isinstance(model, rules.RuleModel):
        beliefs = conclusions.reason(weights)[0]
        found += rules.activation_weights(belief, weights, shown) + rules.combination(after, conclusions, weights)
    else:
        beliefs = conclusions.average(weights)
        found += _scenarios(earlier, heard, weights, shown) + _sums(after, conclusions, weights, beliefs)
    return found + _humbled(after, model, conclusions, beliefs) + _estimate(after, model)


def _scenarios(before: Answers, heard: Heard | None, weights: Floats, shown: list[int]) -> list[Block]:
    """Write out what a sure answer does to the weight of each case. After any other move, list the weights."""
    model, earlier = before.model, before.weights()[1]
    assert isinstance(model, CaseModel)
    left_out = len(weights) - len(shown)
    if heard is None or earlier is None or before.aside or heard[2] < 1:
        return blocks(Topic.SCENARIOS, [], [Line(f"#{k + 1}", "w", "", weights[k]) for k in shown], left_out)
    q, position, _strength = heard
    likelihoods, power = np.exp(model.logs([q], [position])[0]), model.cases.sharpness * model.powers[q]
    total = figure(earlier @ likelihoods**power)
    lines = [
        Line(f"#{k + 1}", "w′", f"{times(earlier[k], raised(figure(likelihoods[k]), power))} / {total}", weights[k])
        for k in shown
    ]
    formulas = ["w′ = w·L^γ / Σ w·L^γ,  γ = sharpness·δ / max δ"]
    return blocks(Topic.SCENARIOS, formulas, lines, left_out, [Note.SLIPS] if model.cases.answer_error else [])


def _sums(step: Step, conclusions: Conclusions, weights: Floats, beliefs: Floats) -> list[Block]:
    lines = []
    for h, name in leading_names(step).items():
        shares = (weights[conclusions.rule] * conclusions.belief)[conclusions.outcome == h]
        lines.append(Line(name, "β", summed(shares, {k: figure(shares[k]) for k in highest(shares)}), beliefs[h]))
    return blocks(Topic.SUMS, ["β = Σ w"], lines, len(beliefs) - len(lines))


def _humbled(step: Step, model: Mixture, conclusions: Conclusions, beliefs: Floats) -> list[Block]:
    if not isinstance(model, CaseModel) or model.humbled(conclusions, beliefs) is beliefs:
        return []
    usual, count, lines = conclusions.average(model.priors), len(model.priors), []
    for h, name in leading_names(step).items():
        numbers = f"({times(count, beliefs[h])} + {figure(usual[h] / usual.sum())}) / {count + 1}"
        lines.append(Line(name, "p", numbers, step.ranking.probabilities[h]))
    return blocks(Topic.HUMBLED, ["p = (N·β + P(H)) / (N + 1)"], lines, len(beliefs) - len(lines))


def _estimate(step: Step, model: Mixture) -> list[Block]:
    ranking, grades = step.ranking, model.grades
    if not ranking.estimate:
        return []
    beliefs = ranking.probabilities
    numbers = summed(grades * beliefs, {h: times(grades[h], beliefs[h]) for h in highest(beliefs)})
    if ranking.unassigned > 1e-9:
        numbers += f" + {figure(ranking.unassigned)} × ({figure(grades.min())} + {figure(grades.max())}) / 2"
    line = Line("", "y", numbers, ranking.estimate.value)
    return blocks(Topic.ESTIMATE, ["y = Σ uₙ·βₙ + β?·(min u + max u) / 2"], [line])
