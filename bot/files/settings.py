"""The settings that an operator can choose in the chat, and what the chat calls them."""

from typing import NamedTuple, Self, get_args

from kb.language import N_, _
from kb.schema import ModelName
from kb.settings import Price, Scale, Stop


class Setting(NamedTuple):
    key: str
    title: str
    options: dict[str, str]  # each value, and what it means. A button's data is a place in this

    @classmethod
    def of(cls, key: str, title: str, literal: object, meanings: dict[str, str]) -> Self:
        """Offer every value of a Literal type. One with no meaning given goes by its name."""
        return cls(key, title, {value: meanings.get(value, value) for value in get_args(literal)})


SETTINGS = (
    Setting.of(
        "model",
        N_("Model"),
        ModelName,
        {
            "independent": N_("Several may hold at once"),
            "exclusive": N_("Exactly one holds"),
            "rules": N_("Belief rules (for past cases)"),
        },
    ),
    Setting.of(
        "price",
        N_("Next question"),
        Price,
        {
            "information": N_("The most informative"),
            "naylor": N_("Naylor's price"),
            "static": N_("A fixed order (static price)"),
        },
    ),
    Setting.of(
        "stop",
        N_("When to stop"),
        Stop,
        {
            "stable": N_("When the result is stable"),
            "thresholds": N_("At a high probability"),
            "bounds": N_("When no rival can catch up"),
            "all": N_("After every question"),
        },
    ),
    Setting.of(
        "scale",
        N_("Answer scale"),
        Scale,
        {"five": N_("Five buttons"), "yes_no": N_("Yes or no"), "eleven": N_("Eleven points, -5 to 5")},
    ),
)


def in_words(key: str, *values: object) -> list[object]:
    """Give the names of a setting and of some of its values. One that only a file can set is spelt as it is there."""
    for setting in SETTINGS:
        if setting.key == key:
            return [_(setting.title), *(_(setting.options.get(str(value), str(value))) for value in values)]
    return [_("Title") if key == "title" else key, *values]
