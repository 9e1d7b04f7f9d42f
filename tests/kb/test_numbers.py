"""Numbers in tables: thousands marks, numbers against choices, and the grades of a numeric outcome."""

import pytest

from kb.writing import write
from tests.kb.samples import evidence, kb_of, kinds, reading, workbook


def priced(cells, separator=","):
    rows = (f'{30 + 7 * n}{separator}"{cell}"' for n, cell in enumerate(cells))
    return reading("\n".join([f"Area{separator}Price", *rows]))


@pytest.mark.parametrize(
    ("pattern", "separator", "first", "is_doubtful"),
    [
        ("${}6,931", ",", 16931, False),
        ("£{},931", ";", 1931, False),
        ("{}6,931", ",", 16931, False),
        ("{},931", ",", 1931, True),
        ("{}6,931", ";", 16.931, True),
        ("{}6.931 €", ";", 16931, True),
        ("{}6.931", ";", 16.931, True),
        ("${}.931", ",", 1.931, False),
        ("0,{}31", ",", 0.131, False),
        ("{}6,93", ",", 16.93, False),
    ],
)
def test_the_whole_column_says_whether_a_mark_is_for_thousands(pattern, separator, first, is_doubtful):
    found = priced([pattern.format(n) for n in range(1, 9)], separator)
    assert (float(found.kb.cases[0][-1]), len(found.warnings)) == (first, is_doubtful)


def test_a_key_has_thousands_too():
    kb = kb_of('Species,Altitude (m)\nOak,"200-1,200"\nPine,"1,000-2,500"')
    assert evidence(kb)["Pine"] == {"Altitude (m)": {"between": (1000, 2500)}}


@pytest.mark.parametrize(
    ("cells", "names"),
    [
        (["$45,788", "$90,100", "$617,031"], ["$0", "$200,000", "$400,000", "$600,000", "$800,000"]),
        (["0 mm", "1.3 mm", "6.418 mm"], ["0 mm", "2 mm", "4 mm", "6 mm", "8 mm"]),
        (["-0.13", "0.02", "0.29"], ["-0.2", "-0.1", "0", "0.1", "0.2", "0.3"]),
        (["1951", "1990", "2019"], ["1940", "1960", "1980", "2000", "2020"]),
    ],
)
def test_grades_are_round_and_span_the_outcomes(cells, names):
    kb = priced(cells).kb
    assert list(kb.hypotheses) == names
    assert kb_of(write(kb, "xlsx"), "kb.xlsx").model_dump() == kb.model_dump()


def test_a_word_among_numeric_outcomes_gets_one_warning():
    [warning] = priced([*(f"{n}.5" for n in range(9)), "tbc"]).warnings
    assert str(warning) == "line 11, column B: “tbc” is not a number like the rest of “Price”, so I left its row out."


def test_whole_outcomes_are_classes_only_if_some_repeat():
    assert priced([500, 560, 700, 820]).kb.estimate
    assert list(priced([500, 560, 700, 500, 560, 700]).kb.hypotheses) == ["500", "560", "700"]


@pytest.mark.parametrize(("hours", "kind"), [("235487", "number"), ("232323", "choice"), ("112234", "choice")])
def test_small_numbers_are_choices_only_if_they_repeat(hours, kind):
    rows = "".join(f"{hour},{'AB'[n % 2]}\n" for n, hour in enumerate(hours))
    assert kinds(kb_of("Hours,Class\n" + rows, layout="cases")) == {"Hours": kind}


@pytest.mark.parametrize("table", ["Hours,Fault\n" + "2,A\n3,A\n8,B\n" * 4, "Fault,Hours\nA,2\nB,3\nC,8"])
def test_values_make_a_column_of_choices_numeric(table):
    assert kinds(kb_of(table)) == {"Hours": "choice"}
    setting = {"questions.Hours.values": "2,4,6,8"}
    sheet = [["id", "choices", "values"], ["Hours", "2; 3; 8", "2; 4; 6; 8"]]
    for kb in (
        kb_of(table, **setting),
        kb_of(write(kb_of(table), "xlsx"), "kb.xlsx", **setting),
        kb_of(workbook(main=table, questions=sheet), "kb.xlsx"),
    ):
        assert (kinds(kb), kb.questions["Hours"].values) == ({"Hours": "number"}, (2, 4, 6, 8))


def test_a_column_with_values_is_read_with_its_currency():
    table = "Paid,Fault\n" + '"$1,200",A\n$80,B\n' * 3
    assert kb_of(table, **{"questions.Paid.values": "0,2000"}).cases[0] == ("1200", "A")


def test_one_slip_among_thousands_costs_only_its_own_cell():
    found = priced([*(f"${100 + 7 * n},{100 + n}" for n in range(60)), "$89,77"])
    assert (float(found.kb.cases[0][-1]), len(found.kb.cases)) == (100_100, 60)
    assert "89,77" in str(found.warnings)
