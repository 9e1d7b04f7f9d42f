from dataclasses import replace
from pathlib import Path

import pytest

from bot.files.loading import ready
from engine.interview import Engine
from kb import export, lint, translations, writing, xlsx
from kb.knowledge import KnowledgeBase
from kb.language import speaking
from kb.problems import KBError
from kb.reading import read
from kb.resolving import as_file, resolve

KETTLE = (Path(__file__).parents[1] / "conversations/files/kettle.yaml").read_bytes()
LINKS = xlsx.Page(
    "links",
    ["hypothesis", "question", "answer", "P(E|H)"],
    [["Rust", "Spots", "", 0.9], ["Rust", "Colour", "brown", 0.8], ["Mildew", "Colour", "white", 0.9]],
)


def loaded(data=KETTLE, name="kb.yaml"):
    return ready(resolve(read(data, name, {}).kb))


def workbook(**sheets):
    return xlsx.workbook([LINKS, *(xlsx.Page(name, rows[0], rows[1:]) for name, rows in sheets.items())])


def in_language(kb, tag):
    with speaking(tag):
        return translations.worded(kb, translations.spoken(kb.vocabulary))


@pytest.mark.parametrize("ending", writing.FORMATS)
def test_translations_survive_storing_and_each_format(ending):
    stored = KnowledgeBase.model_validate_json(loaded().model_dump_json())
    data = writing.write(as_file(stored), ending)
    again = loaded(data, f"kb.{ending}")
    assert (again.questions, again.hypotheses) == (stored.questions, stored.hypotheses)
    assert in_language(again, "es").vocabulary.contact.label == "Llamar a la tienda"
    assert in_language(again, "de").title == "Wasserkocher"
    assert ending == "xlsx" or (b"text (es)" in data and b"translations" not in data)


def test_each_field_falls_back_by_itself_and_a_region_to_its_language():
    kb = loaded(KETTLE.replace(b"language: en", b"title (es-mx): La tetera"))
    mexican, flakes = in_language(kb, "es-MX"), in_language(kb, "es-MX").questions["flakes"]
    assert [in_language(kb, tag).title for tag in ("es-AR", "fr")] == ["Problemas del hervidor", "Kettle trouble"]
    assert (mexican.title, mexican.hypotheses["Blown fuse"].advice) == ("La tetera", "Change the fuse.")
    assert (flakes.label, flakes.help) == ("¿Hay escamas blancas en el agua?", "Pour some into a glass.")


def test_the_engines_choices_do_not_depend_on_the_language():
    signs = "".join(f"  q{n}: {{text: Sign {n}, text (es): {'muy ' * 50}{n}}}\n" for n in range(8))
    causes = "".join(f"  h{n}: {{fix: Reset, fix (es): Paso {n}, evidence: {{q{n}: 0.9}}}}\n" for n in range(8))
    own = Engine(loaded(f"questions:\n{signs}hypotheses:\n{causes}".encode()))
    spanish = own.reworded(in_language(own.kb, "es"))
    step = spanish.replay([])
    assert step.engine.kb.hypotheses["h1"].fix == "Paso 1" and own.start.engine.kb.hypotheses["h1"].fix == "Reset"
    assert step.next == own.start.next and len(step.next.signs) > 1
    assert len(spanish.fixes) == 1


def test_a_translation_does_not_bring_back_a_red_flag_that_has_gone():
    kb = loaded()
    kb.questions["sound"] = kb.questions["sound"].model_copy(update={"red_flags": {"a": "Check the plug."}})
    assert in_language(kb, "es").questions["sound"].red_flags == {"a": "Check the plug."}


def test_sheets_take_a_column_for_each_language():
    data = workbook(
        questions=[
            ["id", "text (ES)", "red_flags", "red_flags (es)", "choices", "choices (es)"],
            ["Spots", "¿Manchas?", "Burn the leaves", "Queme las hojas", "", ""],
            ["Colour", "¿Color?", "", "", "white; brown", "blanco; pardo"],
        ],
        hypotheses=[
            ["Name", "name (es)", "Fix (DIY)", "fix (es)", "Latin name", "Notes", "Notes (es)"],
            ["Rust", "Roya", "Spray it", "Rocíela", "Puccinia", "Common", "Frecuente"],
        ],
        settings=[["setting", "value"], ["title (es)", "Hojas"]],
    )
    kb = in_language(loaded(data, "kb.xlsx"), "es")
    spots, rust = kb.questions["Spots"], kb.hypotheses["Rust"]
    assert (kb.title, spots.label, spots.red_flags) == ("Hojas", "¿Manchas?", {"yes": "Queme las hojas"})
    assert kb.questions["Colour"].read_typed("Pardo") == "brown"
    assert (rust.name, rust.fix, rust.facts) == ("Roya", "Rocíela", {"Latin name": "Puccinia", "Notes": "Frecuente"})


def test_a_workbook_has_empty_columns_to_fill_in():
    links, questions, hypotheses, settings = export.pages(as_file(loaded()), "pt-BR")
    column = questions.header.index("text (pt-BR)")
    assert not any(row[column] for row in questions.rows) and ("title (pt-BR)", None) in settings.rows
    questions.rows[0][column] = "O que se ouve?"
    settings = replace(settings, rows=(dict(settings.rows) | {"title (pt-BR)": "Chaleira"}).items())
    kb = in_language(loaded(xlsx.workbook([links, questions, hypotheses, settings]), "kb.xlsx"), "pt")
    assert (kb.title, kb.questions["sound"].text) == ("Chaleira", "O que se ouve?")


def test_a_workbook_takes_the_translated_choices_as_a_list():
    links, questions, *rest = export.pages(as_file(loaded()), "fr")
    column = questions.header.index("choices (fr)")
    assert "labels (fr)" not in questions.header and "in their order" in questions.tips[column]
    questions.rows[0][column] = "Rien; Un grondement; Des clics"
    sound = in_language(loaded(xlsx.workbook([links, questions, *rest]), "kb.xlsx"), "fr").questions["sound"]
    assert list(map(sound.label_of, sound.choices)) == ["Rien", "Un grondement", "Des clics"]


def test_a_workbook_keeps_a_translation_of_only_some_choices():
    kb = loaded(workbook(questions=[["id", "labels (es)"], ["Colour", "brown: pardo"]]), "kb.xlsx")
    again = loaded(writing.write(as_file(kb), "xlsx"), "kb.xlsx")
    assert again.questions["Colour"].translations["es"].labels == {"brown": "pardo"}


def test_the_report_lists_what_is_untranslated():
    found = [str(problem) for problem in lint.warnings(read(KETTLE, "kb.yaml", {}).kb)]
    assert [line for line in found if "(es)" in line] == [
        "help (es): Not translated: “flakes”.",
        "advice (es): Not translated: “Blown fuse”.",
    ]
    assert {"text (de): Not translated: “flakes”, “lamp”.", "contact.label (de): Not translated."} <= set(found)


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("[Nada, Un retumbo, Chasquidos]", "[Nada, Un retumbo]", "line 15: List one translation for each"),
        ("[Nada, Un retumbo, Chasquidos]", "[Nada, nada, Chasquidos]", "all different"),
        ("choices (es): [Nada, Un retumbo, Chasquidos]", "labels (es): {d: Nada}", "line 15: There is no “d”"),
        ("(es): {Crackling", "(es): {Cracking", "line 17: .*Did you mean “Crackling”"),
        ("also (es): sarro", "cost (es): 2", r"line 22: “cost \(es\)” is not a known key"),
        ("also (es): sarro", "help (es): [a, b]", r"line 22: “help \(es\)” must be plain text"),
        ("advice (es)", "fix (es)", "line 31: There is no “fix” to translate"),
        ("language: en", "language: English", "line 4: Write a language's code"),
    ],
)
def test_a_faulty_translation_is_refused_at_its_line(old, new, error):
    with pytest.raises(KBError, match=error):
        loaded(KETTLE.replace(old.encode(), new.encode()))


def test_choices_are_not_paired_by_the_order_of_the_main_table():
    with pytest.raises(KBError, match="List the choices too"):
        loaded(workbook(questions=[["id", "choices (es)"], ["Colour", "blanco; pardo"]]), "kb.xlsx")


@pytest.mark.parametrize(
    "table",
    [
        "Fault,Fault (es),Symptom,Symptom (es),Fix,Fix (es)\n"
        "Pump,Bomba,Hums,Zumba,Clean it.,Límpiela.\n,,Wet,Moja,,\nBelt,,Dry,,Oil,",
        "Fault,Symptoms,Fix,Fix (es),Symptoms (es),Fault (es)\n"
        "Pump,Hums; Wet,Clean it.,Límpiela.,Zumba; Moja,Bomba\nBelt,Dry,Oil,,,",
    ],
)
def test_a_main_tables_own_columns_translate_their_neighbours(table):
    kb = read(table.encode(), "pump.csv").kb
    pump = kb.hypotheses["Pump"]
    assert (pump.fix, pump.translations["es"].name, pump.translations["es"].fix) == ("Clean it.", "Bomba", "Límpiela.")
    assert [question.translations["es"].text for question in list(kb.questions.values())[:2]] == ["Zumba?", "Moja?"]
    assert not kb.hypotheses["Belt"].translations
