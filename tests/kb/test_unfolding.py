"""Manuals that give several causes in one row."""

import pytest

from tests.kb.samples import answered, evidence, kb_of, reading, refusal

SIDE_BY_SIDE = """
    Problem,Cause 1,Fix 1,Cause 2,Fix 2
    Won't drain,Blocked filter,Clean it,Kinked hose,Straighten it
    Won't fill,Closed tap,Open it,Kinked hose,Straighten it
    Rumbles,Worn bearing,Change it,,
"""


def test_numbered_causes_each_get_the_fix_with_their_number():
    kb = kb_of(SIDE_BY_SIDE)
    assert {name: (h.fix, list(h.evidence)) for name, h in kb.hypotheses.items()} == {
        "Blocked filter": ("Clean it", ["Won't drain"]),
        "Kinked hose": ("Straighten it", ["Won't drain", "Won't fill"]),
        "Closed tap": ("Open it", ["Won't fill"]),
        "Worn bearing": ("Change it", ["Rumbles"]),
    }


def test_numbered_causes_beside_a_code_are_all_its_own():
    links = evidence(kb_of("Error code,Cause 1,Cause 2\nE1,Blocked filter,Failed pump\nE2,Closed tap,-\nE3,Leak,Foam"))
    codes = {name: next(iter(own["Error code"])) for name, own in links.items()}
    assert codes == {"Blocked filter": "E1", "Failed pump": "E1", "Closed tap": "E2", "Leak": "E3", "Foam": "E3"}


def test_a_slip_beside_a_second_cause_is_placed_in_its_own_column():
    table = "Problem,Cause 1,Probability 1,Cause 2,Probability 2\nHot,Dust,0.9,Old fan,0.5\nLoud,Screw,0.7,Dust,lots"
    assert refusal(table).problems[0].place == "line 3, column E"


def test_causes_on_lines_of_their_own_are_several():
    table = 'Problem,Cause\nDark,"Blown fuse\nLoose plug, or none"\nHot,"Cooling Fan\nStopped"\nLoud,"Worn\nbearing"'
    assert list(kb_of(table).hypotheses) == ["Blown fuse", "Loose plug, or none", "Cooling Fan Stopped", "Worn bearing"]


def test_models_that_share_no_message_are_among_the_answers():
    table = (
        "Code,Plus,Pro\nF22,Low water pressure,Dry fire\nF28,Ignition failed,No gas at start\nF29,Flame lost,Too hot"
    )
    kb = kb_of(table, **answered(table, "Each column is for one model"))
    assert [list(link) for link in evidence(kb)["Dry fire"].values()] == [["Pro"], ["F22"]]


@pytest.mark.parametrize(("above", "count"), [("Author,Lab 4\nVersion,3\n\n", 1), ("Faults of the washer\n\n", 0)])
def test_rows_above_the_headers_are_named_unless_they_are_a_title(above, count):
    found = reading(f"{above}Fault,Leaks,Hums,Smells\nHose,x,,\nPump,,x,\nMould,,,x")
    assert sum("“Author”" in warning.message for warning in found.warnings) == len(found.warnings) == count


def test_what_users_were_doing_is_no_fix():
    rows = "Mail,send,timeout,Network\nMail,open,denied,Password\nText,send,denied,Rights\nText,open,timeout,Disk"
    kb = kb_of(f"App,Action,Message,Cause\n{rows}\nMail,open,timeout,Network\nText,open,denied,Rights")
    assert "Action" in [question.name for question in kb.questions.values()]
    assert not any(hypothesis.fix for hypothesis in kb.hypotheses.values())


def test_a_model_and_an_effort_go_with_each_cause():
    kb = kb_of("""
        Model,Problem,Cause 1,Fix 1,Minutes 1,Cause 2,Fix 2,Minutes 2
        A1,Dead,No fuel,Fill it,2,Fouled plug,Clean it,15
        E2,Mute,,,,Key out,Insert it,1
    """)
    assert {name: (h.fix, h.effort, list(h.evidence["Model"])) for name, h in kb.hypotheses.items()} == {
        "No fuel": ("Fill it", 2, ["A1"]),
        "Fouled plug": ("Clean it", 15, ["A1"]),
        "Key out": ("Insert it", 1, ["E2"]),
    }


def test_single_words_under_action_after_the_fault_are_its_fix():
    kb = kb_of("Fault,Symptom,Action\nPump,Hums,Replace\nPump,Dry,Replace\nFilter,Smells,Clean\nHose,Leaks,Replace")
    assert [hypothesis.fix for hypothesis in kb.hypotheses.values()] == ["Replace", "Clean", "Replace"]
