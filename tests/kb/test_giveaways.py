"""Columns that shouldn't become questions: the operator is asked about them, or they are left out and named."""

import random

import pytest

from tests.kb.samples import answered, evidence, kb_after, kb_of, reading, refusal

SIGNS = ["Fever", "Cough", "Rash", "Aches"]


def cases(header, ending):
    rng = random.Random(0)
    rows = ([*(rng.choice(["yes", "no"]) for _sign in SIGNS), ending(rng)] for _case in range(60))
    return "\n".join(map(",".join, [[*SIGNS, header], *rows]))


@pytest.mark.parametrize(
    ("header", "ending"),
    [
        ("Diagnosis,Ward", lambda rng: f"{rng.choice(['Flu', 'Pox'])},{rng.choice(['east', 'west'])}"),
        ("Diagnosis flu,Diagnosis pox", lambda rng: f"{rng.choice(['yes', 'no'])},{rng.choice(['yes', 'no'])}"),
    ],
    ids=["past the outcome", "a second outcome"],
)
def test_what_a_case_may_record_only_afterwards_is_asked_about(header, ending):
    table, outcome = cases(header, ending), max(header.split(","), key=len)
    assert list(kb_of(table, **answered(table, "No: leave out", outcome=outcome)).questions) == SIGNS


def test_a_source_for_each_trait_is_asked_about():
    header = "Species,Leaf,Leaf src,Bark,Bark src,Bud,Bud src"
    table = f"{header}\nOak,lobed,atlas,rough,flora,round,atlas\nAsh,pinnate,flora,smooth,atlas,black,flora"
    assert list(kb_of(table, **answered(table, "No: leave out")).questions) == ["Leaf", "Bark", "Bud"]


def test_a_charts_column_of_labels_is_asked_about():
    table = "Fever,Cough,Rash,Label,Disease\n1,0,0,0.1,Flu\n0,1,0,0.2,Cold\n0,0,1,0.3,Pox"
    assert list(kb_of(table, **answered(table, "No: leave out")).questions) == SIGNS[:3]


def test_a_description_that_repeats_with_each_result_is_no_question():
    texts = {name: f"{name} is an illness that spreads from one person to the next" for name in ("Flu", "Pox")}
    table = cases("Diagnosis,Description", lambda rng: ",".join(rng.choice(list(texts.items()))))
    assert list(kb_of(table).questions) == SIGNS


def test_a_grade_and_its_number_count_once():
    grades = ["0.2,light", "0.6,medium", "1.0,heavy"]
    names = ["Pug", "Collie", "Boxer", "Akita", "Husky", "Corgi"]
    rows = (f"{name},{grades[n % 3]},{'x' * (n % 2)}" for n, name in enumerate(names))
    kb = kb_of("\n".join(["Breed,Shedding value,Shedding grade,Barks", *rows]))
    assert list(kb.questions) == ["Shedding grade", "Barks"]


@pytest.mark.parametrize("cell", ["*", "Any", "varies"])
def test_a_wildcard_among_choices_fits_any(cell):
    kb = kb_of(f"Species,Colour,Thorns\nRose,red,yes\nLily,white,no\nTulip,{cell},no")
    assert (list(kb.questions["Colour"].choices), evidence(kb)["Tulip"]) == (["red", "white"], {"Thorns": (0,)})


def test_a_word_that_recurs_beside_absent_is_a_choice():
    cells = ["absent"] * 6 + ["paired"] * 3
    rows = (f"Mite {chr(97 + n)},{cell},{'x' * (n % 2)}" for n, cell in enumerate(cells))
    assert list(kb_of("\n".join(["Species,Setae,Eyes", *rows])).questions["Setae"].choices) == ["absent", "paired"]


def test_a_unit_is_the_same_in_the_plural():
    kb = kb_of("Species,Lobes,Eyes\nMite,1 pair,x\nTick,2-3 pairs,\nFlea,4-6 pairs,x")
    assert evidence(kb)["Tick"]["Lobes"] == {"between": (2, 3)}


def test_ticks_past_the_outcome_are_asked_about_with_their_neighbours():
    table = cases("Diagnosis,Ward,Cured", lambda rng: ",".join(map(rng.choice, (["Flu", "Pox"], ["A1", "B2"], "yn"))))
    assert list(kb_of(table, **answered(table, "No: leave out")).questions) == SIGNS


def test_a_second_outcome_may_be_found_instead():
    rows = [
        f"{['Flu', 'Cold', 'Mumps'][n % 3]},{['yes', 'no'][n % 2]},{n % 5 > 1},{['Well', 'Ill'][n % 2]}"
        for n in range(30)
    ]
    table = "\n".join(["Disease,Fever,Cough,Outcome", *rows])
    assert set(kb_after(table, "Find “Outcome”").hypotheses) == {"Well", "Ill"}


def test_in_a_log_with_no_headers_what_follows_the_outcome_is_asked_about():
    rows = [f"{['hums', 'leaks'][n % 2]},{['pump', 'hose'][n % 2]},{['cleaned', 'swapped'][n // 6]}" for n in range(12)]
    assert "only afterwards" in str(refusal("\n".join(rows), header="0", outcome="B", layout="cases"))


def test_a_failures_scores_are_left_out_together_and_its_remedy_kept_as_advice():
    table = """
        Cause,Light,Noise,Severity,Occurance,RPN,Controls
        Worn pump,red,hum,7,3,21,Swap
        Slack belt,off,squeal,4,5,20,Tension
        Bad fuse,off,none,9,2,18,Swap
        Dirty fan,red,squeal,2,8,16,Tension
        Loose lid,off,hum,2,7,14,Swap
    """
    kb = kb_after(table, "No: show “Controls”")
    assert (list(kb.questions), kb.hypotheses["Slack belt"].advice) == (["Light", "Noise"], "Tension")


def test_where_cases_tell_nothing_their_repeated_notes_are_offered_as_signs():
    notes = ["It hums and then it stops turning altogether.", "Water runs out from under the front panel."]
    rows = [f"{'abc'[n % 3] * 4},{notes[n % 2]},{['Pump', 'Hose'][n % 2]}" for n in range(24)]
    table = "\n".join(["Line,Note,Fault", *rows])
    kb = kb_of(table, **reading(table).doubt.alternatives[0].settings)
    assert list(kb.questions) == [*(note.rstrip(".") for note in notes), "Line"]


@pytest.mark.parametrize("header", ["Name", "Fault"])
def test_codes_that_follow_a_keys_names_are_asked_about(header):
    table = f"{header},Marking,Length (mm),Weight (g)\nTorch,R20,60-62,130-150\nToy,R14,49-51,60-70\nPen,R6,49-51,20-25"
    assert list(kb_after(table, "Yes: ask").questions) == ["Marking", "Length (mm)", "Weight (g)"]
