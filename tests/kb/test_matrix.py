"""Tables with a row per hypothesis: probabilities, words, tick charts, keys and lists."""

import datetime

import pytest

from kb.knowledge import all_priors
from tests.kb.samples import answered, evidence, kb_after, kb_of, kinds, reading, refusal, workbook

KEY = """
    Bird,Breast,Length (cm),Crest,Eggs
    Robin,red; orange,12-14,no,4
    Lapwing,white,28–31,yes,4
    Wren,brown or white,up to 10,,6
"""


def test_cells_hold_one_figure_or_two():
    kb = kb_of('Disease,Prior,Fever,Cough\nFlu,0.01,0.9; 0.05,"0,8; 0,1"\nCold,0.1,20%,')
    assert evidence(kb) == {"Flu": {"Fever": (0.9, 0.05), "Cough": (0.8, 0.1)}, "Cold": {"Fever": (0.2,)}}
    assert (kb.implied_model, kb.answer_error, all_priors(kb.stated_priors, kb.hypotheses)) == (
        "independent",
        None,
        [0.01, 0.1],
    )


@pytest.mark.parametrize(
    "table",
    [
        "Fault,A,B,C,D,E\nOne,Always,usually,sometimes,rarely,never\nTwo,no,yes,no,no,yes",
        "Болезнь;A;B;C;D;E\nOne;всегда;Обычно;иногда;редко;никогда\nTwo;нет;да;нет;нет;да",
        "疾病,A,B,C,D,E\nOne,总是,通常,有时,很少,从不\nTwo,否,是,否,否,是",
    ],
)
def test_words_stand_for_probabilities(table):
    kb = kb_of(table)
    assert list(evidence(kb)["One"].values()) == [(1,), (0.8,), (0.5,), (0.15,), (0,)]
    assert list(evidence(kb)["Two"].values()) == [(0,), (1,), (0,), (0,), (1,)]
    assert (kb.implied_model, kb.answer_error) == ("exclusive", 0.03)


def test_the_two_figures_may_have_a_column_each():
    kb = kb_of("Disease,Prior,Fever p+,Fever p-\nFlu,0.01,0.9,0.05\nCold,0.1,0.2,0.1")
    assert evidence(kb) == {"Flu": {"Fever": (0.9, 0.05)}, "Cold": {"Fever": (0.2, 0.1)}}


def test_bare_numbers_that_could_be_percentages_are_asked_about():
    table = "Disease,Fever,Cough\nFlu,90,80\nCold,20,60"
    chances, measures = (kb_of(table, **way.settings) for way in refusal(table).alternatives)
    assert evidence(chances)["Flu"] == {"Fever": (0.9,), "Cough": (0.8,)}
    assert kinds(measures) == {"Fever": "number", "Cough": "number"}


def test_the_cells_overrule_a_misleading_corner():
    kb = kb_of("Character,Hat,Hair,Eyes,Age\nAda,yes,red,blue,30\nBo,no,black,green,41\nCy,no,red,blue,25")
    assert list(kb.hypotheses) == ["Ada", "Bo", "Cy"]


def test_a_row_of_units_is_left_out_with_a_warning():
    found = reading("Disease,Fever\n,p\nFlu,0.9\nCold,0.2")
    assert (evidence(found.kb)["Flu"], found.warnings[0].place) == ({"Fever": (0.9,)}, "line 2, column A")


def test_a_blank_in_a_tick_chart_is_no():
    kb = kb_of("Fault,Smokes,Stalls,Fix\nRich mixture,x,+,Adjust it\nDirty plug,,●,Clean it\nOil leak,X,,")
    assert evidence(kb)["Dirty plug"] == {"Stalls": (1,)}
    assert {key: question.background for key, question in kb.questions.items()} == {"Smokes": 0, "Stalls": 0}
    assert kb.hypotheses["Dirty plug"].fix == "Clean it"


def test_a_cross_beside_check_marks_is_no():
    assert evidence(kb_of("Product,Wifi\nA1,✓\nB2,x")) == {"A1": {"Wifi": (1,)}, "B2": {"Wifi": (0,)}}


def test_a_key_has_states_ranges_and_unknowns():
    kb = kb_of(KEY)
    assert kinds(kb) == {"Breast": "choice", "Length (cm)": "number", "Crest": "yes_no", "Eggs": "choice"}
    assert kb.questions["Breast"].choices == ("red", "orange", "white", "brown")
    assert evidence(kb)["Wren"] == {
        "Breast": {"brown": (0.5,), "white": (0.5,)},
        "Length (cm)": {"between": (None, 10)},
        "Eggs": {"6": (1,)},
    }
    assert kb.questions["Crest"].background == 0.5
    length = kb.questions["Length (cm)"]
    assert (length.unit, length.name, length.values) == ("cm", "Length", (8, 13, 30))


def test_bracketed_states_and_ranges_point_to_the_name_and_not_the_class():
    kb = kb_of("name,class,cap,width,ring\nOne,p,[x f],[10 20],[t]\nTwo,e,[x],[4 8],[f]\nSix,e,[f b],[5 9],[f]")
    assert evidence(kb)["One"] == {
        "class": {"p": (1,)},
        "cap": {"x": (0.5,), "f": (0.5,)},
        "width": {"between": (10, 20)},
        "ring": (1,),
    }


def test_a_lone_measurement_fits_numbers_near_it():
    kb = kb_of("Mineral,Density,Weight (kg)\nQuartz,2.6,0.2\nGalena,7.6,0.7")
    assert evidence(kb)["Quartz"] == {"Density": {"between": (2.35, 2.85)}, "Weight (kg)": {"between": (0.18, 0.22)}}


@pytest.mark.parametrize(
    "table",
    [
        "Feature,Robin,Wren\nBreast,red,brown\nCrest,no,yes",
        "Признак;Robin;Wren\nBreast;red;brown\nCrest;нет;да",
        "Species,Robin,Wren\nBreast,red,brown\nCrest,no,yes",
        "Symptom \\ Fault,Robin,Wren\nBreast,x,\nCrest,,x",
        ",Robin,Wren\nBreast,red,brown\nCrest,no,yes",
    ],
)
def test_questions_down_the_side_are_noticed(table):
    kb = kb_of(table)
    assert (list(kb.hypotheses), list(kb.questions)) == (["Robin", "Wren"], ["Breast", "Crest"])


def test_a_mistake_in_a_swapped_table_is_placed_where_it_stands():
    error = refusal("Symptom,Flu,Cold\nFever,0.9,0.1\nCough,0.5,0.7\nRash,0.1,1.5")
    assert error.problems[0].place == "line 4, column C"


@pytest.mark.parametrize("slip", ["9", "usualy", "0.9.", "0.9; 5"])
def test_a_slip_of_the_pen_does_not_change_the_kind_of_a_question(slip):
    error = refusal(f"Disease,Fever,Cough\nFlu,0.9,0.8\nCold,{slip}x,0.6\nMumps,0.7,0.1".replace("9x", "9"))
    assert error.problems[0].place == "line 3, column B"


@pytest.mark.parametrize(
    ("date", "ends"), [((2024, 5, 15), (5, 15)), ((2024, 10, 5), (5, 10)), ((1940, 5, 1), (5, 40))]
)
def test_a_range_that_a_spreadsheet_turned_into_a_date_is_turned_back(date, ends):
    rows = [["Plant", "Height"], ["A", "20-40"], ["B", "50-90"], ["C", "15-35"], ["D", datetime.date(*date)]]
    found = reading(workbook(Key=rows))
    assert evidence(found.kb)["D"] == {"Height": {"between": ends}}
    assert "cell B5: Your spreadsheet program has made dates" in str(found.warnings[0])


def test_a_date_among_single_numbers_is_refused():
    rows = [["Plant", "Height"], ["A", 20.5], ["B", 50], ["C", 15], ["D", datetime.date(2024, 5, 1)]]
    assert "cell B5: “2024-05-01” is not a number or a range" in str(refusal(workbook(Key=rows)))


def test_a_repeated_name_fits_either_row():
    found = reading("hair,venom,animal\n0,0,frog\n0,1,frog\n1,0,cat\n1,1,bee\n0,0,cod")
    assert evidence(found.kb)["frog"] == {"hair": (0,), "venom": (0.5,)}
    assert "“frog” has more than one row" in str(found.warnings[0])


def test_repeated_headers_are_kept_apart():
    found = reading("Fault,Noise,Smoke,noise\nA,x,,\nB,,x,x")
    assert list(found.kb.questions) == ["Noise", "Smoke", "noise (2)"]
    assert found.warnings[0].place == "line 1, column D"


def test_a_second_name_and_notes_are_not_asked():
    found = reading("No,Species,Latin name,Thorns,Notes\n1,Rose,Rosa canina,yes,Hedges\n2,Ivy,Hedera helix,no,Walls")
    assert list(found.kb.questions) == ["Thorns"]
    assert "Columns left out: No (row numbers)." in found.summary
    assert found.kb.hypotheses["Ivy"].facts == {"Latin name": "Hedera helix", "Notes": "Walls"}


def test_signs_listed_in_a_cell():
    kb = kb_of('Pest,Signs\nAphid,"sticky leaves (0.9), curling (0,5); ants (rarely)"\nSlug,"holes (large), Curling"')
    assert evidence(kb) == {
        "Aphid": {"sticky leaves": (0.9,), "curling": (0.5,), "ants": (0.15,)},
        "Slug": {"holes (large)": (0.8,), "curling": (0.8,)},
    }


@pytest.mark.parametrize(
    "table",
    [
        "Disease,Symptom_1,Symptom_2,Symptom_3\nFlu,fever, dry_cough,ache\nCold,Dry cough,,",
        "Диагноз;Симптом 1;Симптом 2;Симптом 3\nFlu;fever;dry_cough;ache\nCold;dry_cough",
        "疾病,症状\nFlu,fever、dry_cough、ache\nCold,dry_cough",
        'Disease,Symptoms\nFlu,"- fever\n- dry_cough\n- ache"\nCold,1. dry_cough',
        "Disease,Symptoms\nFlu,fever,dry_cough,ache\nCold,dry_cough",
        "Disease,Symptom,Symptom,Symptom\nFlu,fever,dry_cough,ache\nCold,dry_cough,-,-",
    ],
)
def test_each_distinct_sign_of_a_list_is_a_question(table):
    kb = kb_of(table)
    assert evidence(kb) == {"Flu": dict.fromkeys(["fever", "dry_cough", "ache"], (0.8,)), "Cold": {"dry_cough": (0.8,)}}
    assert kb.questions["dry_cough"].text == "Dry cough?"


def test_lists_with_many_rows_for_each_are_cases():
    found = reading("Disease,Sign 1,Sign 2\n" + "Flu,fever,ache\nFlu,ache,\nCold,sneeze,\n" * 4)
    assert found.kb.cases[:3] == (("yes", "yes", "no", "Flu"), ("no", "yes", "no", "Flu"), ("no", "no", "yes", "Cold"))
    assert "Only 3 of the 12 rows are distinct: the others repeat them." in found.summary


def test_numbered_columns_of_answers_are_not_lists():
    kb = kb_of("Symptom 1,Symptom 2,Disease\n" + "yes,no,Flu\nno,yes,Cold\n" * 3)
    assert kinds(kb) == {"Symptom 1": "yes_no", "Symptom 2": "yes_no"}


@pytest.mark.parametrize("table", ["Fault\nLeak\nRust", "Fault,Sign"])
def test_a_table_with_nothing_to_ask_is_refused_with_an_example(table):
    assert "Send a table like this one" in str(refusal(table))


@pytest.mark.parametrize(
    "cell", ["10 cells/mL", "usually mild, but worse in winter", "warm coasts, including the whole of the gulf"]
)
def test_one_answer_is_not_cut_into_several(cell):
    kb = kb_of(f'Species,Habit,Motile\nAlpha,"{cell}",yes\nBeta,low,no\nGamma,low,yes\nDelta,tall,no', layout="matrix")
    assert evidence(kb)["Alpha"]["Habit"] == {cell: (1,)}


def test_any_among_yes_and_no_is_either():
    links = evidence(kb_of("Product,Student,Car\nBasic,yes,no\nPlus,no,any\nFamily,any,yes"))
    assert links["Family"] == {"Student": (0.5,), "Car": (1,)}


@pytest.mark.parametrize(
    "table",
    [
        "Disease,Cough,Wheeze\nFailure,0.8,-0.8\nAsthma,-0.2,1",
        "Disease,Symptom,Probability\nFailure,Cough,0.8\nFailure,Wheeze,-0.8\nAsthma,Cough,-0.2\nAsthma,Wheeze,1",
    ],
)
def test_certainty_factors_below_zero_speak_against(table):
    assert evidence(kb_after(table, "How sure")) == {
        "Failure": {"Cough": (0.9,), "Wheeze": (0.1,)},
        "Asthma": {"Cough": (0.4,), "Wheeze": (1,)},
    }


def test_numbers_beside_ticks_may_be_names():
    table = "Eye,Red,Dry,Sore\n5,1,0,0\n14,0,1,0\n25,1,1,0\n26,0,0,1"
    kb = kb_of(table, **answered(table, "The other columns. Each row describes", outcome="Eye"))
    assert (kb.estimate, evidence(kb)["14"]["Dry"]) == (None, (1,))


def test_a_rough_measure_is_a_number():
    assert evidence(kb_of("Mineral,Gravity\nTalc,about 2.5-2.8\nLead,~7-8\nIce,0.9-1"))["Lead"] == {
        "Gravity": {"between": (7, 8)}
    }
