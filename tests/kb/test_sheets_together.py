"""Workbooks with a sheet for each model, animal or year."""

import pytest

from kb.problems import Unclear
from tests.kb.samples import answered, evidence, kb_of, reading, refusal, workbook

HERDS = {
    "Cattle": "Disease,Fever,Limps,Bloats\nAnthrax,0.9,0.1,0.3\nFoot rot,0.2,0.95,0",
    "Sheep": "Disease,Limps,Fever,Itches\nAnthrax,0.05,0.7,0\nScab,0,0.1,0.9",
}


def test_like_sheets_are_not_left_out_unasked():
    question = refusal(workbook(**HERDS, Prices="Drug,Price\nPenicillin,4\nIodine,2"))
    assert isinstance(question, Unclear) and "Cattle, Sheep have like columns" in str(question)
    assert [way.settings for way in question.alternatives] == [
        {"sheets": "asked"},
        {"sheets": "joined"},
        {"sheet": "Cattle"},
        {"sheet": "Sheep"},
    ]
    assert list(kb_of(workbook(**HERDS), sheet="Sheep").hypotheses) == ["Anthrax", "Scab"]


def test_each_sheet_keeps_its_own_figures_whatever_the_order_of_its_columns():
    links = evidence(kb_of(workbook(**HERDS), sheets="asked"))
    assert list(links) == ["Anthrax (Cattle)", "Foot rot (Cattle)", "Anthrax (Sheep)", "Scab (Sheep)"]
    assert links["Anthrax (Sheep)"] == {
        "Which kind": {"Sheep": (1,)},
        "Fever": (0.7,),
        "Limps": (0.05,),
        "Itches": (0,),
    }
    assert list(links["Foot rot (Cattle)"].values()) == [{"Cattle": (1,)}, (0.2,), (0.95,), (0,)]


def test_a_fault_is_placed_on_its_own_sheet():
    book = workbook(**HERDS | {"Sheep": HERDS["Sheep"].replace("0.7", "o.7")})
    assert [problem.place for problem in refusal(book, sheets="asked").problems] == ["sheet Sheep, cell C2"]


def test_one_code_has_its_own_fix_on_each_model():
    book = workbook(
        Mini="Error code,Message,Fix\nE1,No water,Open the tap\nE2,Too hot,Let it cool",
        Maxi="Error code,Message,Fix\nE1,Door open,Close it\nE3,Jammed,Free the drum",
    )
    kb = kb_of(book, sheets="asked")
    assert kb.questions["Which kind"].choices == ("Mini", "Maxi")
    assert evidence(kb)["Door open"] == {"Which kind": {"Maxi": (1,)}, "Error code: Maxi": {"E1": (1,)}}
    assert (kb.hypotheses["Door open"].fix, kb.hypotheses["No water"].fix) == ("Close it", "Open the tap")


def test_the_cases_of_several_years_are_one_table():
    years = dict.fromkeys(("2025", "2026"), "Wet,Loud,Fault\n" + "yes,no,Hose\nno,yes,Bearing\n" * 6)
    found = reading(workbook(**years), sheets="joined")
    assert (list(found.kb.questions), len(found.kb.cases)) == (["Wet", "Loud"], 24)
    assert "I read these sheets together: 2025, 2026." in found.summary


def test_a_chart_s_signs_may_run_down_the_side_of_several_sheets():
    book = workbook(
        Leaves="Symptom,Rust,Wilt\nSpots,x,\nDroops,,x\nYellows,x,x", Stem="Symptom,Rust,Wilt\nSoft,,x\nStreaks,x,"
    )
    links = evidence(kb_of(book, sheets="joined"))
    assert {name: list(own) for name, own in links.items()} == {
        "Rust": ["Spots", "Yellows", "Streaks"],
        "Wilt": ["Droops", "Yellows", "Soft"],
    }


def test_one_model_s_codes_are_not_taken_for_the_names_of_another_s():
    book = workbook(
        Mini="Error,Meaning,Fix\nE1,Door open,Close it\nE2,No water,Open the tap\nE3,Not draining,Clean the filter",
        Maxi="Error,Meaning,Fix\nE1,No water,Open the tap\nE2,Off balance,Spread the load\nE3,Not draining,Clean it",
    )
    assert "have like columns" in str(refusal(book))
    assert kb_of(book, sheets="asked").questions["Error: Maxi"].labels["E2"] == "E2: Off balance"


@pytest.mark.parametrize("header", ["Clinical picture", ""])
def test_a_like_sheet_may_name_a_column_otherwise(header):
    content = workbook(
        Cattle=[
            ["Disease", "Symptoms", "Treatment"],
            ["Bloat", "swelling, kicking", "Trocar"],
            ["Pox", "rash", "Wait"],
        ],
        Sheep=[["Disease", header, "Treatment"], ["Scab", "itching, rash", "Dip"], ["Rot", "lame, smell", "Bathe"]],
    )
    assert {*evidence(kb_of(content, **answered(content, "Yes, as one")))["Scab"]} == {"itching", "rash"}


def test_like_sheets_may_order_their_columns_otherwise():
    content = workbook(Old="Wet,Hot,Fault" + "\nyes,no,Hose" * 3, New="Hot,Wet,Fault" + "\nyes,no,Fan" * 3)
    cases = kb_of(content, **answered(content, "Yes, as one")).cases
    assert list(cases) == [("yes", "no", "Hose")] * 3 + [("no", "yes", "Fan")] * 3


def test_like_sheets_may_use_synonyms_in_any_order():
    content = workbook(
        Hens=[
            ["No", "Disease", "Symptoms", "Treatment"],
            [1, "Mite", "pale, thin", "Dust"],
            [2, "Gapes", "gasps", "Worm"],
        ],
        Ducks=[["Illness", "Treatment", "Signs"], ["Botulism", "Water", "limp, thin"], ["Bumblefoot", "Dress", "lame"]],
    )
    kb = kb_of(content, **answered(content, "Yes, as one"))
    assert ({*evidence(kb)["Botulism"]}, kb.hypotheses["Botulism"].advice) == ({"limp", "thin"}, "Water")


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("Disease,Symptoms,Fix", "Condition,Clinical signs,Remedy"),
        ("Problem,Cause,Fix", "Symptom,Fault,Remedy"),
        ("Problem,Cause,Fix", "Symptom,Reason,Solution"),
    ],
)
def test_like_sheets_may_open_with_synonyms(ours, theirs):
    content = workbook(Old=f"{ours}\nHum,Pump,Clean it\nDrip,Seal,Renew it", New=f"{theirs}\nHeat,Fan,Oil it")
    kb = kb_of(content, **answered(content, "Yes, as one"))
    assert {hypothesis.fix for hypothesis in kb.hypotheses.values()} == {"Clean it", "Renew it", "Oil it"}


def test_a_synonym_may_stand_where_another_sheet_has_a_spare_column():
    content = workbook(
        Old="Symptom,Fix,Shelf,Fault\nHum,Clean it,top,Pump", New="Symptom,Fault,Remedy\nHeat,Fan,Oil it"
    )
    kb = kb_of(content, sheets="joined", layout="links", outcome="Fault")
    assert {name: hypothesis.fix for name, hypothesis in kb.hypotheses.items()} == {"Pump": "Clean it", "Fan": "Oil it"}


def test_the_sheets_names_are_asked_and_never_found():
    sheets = {
        name: [[str(7 * n + 4), f"{name} fault {x} here", f"part {x}"] for n, x in enumerate("abcde")]
        for name in ("Old", "New")
    }
    question = refusal(workbook(**sheets), sheets="asked", header="0")
    assert not any(way.settings.get("outcome") == "Which kind" for way in question.alternatives)
