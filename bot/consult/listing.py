"""Lists of choices or signs that may be too long for their buttons, or for one message."""

from collections.abc import Sequence

from bot.chat.screen import clip, length

ITEMS_A_PAGE = 12
PAGE_LENGTH = 1200  # of a page's items: room for the longest choice that a KB may have
BUTTON_WIDTH = 36  # characters that a phone shows on a full-width button


def pages(items: Sequence[str], places: Sequence[int]) -> list[list[int]]:
    """Deal some of the items into pages, each short enough for a message to hold it whole."""
    dealt: list[list[int]] = [[]]
    room = PAGE_LENGTH
    for place in places:
        size = length(f"{place + 1}. {items[place]}\n")
        if dealt[-1] and (size > room or len(dealt[-1]) == ITEMS_A_PAGE):
            dealt.append([])
            room = PAGE_LENGTH
        dealt[-1].append(place)
        room -= size
    return dealt


def labels(items: Sequence[str], places: Sequence[int]) -> tuple[str, list[str]]:
    """Give a list for the message, and the buttons' labels. Items too long for a button are numbered in both."""
    if all(len(items[place]) <= BUTTON_WIDTH for place in places):
        return "", [items[place] for place in places]
    listed = [clip(f"{place + 1}. {items[place]}", PAGE_LENGTH) for place in places]
    return "\n".join(listed), listed


def sign_labels(items: Sequence[str]) -> tuple[str, list[str]]:
    """Do as `labels`, but where the buttons can be told apart without numbers, list only the long items."""
    if len({item[:BUTTON_WIDTH] for item in items}) < len(items):
        return labels(items, range(len(items)))
    return "\n".join(f"• {item}" for item in items if len(item) > BUTTON_WIDTH), list(items)
