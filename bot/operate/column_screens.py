"""The screens of a table's reading plan: its columns, one column's entries, and what an entry could be."""

from bot.chat.screen import Page, Screen, bold, clip, lines, pack, screen
from bot.operate.draft_screens import TAPS_ONLY, tap
from bot.store.drafts import Draft
from bot.turns.turn import item
from kb.language import N_, _
from kb.tables.plan import FIELDS

PAGE = 8
ENTRIES = {"role": N_("How it is used"), "kind": N_("Kind of values"), "blank": N_("Empty cells"), "unit": N_("Unit")}


def columns(draft: Draft, number: int) -> Screen:
    page = Page(draft.columns, number, PAGE)
    return screen(
        lines(*(f"{clip(column.name, 60)}: {clip(column.text, 200)}" for column in page.items)),
        _("Which column should I read another way?"),
        buttons=[
            *([tap(draft, column.name, "column", index)] for index, column in enumerate(page.items, page.start)),
            page.turners("columns", draft.id, draft.revision),
            [tap(draft, _("Back"), "report")],
        ],
        expects=TAPS_ONLY,
    )


def column(draft: Draft, index: int) -> Screen:
    plan = item(draft.columns, index)
    has_unit = plan.entries["kind"] == "number" or plan.entries["role"] in ("prior", "present", "absent")
    changeable = {key: has_unit if key == "unit" else bool(plan.options[key]) for key in ENTRIES}
    return screen(
        lines(bold(clip(plan.name, 200)), clip(plan.text, 200)),
        _("What would you like to change?"),
        buttons=[
            *([tap(draft, _(ENTRIES[key]), "entry", index, at)] for at, key in enumerate(ENTRIES) if changeable[key]),
            [tap(draft, _("Back"), "columns", index // PAGE)],
        ],
        expects=TAPS_ONLY,
    )


def entry(draft: Draft, index: int, number: int) -> Screen:
    plan, key = item(draft.columns, index), item(list(ENTRIES), number)
    title, back = bold(f"{clip(plan.name, 200)}: {_(ENTRIES[key])}"), [tap(draft, _("Back"), "column", index)]
    if key == "unit":
        typed = pack("unit", draft.id, draft.revision, index)
        return screen(title, _("Type the unit of its numbers, such as cm or %."), buttons=[back], expects=typed)
    labels = [("✓ " if value == plan.entries[key] else "") + _(FIELDS[key][value]) for value in plan.options[key]]
    return screen(
        title,
        buttons=[*([tap(draft, text, "change", index, number, at)] for at, text in enumerate(labels)), back],
        expects=TAPS_ONLY,
    )


def change(draft: Draft, index: int, number: int, option: int) -> dict[str, str]:
    """Give the settings that a tap asks for. Another outcome may call for another layout, so that is open again."""
    plan, key = item(draft.columns, index), item(list(ENTRIES), number)
    value = item(plan.options.get(key, []), option)
    if value == "outcome":
        return {"outcome": plan.name, "layout": "", f"columns.{plan.name}.role": ""}
    return {f"columns.{plan.name}.{key}": value}
