"""Error codes, as makers print them: for each model, along the top, or with their messages on another sheet."""

import pytest

from tests.kb.samples import answered, evidence, kb_after, kb_of, workbook


def test_codes_may_have_a_column_for_each_model():
    table = "Code,W1,W2\nE1,Door is open,No water yet\nE2,No water yet,\nE3,Pump is blocked,Door is open"
    kb = kb_of(table, **answered(table, "Yes"))
    results = {
        (*links["Which kind"], *(code for key in links.keys() - {"Which kind"} for code in links[key])): name
        for name, links in evidence(kb).items()
    }
    assert results.keys() == {("W1", "E1"), ("W1", "E2"), ("W1", "E3"), ("W2", "E1"), ("W2", "E3")}
    assert "No water" in results["W2", "E1"]


def test_a_code_stays_with_its_message_from_another_sheet():
    content = workbook(
        Fixes="Key,Solution\nA01,Let it cool\nB02,Clean the rail\nC03,Check the fuse\nC03,Reset it",
        Codes="Code,Message\nA01,Too hot\nB02,Will not turn\nC03,No power",
    )
    assert kb_of(content).hypotheses["A01: Too hot"].fix == "Let it cool"


def test_each_model_may_have_its_own_code_for_a_fault():
    table = "Fault,S4,S6,Fix\nDoor open,E01,F16,Close it\nNo water,E02,F17,Open the tap\nLeak,-,F23,Check the hoses"
    kb = kb_of(table, **answered(table, "Yes"))
    fixes = {
        tuple(next(iter(link)) for link in own.values()): kb.hypotheses[name].fix for name, own in evidence(kb).items()
    }
    assert (len(fixes), fixes["S4", "E02"], fixes["S6", "F23"]) == (5, "Open the tap", "Check the hoses")


def test_models_share_a_column_of_fixes():
    table = "Error,Model A,Model B,What to do\nE1,Tank empty,Tank empty,Fill it\nE2,Mill stuck,Unit stuck,Clean it"
    kb = kb_of(table, **answered(table, "Yes"))
    assert (kb.questions["Which kind"].choices, kb.hypotheses["Unit stuck"].fix) == (("Model A", "Model B"), "Clean it")


def test_codes_may_run_along_the_top():
    kb = kb_of("Error code,E1,E2,E3\nMeaning,Door open,No water,Too hot\nFix,Close it,Open the tap,Let it cool")
    assert kb.hypotheses["E2: No water"].fix == "Open the tap"


def test_a_code_may_come_with_and_without_its_zero():
    kb = kb_of(
        "Error code,Message,Fix\n74,074 - Box torn,Repack\n75,075 - No label,Label it\n074,074 - Box torn,Repack"
    )
    assert kb.questions["Error code"].choices == ("74", "75", "074")


@pytest.mark.parametrize(
    ("table", "model", "code"),
    [
        ("Fault,Ace,Bell\nDoor open,4C,IE\nNo water,dC,OE\nToo hot,Ub,FE", "Bell", "OE"),
        ("Fault,Jet 400,Jet 600\nDoor open,13,14\nNo water,10,12\nToo hot,50,51", "Jet 600", "12"),
        ("Model,E1,E2\nAce,Door open,No water\nBell,No water,Door open", "Bell", "E1"),
    ],
)
def test_a_model_and_its_code_lead_to_the_fault(table, model, code):
    links = evidence(kb_of(table, **answered(table, "Yes, and ask")))
    [name] = [name for name, own in links.items() if [*map(list, own.values())] == [[model], [code]]]
    assert name.endswith("No water")


def test_steps_beside_a_code_are_its_fix():
    kb = kb_of("Code,Meaning,First step,Second step\nF1,No flame,Reset it,Check gas\nF2,Too hot,Reset it,Open valves")
    assert kb.hypotheses["F2: Too hot"].fix == "Reset it\nOpen valves"


def test_a_manual_may_have_a_column_for_each_code():
    kb = kb_of("Code,F22,F28,F29\nProblem,Low water,No spark,No flame\nCause,Leak,Gas off,Flue\nAction,Fill,Open,Clear")
    assert [hypothesis.fix for hypothesis in kb.hypotheses.values()] == ["Fill", "Open", "Clear"]
    assert evidence(kb)["Gas off"] == {"No spark": (0.8,)}


def test_a_devices_only_problem_is_asked_all_the_same():
    kb = kb_of("Device,Issue,Steps\nHub,Offline,Restart it\nLock,Flat,Charge it\nLamp,Dark,Pair it\nBell,Mute,Reset it")
    assert kb.questions["Issue: Lock"].choices == ("Flat", "something else")
    assert kb.hypotheses["Flat"].fix == "Charge it"


def test_numbered_messages_with_no_header_are_no_measurement():
    kb = kb_after("4001,Not locked\n4002,Wrong station\n4003,Serial exists\n4004,Too many", "It is data", "Look up")
    [question] = kb.questions.values()
    assert (question.text, question.choices) == ("Error?", ("4001", "4002", "4003", "4004"))


def test_every_column_of_remedies_can_be_kept():
    table = "Symptom,Pill,Herb\nStress,Magnesium at night,Valerian root tea\nInsomnia,Melatonin,Passion flower drops"
    assert kb_after(table, "Look up", "All of them").hypotheses["Stress"].fix == "Magnesium at night\nValerian root tea"


def test_a_code_is_named_by_its_words_and_not_by_its_other_code():
    table = "DTC,Hex,Text,Fix\nU0140,C14087,Lost the link,Check the bus\nB1080,9080AF,Low supply,Charge the battery"
    assert list(kb_of(table).hypotheses) == ["U0140: Lost the link", "B1080: Low supply"]


def test_a_problem_of_all_devices_is_offered_under_each():
    kb = kb_of("Device,Issue,Fix\nHub,Offline,Restart it\nLock,Flat,Charge it\nAll,No password,Reset it\nHub,Slow,Wait")
    assert [question.choices for question in kb.questions.values()] == [
        ("Hub", "Lock"),
        ("Offline", "No password", "Slow"),
        ("Flat", "No password"),
    ]


def test_the_notes_of_all_a_codes_steps_are_shown():
    kb = kb_of("""
        Error code,Instruction,Safety note
        E1,Switch it off at the wall,Use dry hands for this
        E1,Wait for a whole minute,Keep the door shut meanwhile
        E2,Open the tap under the sink,Mind the hot pipe there
    """)
    assert kb.hypotheses["E1"].facts == {"Safety note": "Use dry hands for this\nKeep the door shut meanwhile"}


def test_the_error_is_asked_before_its_description_whichever_stands_first():
    rows = [
        "Error,Error description,Fix",
        "Noise,From the fan on the left,Oil it",
        "Noise,From the pump below it,Bleed it",
    ]
    rows += ["Dark,The screen shows no light,Plug it in", "Dark,The lamp has gone out again,Change it"]
    backwards = "\n".join(",".join(reversed(row.split(","))) for row in rows)
    assert evidence(kb_of(backwards)) == evidence(kb_of("\n".join(rows)))
