"""Logs with several rows for each case, and decision tables with a column for each rule."""

from itertools import product

import pytest

from kb.tables.measuring import cases_for
from tests.kb.samples import answered, kb_after, kb_of, kinds, reading, refusal, workbook
from tests.kb.test_decision_tables import leader

VISITS = [
    ("Flu", ["fever", "cough"]),
    ("Cold", ["cough", "sneezing"]),
    ("Flu", ["fever", "pain in the eyes, nose"]),
    ("Cold", ["sneezing"]),
    ("Flu", ["Fever", "cough", "pain in the eyes, nose"]),
    ("Cold", ["cough", "sneezing"]),
    ("Flu", ["fever", "cough"]),
]
SIGNS = ["fever", "cough", "sneezing", "pain in the eyes, nose"]
CASES = [
    {sign: "yes" if sign in map(str.lower, seen) else "no" for sign in SIGNS} | {"": name} for name, seen in VISITS
]


def log(row, header="Patient ID,Symptom,Diagnosis"):
    lines = [
        row(number, name, f'"{sign}"', at, at == len(seen) - 1)
        for number, (name, seen) in enumerate(VISITS, 1)
        for at, sign in enumerate(seen)
    ]
    return "\n".join([header, *lines])


def whole(number, name, sign, _at, _is_last):
    return f"P{number},{sign},{name}"


def cases(kb):
    return [dict(zip([*kb.questions, ""], case, strict=True)) for case in kb.cases]


@pytest.mark.parametrize(
    "row",
    [
        whole,
        lambda number, name, sign, at, _is_last: f",{sign}," if at else f"{number},{sign},{name}",
        lambda number, name, sign, _at, is_last: f"{number},{sign},{name if is_last else ''}",
    ],
    ids=["on every row", "on its first", "on its last"],
)
def test_the_rows_of_one_patient_make_one_case_wherever_its_outcome_is_written(row):
    assert cases(kb_after(log(row), "Yes")) == CASES


def test_a_cases_rows_need_not_stand_together():
    header, *rows = log(whole).split("\n")
    found = cases(kb_after("\n".join([header, *rows[::2], *rows[1::2]]), "Yes"))
    assert sorted(found, key=lambda case: sorted(case.items())) == sorted(CASES, key=lambda case: sorted(case.items()))


def test_two_visits_of_one_person_are_two_cases_and_the_person_is_never_asked():
    table = log(lambda n, name, sign, *_: f"Ann{n % 2},2024-03-0{n},{sign},{name}", "Patient,Date,Symptom,Diagnosis")
    table += "".join(f"\nBob{n},2024-04-01,sneezing,Cold" for n in range(30))
    kb = kb_of(table, case="Patient")
    assert cases(kb)[:7] == CASES


def test_what_is_said_beside_a_listed_sign_is_named_as_left_out():
    header = "Patient ID,Symptom,Severity,Diagnosis"
    table = log(lambda n, name, sign, at, _is_last: f"P{n},{sign},{['mild', 'bad'][at % 2]},{name}", header)
    found = reading(table, **answered(table, "Yes"))
    assert cases(found.kb) == CASES
    assert "Severity" in found.summary[-2]


ANSWERS = "Ticket,Question,Answer,Fault\n" + "\n".join(
    f"{100 + n},{question},{answer},{['Pump', 'Belt'][n % 2]}"
    for n in range(8)
    for question, answer in (("Hums", ["yes", "no"][n % 2]), ("Age", 2.5 * n), ("Noise", ["low", "high"][n // 4]))
    if (n, question) != (7, "Noise")
)


def test_a_column_of_answers_gives_each_question_its_own_kind():
    kb = kb_after(ANSWERS, "Yes")
    assert kinds(kb) == {"Hums": "yes_no", "Age": "number", "Noise": "choice"}
    assert (kb.cases[1], kb.cases[7]) == (("no", "2.5", "low", "Belt"), ("no", "17.5", "", "Belt"))


def test_two_answers_to_one_question_in_a_case_are_refused_at_the_second():
    error = refusal(ANSWERS + "\n100,Hums,no,Pump", case="Ticket")
    assert str(error) == "line 25, column C: This case already has another answer to “Hums”. Keep one."


def test_a_kb_is_measured_on_such_a_log():
    kb = kb_after(log(whole), "Yes")
    assert cases_for(kb, log(whole).encode(), "log.csv", {"cases.case": "Patient ID"}).rows == list(kb.cases)


def test_links_with_a_code_for_each_result_are_no_log():
    rows = [
        f"P{n},Disease {'ABCDEFGH'[n]},{['Leaf', 'Root'][n % 2]},sign {s}" for n in range(8) for s in "abc"[n % 2 :]
    ]
    assert len(kb_of("\n".join(["ID,Disease,Category,Symptom", *rows])).hypotheses) == 8


CAR = """
    Conditions,Rule 1,Rule 2,Rule 3,Rule 4
    Engine cranks,N,N,Y,Y
    Lights work,N,Y,-,-
    Fuel in tank,-,-,N,Y
    Actions,,,,
    Charge the battery,X,,,
    Check the starter,X,X,,
    Add fuel,,,X,
    Check the plugs,,,,X
"""
SECTIONS = """
    Starting trouble
    ,,Rules,,,
    Conditions,Engine cranks,F,F,T,T
    ,Lights work,F,T,,
    ,Fuel in tank,,,F,T
    Actions,Charge the battery,1,0,0,0
    ,Check the starter,1,1,0,0
    ,Add fuel,0,0,1,0
    ,Check the plugs,0,0,0,1
"""
CAR_TABLES = {
    "headed": CAR,
    "parted by its ticks": CAR.replace("    Actions,,,,\n", ""),
    "numbered": CAR.replace("    Actions,,,,\n", "").replace("Rule ", "").replace("Conditions", ""),
    "numbered twice": CAR.replace("Actions,,,,", "Actions,Rule 1,Rule 2,Rule 3,Rule 4"),
    "in sections": SECTIONS,
    "in a workbook": workbook(Car=SECTIONS),
}


@pytest.mark.parametrize("table", CAR_TABLES.values(), ids=CAR_TABLES)
def test_each_column_of_a_decision_table_leads_to_its_actions(table):
    kb = kb_after(table, "Yes")
    for cranks, lights, fuel in product((True, False), repeat=3):
        dead = "Check the starter" if lights else "Charge the battery; Check the starter"
        expected = ("Check the plugs" if fuel else "Add fuel") if cranks else dead
        answers = zip(("Engine cranks", "Lights work", "Fuel in tank"), (cranks, lights, fuel), strict=True)
        assert leader(kb, **{key: "yes" if is_so else "no" for key, is_so in answers}) == expected


def test_conditions_may_be_ranges_and_the_action_a_word():
    kb = kb_after(",R1,R2,R3,R4\nAge,<18,18-64,18-64,65+\nMember,-,yes,no,-\nFare,Child,Club,Full,Senior", "Yes")
    assert [leader(kb, Age=age, Member="no") for age in ("<18", "18-64", "65+")] == ["Child", "Full", "Senior"]


def test_overlapping_rules_are_named_by_their_cells():
    table = CAR.replace("Lights work,N,Y", "Lights work,-,Y")
    assert "“Check the starter” (line 6, column C)" in str(refusal(table, **answered(table, "Yes")))


def test_after_a_no_the_columns_are_results():
    table = "Symptom,R1,R2,R3\nHums,x,,x\nLeaks,,x,x\nRattles,x,x,"
    assert list(kb_after(table, "No").hypotheses) == ["R1", "R2", "R3"]


def test_a_column_else_takes_what_no_rule_does():
    table = "Conditions,R1,R2,Else\nMember,Y,N,\nOld,-,Y,\nActions,,,\nFree,X,,\nHalf,,X,\nFull,,,X"
    kb = kb_after(table, "Yes")
    assert [leader(kb, Member="no", Old=old) for old in ("yes", "no")] == ["Half", "Full"]


def test_a_condition_merged_across_rules_holds_for_each():
    table = CAR.replace("cranks,N,N,Y,Y", "cranks,N,,Y,")
    assert kb_after(workbook(["B2:C2", "D2:E2"], Car=table), "Yes").rules == kb_after(CAR, "Yes").rules


@pytest.mark.parametrize(
    ("actions", "results"),
    [
        ("Pack,X,,\nShip,X,X,", ["Pack; Ship", "Ship", "No action"]),
        ("Pack,2,,1\nShip,1,1,2", ["Ship; Pack", "Ship", "Pack; Ship"]),
        ("Discount,0%,5%,5%\nShip,X,X,", ["Discount: 0%; Ship", "Discount: 5%; Ship", "Discount: 5%"]),
        ("Pack,X,,\nShip,,X,X\nOwner,Ann,Bob,Cy\nRule count,2,1,1", ["Pack", "Ship"]),
        ("Approved,yes,no,no", ["Approved: yes", "Approved: no"]),
    ],
)
def test_a_rules_result_says_what_its_actions_are(actions, results):
    table = f"Conditions,R1,R2,R3\nPaid,Y,N,N\nIn stock,-,Y,N\nActions,,,\n{actions}"
    assert list(kb_after(table, "Yes").hypotheses) == results


def test_a_persons_visits_are_told_apart_by_their_dates():
    rows = [
        f"{name},2026-0{month}-01,{sign},{fault}"
        for month, signs in ((1, ("hums", "smells")), (2, ("hums", "leaks")))
        for name, fault in zip(("Ann", "Bob", "Cy", "Di"), ("Pump", "Belt") * 2, strict=True)
        for sign in signs
    ]
    kb = kb_after("\n".join(["Customer,Date,Symptom,Fault", *rows]), "Yes")
    assert len(kb.cases) == 8
    assert not any(case["smells"] == case["leaks"] for case in cases(kb))


def test_people_among_a_logs_answers_are_not_asked():
    kin = ["Maria Garcia", "Anna Smith", "Raj Patel"]
    more = "".join(f"\n{100 + n},Seen by,{kin[n % 2].split()[0]},\n{100 + n},Kin,{kin[n % 3]}," for n in range(8))
    assert list(kb_after(ANSWERS + more, "Yes", "Yes: leave it out").questions) == ["Hums", "Age", "Noise"]


def test_a_tests_unit_goes_with_its_question():
    rows = [
        f"P{n},{test},{n + len(test) / 4},{unit},{['Flu', 'Cold'][n % 2]}"
        for n in range(8)
        for test, unit in (("Glucose", "mmol/L"), ("Height", "cm" if n else "m"))
    ]
    kb = kb_after("\n".join(["Patient,Test,Value,Unit,Diagnosis", *rows]), "Yes")
    assert [question.unit for question in kb.questions.values()] == ["mmol/L", "cm"]
    assert kb.cases[0] == ("1.75", "150", "Flu")


def test_letter_case_does_not_part_a_cases_rows():
    assert cases(kb_after(log(whole).replace('P1,"cough",Flu', 'p1,"cough",flu'), "Yes")) == CASES


def test_cases_that_share_an_age_are_not_taken_for_one():
    rows = [f"{n % 5},{['hum', 'rumble', 'squeal'][n % 3]},{['Pump', 'Belt'][n % 2]}" for n in range(30)]
    assert len(kb_of("\n".join(["Age,Noise,Fault", *rows])).cases) == 30


def test_results_named_like_r22_are_no_rules():
    assert list(kb_of("Symptom,R22,R32,R290\nBurns,,x,x\nHarms ozone,x,,\nHeavy,x,x,").hypotheses) == [
        "R22",
        "R32",
        "R290",
    ]


def test_a_logs_sign_that_the_kb_lacks_is_passed_over():
    kb = kb_of("Disease,Symptoms\nFlu,fever; cough\nCold,cough; sneezing")
    assert cases_for(kb, log(whole).encode(), "log.csv", {"cases.case": "Patient ID"}).rows[0] == (
        "yes",
        "yes",
        "no",
        "Flu",
    )


@pytest.mark.parametrize(("yes", "no"), [("yes", "no"), ("x", "")])
def test_a_rare_no_beside_a_sign_is_its_answer(yes, no):
    rows = [
        f"P{n},{sign},{no if (n, sign) == (0, 'cough') else yes},{['Flu', 'Cold'][n % 2]}"
        for n in range(20)
        for sign in ("fever", "cough")
    ]
    kb = kb_after("\n".join(["Patient,Symptom,Present,Diagnosis", *rows]), "Yes")
    assert [case["cough"] for case in cases(kb)[:2]] == ["no", "yes"]


def test_two_notes_on_one_ticket_do_not_part_it():
    table = log(
        lambda n, name, sign, at, _is_last: f"{n},{sign},{name},{f'call {at}' if n == 1 else ''}",
        "Ticket,Symptom,Fault,Notes",
    )
    assert cases(kb_after(table, "Yes")) == CASES


def test_a_condition_that_counts_from_one_is_no_header():
    kb = kb_after(",R1,R2,R3\nGuests,1,2,3\nLate,N,N,Y\nTable,Bar,Booth,Corner", "Yes")
    assert leader(kb, Guests="2", Late="no") == "Booth"


def test_a_chart_of_relays_under_fault_is_no_decision_table():
    assert list(kb_of("Fault,R1,R2,R3\nFuse,no,no,no\nDoor,yes,no,no\nLimit,yes,yes,yes").questions) == [
        "R1",
        "R2",
        "R3",
    ]
