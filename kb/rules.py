"""A belief rule: IF these answers THEN these beliefs.

    if: {smell: yes, colour: [red, brown], heat: 40.., size: {10: 0.4, 20: 0.6}}
    then: {Rust: 0.8, Mould: 0.1}

A condition names the answers that fit. As a mapping it is a belief distribution, which makes the rule an extended one.
"""

from typing import Annotated, Any

from pydantic import BeforeValidator, Discriminator, Field, Tag

from kb.fields import Frozen, Name, Positive, Probability, Several
from kb.language import _
from kb.problems import quote
from kb.questions import Question
from kb.text import show_number

ROUNDING = 0.011  # so that 0.33 three times is a whole

Condition = Annotated[
    Annotated[Several[Name], Tag("<choices>")] | Annotated[dict[Name, Probability], Tag("<chance>")],
    Discriminator(lambda condition: "<chance>" if isinstance(condition, dict) else "<choices>"),
]


def _as_beliefs(value: Any) -> Any:
    return {value: 1} if isinstance(value, str) else value


class Rule(Frozen):
    all_of: dict[Name, Condition] = Field({}, alias="if", description="Conditions joined by AND.")
    any_of: dict[Name, Condition] = Field({}, alias="if_any", description="Conditions joined by OR.")
    then: Annotated[dict[Name, Probability], BeforeValidator(_as_beliefs)] = Field(min_length=1)
    weight: Positive = 1
    weights: dict[Name, Positive] = Field({}, description="Attribute weights, in place of the questions' own.")

    @property
    def conditions(self) -> dict[str, Condition]:
        return self.all_of or self.any_of


def degrees(question: Question, condition: Condition) -> list[float]:
    """Give a condition's degree at each of the question's states, or raise a ValueError that says what would do."""
    if not isinstance(condition, dict):
        if not condition:
            raise ValueError(_("Name at least one answer here."))
        return [float(any(fits)) for fits in zip(*(_fitting(question, text) for text in condition), strict=True)]
    total = sum(condition.values())
    if abs(total - 1) > ROUNDING:
        raise ValueError(_("These degrees add up to {total}. They must add up to 1.").format(total=show_number(total)))
    shares = [0.0] * len(question.states)
    for text, degree in condition.items():
        fitting = _fitting(question, text)
        shares = [share + fits * degree / total / sum(fitting) for share, fits in zip(shares, fitting, strict=True)]
    return shares


def _fitting(question: Question, text: str) -> list[bool]:
    if question.kind == "number" and ".." not in text:
        number = question.number(text)
        fitting = [value == number for value in question.values]
    else:
        fitting = [question.meets(state, text) for state in question.states]
    if any(fitting):
        return fitting
    if question.kind != "number":
        raise ValueError(_("A rule can't rest on “don't know”. Name an answer, or leave the question out."))
    message = _("{answer} is none of this question's values: {values}.")
    raise ValueError(message.format(answer=quote(text), values=", ".join(map(show_number, question.values))))
