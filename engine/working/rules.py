"""The working of belief rules, written or made of cases.

Shapes: K rules, which are numbered from 1 in the KB's order; A answers; H outcomes.
"""

import numpy as np

from engine.cases.as_rules import CaseRules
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

RuleModel = WrittenRules | CaseRules

_COMBINATION = (
    "rₖ = 1 − wₖ·Σₙ βₙₖ",
    "R = Π rₖ,  W = Π (1 − wₖ),  Pₙ = Π (rₖ + wₖ·βₙₖ)",
    "D = Σ (Pₙ − R) + (R − W)",
    "βₙ = (Pₙ − R) / D,  β? = (R − W) / D",
)


def shared_number(model: Mixture, answer: Answer, heard: Heard) -> list[Block]:
    """Share a number between the two referential values around it."""
    assert answer.value is not None
    values, degrees = model.scales.questions[heard[0]].values, _degrees(model, heard)
    if not values:
        return []
    places = np.flatnonzero(degrees)
    numbers = [""]
    if len(places) == 2:
        low, high, x = map(_in_full, (values[places[0]], values[places[1]], float(exact(answer.value))))
        numbers = [f"({high} − {x}) / ({high} − {low})", f"1 − {figure(degrees[places[0]])}"]
    lines = [Line("", f"α({figure(values[j])})", spelt, degrees[j]) for j, spelt in zip(places, numbers, strict=True)]
    return blocks(Topic.INPUT, ["α(x₁) = (x₂ − x) / (x₂ − x₁),  α(x₂) = 1 − α(x₁)"], lines)


def matching(model: RuleModel, knowledge: Matched, heard: Heard, shown: list[int]) -> list[Block]:
    """Match one answer with each of the rules shown that mentions its question."""
    (q, _position, strength), error = heard, knowledge.answer_error
    alphas, matches, mentions = _degrees(model, heard), _matches(model, (heard,))[0], _powers(model, [q])[0] > 0
    degrees, extended = _conditions(model, q)
    softening = [figure(strength)] if strength < 1 else []
    softening += [f"(1 − {figure(error)})"] if error else []
    lines, used = [], {}
    for k in filter(mentions.__getitem__, shown):
        used[k], numbers = (_by_distance if extended[k] else _by_degree)(alphas, degrees[:, k])
        numbers = f"1 − {times(*softening)} × (1 − {grouped(numbers)})" if softening else numbers
        lines.append(Line(f"#{k + 1}", "S", numbers, matches[k]))
    softened = ["S → 1 − g·(1 − e)·(1 − S)"] if softening else []
    return blocks(Topic.MATCHING, [*_with_their_rules(used), *softened], lines, int(mentions.sum()) - len(lines))


def activations(model: RuleModel, knowledge: Matched, belief: Answers, shown: list[int]) -> list[Block]:
    """Combine each rule's matches with all the answers so far."""
    if not belief.heard:
        return []
    questions = [q for q, _position, _strength in belief.heard]
    matches, powers, fired = _matches(model, belief.heard), _powers(model, questions), _fired(belief)
    lines, used = [], {}
    for k in shown:
        mentioned = np.flatnonzero(powers[:, k])
        own = matches[mentioned, k], powers[mentioned, k]
        if isinstance(model, WrittenRules) and model.is_or[k]:
            total, still_open = _combined(*own, "disjunctive")[1], figure(model.still_open(questions)[k])
            used[k], numbers = "a = max(S₁ + S₂ + …, U)", f"max({total}, {still_open})"
        else:
            used[k], numbers = _combined(*own, knowledge.activation)
        lines.append(Line(f"#{k + 1}", "a", numbers and raised(numbers, knowledge.sharpness), fired[k]))
    weighted = ["S → S^(δ / max δ)"] if ((powers > 0) & (powers < 1)).any() else []
    sharpened = ["a → a^sharpness"] if knowledge.sharpness != 1 else []
    return blocks(Topic.ACTIVATION, [*weighted, *_with_their_rules(used), *sharpened], lines, len(fired) - len(lines))


def activation_weights(belief: Answers, weights: Floats, shown: list[int]) -> list[Block]:
    """Normalise the activations. A rule keeps only the share of its weight θ that lies with no outcome set aside."""
    model, fired = belief.model, _fired(belief)
    own = model.priors * model.conclusions.without(belief.aside)[1]
    total = float(own @ fired)
    if is_tiny := total < 1e-300:
        lines = [Line(f"#{k + 1}", "w", "", weights[k]) for k in shown]
    else:
        terms = {k: times(own[k], fired[k]) for k in shown}
        lines = [Line("", "Σ θ·a", summed(own * fired, terms), total)]
        lines += [Line(f"#{k + 1}", "w", f"{terms[k]} / {figure(total)}", weights[k]) for k in shown]
    return blocks(Topic.WEIGHTS, ["w = θ·a / Σ θ·a"], lines, len(weights) - len(shown), [Note.TINY] if is_tiny else [])


def combination(step: Step, conclusions: Conclusions, weights: Floats) -> list[Block]:
    """Write out analytic ER as it is printed. The model divides it all by R, and so never holds R, W or P."""
    rest, firing, names = 1 - weights * conclusions.assigned, highest(weights, weights > 0), leading_names(step)
    count, (beliefs, unassigned) = conclusions.shape[0], conclusions.reason(weights)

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
    gains, left = products - all_rest, f"({figure(all_rest)} − {figure(all_open)})"
    divisor = gains.sum() + all_rest - all_open
    terms = {h: f"({figure(products[h])} − {figure(all_rest)})" for h in names}
    lines.append(Line("", "D", f"{summed(gains, terms)} + {left}", divisor))
    lines += [Line(name, "β", f"{terms[h]} / {figure(divisor)}", beliefs[h]) for h, name in names.items()]
    if unassigned > 1e-9:
        lines.append(Line("", "β?", f"{left} / {figure(divisor)}", unassigned))
    return blocks(Topic.COMBINATION, _COMBINATION, lines, count - len(names))


def _in_full(number: float) -> str:
    """Keep all the digits of a number that is to be subtracted, and bracket its minus."""
    return f"({number:.12g})" if number < 0 else f"{number:.12g}"


def _degrees(model: Mixture, heard: Heard) -> Floats:
    """Give an answer's α at each of its question's states."""
    q, position, _strength = heard
    return np.asarray(np.maximum(1 - abs(np.array(model.scales.of_question(q)) - position), 0))


def _by_degree(alphas: Floats, condition: Floats) -> tuple[str, str]:
    """Give the formula and the numbers of a classic condition's match."""
    return "S = Σ α(A)", " + ".join(figure(alpha) for alpha in alphas[condition > 0] if alpha) or "0"


def _by_distance(alphas: Floats, condition: Floats) -> tuple[str, str]:
    """Do the same for an extended condition."""
    squares = [f"({figure(a)} − {figure(b)})²" for a, b in zip(alphas, condition, strict=True) if a or b]
    return "S = 1 − √(Σ (α − c)² / 2)", f"1 − √(({' + '.join(squares)}) / 2)"


def _combined(matches: Floats, powers: Floats, activation: str) -> tuple[str, str]:
    """Give the formula and the numbers that combine one rule's matching degrees."""
    terms = [raised(figure(match), power) for match, power in zip(matches, powers, strict=True)]
    if activation == "disjunctive":
        return "a = S₁ + S₂ + …", " + ".join(terms) or "0"
    if activation == "product":
        return "a = S₁·S₂·…", times(*terms)
    if activation == "minimum":
        return "a = min(S₁, S₂, …)", f"min({', '.join(terms)})" if len(terms) > 1 else times(*terms)
    formula = "a = S₁^(1 / (S₂·S₃·…)),  S₁ = min S"
    if not matches.all():  # the formula would divide by 0
        return formula, ""
    if len(terms) < 2:
        return formula, times(*terms)
    least = terms.pop((matches**powers).argmin())
    return formula, f"{grouped(least)}^(1 / {grouped(times(*terms))})"


def _with_their_rules(used: dict[int, str]) -> list[str]:
    """List the rules' formulas. Where these differ, say which rules use each."""
    formulas = list(dict.fromkeys(used[k] for k in sorted(used)))
    if len(formulas) == 1:
        return formulas
    return [", ".join(f"#{k + 1}" for k in sorted(used) if used[k] == one) + f": {one}" for one in formulas]


def _fired(belief: Answers) -> Floats:
    """Give each rule's activation, before its own weight counts: (K,)."""
    return np.nan_to_num(np.exp(belief.model.weigh(belief.heard) - belief.model.log_priors))


def _matches(model: RuleModel, heard: tuple[Heard, ...]) -> Floats:
    """Give the matching degrees: (A, K)."""
    questions, positions, strengths = zip(*heard, strict=True)
    if isinstance(model, WrittenRules):
        return np.exp(model.logs(questions, positions, strengths))
    return np.asarray(1 - np.array(strengths)[:, None] * (1 - np.exp(model.logs(questions, positions))))


def _powers(model: RuleModel, questions: list[int]) -> Floats:
    """Give δ / max δ, which is 0 where a rule doesn't mention the question: (A, K)."""
    powers = model.powers[questions]
    return np.broadcast_to(powers.reshape(len(questions), -1), (len(questions), len(model.priors)))


def _conditions(model: RuleModel, q: int) -> tuple[Floats, Mask]:
    """Give the rules' conditions on a question, (its states, K), and mark the extended ones, (K,)."""
    states = model.scales.of_question(q)
    if isinstance(model, WrittenRules):
        expected, extended = model.expected[states], model.extended[q]
        return np.where(extended, expected, expected > 0), extended
    degrees = model.scales.distributions(model.positions)
    own = np.where(model.known[:, q], degrees[states], model.scales.usual(degrees)[states])
    return own, np.ones(len(model.priors), dtype=bool)
