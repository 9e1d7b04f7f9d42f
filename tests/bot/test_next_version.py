"""What was done to a KB in the chat or in a download outlasts the next version of the operator's own table."""

import pytest

from bot.files import edited, publishing
from bot.files.exporting import export_kb
from bot.files.loading import ready, stored_form
from bot.store import catalogue
from kb import edits
from kb.edits import Place, Reword
from kb.knowledge import KnowledgeBase
from kb.lineage import Edition, identify
from kb.reading import read
from kb.resolving import resolve
from tests.bot.visitor import OPERATOR, Visitor

TABLE = """Fault,Symptom,How often,Fix,Advice
Worn belt,Drum slips under laod,always,Swap the belt,Check it yearly
,Squeaks,usually,,
Full filter,Dries slowly,always,Clean it,Do it weekly
,Squeaks,sometimes,,
Blocked vent,Dries slowly,usually,Clean it,Look outside
,Room is damp,always,,
"""
LATER = TABLE.replace("Do it weekly", "Do it daily")
LOG = "Wet,Loud,Paid,Fault\n" + "yes,no,no,Hose\nno,yes,no,Bearing\nyes,no,yes,Hose\nno,yes,yes,Bearing\n" * 4


def loaded(text, name="dryer.csv"):
    return ready(resolve(read(text.encode(), name).kb))


async def in_use(stage):
    entry = (await catalogue.entries(db := stage.app.services.db))[-1]
    return KnowledgeBase.model_validate_json(await catalogue.body(db, entry.version))


async def sends(operator, data, name="dryer.csv"):
    operator.upload(name, data.encode() if isinstance(data, str) else data)
    return await operator.reply()


async def translates(operator, *places):
    """Send back a workbook in which some places have Spanish words."""
    kb = await in_use(operator.stage)
    kb = kb.model_copy(update={"vocabulary": kb.vocabulary.model_copy(update={"languages": ("es",)})})
    spanish = (
        Reword(place=Place("hypotheses", key, field, "", "es"), was="", text=text) for key, field, text in places
    )
    report = await sends(operator, export_kb(stored_form(edits.apply(kb, spanish)), "xlsx", "es"), "download.xlsx")
    await operator.taps("Publish, replacing")
    return report


async def rewords(operator, cause, field, text):
    await operator.says("/manage")
    await operator.taps("(dryer)", "Edit", "Results", cause, field)
    await operator.says(text)
    await operator.taps("Publish")


def spanish(kb):
    told = ((key, h.translations.get("es", ())) for key, h in kb.hypotheses.items())
    return [(key, field, text) for key, wording in told for field, text in wording if text]


WORDS = [("Worn belt", "name", "Correa gastada"), ("Full filter", "advice", "Cada semana")]


@pytest.fixture
async def operator(stage, jobs):
    operator = Visitor(stage, OPERATOR)
    await sends(operator, TABLE)
    await operator.taps("Publish")
    return operator


async def test_a_file_that_lacks_a_language_keeps_it_until_it_is_removed(stage, operator):
    await translates(operator, *WORDS)
    report = await sends(operator, LATER)
    assert "translations are kept\n• es" in report
    assert "to check\n• Advice (es) of “Full filter”: “Cada semana”\n\n" in report
    await operator.taps("Publish, replacing")
    assert spanish(await in_use(stage)) == WORDS
    await sends(operator, LATER)
    assert "are kept" not in await operator.taps("Read it another way…", "Remove the language es")
    await operator.taps("Publish, replacing")
    assert (await in_use(stage)).vocabulary.languages == ()
    await translates(operator, *WORDS)
    assert "are kept" in await sends(operator, LATER)  # the removal was for that upload only


async def test_a_version_from_the_shell_keeps_a_language(stage, operator):
    await translates(operator, *WORDS)
    db = stage.app.services.db
    await publishing.publish(db, loaded(LATER), "dryer.csv", (await catalogue.entries(db))[-1])
    assert spanish(await in_use(stage)) == WORDS


def test_only_translations_that_are_still_true_or_can_be_checked_are_inherited():
    own = """
    title: Oven
    description: Gas ovens.
    contact: {label: Call us, phone: "112"}
    questions:
      smell: {text: "Smell?", choices: [gas, smoke, none], red_flags: {gas: Get out., smoke: Open a window.}}
    hypotheses: {Leak: {fix: Tighten it., evidence: {smell: {gas: 0.9}}}, Dirt: {evidence: {smell: {smoke: 0.9}}}}
    """
    told = (
        own.replace(
            "Gas ovens.", "Gas ovens.\n    title (es): Horno\n    description (es): De gas.\n    title (pt): Forno"
        )
        .replace("Call us,", "Call us, label (es): Llame,")
        .replace("none],", "none], choices (es): [a gas, humo, nada], red_flags (es): {gas: Salga., smoke: Abra.},")
        .replace("Tighten it.,", "Tighten it., fix (es): Apriete.,")
    )
    later = own.replace("Gas ovens.", "All ovens.\n    description (pt): Todos.").replace("fix: Tighten it., ", "")
    later = later.replace("Open a window", "Call for help").replace("none]", "fish]")
    old = stored_form(loaded(told, "a.yaml"))
    body, kept = edited.translated(Edition(old, identify(1, old)), {}, {}, stored_form(loaded(later, "a.yaml")))
    kb = loaded(export_kb(body, "yaml").decode(), "a.yaml").vocabulary
    assert kept == ["es"]
    assert {code: (t.title, t.description) for code, t in kb.translations.items()} == {
        "es": ("Horno", ""),
        "pt": (None, "Todos."),
    }
    smell = kb.questions["smell"].translations["es"]
    assert (smell.labels, smell.red_flags) == ({"gas": "a gas", "smoke": "humo"}, {"gas": "Salga."})
    assert (kb.contact.translations["es"].label, kb.hypotheses["Leak"].translations) == ("Llame", {})


async def test_settings_and_corrections_outlast_downloads(stage, jobs):
    operator = Visitor(stage, OPERATOR)
    await sends(operator, LOG, "log.csv")
    await operator.taps("Don't ask…", "Paid", "Settings", "When to stop", "After every question", "Settings", "Title")
    await operator.says("Washer help")
    await operator.taps("Publish")
    for word in "Manguera", "Tubo":
        assert "Paid" not in await translates(operator, ("Hose", "name", word))
    assert "Nothing has changed" in await sends(operator, LOG, "log.csv")
    await operator.taps("Publish, replacing “Washer help”")
    kb = await in_use(stage)
    assert (kb.title, kb.settings.stop, len(kb.questions)) == ("Washer help", "all", 2)


async def test_a_cause_from_an_improvement_can_be_kept_with_its_advice_and_translation(stage, operator):
    for id_ in range(5, 8):
        user = Visitor(stage, id_)
        await user.says("/start dryer")
        await user.taps("Yes", "Finish", "Tell me what it really was")
        await user.says("Dry bearing")
        await user.taps("Record “Dry bearing”")
    await operator.taps("Manage it", "Improve from outcomes")
    assert "no advice yet" in await operator.taps("Add “Dry bearing”")
    await operator.taps("Edit", "Results", "Dry bearing", "Advice")
    assert "no advice yet" not in await operator.says("Oil it.")
    await operator.taps("Publish, replacing")
    await translates(operator, *WORDS, ("Dry bearing", "advice", "Aceite."))
    assert "Hypotheses removed: “Dry bearing”" in await sends(operator, LATER)
    report = await operator.taps("Keep the chat's edits")
    assert "Added the result “Dry bearing”" in report
    assert "removed" not in report
    await operator.taps("Publish, replacing")
    kb = await in_use(stage)
    assert kb.hypotheses["Dry bearing"].advice == "Oil it."
    assert [kb.questions[key].label for key in kb.knowledge.links["Dry bearing"]] == ["Drum slips under laod"]
    assert ("Dry bearing", "advice", "Aceite.") in spanish(kb)


@pytest.mark.parametrize(
    ("text", "fixes"),
    [
        (TABLE, ["Vacuum it", "Vacuum it"]),
        (TABLE.replace("Clean it", "Wash it"), ["Vacuum it", "Vacuum it"]),
        (TABLE.replace("Clean it", "Brush it"), ["Brush it", "Brush it"]),
        (TABLE.replace("Clean it", "Brush it", 1), ["Brush it", "Vacuum it"]),
    ],
)
async def test_a_kept_edit_replaces_only_words_that_the_chat_has_replaced(stage, operator, text, fixes):
    await rewords(operator, "Worn belt", "Advice", "Check it often")
    for fix in "Wash it", "Vacuum it":
        await rewords(operator, "Full filter", "Fix", fix)
    assert ("The file now says “Brush it”" in await sends(operator, text)) == ("Vacuum it" not in fixes)
    await operator.taps("Keep the chat's edits", "Publish, replacing")
    assert [h.fix for h in (await in_use(stage)).hypotheses.values()][1:] == fixes


async def test_the_report_on_an_edited_upload_is_of_what_would_be_published(operator):
    report = await sends(operator, LATER)
    assert "laod" in report
    await operator.taps("Edit", "Questions", "laod", "Short form")
    own, _gap, rest = (await operator.says("Drum slips under load")).partition("\n\n")
    assert "laod" in own
    assert "laod" not in rest
    assert "Questions reworded: “Drum slips under load”" in rest
    assert await operator.taps("Undo the last edit") == report[report.index("How I understood it") :]
