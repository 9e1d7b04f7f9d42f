"""The working of belief rules, written or made of cases, and of cases as scenarios.

Shapes: K rules or cases, which are numbered from 1 in the KB's order; A answers; H outcomes.
"""

import numpy as np

from engine.cases.as_rules import CaseRules
from engine.cases.model import CaseModel
from engine.interview import Step
from engine.mixture.conclusions import Conclusions
from engine.mixture.model import Answers, Mixture
from engine.mixture.scales import Heard
from engine.moves import Answer
from engine.protocol import Floats, Mask
from engine.rules.written import WrittenRules
from engine.working.notation import (
    Block,
    Line,
    Note,
    Topic,
    blocks,
    figure,
    grouped,
    highest,
    leading_names,
    multiplied,
    raised,
    summed,
    times,
)
from kb.knowledge import Matched
from kb.questions import exact

_ACTIVATIONS = {
    "product": "a = S₁·S₂·…",
    "minimum": "a = min(S₁, S₂, …)",
    "disjunctive": "a = S₁ + S₂ + …",
    "uncertain": "a = S₁^(1 / (S₂·S₃·…)),  S₁ = min S",
}
_COMBINATION = (
    "rₖ = 1 − wₖ·Σₙ βₙₖ",
    "R = Π rₖ,  W = Π (1 − wₖ),  Pₙ = Π (rₖ + wₖ·βₙₖ)",
    "D = Σ (Pₙ − R) + (R − W)",
    "βₙ = (Pₙ − R) / D,  β? = (R − W) / D",
)


@np.errstate(divide="ignore", invalid="ignore")
def explained(before: Step, answer: Answer | None, after: Step) -> list[Block]:
    """Write out how the latest answer is matched, and how all the answers so far give the beliefs."""
    belief, knowledge = after.belief, after.engine.kb.knowledge
    assert isinstance(belief, Answers) and isinstance(before.belief, Answers) and isinstance(knowledge, Matched)
    model, (conclusions, weights) = belief.model, belief.weights()
    shown = highest(model.priors if weights is None else weights, model.priors > 0)
    is_heard = len(belief.heard) > len(before.belief.heard)
    found = _input(model, answer, belief.heard[-1]) if answer and is_heard else []
    if isinstance(model, WrittenRules | CaseRules):
        found += _matching(model, knowledge, belief.heard[-1], shown) if is_heard else []
        found += _activation(model, knowledge, belief, shown)
        if weights is None:
            return found
        beliefs, unassigned = conclusions.reason(weights)
        found += _weights(belief, weights, shown) + _combination(after, conclusions, weights, beliefs, unassigned)
    elif weights is None:
        return found
    else:
        beliefs = conclusions.average(weights)
        found += _scenarios(before.belief, belief, weights, shown) + _sums(after, conclusions, weights, beliefs)
    return found + _humbled(after, model, conclusions, beliefs) + _estimate(after, model)


def _input(model: Mixture, answer: Answer, heard: Heard) -> list[Block]:
    """Share a number between the two referential values around it."""
    assert answer.value is not None
    q = heard[0]
    values, degrees = model.scales.questions[q].values, _degrees(model, heard)
    if not values:
        return []
    places = np.flatnonzero(degrees)
    lines = [Line("", f"α({figure(values[j])})", "", degrees[j]) for j in places]
    if len(places) == 2:
        low, high, x = (
            f"({v:.12g})" if v < 0 else f"{v:.12g}" for v in (*np.take(values, places), float(exact(answer.value)))
        )
        lines[0] = lines[0]._replace(numbers=f"({high} − {x}) / ({high} − {low})")
        lines[1] = lines[1]._replace(numbers=f"1 − {figure(lines[0].value)}")
    return blocks(Topic.INPUT, ["α(aⱼ) = (aⱼ₊₁ − x) / (aⱼ₊₁ − aⱼ),  α(aⱼ₊₁) = 1 − α(aⱼ)"], lines)


def _degrees(model: Mixture, heard: Heard) -> Floats:
    """Give an answer's α at each of its question's states."""
    q, position, _strength = heard
    return np.asarray(np.maximum(1 - abs(np.array(model.scales.of_question(q)) - position), 0))


def _matching(model: WrittenRules | CaseRules, knowledge: Matched, heard: Heard, shown: list[int]) -> list[Block]:
    (q, _position, strength), error = heard, knowledge.answer_error
    alphas, matches, mentions = _degrees(model, heard), _matches(model, (heard,))[0], _powers(model, [q])[0] > 0
    degrees, extended = _conditions(model, q)
    softening = [*([figure(strength)] if strength < 1 else []), *([f"(1 − {figure(error)})"] if error else [])]
    lines, formulas = [], []
    for k in (k for k in shown if mentions[k]):
        if extended[k]:
            pairs = [(a, b) for a, b in zip(alphas, degrees[:, k], strict=True) if a or b]
            squares = " + ".join(f"({figure(a)} − {figure(b)})²" for a, b in pairs)
            formula, numbers = "S = 1 − √(Σ (α − αₖ)² / 2)", f"1 − √(({squares}) / 2)"
        else:
            formula, numbers = "S = Σ α(Aₖ)", " + ".join(map(figure, filter(None, alphas[degrees[:, k] > 0]))) or "0"
        formulas.append(formula)
        numbers = f"1 − {times(*softening)} × (1 − {grouped(numbers)})" if softening else numbers
        lines.append(Line(f"#{k + 1}", "S′" if softening else "S", numbers, matches[k]))
    softened = ["S′ = 1 − w·(1 − e)·(1 − S)"] if softening else []
    notes = [Note.SLIPS] if error else []
    return blocks(Topic.MATCHING, [*formulas, *softened], lines, int(mentions.sum()) - len(lines), notes)


def _activation(model: WrittenRules | CaseRules, knowledge: Matched, belief: Answers, shown: list[int]) -> list[Block]:
    if not belief.heard:
        return []
    questions = [q for q, _position, _strength in belief.heard]
    matches, powers, fired = _matches(model, belief.heard), _powers(model, questions), _fired(belief)
    lines, formulas = [], []
    for k in shown:
        is_or = isinstance(model, WrittenRules) and model.is_or[k]
        activation = "disjunctive" if is_or else knowledge.activation
        mentioned = np.flatnonzero(powers[:, k])
        if activation == "uncertain":  # the least comes first
            mentioned = mentioned[(matches[:, k] ** powers[:, k])[mentioned].argsort(kind="stable")]
        numbers = _combined([raised(figure(matches[a, k]), powers[a, k]) for a in mentioned], activation)
        if isinstance(model, WrittenRules) and is_or and (still_open := model.still_open(questions)[k]):
            numbers = f"max({numbers}, {figure(still_open)})"
        if activation == "uncertain" and not matches[mentioned, k].all():
            numbers = ""
        formulas.append(_ACTIVATIONS[activation])
        lines.append(Line(f"#{k + 1}", "a", numbers and raised(numbers, knowledge.sharpness), fired[k]))
    if ((powers > 0) & (powers < 1)).any():
        formulas.append("S → S^(δ / max δ)")
    if knowledge.sharpness != 1:
        formulas.append("a → a^sharpness")
    return blocks(Topic.ACTIVATION, formulas, lines, len(fired) - len(lines))


def _combined(terms: list[str], activation: str) -> str:
    if activation == "disjunctive":
        return " + ".join(terms) or "0"
    if len(terms) < 2:
        return "".join(terms) or "1"
    if activation == "uncertain":
        return f"{grouped(terms[0])}^(1 / {grouped(times(*terms[1:]))})"
    return f"min({', '.join(terms)})" if activation == "minimum" else times(*terms)


def _weights(belief: Answers, weights: Floats, shown: list[int]) -> list[Block]:
    """Normalise the activations. A rule keeps only the share of its weight θ that lies with no outcome set aside."""
    model, fired = belief.model, _fired(belief)
    own = model.priors * model.conclusions.without(belief.aside)[1]
    total = float(own @ fired)
    if total < 1e-300:
        lines = [Line(f"#{k + 1}", "w", "", weights[k]) for k in shown]
        return blocks(Topic.WEIGHTS, ["w = θ·a / Σ θ·a"], lines, len(weights) - len(shown), [Note.TINY])
    terms = {k: times(own[k], fired[k]) for k in shown}
    lines = [Line("", "Σ θ·a", summed(own * fired, terms), total)]
    lines += [Line(f"#{k + 1}", "w", f"{terms[k]} / {figure(total)}", weights[k]) for k in shown]
    return blocks(Topic.WEIGHTS, ["w = θ·a / Σ θ·a"], lines, len(weights) - len(shown))


def _combination(
    step: Step, conclusions: Conclusions, weights: Floats, beliefs: Floats, unassigned: float
) -> list[Block]:
    """Write out analytic ER as it is printed. The model divides it all by R, and so never holds R, W or P."""
    rest, firing, names = 1 - weights * conclusions.assigned, highest(weights, weights > 0), leading_names(step)
    count = conclusions.shape[0]

    def believed(h: int) -> Floats:
        """Give each rule's belief in an outcome: (K,)."""
        own = conclusions.outcome == h
        return np.asarray(np.bincount(conclusions.rule[own], conclusions.belief[own], len(weights)), dtype=float)

    lines = [Line(f"#{k + 1}", "r", f"1 − {times(weights[k], conclusions.assigned[k])}", rest[k]) for k in firing]
    all_rest, all_open = float(rest.prod()), float((1 - weights).prod())
    lines.append(Line("", "R", multiplied(rest, {k: figure(rest[k]) for k in firing}), all_rest))
    lines.append(Line("", "W", multiplied(1 - weights, {k: f"(1 − {figure(weights[k])})" for k in firing}), all_open))
    products = np.array([(rest + weights * believed(h)).prod() for h in range(count)])  # (H,)
    for h, name in names.items():
        own = believed(h)
        spelt = {k: f"({figure(rest[k])} + {times(weights[k], own[k])})" if own[k] else figure(rest[k]) for k in firing}
        lines.append(Line(name, "P", multiplied(rest + weights * own, spelt), products[h]))
    divisor = (products - all_rest).sum() + all_rest - all_open
    gains = summed(products - all_rest, {h: f"({figure(products[h])} − {figure(all_rest)})" for h in names})
    lines.append(Line("", "D", f"{gains} + ({figure(all_rest)} − {figure(all_open)})", divisor))
    for h, name in names.items():
        lines.append(Line(name, "β", f"({figure(products[h])} − {figure(all_rest)}) / {figure(divisor)}", beliefs[h]))
    if unassigned > 1e-9:
        lines.append(Line("", "β?", f"({figure(all_rest)} − {figure(all_open)}) / {figure(divisor)}", unassigned))
    return blocks(Topic.COMBINATION, _COMBINATION, lines, count - len(names))


def _scenarios(before: Answers, belief: Answers, weights: Floats, shown: list[int]) -> list[Block]:
    """Write out what an answer does to the weight of each case."""
    model, earlier = belief.model, before.weights()[1]
    assert isinstance(model, CaseModel)
    left_out = len(weights) - len(shown)
    if len(belief.heard) == len(before.heard) or earlier is None or belief.aside or belief.heard[-1][2] < 1:
        return blocks(Topic.SCENARIOS, [], [Line(f"#{k + 1}", "w", "", weights[k]) for k in shown], left_out)
    q, position, _strength = belief.heard[-1]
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
    return blocks(Topic.HUMBLED, ["p = (n·β + P(H)) / (n + 1)"], lines, len(beliefs) - len(lines))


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


def _fired(belief: Answers) -> Floats:
    """Give each rule's activation, before its own weight counts: (K,)."""
    return np.nan_to_num(np.exp(belief.model.weigh(belief.heard) - belief.model.log_priors))


def _matches(model: WrittenRules | CaseRules, heard: tuple[Heard, ...]) -> Floats:
    """Give the matching degrees: (A, K)."""
    questions, positions, strengths = zip(*heard, strict=True)
    if isinstance(model, WrittenRules):
        return np.exp(model.logs(questions, positions, strengths))
    return np.asarray(1 - np.array(strengths)[:, None] * (1 - np.exp(model.logs(questions, positions))))


def _powers(model: WrittenRules | CaseRules, questions: list[int]) -> Floats:
    """Give δ / max δ, which is 0 where a rule doesn't mention the question: (A, K)."""
    powers = model.powers[questions]
    return np.broadcast_to(powers.reshape(len(questions), -1), (len(questions), len(model.priors)))


def _conditions(model: WrittenRules | CaseRules, q: int) -> tuple[Floats, Mask]:
    """Give the rules' conditions on a question, (its states, K), and mark the extended ones, (K,)."""
    states = model.scales.of_question(q)
    if isinstance(model, WrittenRules):
        expected, extended = model.expected[states], model.extended[q]
        return np.where(extended, expected, expected > 0), extended
    degrees = model.scales.distributions(model.positions)
    own = np.where(model.known[:, q], degrees[states], model.scales.usual(degrees)[states])
    return own, np.ones(len(model.priors), dtype=bool)
