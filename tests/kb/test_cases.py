"""Tables of past cases, the choice of their outcome, and the corrections that an operator is offered."""

import pytest

from kb.problems import KBError
from kb.tables.measuring import cases_for
from kb.writing import table
from tests.kb.samples import kb_of, kinds, reading, refusal


def rows(header, make, count=30):
    return "\n".join([header, *(make(index) for index in range(count))])


def column(*cells):
    """Read a table with one question, whose answers cycle through these cells."""
    return reading(rows("x;class", lambda i: f"{cells[i % len(cells)]};{'AB'[i % 2]}", 2 * len(cells) + 4))


@pytest.mark.parametrize(
    ("cells", "kind", "answers"),
    [
        (["Yes", " no", "?", "TRUE"], "yes_no", ["yes", "no", "?", "yes"]),
        (["1", "0", "", "1.0"], "yes_no", ["yes", "no", "", "yes"]),
        (["x", ""], "yes_no", ["yes", "no"]),
        (["yes", "probably not", "3"], "yes_no", ["yes", "probably not", "3"]),
        (["2", "0", "3", "2.0"], "choice", ["2", "0", "3", "2"]),
        (["n", "f", "y"], "choice", ["n", "f", "y"]),
        (["Red", "RED ", "none", "n/a"], "choice", ["Red", "Red", "none", ""]),
        (["may", "june", "july"], "choice", ["may", "june", "july"]),
        (["110", "220"], "choice", ["110", "220"]),
        (["40-59", "<20", "60+"], "choice", ["40-59", "<20", "60+"]),
        (["0,48", "1"], "number", ["0.48", "1"]),
        (["12 kg", "7,5 kg", "30"], "number", ["12", "7.5", "30"]),
        (["950", "1,200", "12,000"], "number", ["950", "1200", "12000"]),
        (["1,125", "0,5", "2"], "number", ["1.125", "0.5", "2"]),
        (["$1,200.50", "$80", "$3,000"], "number", ["1200.5", "80", "3000"]),
        (["45%", "0.5", "-"], "number", ["0.45", "0.5", ""]),
    ],
)
def test_a_column_gets_its_kind_from_its_cells(cells, kind, answers):
    kb = column(*cells).kb
    assert kinds(kb) == {"x": kind}
    assert [case[0] for case in kb.cases[: len(cells)]] == answers


def test_a_word_among_numbers_is_unknown_with_a_warning():
    found = column("12", "15", "broken", "19", "31", "44", "8")
    assert (found.kb.questions["x"].values, found.kb.cases[2][0]) == ((8, 44), "")
    assert found.warnings[0].place == "line 4, column A"


@pytest.mark.parametrize(
    ("weight", "income", "expected", "warnings"),
    [
        ("70.5", "{},250", "1250", 0),
        ("70,5", "{}.250", "1250", 0),
        ("70,5", "{},250", "1.25", 0),
        ("70", "{},250", "1.25", 1),
    ],
)
def test_other_columns_tell_a_thousands_mark_from_a_decimal_one(weight, income, expected, warnings):
    found = reading(rows("weight;income;class", lambda i: f"{weight};{income.format(i + 1)};{'AB'[i % 2]}"))
    assert (found.kb.cases[0][0], len(found.warnings)) == (expected, warnings)


@pytest.mark.parametrize(
    "content",
    [
        rows(
            "day,sky,wind,play", lambda i: f"D{i},{['sun', 'rain'][i % 2]},{['weak', 'strong'][i % 3 > 0]},{i % 2}", 14
        ),
        rows("sky,play", lambda i: f"{['sun', 'rain', 'fog'][i % 3]},{['go', 'stay'][i % 2]}"),
        rows("colour,frequency,play", lambda i: f"{['red', 'tan'][i % 2]},{17 * i},{['go', 'stay'][i % 3 > 0]}"),
        rows("date,sky,play", lambda i: f"{45000 + i},{['sun', 'rain'][i % 2]},{['go', 'stay'][i % 3 > 0]}"),
    ],
)
def test_unheaded_cases_have_their_outcome_last(content):
    found = reading(content)
    assert found.summary[0].startswith("I will find Play")
    assert found.kb.cases and {"day", "date"}.isdisjoint(found.kb.questions)


@pytest.mark.parametrize(("outcome", "cause"), [("", "no column that holds"), ("Flu", "“Flu” under “Diagnosis”")])
def test_cases_without_two_outcomes_are_refused(outcome, cause):
    assert cause in str(refusal("a,b,Diagnosis\n" + f"x,1,{outcome}\ny,2,{outcome}\n" * 9))


def test_cases_leave_the_model_open_and_the_hypotheses_bare():
    kb = column("a", "b").kb
    assert kb.model_fields_set == {"title", "questions", "hypotheses", "cases"}
    assert [hypothesis.model_fields_set for hypothesis in kb.hypotheses.values()] == [set(), set()]


def test_columns_that_could_never_be_asked_are_left_out_and_named():
    header = "id,Name,Seen,Diagnosis,Site,Fever,Story,Ticket,Treatment"
    found = reading(
        rows(
            header,
            lambda i: (
                f"{100 + 3 * i},Person {i},2024-01-{i + 1:02},{['Flu', 'Cold'][i % 2]},Leeds,{i % 3 > 0},"
                f"A long account of what happened on visit number {i},T-{i},{['Rest', 'Tea'][i % 2]}"
            ),
        )
    )
    assert (list(found.kb.questions), found.kb.hypotheses["Cold"].advice) == (["Fever"], "Tea")
    assert found.summary[0] == "I will find Diagnosis (Flu, Cold) by asking about Fever."
    assert found.summary[-1] == (
        "Columns left out: id (row numbers), Name (names), Seen (dates), Site (always the same), "
        "Story (free text), Ticket (row numbers)."
    )


def test_a_row_without_an_outcome_is_left_out_with_a_warning():
    found = reading("a,class\n" + "x,A\ny,B\n" * 4 + "x,\ny,?")
    assert len(found.kb.cases) == 8
    assert str(found.warnings[0]).startswith("line 10, column B: 2 rows have nothing under “class”")


LEAKS = rows("flow,size (mm)", lambda i: f"{i * 1.5},{i * 0.25}", 33)


def test_a_numeric_outcome_gets_even_grades():
    kb = kb_of(LEAKS)
    assert (kb.estimate.name, kb.estimate.unit, kb.cases[3]) == ("Size", "mm", ("4.5", "0.75"))
    assert [hypothesis.utility for hypothesis in kb.hypotheses.values()] == [0, 2, 4, 6, 8]


def test_utilities_and_referential_values_can_be_set():
    kb = kb_of(LEAKS, utilities="0,1,8", **{"questions.flow.values": "0;10;48"})
    assert [hypothesis.utility for hypothesis in kb.hypotheses.values()] == [0, 1, 8]
    assert kb.questions["flow"].values == (0, 10, 48)


def test_an_outcome_with_few_numbers_is_a_class():
    kb = kb_of(rows("a,b,grade", lambda i: f"{i * 0.7},{i % 4},{i % 3}"))
    assert (kb.estimate, list(kb.hypotheses)) == (None, ["0", "1", "2"])


def test_two_likely_outcomes_are_put_to_the_operator():
    content = rows("name,legs,wings,group", lambda i: f"beast {chr(97 + i)},{i % 3 * 2},{i % 2},{'abc'[i % 3]}", 26)
    error = refusal(content)
    assert "“name” (beast a, beast b, beast c…) / “group” (a, b, c)" in str(error)
    assert [len(kb_of(content, **choice.settings).hypotheses) for choice in error.alternatives[:2]] == [26, 3]


def test_every_correction_can_be_taken_and_undone():
    chart = "Fault,Smokes,Stalls\nRich,x,x\nPlug,,x\nLeak,x,"
    [swap] = [choice.settings for choice in reading(chart).alternatives if "transpose" in choice.settings]
    swapped = reading(chart, **swap)
    assert list(swapped.kb.hypotheses) == ["Smokes", "Stalls"]
    [back] = [choice.settings for choice in swapped.alternatives if choice.settings["transpose"] == "no"]
    assert kb_of(chart, **back) == kb_of(chart)


def test_a_misspelt_outcome_gets_a_hint_and_the_columns_to_choose_from():
    error = refusal(
        rows("colour,size,class", lambda i: f"{'rg'[i % 2]},{'sl'[i % 3 > 0]},{'AB'[i % 2]}"), outcome="color"
    )
    assert "Did you mean “colour”?" in str(error)
    assert {choice.settings["outcome"] for choice in error.alternatives} == {"colour", "size", "class"}


def test_a_table_without_a_header_is_refused():
    assert "looks like data" in str(refusal(rows("5.1,3.5,a", lambda i: f"{i}.5,{i}.1,{'ab'[i % 2]}")))


def test_an_exported_table_uploads_as_it_is_and_its_text_stays_text():
    found = [["=1+1", 1.5, "yes", "Flu"], ["http://a.example", 20, "", "Cold"], ["=1+1", 7, "no", "Flu"]] * 3
    kb = kb_of(table(["word", "size", "cough", "outcome"], iter(found)), "export.xlsx")
    assert kb.cases[:2] == (("=1+1", "1.5", "yes", "Flu"), ("http://a.example", "20", "", "Cold"))


WRITTEN = """
    questions: {fever: Fever, onset: {text: Onset, choices: [fast, slow]}, age: {text: Age, values: [0, 90]}}
    hypotheses: {Flu: {evidence: {fever: 0.9}}, Cold: {}}
"""


def test_cases_for_a_kb_follow_its_order_of_questions():
    content = "Onset;fever;truth\nFAST;1;flu\n?;0;Cold\n;;Cold"
    assert cases_for(kb_of(WRITTEN, "kb.yaml"), content.encode(), "cases.csv").rows == [
        ("yes", "fast", "", "Flu"),
        ("no", "", "", "Cold"),
        ("", "", "", "Cold"),
    ]


def test_held_out_cases_may_hold_what_a_learnt_kb_never_saw():
    kb = kb_of("site,colour,class\n" + "north,red,A\nnorth,tan,B\n" * 4)
    held_out = b"site,colour,class\nnorth,red,A\nsouth,pink,C"
    assert cases_for(kb, held_out, "cases.csv").rows == [("red", "A"), ("", "C")]


def test_cases_for_a_kb_place_each_mistake():
    with pytest.raises(KBError) as caught:
        cases_for(kb_of(WRITTEN, "kb.yaml"), b"fevr,age,truth\nyes,7,Flu\nno,old,Cld", "cases.csv")
    assert [str(problem) for problem in caught.value.problems] == [
        "line 1, column A: There is no question “fevr”. Did you mean “fever”?",
        "line 3, column B: I need a number here, such as 90.",
    ]


def test_coordinates_are_not_asked():
    rows = "".join(
        f'"-7.9{n}, 110.2{n}",{"steep" if n % 2 else "flat"},{"Slide" if n % 2 else "Safe"}\n' for n in range(12)
    )
    assert list(kb_of(f"Place,Slope,Class\n{rows}").questions) == ["Slope"]
