"""A question, and the answers that it can take."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from kb import limits, quantities, spans
from kb.fields import Frozen, Language, Name, Number, PictureAddress, Positive, Several, Text
from kb.language import _, among
from kb.pictures import Pictures
from kb.problems import did_you_mean, quote
from kb.text import fold, show_number, to_number

YES, NO = 5, -5
YES_WORDS = frozenset({"yes", "y", "true", "t", "yeah", "yep", "да", "д", "истина", "是", "是的", "对", "有"})
NO_WORDS = frozenset({"no", "n", "false", "f", "nope", "нет", "н", "ложь", "否", "不", "不是", "没有", "无"})
UNKNOWN_WORDS = frozenset({"", "?", "unknown", "don't know", "dont know", "not sure", "не знаю", "不知道", "不确定"})
UNKNOWN_WORDS |= {"i don't know", "i dont know", "i do not know", "i'm not sure", "я не знаю", "我不知道"}
_CERTAINTIES = {
    **dict.fromkeys(YES_WORDS, YES),
    **dict.fromkeys(NO_WORDS, NO),
    **dict.fromkeys(("probably", "скорее да", "可能是"), 3),
    **dict.fromkeys(("probably not", "скорее нет", "可能不是"), -3),
}
# What else a user may type, with the English for it. No table or stored case is read by these.
_TYPED = {
    "yes": "sí|si|claro|sim|iya",
    "no": "não|nao|tidak|tidak ada|bukan|nggak|enggak",
    "probably": "probablemente|probablemente sí|creo que sí|provavelmente|provavelmente sim|acho que sim|mungkin",
    "probably not": "probablemente no|creo que no|provavelmente não|acho que não|mungkin tidak",
    "unknown": "no sé|no se|no sé bien|no lo sé|no lo se|ni idea|não sei|nao sei|não sei bem|sei lá|"
    "tidak tahu|nggak tahu|tidak yakin|entah",
}
_ENGLISH = {word: english for english, words in _TYPED.items() for word in words.split("|")}
# These mean something else in another language: "ya" is Spanish for "already", and an English "t" is "true".
_ENGLISH_FROM = {
    "es": {"s": "yes", "nada": "no"},
    "pt": {"s": "yes", "é": "yes", "nada": "no"},
    "id": {"ya": "yes", "ada": "yes", "t": "no", "tak": "no", "gak": "no"},
}

# A yes/no question takes a certainty from -5 to 5 but 0, a choice question one of its choices, a numeric one a float.
Exact = int | float | str


@dataclass(frozen=True, slots=True)
class Between:
    """A number that is known only to lie in an interval. One end may be infinite."""

    low: float
    high: float


@dataclass(frozen=True, slots=True)
class AnyOf:
    """Choices between which the user can't decide."""

    choices: tuple[str, ...]

    @staticmethod
    def of(value: "Value") -> "AnyOf":
        return value if isinstance(value, AnyOf) else AnyOf((str(value),))


Value = Exact | Between | AnyOf


def exact(value: Value) -> Exact:
    """Give one answer that can stand for a loose one, where a model takes nothing else."""
    if isinstance(value, Between):
        ends = [end for end in (value.low, value.high) if math.isfinite(end)]
        return sum(ends) / len(ends)
    return value.choices[0] if isinstance(value, AnyOf) else value


_PLAIN = re.compile(r"-?[0-9]{1,20}(\.[0-9]+)?")


class QuestionWording(Frozen):
    """A question in another language. `kb/translations.py` lays it over the question's own words."""

    text: Text = ""
    name: Text = ""
    also: Several[Name] = ()
    help: Text = ""
    labels: dict[Name, Name] = Field({})
    red_flags: dict[Name, Annotated[Text, Field(min_length=1)]] = Field({})


class Question(Frozen):
    text: Text = Field(min_length=1)
    name: Text = Field("", description="The short form, for explanations and charts.")
    also: Several[Name] = Field((), description="Other wordings, by which a user's own words can find it.")
    help: Text = ""
    picture: PictureAddress = ""
    pictures: Pictures = Field((), description="Addresses, each followed by its credit.")
    choices: tuple[Name, ...] = Field((), max_length=limits.CHOICES)
    labels: dict[Name, Name] = Field({}, description="Choices, and what users see in place of each.")
    choice_pictures: dict[Name, Pictures] = Field({}, description="Choices, and the pictures of each.")
    values: tuple[Number, ...] = Field((), max_length=limits.CHOICES, description="Rising values make it numeric.")
    unit: Text = ""
    range: tuple[Number, Number] | None = Field(None, description="The lowest and highest number that may be typed.")
    cost: Positive = Field(1, ge=1e-6)
    first: bool = False
    rules_out: bool = Field(False, description="It is asked first, and results that have only other choices are out.")
    ask_if: dict[Name, Several[Name]] = Field({}, description="Question ids, and the answers that unlock this one.")
    leads: dict[Name, Name] = Field({}, description="In a flowchart: choices, and the question that each leads to.")
    red_flags: dict[Name, Annotated[Text, Field(min_length=1)]] = Field(
        {}, description="Answers, and the urgent message that each shows."
    )
    translations: dict[Language, QuestionWording] = Field({})

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, value: Any) -> Any:
        return {"text": value} if isinstance(value, str) else value

    @property
    def kind(self) -> Literal["yes_no", "choice", "number"]:
        return "choice" if self.choices else "number" if self.values else "yes_no"

    @property
    def states(self) -> tuple[Exact, ...]:
        """List the answers that rules and cases are measured against: choices, referential values, or yes and no."""
        return self.choices or self.values or (YES, NO)

    @property
    def label(self) -> str:
        return self.name or self.text

    def label_of(self, choice: str) -> str:
        return self.labels.get(choice, choice)

    def no_choice(self, text: str) -> str:
        return _("{answer} is not one of the choices.").format(answer=quote(text)) + did_you_mean(text, self.choices)

    def read(self, text: str) -> Exact | None:
        """Understand an answer in words, or raise a ValueError that says what would do.

        A number that could be read in two ways is settled without asking, as a stored case must be.
        """
        if text in self.choices:
            return text
        if self.values and _PLAIN.fullmatch(text) and self._allows(number := float(text)):  # most of a large table
            return number
        if choice := self._choice(text):
            return choice
        word = fold(text).replace("’", "'")
        if word.rstrip(".!。") in UNKNOWN_WORDS:
            return None
        if self.kind == "choice":
            if band := spans.band_of(text, self.choices):
                return band
            raise ValueError(self.no_choice(text))
        return self._numbers(text)[0] if self.kind == "number" else _read_certainty(word)

    def read_typed(self, text: str) -> Exact | None:
        """Understand the answer of someone who can be asked what they meant: a doubtful number raises a Doubt."""
        if choice := self._choice(text):
            return choice
        english = in_english(text)
        value = self.read(english if self.kind == "yes_no" or english == "unknown" else text)
        if self.kind == "number" and value is not None:
            if self.unit and quantities.is_per_cent(text) and not quantities.is_per_cent(self.unit):
                raise quantities.unconvertible("%", self.unit)
            if len(numbers := self._numbers(text)) > 1:
                raise quantities.Doubt(text, numbers)
        return value

    def number(self, text: str) -> float:
        """Read a number that a condition names, which may lie outside the range."""
        numbers = quantities.readings(text, self.unit, self.values)
        return next(filter(self._allows, numbers), numbers[0])

    def meets(self, value: Value | None, condition: str) -> bool:
        """Tell whether an answer is the one that `ask_if` or `red_flags` names. "Probably" meets "yes".

        A loose answer does if any part of it does.
        """
        if self.kind == "number":
            low, high = self.interval(condition)
            if isinstance(value, Between):
                return value.low < high and low < value.high
            return isinstance(value, int | float) and low <= value <= high
        wanted = self.read(condition)
        if isinstance(value, int) and isinstance(wanted, int):
            return value * wanted > 0
        return wanted in value.choices if isinstance(value, AnyOf) else value == wanted

    def _choice(self, text: str) -> str | None:
        """Find the choice that is shown in these words, or else the one that has them as its key."""
        word = fold(text).replace("’", "'")
        wordings = (*self.labels.items(), *zip(self.choices, self.choices, strict=True))
        return next((choice for choice, wording in wordings if fold(wording).replace("’", "'") == word), None)

    def _numbers(self, text: str) -> list[float]:
        numbers = list(filter(self._allows, quantities.readings(text, self.unit, self.values)))
        if self.range and not numbers:
            low, high = map(show_number, self.range)
            raise quantities.Unfit(_("I need a number from {low} to {high}.").format(low=low, high=high))
        return numbers

    def _allows(self, number: float) -> bool:
        return not self.range or self.range[0] <= number <= self.range[1]

    def interval(self, condition: str) -> tuple[float, float]:
        """Read a condition on a number: `39..`, `..35` or `35..39`, ends included."""
        start, dots, end = quantities.ends(condition)
        if not dots:
            raise ValueError(_("Write the numbers as 39.. (39 or more), ..35 (35 or less) or 35..39."))
        return self.number(start) if start else -math.inf, self.number(end) if end else math.inf


def awaited(questions: Mapping[str, Question]) -> dict[str, list[str]]:
    """Give the questions that each one waits for: those of its `ask_if`, and those that lead to it."""
    gates = {key: list(question.ask_if) for key, question in questions.items()}
    for key, question in questions.items():
        for following in dict.fromkeys(question.leads.values()):
            gates.setdefault(following, []).append(key)
    return {key: some for key, some in gates.items() if some}


def in_english(text: str) -> str:
    """Put a typed yes, no or "don't know" in the words that `Question.read` knows. Other text stays as it is."""
    word = fold(text).strip("¡.!")
    return _ENGLISH_FROM.get(among(_ENGLISH_FROM), {}).get(word) or _ENGLISH.get(word, text)


def _read_certainty(word: str) -> int | None:
    if certainty := _CERTAINTIES.get(word.rstrip(".!。")):
        return certainty
    number = to_number(word)
    if number is None or number not in range(NO, YES + 1):
        raise ValueError(_("Answer yes, no, or a whole number from -5 (surely not) to 5 (surely)."))
    return int(number) or None
