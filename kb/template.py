"""The workbook that an operator starts from: a small troubleshooter that explains itself and uploads as it is.

Headers and the words for "how often" come from the reader's own vocabulary, so no translation can break them.
"""

from kb.language import _
from kb.tables import xlsx
from kb.tables.words import FIELDS, FREQUENCIES, HEADERS, SHEETS, spoken
from kb.tables.xlsx import Cell, Page


def workbook() -> bytes:
    """Write the template in the current language."""
    signs = {
        "water": _("Water stays in the drum"),
        "hum": _("Hums while draining"),
        "rumble": _("Rumbles when spinning"),
        "wobble": _("Drum wobbles by hand"),
        "leak": _("Water on the floor"),
        "dead": _("No lights on the panel"),
    }
    return xlsx.workbook([_guide(), _knowledge(signs), _questions(signs), _settings()])


def _guide() -> Page:
    steps = [
        _("This workbook is a small troubleshooter for a washing machine. Send it to the bot as it is, to try it."),
        _("1. On the sheet “{table}”, replace the example with your own faults. Give each symptom a row."),
        _("2. Write a fault's name, its fix and how many times you have seen it on its first row only."),
        _("3. Say how often each symptom comes with that fault: pick a word from the list, or type a percentage."),
        _("4. Where faults share a symptom, spell it the same way. Leave out the symptoms that a fault doesn't have."),
        _("5. The sheet “{questions}” is optional. It gives a symptom better wording, a hint or an urgent warning."),
        _("6. On the sheet “{settings}”, write your title."),
        _("7. Save the file and send it to the bot. You get a report and can try it before anyone else sees it."),
        _("It need not be faults: plants, products or illnesses work in the same way."),
        _("Already have a tick chart, an identification key or a table of past cases? Send that instead."),
    ]
    names = {key: spoken(SHEETS, key) for key in SHEETS}
    rows = [[step.format(**names)] for step in steps]
    return Page(_("Start here"), [_("How to make your own consultation")], rows, widest=110)


def _knowledge(signs: dict[str, str]) -> Page:
    always, usually, sometimes, rarely, _never = menu = [spoken(FREQUENCIES, key) for key in FREQUENCIES]
    rows: list[list[Cell]] = [
        [_("Blocked pump"), signs["water"], always, _("Unplug the machine, then clean the filter."), 30],
        ["", signs["hum"], usually],
        ["", signs["leak"], rarely],
        [_("Worn bearing"), signs["rumble"], always, _("Book a repair, and avoid fast spins until then."), 10],
        ["", signs["wobble"], usually],
        ["", signs["leak"], sometimes],
        [_("Split hose"), signs["leak"], always, _("Close the tap and replace the hose."), 15],
        [_("No power"), signs["dead"], always, _("Check the plug, the socket and the fuse."), 20],
        ["", signs["water"], sometimes],
    ]
    tips = [
        _("What the bot should find. An empty cell continues the fault above."),
        _("Something that a user can notice, and answer with yes or no."),
        _("How often this fault shows this symptom: a word from the list, or a percentage."),
        _("Optional. What the user should do about this fault."),
        _("Optional. A rough count, so that common faults rank higher."),
    ]
    header = [spoken(HEADERS, role).capitalize() for role in ("fault", "question", "present", "advice", "prior")]
    return Page(spoken(SHEETS, "table"), header, rows, menus={2: menu}, tips=dict(enumerate(tips)))


def _questions(signs: dict[str, str]) -> Page:
    warning = _("Switch off the power before you touch the machine.")
    rows = [
        [signs["water"], _("Is there water left in the drum after a wash?")],
        [signs["hum"], _("Does it hum when it should be draining?")],
        [signs["rumble"], _("Does it rumble loudly when it spins?")],
        [signs["wobble"], _("Does the drum wobble when you push it?"), _("Open the door and rock the empty drum.")],
        [signs["leak"], _("Is there water on the floor?"), "", f"yes: {warning}"],
        [signs["dead"], _("Does the panel stay dark when you switch it on?")],
    ]
    tips = [
        _("The symptom, spelt as on the other sheet. Delete the rows that you don't need."),
        _("The question as the user will see it."),
        _("Optional. How to check, or what the question means."),
        _("Optional. An answer, a colon, and the urgent message that this answer shows at once."),
    ]
    header = [spoken(HEADERS, "question"), *(spoken(FIELDS, name) for name in ("text", "help", "red_flags"))]
    return Page(spoken(SHEETS, "questions"), [text.capitalize() for text in header], rows, tips=dict(enumerate(tips)))


def _settings() -> Page:
    rows = [
        [spoken(FIELDS, "title"), _("Washing machine trouble"), _("The name that users see in the list.")],
        [spoken(FIELDS, "description"), _("Find out what is wrong with your washing machine."), _("Optional.")],
        [spoken(FIELDS, "disclaimer"), _("An illustration, not a repair manual."), _("Optional.")],
        ["contact.label", "", _("Optional. Whom users can turn to, such as “Call our workshop”.")],
        ["contact.phone", "", _("That contact's phone number.")],
        ["contact.link", "", _("Or their web address.")],
    ]
    header = [spoken(FIELDS, "setting"), spoken(FIELDS, "value"), spoken(HEADERS, "notes")]
    return Page(spoken(SHEETS, "settings"), [text.capitalize() for text in header], rows, widest=70)
