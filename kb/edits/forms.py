"""The kinds of edit, as frozen data, and what is checked of any."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from pydantic import Field, TypeAdapter

from kb.fields import Frozen
from kb.language import LANGUAGES, _
from kb.lint import SHOWN_LENGTH
from kb.problems import KBError, Problem, quote
from kb.text import fold

F = TypeVar("F", bound=Frozen)
Part = Literal["questions", "hypotheses"]

FIELDS: dict[Part, tuple[str, ...]] = {
    "questions": ("text", "name", "help", "picture"),
    "hypotheses": ("name", "advice", "fix", "picture"),
}


class Place(NamedTuple):
    """Where a wording or a picture stands. A choice's field is `labels`."""

    part: Part
    key: str
    field: str
    choice: str = ""
    language: str = ""  # of a translation

    @property
    def is_name(self) -> bool:
        """Tell whether it tells its thing from the others, and so must fit on a button."""
        return self.field in ("name", "labels")

    @property
    def is_optional(self) -> bool:
        is_needed = self.field in ("text", "labels") or (self.part, self.field) == ("hypotheses", "name")
        return bool(self.language) or not is_needed

    @property
    def own(self) -> "Place":
        """Give the same place in the KB's own language."""
        return self._replace(language="")


class Reword(Frozen):
    kind: Literal["reword"] = "reword"
    place: Place
    was: str
    text: str


class AddCause(Frozen):
    kind: Literal["add"] = "add"
    key: str
    name: str
    signs: tuple[tuple[str, str], ...] = ()  # each is a question, and one of its choices or else "" for yes


class RemoveCause(Frozen):
    kind: Literal["remove"] = "remove"
    key: str
    name: str


Edit = Annotated[Reword | AddCause | RemoveCause, Field(discriminator="kind")]
EDITS = TypeAdapter(list[Edit])


def updated(frozen: F, **changes: Any) -> F:
    return frozen.model_copy(update=changes)


def refusal(message: str) -> KBError:
    return KBError(Problem("", message))


def check_length(text: str) -> None:
    if len(text) > SHOWN_LENGTH:
        raise refusal(_("That is too long for the screen. Keep to {limit} characters.").format(limit=SHOWN_LENGTH))


class Taken(NamedTuple):
    name: str
    owner: str  # the result or choice that has the name, in the KB's own words
    language: str = ""


def check_unused(name: str, others: Iterable[Taken]) -> None:
    if not (taken := next((other for other in others if fold(other.name) == fold(name)), None)):
        return
    if fold(taken.owner) == fold(name):
        raise refusal(_("{name} is already in use. Choose other words.").format(name=quote(name)))
    language = f" ({LANGUAGES.get(taken.language, taken.language)})" if taken.language else ""
    message = _("{name} is already in use, as a name of {owner}. Choose other words.")
    raise refusal(message.format(name=quote(name), owner=quote(taken.owner) + language))
