"""The reading plan: what is decided for a whole table, what is asked, and what the operator can change."""

import io
import random

import pytest
import xlsxwriter

from kb.tables.measuring import cases_for
from tests.kb.samples import FILES, answered, evidence, kb_of, kinds, reading, refusal, workbook
from tests.kb.test_limits import rezipped


def test_a_cross_is_no_throughout_a_table_that_has_check_marks():
    kb = kb_of("Fault,Wet,Hot\nHose,✓,x\nFan,x,")
    assert (evidence(kb)["Hose"], kb.questions["Hot"].background) == ({"Wet": (1,), "Hot": (0,)}, 0.5)


@pytest.mark.parametrize(("no", "dash"), [("no", "?"), ("-", "no")])
def test_a_dash_is_no_only_where_nothing_else_says_so(no, dash):
    assert kb_of("Cough,Rash,Diagnosis\n" + f"yes,-,Flu\n{no},yes,Pox\n" * 3).cases[0] == ("yes", dash, "Flu")


def test_positive_negative_and_variable_are_yes_no_and_either():
    kb = kb_of("Genus,Oxidase,Spores\nOne,Positive,Variable\nTwo,Negative,Positive")
    assert evidence(kb) == {"One": {"Oxidase": (1,), "Spores": (0.5,)}, "Two": {"Oxidase": (0,), "Spores": (1,)}}


def test_small_measures_and_frequencies_with_a_unit_are_numbers():
    kb = kb_of("Fault,Wet,Hot,Gap,Frequency (Hz)\nFan,yes,no,0.2,25\nPump,no,no,0.7,50\nBelt,no,yes,0.9,400")
    assert (kinds(kb)["Gap"], kinds(kb)["Frequency (Hz)"], kb.stated_priors) == ("number", "number", {})


def test_a_bracketed_range_stands_among_numbers():
    assert evidence(kb_of("Taxon,Width\nA,14\nB,31\nC,[50-60]"))["C"] == {"Width": {"between": (50, 60)}}


def test_per_cent_in_a_header_holds_for_small_figures_unless_the_workbook_has_scaled_them():
    assert kb_of("Disease,Prior (%),Symptom\nFlu,1,Fever\nPox,0.5,Rash").stated_priors == {"Flu": 0.01, "Pox": 0.005}
    output = io.BytesIO()
    with xlsxwriter.Workbook(output) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Disease", "Prior (%)", "Symptom"])
        sheet.write_row(1, 0, ["Flu", 0.3, "Fever"], book.add_format({"num_format": "0%"}))
    assert kb_of(output.getvalue()).stated_priors == {"Flu": 0.3}


@pytest.mark.parametrize("row", ["-,-,-", "(text),(text),(0-1)", ",,%"])
def test_a_row_under_the_header_changes_nothing(row):
    header, body = "Disease,Symptom,Probability\n", "Flu,Fever,0.9\nPox,Rash,0.7"
    assert kb_of(f"{header}{row}\n{body}") == kb_of(header + body)


def test_a_row_of_units_gives_them():
    assert kb_of("Species,Height,Hairy\n,cm,\nOne,10-20,yes\nTwo,30-40,no").questions["Height"].unit == "cm"


def test_a_manual_reads_the_same_with_its_columns_reversed_or_one_more():
    rows = [["Problem", "Cause", "Fix"], ["Dead", "Fuse", "Swap"], ["", "Plug", "Push"], ["Loud", "Fan", "Oil"]]
    plain = kb_of(workbook(Manual=rows))
    assert evidence(plain)["Plug"] == {"Dead": (0.8,)}
    assert kb_of(workbook(Manual=[row[::-1] for row in rows])) == plain
    found = reading(workbook(Manual=[[*row, cell] for row, cell in zip(rows, ["Minutes", 5, 1, 20], strict=True)]))
    assert (evidence(found.kb), found.kb.hypotheses["Fan"].effort) == (evidence(plain), 20)
    assert [column.entries["role"] for column in found.columns] == ["sign", "outcome", "fix", "effort"]


def test_advice_that_is_the_last_column_of_cases_is_their_outcome():
    kb = kb_of("Budget,Travels,Recommendation\n" + "low,yes,Tablet\nhigh,no,Tower\nlow,no,Tablet\n" * 2)
    assert list(kb.hypotheses) == ["Tablet", "Tower"]


def test_codes_and_numbers_beside_a_turned_chart_are_left_out():
    found = reading("No,Kode,Gejala,Karat,Busuk\n1,G1,Layu,,ü\n2,G2,Bercak,ü,\n3,G3,Gugur,ü,ü")
    assert evidence(found.kb)["Karat"] == {"Bercak": (1,), "Gugur": (1,)}
    assert found.summary[-1] == "Columns left out: No (fits no role), Kode (fits no role)."


@pytest.mark.parametrize(
    "rules",
    [
        "kode_penyakit,kode_gejala\nP1,G1\nP1,G2\nP2,G2\nP2,G3",
        "Kode,G1,G2,G3\nP1,x,x,\nP2,,x,x",
        "Kode,P1,P2\nG1,x,\nG2,x,x\nG3,,x",
        [["Aturan", "Gejala", "Penyakit"], ["R1", "G1, G2", "P1"], ["R2", "G2 AND G3", "P2"]],
    ],
)
def test_codes_get_their_names_and_advice_from_other_sheets(rules):
    signs = [["kode", "gejala"], ["G1", "Demam"], ["G2", "Batuk, kering"], ["G3", "Ruam"]]
    kb = kb_of(workbook(Satu=signs, Dua="kode,penyakit,solusi\nP1,Flu,Tidur\nP2,Campak,Ke dokter", Tiga=rules))
    assert {name: list(links) for name, links in evidence(kb).items()} == {
        "Flu": ["Demam", "Batuk, kering"],
        "Campak": ["Batuk, kering", "Ruam"],
    }
    assert kb.hypotheses["Campak"].fix == "Ke dokter"


def test_a_code_is_picked_and_gives_its_fix():
    kb = kb_of("Code,Description,Fix\n101,Door is open,Close it\n205,No water comes in,Open the tap")
    assert kb.questions["Code"].labels == {"101": "101: Door is open", "205": "205: No water comes in"}
    assert evidence(kb)["205: No water comes in"] == {"Code": {"205": (1,)}}
    assert kb.hypotheses["205: No water comes in"].fix == "Open the tap"


def test_an_error_with_several_details_asks_for_its_own():
    kb = kb_of(
        "Error,Detail,Fix\nNoise,At the fan,Oil it\n,,Or replace it\n,At the pump,Bleed it\nDark,No power,Plug in"
    )
    detail = kb.questions["Detail: Noise"]
    assert (len(kb.questions), detail.choices, detail.ask_if) == (
        2,
        ("At the fan", "At the pump"),
        {"Error": ("Noise",)},
    )
    assert kb.hypotheses["At the fan"].fix == "Oil it\nOr replace it"


def test_hidden_rows_and_columns_are_left_out_and_a_formula_with_no_value_is_pointed_out():
    def edited(part):
        part = part.replace(b'<row r="3"', b'<row hidden="1" r="3"').replace(b"<v>777</v>", b"<f>1+1</f>")
        return part.replace(b"<sheetData>", b'<cols><col min="4" max="4" hidden="1"/></cols><sheetData>')

    rows = [["Fault", "Wet", "Hot", "Price"], ["Hose", "x", 777, 12], ["Old", "x", "x", 40], ["Fan", "", "x", 95]]
    found = reading(rezipped(workbook(Chart=rows), edited))
    assert evidence(found.kb) == {"Hose": {"Wet": (1,)}, "Fan": {"Hot": (1,)}}
    assert [warning.place for warning in found.warnings] == ["sheet Chart, cell C2", "sheet Chart, cell D3"]


def test_a_hidden_row_of_an_ods_file_is_left_out():
    def hidden(part):
        before, row, after = part.rpartition(b"<table:table-row") if b"Cold" in part else (part, b"", b"")
        while row and b"Cold" not in after:
            before, _row, earlier = before.rpartition(row)
            after = earlier + row + after
        return before + (row and row + b' table:visibility="collapse"') + after

    assert list(kb_of(rezipped((FILES / "links.ods").read_bytes(), hidden)).hypotheses) == ["Грипп"]


def tickets():
    rng = random.Random(1)
    causes = rng.choices(["Dust", "Virus", "Battery"], k=60)
    rows = (f"{rng.choice(['yes', 'no'])},{rng.choice(['old', 'new'])},Dealt with {cause},{cause}" for cause in causes)
    return "\n".join(["Beeps,Make,Closed as,Cause", *rows])


def test_a_column_that_gives_the_answer_away_is_asked_about():
    assert "“Closed as”" in str(refusal(tickets()))
    assert list(kb_of(tickets(), **answered(tickets(), "No")).questions) == ["Beeps", "Make"]
    assert "Closed as" in kb_of(tickets(), **answered(tickets(), "Yes")).questions


def test_so_is_a_family_in_a_key():
    rows = (f"Tree {chr(97 + n)},{'ABCDEFGH'[n // 2]}aceae,{n % 2},{'red' if n % 3 else 'tan'}" for n in range(16))
    table = "\n".join(["Species,Family,Thorns,Bark", *rows])
    assert list(kb_of(table, **answered(table, "No")).questions) == ["Thorns", "Bark"]


def test_figures_under_unknown_headers_are_asked_about_in_turn():
    table = "Disease,Symptom,mb,md\nFlu,Fever,0.8,0.1\nFlu,Cough,0.6,0.2\nPox,Rash,0.9,0.05"
    first = answered(table, "How often the sign comes with the result")
    kb = kb_of(table, **answered(table, "How often the sign comes without it", **first))
    assert evidence(kb)["Pox"] == {"Rash": (0.9, 0.05)}


def test_points_in_a_chart_are_asked_about():
    table = "Disease,Fever,Rash\nFlu,4,1\nPox,2,4"
    assert evidence(kb_of(table, **answered(table, "How often, out of 4")))["Flu"] == {"Fever": (1,), "Rash": (0.25,)}


LOG = "Site,Rash,Hours,Cause\n" + "north,yes,2,Pox\nsouth,,3,Flu\nnorth,no,8,Flu\n" * 3


@pytest.mark.parametrize(
    ("settings", "second"),
    [
        ({}, ("south", "", "3", "Flu")),
        ({"columns.Rash.blank": "no"}, ("south", "no", "3", "Flu")),
        ({"columns.rash.blank": "unknown"}, ("south", "?", "3", "Flu")),
        ({"columns.B.blank": "above"}, ("south", "yes", "3", "Flu")),
        ({"columns.Site.role": "ignore"}, ("", "3", "Flu")),
        ({"columns.Site.role": "outcome"}, ("", "3", "Flu", "south")),
    ],
)
def test_any_entry_can_be_set(settings, second):
    assert kb_of(LOG, **settings).cases[1] == second


def test_a_kind_a_unit_and_a_mark_can_be_set_on_the_settings_sheet_too():
    hours = kb_of(workbook(log=LOG, settings="columns.Hours.kind,number\ncolumns.Hours.unit,h")).questions["Hours"]
    assert (hours.values, hours.unit) == ((2, 8), "h")
    assert evidence(kb_of("Fault,Wet\nHose,x\nFan,o", **{"marks.x": "yes", "marks.o": "no"}))["Hose"] == {"Wet": (1,)}


def test_the_header_row_can_be_set():
    assert list(kb_of("Ours,Draft,2\nFault,Wet,Hot\nHose,x,\nFan,,x", header="2").questions) == ["Wet", "Hot"]


def test_a_wrong_entry_is_refused_and_a_column_that_is_gone_is_a_warning():
    assert "Choose one of: yes/no, choice" in str(refusal(LOG, **{"columns.Hours.kind": "date"}))
    assert "Choose one of: outcome, question" in str(refusal(LOG, **{"columns.Hours.role": "ls"}))
    [warning] = reading(LOG, **{"columns.Hour.kind": "number"}).warnings
    assert "Did you mean “Hours”?" in warning.message


def test_the_plan_serves_cases_to_measure_on():
    settings = {"columns.Rash.blank": "no", "columns.Site.role": "ignore"}
    held_out = b"Site,Rash,COMPLAINT,Cause\neast,,It itches,Mumps\nwest,yes,,Pox"
    found = cases_for(kb_of(LOG, **settings), held_out, "cases.csv", settings)
    assert found[:2] == ([("no", "", "Mumps"), ("yes", "", "Pox")], ["It itches", ""])


def test_a_complaint_may_be_all_that_a_case_has():
    found = cases_for(kb_of("Fault,Wet\nHose,x\nFan,"), b'Complaint,Disease\n"Drips, a lot",hose\nHums,Belt', "a.csv")
    assert found[:2] == ([("", "Hose"), ("", "Belt")], ["Drips, a lot", "Hums"])


def test_too_many_signs_for_the_cases_are_refused_as_such():
    table = "Disease,Symptoms\n" + "".join(f"Fault {n % 9},sign {n}a; sign {n}b\n" for n in range(2300))
    assert "2,300 cases of 4,600 different signs" in str(refusal(table))


def test_each_table_in_the_manual_is_read_with_no_question_but_that_of_rules():
    page = (FILES.parents[2] / "docs" / "tables.md").read_text(encoding="utf-8")
    tables, rules = page.split("```")[1::2], {"outcome": "Advice", "layout": "rules"}
    found = [reading(table, **rules if table.startswith("\nRoom") else {}) for table in tables]
    assert [(one.summary[0].split(" (")[0], len(one.kb.hypotheses), one.warnings) for one in found] == [
        (f"I will find {outcome}", count, ())
        for outcome, count in (
            ("Fault", 2),
            ("Hypothesis", 1),
            ("Species", 2),
            ("Disease", 2),
            ("Detail", 3),
            ("Advice", 4),
            ("Diagnosis", 2),
        )
    ]


def test_a_result_beside_a_seldom_confirmed_outcome_is_asked_about():
    table = "Result,Confirmed outcome,Hot\n" + "Fan,Fan,yes\nHose,,no\nFan,Hose,no\nHose,,no\n" * 5
    assert "Which column should I find" in str(refusal(table))


CROPS = """Crop,Disease,Symptoms
Tomato,Blight,"brown spots, wilting"
,Mosaic,"mottling, curling"
Maize,Smut,"galls, wilting"
,Rust,"brown spots, pustules"
All crops,Drought,"wilting, curling"
"""


def test_a_crop_beside_the_signs_is_asked_and_all_crops_fits_each():
    kb = kb_of(CROPS)
    assert kb.questions["Crop"].choices == ("Tomato", "Maize")
    assert [list(links.get("Crop", ())) for links in evidence(kb).values()] == [["Tomato"]] * 2 + [["Maize"]] * 2 + [[]]


def test_so_is_the_device_in_a_manual():
    kb = kb_of("Device,Problem,Cause\nOven,Dead,Fuse\nOven,Cold,Element\nFan,Dead,Cord\nFan,Loud,Bearing")
    assert evidence(kb)["Cord"] == {"Dead": (0.8,), "Device": {"Fan": (1,)}}


@pytest.mark.parametrize("last", ["E1", "E9"])
def test_a_make_is_asked_before_its_code_however_few_codes_recur(last):
    rows = ["Acme,E1,Door open,Shut it", "Acme,E2,No water,Open the tap", "Zeta,E3,Too hot,Wait", "Zeta,E4,Leak,Mop"]
    kb = kb_of("\n".join(["Make,Code,Meaning,Fix", *rows, f"Zeta,{last},Overload,Unload"]))
    assert evidence(kb)["Overload"] == {"Make": {"Zeta": (1,)}, "Code: Zeta": {last: (1,)}}


def test_a_first_row_whose_name_the_next_repeats_is_asked_about():
    table = "Flu,High fever\nFlu,Dry cough\nPox,Itchy rash\nPox,Blisters"
    assert "The first row looks like data" in str(refusal(table))


def test_a_remark_in_a_header_is_no_unit_of_points():
    table = "Fault,Siren (old model),Lamp (new model)\nLeak,100,0\nJam,20,80"
    assert evidence(kb_of(table, **answered(table, "How often, in per cent")))["Jam"]["Lamp (new model)"] == (0.8,)


def test_people_in_a_short_table_are_not_taken_for_its_results():
    people = [f"{first} {last}" for first in ("Alpha", "Beta", "Gamma") for last in ("One", "Two", "Three", "Four")]
    rows = (f"{name},{20 + n},{'mf'[n % 2]},{'yes' if n % 3 else 'no'}" for n, name in enumerate(people))
    table = "\n".join(["Name,Months,Sex,Stunted", *rows])
    assert list(kb_of(table, **answered(table, "Find “Stunted”")).questions) == ["Months", "Sex"]


def test_names_under_an_id_header_can_be_found():
    table = "Bird ID,Diet,Flies\nRobin,worms,yes\nEmu,seeds,no\nTern,fish,yes\nWren,worms,yes"
    assert list(kb_of(table).hypotheses) == ["Robin", "Emu", "Tern", "Wren"]


def test_a_severity_after_the_outcome_is_asked_about():
    table = "Hot,Loud,Wet,Cause,Severity\n" + "yes,no,no,Fan,low\nno,yes,no,Belt,high\nno,no,yes,Fan,high\n" * 3
    assert list(kb_of(table, **answered(table, "No")).questions) == ["Hot", "Loud", "Wet"]


def test_the_rest_of_a_code_s_row_is_shown_with_it():
    kb = kb_of("Error code,Meaning,Urgency\nE1,Door is open,low\nE2,Motor has stalled,high\nE3,No water,low")
    assert kb.hypotheses["E2: Motor has stalled"].facts == {"Urgency": "high"}


def test_more_codes_than_one_question_holds_are_asked_by_their_range():
    kb = kb_of("Error code,Meaning\n" + "".join(f"P{n:04},Trouble number {n}\n" for n in range(1100)))
    assert evidence(kb)["P0300: Trouble number 300"] == {
        "Error code": {"P0250 … P0499": (1,)},
        "Error code: P0250 … P0499": {"P0300": (1,)},
    }


def test_a_question_about_one_sheet_offers_the_others():
    book = workbook(Work="Oak,1,0.5\nAsh,1,0.5\nElm,1,0.5\nFir,0,0.2", Key="Kind,Tall\nOak,yes\nBox,no")
    assert list(kb_of(book, **answered(book, "Read the sheet “Key”")).hypotheses) == ["Oak", "Box"]


def test_a_few_rows_that_each_name_a_product_are_not_taken_for_cases_unasked():
    table = "Disease,Stage,Spray name\nRust,early,Alpha\nRust,late,Beta\nSmut,early,Gamma\nSmut,late,Delta"
    assert list(kb_of(table, **answered(table, "Find “Spray name”")).questions) == ["Disease", "Stage"]


def test_a_mark_that_never_changes_is_not_asked_beside_lists():
    assert list(kb_of("Disease,Symptoms,Checked\nFlu,fever; cough,1\nPox,rash; fever,1").questions) == [
        "fever",
        "cough",
        "rash",
    ]


def test_a_code_s_message_is_found_and_not_its_module():
    kb = kb_of("Code,Module,Error\n201,Login,Bad token\n202,Login,No such user\n305,Files,Disk full")
    assert list(kb.hypotheses) == ["201: Bad token", "202: No such user", "305: Disk full"]


def test_a_code_with_several_fixes_is_named_by_its_own_message_and_not_by_an_id_or_a_group():
    rows = [f"{100 + n // 2},P0{n // 2}1,{'ab'[n // 4]},Sensor {'wxyz'[n // 2]} is open,Try step {n}" for n in range(8)]
    kb = kb_of("\n".join(["Code ID,DTC,Group,Summary,Fix", *rows]))
    assert kb.hypotheses["P011: Sensor x is open"].fix == "Try step 2\nTry step 3"


def test_the_codes_that_cases_end_in_are_offered_as_the_outcome():
    table = "Code,Heat,Speed\n" + "".join(
        f"E0{n % 3},{50 + 20 * (n % 3) + n / 7:.1f},{n * 37 % 90}\n" for n in range(30)
    )
    assert list(kb_of(table, **answered(table, "Find “Code”")).hypotheses) == ["E00", "E01", "E02"]
