"""A consultation's buttons. Each names the revision that it was drawn at, so that a stale one only redraws."""

from collections.abc import Sequence

from bot.chat.screen import Button, Row, Style, button, rows
from engine.consultation import Consultation

HALF_WIDTH = 16  # characters that a phone shows on a button that shares its row


def tap(c: Consultation, label: str, action: str, *numbers: int, style: Style = "") -> Button:
    """Make a button for a handler that is wrapped in `sitting.at_revision`."""
    return button(label, action, c.id, c.revision, *numbers, style=style)


def to_screen(c: Consultation, label: str) -> Button:
    """Make a button that returns to the prompt or the result, and changes nothing."""
    return tap(c, label, "show", 0)


def fitted(buttons: Sequence[Button]) -> list[Row]:
    """Put buttons two to a row, unless a phone would then cut a label short."""
    return rows(buttons, 2 if all(len(each.label) <= HALF_WIDTH for each in buttons) else 1)
