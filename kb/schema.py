"""The knowledge base (KB). Its fields are the native YAML and JSON format, which every reader produces."""

import re
from typing import Any, Literal

from pydantic import Field, field_validator, model_validator

from kb import limits
from kb.evidence import Link
from kb.fields import Frozen, Name, Number, Positive, Probability, Text, Url, Weight
from kb.language import _
from kb.questions import Question
from kb.rules import Rule

ModelName = Literal["independent", "exclusive", "rules"]
Price = Literal["information", "naylor", "static"]
Stop = Literal["stable", "thresholds", "bounds", "all"]
Scale = Literal["five", "yes_no", "eleven"]
Activation = Literal["product", "minimum", "disjunctive", "uncertain"]


class Contact(Frozen):
    """A person whom the user can turn to."""

    label: Name
    link: Url = ""
    phone: Text = ""

    @field_validator("phone")
    @classmethod
    def _looks_like_a_number(cls, phone: str) -> str:
        if phone and not re.fullmatch(r"\+?[\d ()./-]{2,30}", phone):
            raise ValueError(_("Write a phone number in digits, such as +44 20 7946 0000."))
        return phone


class Hypothesis(Frozen):
    prior: Weight | None = Field(None, description="A probability; in the exclusive model, any count or weight.")
    advice: Text = ""
    picture: Url = ""
    contact: Contact | None = None
    utility: Number | None = Field(None, description="The number that this grade of a numeric outcome stands for.")
    evidence: dict[Name, Link] = Field({})


class Outcome(Frozen):
    """Makes the result a number, estimated from the hypotheses' utilities."""

    name: Name
    unit: Text = ""


class Check(Frozen):
    """A test that the KB carries: these answers must put that hypothesis first."""

    answers: dict[Name, Text]
    expect: Name


class KBFile(Frozen):
    title: Name
    description: Text = ""
    disclaimer: Text = ""
    contact: Contact | None = None

    model: ModelName = "independent"
    price: Price = "information"
    stop: Stop = "stable"
    scale: Scale = "five"
    accept: Probability = 0.95
    reject: Probability = 0.001
    answer_error: Probability = Field(0, lt=0.5, description="The chance that a user's answer is a slip.")

    activation: Activation = Field("product", description="How a rule's conditions combine.")
    sharpness: Positive = Field(1, le=1000, description="The power to which matches are raised. Below 1 it tempers.")
    shrinkage: Probability = Field(0.5, description="In the exclusive model, how far a case leans on its class.")
    margin: Weight = Field(0, description="The usual error of a numeric outcome, which widens its spread.")
    tune: bool = Field(True, description="Choose the settings that aren't given by trying them on the cases.")
    learnt: bool = Field(False, description="The settings have been chosen, so the cases are used as they stand.")

    estimate: Outcome | None = None
    questions: dict[Name, Question] = Field(min_length=1, max_length=limits.QUESTIONS)
    hypotheses: dict[Name, Hypothesis] = Field(min_length=1, max_length=limits.HYPOTHESES)
    rules: tuple[Rule, ...] = ()
    tests: tuple[Check, ...] = ()
    cases: tuple[tuple[str, ...], ...] = Field(
        (),
        max_length=limits.CASES,
        description="Past cases: an answer to each question in order (empty if unknown), then the outcome.",
    )

    @model_validator(mode="before")
    @classmethod
    def _rules_imply_their_model(cls, data: Any) -> Any:
        return {"model": "rules"} | data if isinstance(data, dict) and data.get("rules") else data

    @property
    def has_numbers(self) -> bool:
        return any(question.values for question in self.questions.values())

    @property
    def needs_links(self) -> bool:
        """Tell whether a setting calls for one probability per hypothesis and answer, which rules and cases lack."""
        is_independent = self.model == "independent" and "model" in self.model_fields_set
        return is_independent or self.price != "information" or self.stop == "bounds"

    def priors(self) -> list[float]:
        """List the priors. A missing one is the mean of the others, or an equal share if all are missing."""
        given = [h.prior for h in self.hypotheses.values() if h.prior is not None]
        usual = sum(given) / len(given) if given else min(0.5, 1 / len(self.hypotheses))
        return [usual if h.prior is None else h.prior for h in self.hypotheses.values()]
