"""A picture that Telegram can fetch, and who made it. It is written as its address, a space and then its credit."""

from typing import Any

from pydantic import Field, model_serializer, model_validator

from kb.fields import Frozen, PictureAddress, Several, Text


class Picture(Frozen):
    url: PictureAddress = Field(min_length=1)
    credit: Text = ""

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, value: Any) -> Any:
        return dict(zip(("url", "credit"), value.split(maxsplit=1), strict=False)) if isinstance(value, str) else value

    @model_serializer
    def _as_text(self) -> str:
        return f"{self.url} {self.credit}".strip()


Pictures = Several[Picture]


def gallery(picture: str, pictures: Pictures) -> Pictures:
    """Join the `picture` and the `pictures` of a question or a hypothesis."""
    return (Picture(url=picture), *pictures) if picture else pictures
