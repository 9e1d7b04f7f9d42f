"""A link: what a hypothesis says about one question.

yes/no   0.9  or  [0.9, 0.05]  or  {ls: 18, ln: 0.1}
choice   {suddenly: [0.8, 0.4], gradually: [0.2, 0.6]}
number   {between: [5, 15]}  or, with an open end,  {between: [5, null]}
"""

from functools import lru_cache
from math import inf
from operator import is_
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Discriminator,
    SerializeAsAny,
    Tag,
    TypeAdapter,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from kb.fields import Frozen, Name, Number, Probability, Several, Weight
from kb.language import _
from kb.text import exact_number


class Ratios(Frozen):
    """PROSPECTOR's likelihood ratios: sufficiency p⁺/p⁻ and necessity (1−p⁺)/(1−p⁻)."""

    ls: Weight
    ln: Weight


def _in_order(ends: tuple[float | None, ...]) -> tuple[float | None, ...]:
    if not (closed := sorted(end for end in ends if end is not None)):
        raise ValueError(_("Give a number for at least one end, such as [5, null]."))
    return tuple(closed) if closed[1:] else ends


End = Annotated[Number | None, BeforeValidator(lambda end: None if end in ("", inf, -inf) else end)]


class Range(Frozen):
    """The numbers that fit a hypothesis, ends included."""

    between: Annotated[tuple[End, End], AfterValidator(_in_order)]

    @property
    def ends(self) -> tuple[float, float]:
        low, high = self.between
        return -inf if low is None else low, inf if high is None else high

    def __str__(self) -> str:
        return "..".join("" if end is None else exact_number(end) for end in self.between)


def _from_ratios(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    ratios = Ratios.model_validate(value)
    if ratios.ls == ratios.ln == 1:
        return 0.5, 0.5
    if ratios.ls == ratios.ln or (ratios.ls - 1) * (ratios.ln - 1) > 0:
        raise ValueError(_("One of ls and ln must be above 1, and the other below."))
    absent = (1 - ratios.ln) / (ratios.ls - ratios.ln)
    return min(1.0, ratios.ls * absent), absent


def _one_or_two(chance: tuple[float, ...]) -> tuple[float, ...]:
    if len(chance) not in (1, 2):
        raise ValueError(_("Give one probability or two, such as [0.9, 0.05]. Inside brackets, write 0.9, not 0,9."))
    return chance


def _form(link: Any) -> str:
    keys = set(link) if isinstance(link, dict) else None
    if isinstance(link, Range) or keys == {"between"}:
        return "<range>"
    return "<chance>" if keys is None or keys == {"ls", "ln"} else "<choices>"


# P(answer | hypothesis), and then perhaps P(answer | not the hypothesis).
Chance = Annotated[Several[Probability], BeforeValidator(_from_ratios), AfterValidator(_one_or_two)]
Link = Annotated[
    Annotated[Chance, Tag("<chance>")]
    | Annotated[dict[Name, Chance], Tag("<choices>")]
    | Annotated[Range, Tag("<range>")],
    Discriminator(_form),
]

# A chart's million cells hold a few thousand different names and links. Each is checked once, and stored once.
_checked_name = lru_cache(2**13)(TypeAdapter(Name).validate_python)
_check_link = TypeAdapter[Link](Link).validate_python
_checked_chance = lru_cache(2**14)(_check_link)


@lru_cache(2**12)
def _checked_mapping(keys: tuple[str, ...], *values: Any) -> Link:
    return _check_link(dict(zip(keys, values, strict=True)))


def _checked_link(link: Any) -> Link:
    if type(link) is dict:
        return _checked_mapping(tuple(link), *[tuple(part) if type(part) is list else part for part in link.values()])
    return _checked_chance(tuple(link) if type(link) is list else link)


def shared(link: Any) -> Any:
    """Give the one checked link that stands for all those like it, or a faulty one as it is. Never change it."""
    try:
        return link and _checked_link(link)
    except (TypeError, ValidationError):
        return link


def _each_once(links: Any, check_all: ValidatorFunctionWrapHandler) -> Any:
    if not isinstance(links, dict):
        return check_all(links)
    try:
        names, checked = list(map(_checked_name, links)), list(map(_checked_link, links.values()))
    except (TypeError, ValidationError):  # the fault has to be placed
        return check_all(links)
    needs_no_copy = names == list(links) and all(map(is_, checked, links.values()))
    return links if needs_no_copy else dict(zip(names, checked, strict=True))


LinksByQuestion = Annotated[dict[Name, Link], WrapValidator(_each_once), SerializeAsAny()]
