"""What a KB talks about: its questions and hypotheses, and the words that users see. It holds no probability.

Each question, choice and hypothesis has a *key*, by which the rest of the KB and a consultation's moves name it.
Its wording is apart from that key, and `kb/lineage.py` follows it from one version to the next.
"""

import re

from pydantic import Field, field_validator

from kb.fields import Frozen, Language, Name, PictureAddress, Positive, Text, Url
from kb.language import _
from kb.pictures import Pictures
from kb.questions import Question
from kb.text import fold


class ContactWording(Frozen):
    label: Text = ""


class Contact(Frozen):
    """A person whom the user can turn to."""

    label: Name
    link: Url = ""
    phone: Text = ""
    translations: dict[Language, ContactWording] = Field({})

    @field_validator("phone")
    @classmethod
    def _looks_like_a_number(cls, phone: str) -> str:
        if phone and not re.fullmatch(r"\+?[\d ()./-]{2,30}", phone):
            raise ValueError(_("Write a phone number in digits, such as +44 20 7946 0000."))
        return phone


class HypothesisWording(Frozen):
    name: Text = ""
    advice: Text = ""
    fix: Text = ""
    facts: dict[Name, Text] = Field({})


class Hypothesis(Frozen):
    name: Text = Field("", description="What users see in place of its key.")
    advice: Text = ""
    fix: Text = Field("", description="Something to try, which shows by working that this was the cause.")
    effort: Positive | None = Field(None, description="What trying the fix takes, in the KB's effort_unit.")
    professional: bool = Field(False, description="The fix is not for the user to try.")
    picture: PictureAddress = ""
    pictures: Pictures = Field((), description="Addresses, each followed by its credit.")
    facts: dict[Name, Text] = Field({}, description="What the result says of it, such as a Latin name or notes.")
    contact: Contact | None = None
    translations: dict[Language, HypothesisWording] = Field({})

    @property
    def plain_fix(self) -> str:
        """Give the fix in a form that is equal for the causes that share it."""
        return fold(self.fix).rstrip(".。")


class OutcomeWording(Frozen):
    name: Text = ""


class Outcome(Frozen):
    """Makes the result a number, estimated from the hypotheses' utilities."""

    name: Name
    unit: Text = ""
    translations: dict[Language, OutcomeWording] = Field({})


class AboutWording(Frozen):
    title: Name | None = None
    description: Text = ""
    disclaimer: Text = ""
    effort_unit: Text = ""
    credit: Text = ""


class About(Frozen):
    title: Name
    description: Text = ""
    disclaimer: Text = ""
    effort_unit: Text = Field(
        "", description="Shown beside an effort, in place of minutes. With `none`, it isn't shown."
    )
    credit: Text = Field("", description="Its authors and licence, shown with each result.")
    contact: Contact | None = None
    language: Language | None = Field(None, description="The code of the KB's own language, for /language to offer.")
    translations: dict[Language, AboutWording] = Field({})


class Vocabulary(About):
    languages: tuple[str, ...] = ()  # that anything is translated into
    estimate: Outcome | None = None
    questions: dict[str, Question]
    hypotheses: dict[str, Hypothesis]

    def name_of(self, hypothesis: str) -> str:
        return self.hypotheses[hypothesis].name or hypothesis
