"""What an operator chose for one version of a file holds for the next, in the chat and from a shell alike."""

from pathlib import PurePath
from typing import NamedTuple

from bot.files.report import ADJUSTABLE, adjustable
from bot.store.catalogue import Source
from kb.problems import KBError
from kb.reading import read
from kb.tables.building import sheets


class Carried(NamedTuple):
    settings: dict[str, str]  # to read the new file with
    lost: list[str]  # the choices that it can't be read with, each as key=value


def carry_over(earlier: Source, earlier_data: bytes, name: str, data: bytes, given: dict[str, str]) -> Carried:
    """Add the earlier version's choices to those given for a new file. Where the file itself has changed, it wins."""
    changed = _changed(earlier, earlier_data, name, data)
    kept = {key: value for key, value in earlier.chosen.items() if value and key not in changed}
    if "leave_out" in kept and given.get("leave_out"):
        both = (question for chosen in (kept, given) for question in sheets.parse(chosen["leave_out"], "list"))
        given = given | {"leave_out": sheets.spell(list(dict.fromkeys(both)), "list")}
    kept = {key: value for key, value in kept.items() if key not in given}
    ways_to_read = [key for key in kept if key not in ADJUSTABLE]
    for lost in [[], *([key] for key in kept), ways_to_read, list(kept)]:
        settings = {key: value for key, value in kept.items() if key not in lost} | given
        if _adjustable(name, data, settings):
            return Carried(settings, [f"{key}={kept[key]}" for key in lost])
    return Carried(kept | given, [])  # the fault is the file's own, and reading it will name that


def as_written(name: str, data: bytes, chosen: dict[str, str]) -> dict[str, str]:
    """Give the adjustable settings as the file itself has them, or nothing if it can't be read."""
    ways_to_read = {key: value for key, value in chosen.items() if key not in ADJUSTABLE}
    return _adjustable(name, data, ways_to_read) or _adjustable(name, data, {})


def _changed(earlier: Source, earlier_data: bytes, name: str, data: bytes) -> set[str]:
    """Find the settings on which the two files differ. A file's name may stand for its title, so both get the same."""
    if earlier.chosen.keys().isdisjoint(ADJUSTABLE):
        return set()
    before = as_written(earlier.name, earlier_data, earlier.chosen)
    now = as_written(PurePath(earlier.name).stem + PurePath(name).suffix, data, earlier.chosen)
    return {key for key in before.keys() & now.keys() if before[key] != now[key]}


def _adjustable(name: str, data: bytes, settings: dict[str, str]) -> dict[str, str]:
    try:
        return adjustable(read(data, name, settings).kb)
    except KBError:
        return {}
