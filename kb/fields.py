"""The small types that the schema is made of. Readers hand over text, and these turn it into values."""

import re
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

from kb import limits
from kb.language import _
from kb.text import to_number

T = TypeVar("T")

LANGUAGE = r"(?:[A-Za-z]{2}|[a-z]{3})(?:[-_][A-Za-z0-9]{2,8}){0,3}"  # an IETF tag. The DIY of “Fix (DIY)” is none
SENT_PHOTO = "telegram:"  # and then Telegram's id for a photo that was sent to the bot


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, serialize_by_alias=True)


def _as_number(value: Any) -> Any:
    number = to_number(value) if isinstance(value, str) else None
    return value if number is None else number


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str | int | float) else value


def _unless_auto(value: Any) -> Any:
    return None if isinstance(value, str) and value.strip().lower() == "auto" else value


def _web_address(value: str) -> str:
    if value and not re.fullmatch(r"https?://[\w-]+(\.[\w-]+)+(:\d+)?([/?#]\S*)?", value):
        raise ValueError(_("Write a web address, such as https://example.org/leaf.jpg."))
    return value


def language_code(text: str) -> str:
    """Spell a language's tag in the usual way: `es`, `es-MX` or `zh-Hans`."""
    if not re.fullmatch(LANGUAGE, text):
        raise ValueError(_("Write a language's code, such as es or pt-BR."))
    first, *rest = re.split("[-_]", text.lower())
    return "-".join([first, *({2: part.upper(), 4: part.title()}.get(len(part), part) for part in rest)])


def picture_address(value: str) -> str:
    return value if re.fullmatch(rf"{SENT_PHOTO}[\w-]+", value, re.ASCII) else _web_address(value)


Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.NAME_LENGTH)]
Text = Annotated[str, StringConstraints(strip_whitespace=True, max_length=limits.TEXT_LENGTH)]
Url = Annotated[Text, AfterValidator(_web_address)]
Language = Annotated[str, AfterValidator(language_code)]
PictureAddress = Annotated[Text, AfterValidator(picture_address)]
Number = Annotated[float, Field(ge=-limits.NUMBER, le=limits.NUMBER), BeforeValidator(_as_number)]
Probability = Annotated[float, Field(ge=0, le=1), BeforeValidator(_as_number)]
Positive = Annotated[float, Field(gt=0, le=limits.NUMBER), BeforeValidator(_as_number)]
Weight = Annotated[float, Field(ge=0, le=limits.NUMBER), BeforeValidator(_as_number)]
Several = Annotated[tuple[T, ...], BeforeValidator(_as_list)]  # a list, or its only item
Auto = Annotated[T | None, BeforeValidator(_unless_auto)]
