"""Written rules in words, so that the rest of the working can call them by their numbers."""

from engine.working.notation import Block, Line, Topic, blocks, figure
from kb.knowledge import Rules
from kb.language import _
from kb.questions import YES, Exact, Question
from kb.rules import Condition, Rule, degrees
from kb.text import show_number
from kb.vocabulary import Vocabulary


def listed(vocabulary: Vocabulary, knowledge: Rules, shown: list[int]) -> list[Block]:
    rules = knowledge.rules
    lines = [Line(f"#{k + 1}", "θ", "", rules[k].weight, _sentence(vocabulary, rules[k])) for k in sorted(shown)]
    return blocks(Topic.RULES, [], lines, len(rules) - len(lines))


def _sentence(vocabulary: Vocabulary, rule: Rule) -> str:
    conditions = [_condition(vocabulary.questions[key], condition) for key, condition in rule.conditions.items()]
    beliefs = [f"{vocabulary.name_of(key)} ({figure(belief)})" for key, belief in rule.then.items()]
    joint = _(" OR ") if rule.any_of else _(" AND ")
    return _("IF {conditions} THEN {beliefs}").format(conditions=joint.join(conditions), beliefs=", ".join(beliefs))


def _condition(question: Question, condition: Condition) -> str:
    pairs = zip(question.states, degrees(question, condition), strict=True)
    fitting = [(_answer(question, state), degree) for state, degree in pairs if degree]
    if isinstance(condition, dict):
        return f"{question.label} — " + ", ".join(f"{answer} ({figure(degree)})" for answer, degree in fitting)
    return f"{question.label} — " + _(" or ").join(answer for answer, _degree in fitting)


def _answer(question: Question, state: Exact) -> str:
    if isinstance(state, str):
        return question.label_of(state)
    if question.kind == "number":
        return f"{show_number(state)} {question.unit}".strip()
    return _("Yes") if state == YES else _("No")
