"""The workbook that an operator starts from: a small troubleshooter that explains itself and uploads as it is.

Headers and the words for "how often" come from the reader's own vocabulary, so no translation can break them.
"""

from kb import xlsx
from kb.language import _
from kb.tables.cells.words import FIELDS, FREQUENCIES, HEADERS, SHEETS, spoken
from kb.xlsx import Cell, Page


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
        _("2. Write the fault's name on every row. Write its fix, and how many times you have seen it, just once."),
        _("3. Say how often each symptom comes with that fault: pick a word from the list, or type a percentage."),
        _("4. Where faults share a symptom, spell it the same way. Leave out the symptoms that a fault doesn't have."),
        _("5. The sheet “{questions}” is optional. It gives a symptom better wording, a hint or an urgent warning."),
        _("6. On the sheet “{settings}”, write your title, and the description that users read before they start."),
        _("7. Save the file and send it to the bot. You get a report and can try it before anyone else sees it."),
        _("It need not be faults: plants, products or illnesses work in the same way."),
        _("Already have a tick chart, an identification key or a table of past cases? Send that instead."),
    ]
    names = {key: spoken(SHEETS, key) for key in SHEETS}
    rows = [[step.format(**names)] for step in steps]
    return Page(_("Start here"), [_("How to make your own consultation")], rows, widest=110)


def _knowledge(signs: dict[str, str]) -> Page:
    menu = [spoken(FREQUENCIES, key) for key in FREQUENCIES]
    always, usually, sometimes, rarely = (spoken(FREQUENCIES, key) for key in ("1", "0.8", "0.5", "0.15"))
    pump, bearing, power = _("Blocked pump"), _("Worn bearing"), _("No power")
    rows: list[list[Cell]] = [
        [pump, signs["water"], always, _("Unplug the machine, then clean the filter."), 30],
        [pump, signs["hum"], usually],
        [pump, signs["leak"], rarely],
        [bearing, signs["rumble"], always, _("Book a repair, and avoid fast spins until then."), 10],
        [bearing, signs["wobble"], usually],
        [bearing, signs["leak"], sometimes],
        [_("Split hose"), signs["leak"], always, _("Close the tap and replace the hose."), 15],
        [power, signs["dead"], always, _("Check the plug, the socket and the fuse."), 20],
        [power, signs["water"], sometimes],
    ]
    tips = [
        _("What the bot should find. Repeat the name on each of its rows."),
        _("Something that a user can notice, and answer with yes or no."),
        _("How often this fault shows this symptom: a word from the list, or a percentage."),
        _("Optional. What the user should do about this fault."),
        _("Optional. A rough count, so that common faults rank higher."),
    ]
    header = [spoken(HEADERS, role).capitalize() for role in ("fault", "sign", "present", "fix", "prior")]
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
        _("The symptom, spelt as on the other sheet. A row that matches no symptom there is ignored."),
        _("The question as the user will see it."),
        _("Optional. How to check, or what the question means."),
        _("Optional. An urgent message, shown at once after a yes. For a no, start it with “no:”."),
    ]
    header = [spoken(HEADERS, "sign"), *(spoken(FIELDS, name) for name in ("text", "help", "red_flags"))]
    return Page(spoken(SHEETS, "questions"), [text.capitalize() for text in header], rows, tips=dict(enumerate(tips)))


def _settings() -> Page:
    rows = [
        [spoken(FIELDS, "title"), _("Washing machine trouble"), _("The name that users see in the list.")],
        [spoken(FIELDS, "description"), _("Answer a few questions to find the likeliest cause."), _("Optional.")],
        [spoken(FIELDS, "disclaimer"), _("This is only a guide. If in doubt, ask a professional."), _("Optional.")],
        ["contact.label", "", _("Optional. Whom users can turn to, such as “Call our workshop”.")],
        ["contact.phone", "", _("That contact's phone number.")],
        ["contact.link", "", _("Or their web address.")],
    ]
    header = [spoken(FIELDS, "setting"), spoken(FIELDS, "value"), spoken(HEADERS, "notes")]
    return Page(spoken(SHEETS, "settings"), [text.capitalize() for text in header], rows, widest=70)
