"""The parts of a Clavis file that are read, typed after the format's JSON Schema (github.com/WouterKoch/Clavis).

What the schema demands but a KB can do without is optional here, as published keys leave some of it out.
"""

from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator
from pydantic.alias_generators import to_camel

T = TypeVar("T")

Many = Annotated[list[T], BeforeValidator(lambda value: value if isinstance(value, list) else [value])]
Localised = str | dict[str, str]  # a text, or one for each language
Address = str | dict[str, Any]  # a URL or a resource of an outside service, or one of those for each language


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, alias_generator=to_camel, allow_inf_nan=False, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, value: Any) -> Any:
        return {key: item for key, item in value.items() if item is not None} if isinstance(value, dict) else value


class Described(Part):
    title: Localised = ""
    description: Localised = ""
    description_details: Localised = ""
    description_url: Address = ""
    media: Many[str] = Field([])


class Credited(Part):
    creator: Many[str] = Field([])
    publisher: Many[str] = Field([])
    license: Address = ""


class State(Described):
    id: str


class Character(Described):
    id: str
    type: str = "exclusive"
    states: Many[State] = Field([])
    logical_premise: str = ""
    user_requirement: str = ""
    min: float | None = None
    max: float | None = None
    unit: Localised = ""


class Taxon(Described):
    id: str
    scientific_name: str = ""
    scientific_name_author: str = ""
    vernacular_name: Localised = ""
    placeholder_name: Localised = ""
    label: Localised | None = None  # of a form, such as a sex
    is_end_point: bool = False
    follow_up: Address = ""
    geography: dict[str, Any] = Field({})
    children: list["Taxon"] = Field([])


class Statement(Part):
    taxon: str
    character: str
    value: str | Annotated[list[float], Field(min_length=1, max_length=2)]
    frequency: float = Field(1, ge=0, le=1)
    geography: Any = None
    media: Any = None
    description: Any = None


class MediaFile(Credited):
    url: Address = ""
    width: float = 0
    length: float = 0  # of a sound or a video


class MediaElement(Part):
    file: Many[MediaFile]


class Media(Part):
    id: str
    media_element: MediaElement | dict[str, MediaElement] = Field({})


class Party(Part):
    """A person, an organisation or an outside service."""

    id: str
    name: Localised = ""
    provider: str = ""


class Requirement(Described):
    id: str
    warning: Localised = ""


class File(Described, Credited):
    language: Many[str] = Field([])
    source: Localised = ""
    geography: dict[str, Any] = Field({})
    taxa: list[Taxon]
    characters: list[Character] = Field([])
    statements: list[Statement] = Field([])
    media_elements: list[Media] = Field([])
    persons: list[Party] = Field([])
    organizations: list[Party] = Field([])
    external_services: list[Party] = Field([])
    user_requirements: list[Requirement] = Field([])
