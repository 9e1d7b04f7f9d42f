"""What an operator does to the template, to a downloaded workbook, and with a report's buttons."""

import pytest

from kb import template, writing
from kb.tables.files import workbooks
from tests.kb.samples import evidence, kb_of, reading, workbook

LINKS = "Fault,Symptom,Fix,Times seen\nTyre,Soft,Patch it,40\nTyre,Hiss,,\nChain,Skips,Oil it,20"


def sheets_of(content):
    return {grid.name: list(grid.rows.values()) for grid in workbooks.read(content)[1]}


@pytest.mark.parametrize(
    "table",
    [
        'Fault,Symptom\nFan,Hot\nFan,"Wet, a bit"\nHose,Loud',
        'Fault,Hot,"Wet, a bit",Loud\nFan,x,x,\nHose,,,x',
        'Hot,"Wet, a bit",Loud,Fault\n' + "yes,no,no,Fan\nno,yes,yes,Hose\n" * 3,
    ],
)
def test_questions_can_be_left_out_one_after_another(table):
    found = reading(table, **reading(table).omissions[1].settings)
    assert [omission.label for omission in found.omissions] == ["Hot", "Loud"]
    found = reading(table, **found.omissions[0].settings)
    assert list(found.kb.questions) == ["Loud"]
    assert "Left out at your request: Wet, a bit, Hot." in found.summary


def test_leave_out_takes_a_list_and_points_to_a_misspelling():
    found = reading(LINKS, leave_out="soft;Hiss;Skip")
    assert (list(found.kb.questions), "Did you mean “Skips”?" in found.warnings[0].message) == (["Skips"], True)


def test_the_templates_example_is_safe_to_leave_behind():
    found = reading(workbook(**sheets_of(template.workbook()) | {"knowledge": LINKS}))
    assert (list(found.kb.questions), len(found.warnings)) == (["Soft", "Hiss", "Skips"], 6)
    assert found.kb.description in " ".join(found.summary)


def test_deleting_a_row_of_the_template_changes_no_other_fault():
    sheets = sheets_of(template.workbook())
    del sheets["knowledge"][4]
    assert evidence(kb_of(workbook(**sheets)))["Blocked pump"] == evidence(kb_of(template.workbook()))["Blocked pump"]


def test_a_fault_deleted_from_a_download_is_gone():
    sheets = sheets_of(writing.write(kb_of(LINKS), "xlsx"))
    del sheets["links"][-1]
    kb = kb_of(workbook(**sheets))
    assert (list(kb.hypotheses), list(kb.questions)) == (["Tyre"], ["Soft", "Hiss"])


def test_a_gate_or_a_kept_question_needs_no_links():
    questions = "id,ask if,red flags,keep\nRidden,,,\nHiss,Ridden: yes,,\nHurt,,Call a doctor,yes\nIdle,,,yes"
    found = reading(workbook(links=LINKS, questions=questions))
    assert (list(found.kb.questions)[:4], found.warnings) == (["Ridden", "Hiss", "Hurt", "Idle"], ())
    assert found.kb.questions["Hurt"].red_flags == {"yes": "Call a doctor"}
    assert "Idle" not in " ".join(found.summary)


def test_a_phone_needs_no_label():
    assert kb_of(workbook(links=LINKS, settings="contact.phone,07700 900123")).contact.phone == "07700 900123"


def test_a_missing_count_is_pointed_out_with_the_value_taken():
    [warning] = reading(LINKS + "\nPads,Squeal,,").warnings
    assert (warning.place, "I took 30," in warning.message) == ("line 5, column D", True)


def test_the_summary_names_the_columns_of_advice_and_priors():
    said = " ".join(reading(LINKS).summary)
    assert "“Fix” is a fix" in said
    assert "“Times seen” say how common" in said


def test_counts_become_probabilities_only_where_the_model_needs_them():
    assert list(kb_of(LINKS, model="independent").stated_priors.values()) == pytest.approx([2 / 3, 1 / 3])
    sheets = sheets_of(writing.write(kb_of(LINKS), "xlsx"))
    assert [row[sheets["hypotheses"][0].index("prior")] for row in sheets["hypotheses"]] == ["prior", "40", "20"]
    assert not {"sharpness", "shrinkage", "margin", "tune"} & {row[0] for row in sheets["settings"]}


def test_a_long_table_is_the_same_from_top_to_bottom():
    row = ["=A1", "", 0, 2.5, None, "a<b & c", "_x0041_", "a\rb\x01", "咳嗽", 0.1 + 0.2]
    [rows] = sheets_of(writing.table(list("abcdefghij"), [row] * 300)).values()
    assert rows[1:] == [["=A1", "", "0", "2.5", "", *row[5:9], "0.30000000000000004"]] * 300
