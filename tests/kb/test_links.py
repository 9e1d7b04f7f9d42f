"""Tables of links, and the two textbook tables as they are printed."""

import pytest

from engine.interview import Engine
from kb.knowledge import all_priors
from kb.resolving import resolve
from tests.kb.samples import FILES, evidence, kb_after, kb_of, kinds, reading, refusal, workbook

FLU = """\
Таблица 2

База знаний примера

Заболевание, Н\tP(H)\tСимптом, E\tP(E|H)\tP(E| )
Грипп\t0,01\t1\t0,9\t0,05
\t\t2\t0,01\t0,8
\t\t3\t0,9\t0,1
\t\t4\t0,05\t0,8
\t\t5\t0,8\t0,1
Окончание табл. 2
Заболевание, Н\tP(H)\tСимптом, E\tP(E|H)\tP(E| )
Отравление\t0,01\t1\t0,05\t0,9
\t\t2\t0,8\t0,01
\t\t3\t0,1\t0,9
\t\t4\t0,8\t0,05
\t\t5\t0,1\t0,8
"""
SYMPTOMS = "№,Симптом\n1,Высокая температура\n2,Боль в животе\n3,Кашель\n4,Тошнота\n5,Головная боль\n…,…"
TIN = [
    ["1.Скрытое олово", "1; 0,6; 0,5", "2; 0,8; 0,5", "3; 0,7; 0,42."],
    ["2.Вскрытое олово", "1; 0,8; 0,1", "2; 1; 0,2", "3; 0,7; 0,4"],
    ["3.Другая руда", "1; 0,3; 0,9", "2; 0,2; 1,0", "3; 0,2; 0,7"],
]
SIGNS = ["Геологические Е1", "Геохимические Е2", "Геофизические Е3"]
TIN_HEADER = [["Таблица 15"], ["Пример базы знаний"], ["Гипотезы", "Признаки"], ["", *SIGNS], ["", *["j, р+, р–"] * 3]]


def probabilities(kb, answers):
    state = Engine(resolve(kb)).own_model.start()
    for question, value in answers:
        state = state.given(question, value)
    return list(state.ranking().probabilities)


def tabs(rows):
    return "\n".join("\t".join(row) for row in rows)


@pytest.mark.parametrize("sheet", [None, "questions", "Симптомы"])
def test_the_flu_table_as_printed_gives_its_worked_numbers(sheet):
    rows = [line.split("\t") for line in FLU.splitlines()]
    kb = kb_of(workbook(**{"Лист1": rows, sheet: SYMPTOMS}) if sheet else FLU)
    answers = [(0, 5), (2, 5), (1, -5), (3, -5), (4, 5)]
    flu = [probabilities(kb, answers[: count + 1])[0] for count in range(5)]
    assert flu == pytest.approx([0.153846, 0.620690, 0.890110, 0.974668, 0.996762], abs=1e-6)
    assert list(kb.hypotheses) == ["Грипп", "Отравление"]
    assert kb.questions["3"].text == ("Кашель" if sheet else "Симптом 3?")


@pytest.mark.parametrize(
    "content",
    [
        tabs(TIN_HEADER + TIN),
        tabs([["Гипотезы", *SIGNS], *TIN]),
        tabs([["Гипотезы", *SIGNS], TIN_HEADER[-1], *TIN]),
        workbook(merges=["A3:A5", "B3:D3"], table=TIN_HEADER + TIN),
        tabs(
            [["Гипотезы", *(cell for sign in SIGNS for cell in (sign, "", ""))], ["", *["j", "р+", "р–"] * 3]]
            + [[name, *"; ".join(cells).split("; ")] for name, *cells in TIN]
        ),
    ],
    ids=["three header lines", "one", "two", "merged", "a column for each figure"],
)
def test_the_tin_table_as_printed_gives_its_worked_numbers(content):
    kb = kb_of(content)
    assert list(kb.questions) == SIGNS
    assert probabilities(kb, [(0, 5)]) == pytest.approx([0.3529, 0.4706, 0.1765], abs=1e-4)
    assert probabilities(kb, [(0, 5), (1, 5), (2, 5)]) == pytest.approx([0.37004, 0.61674, 0.01322], abs=1e-5)


@pytest.mark.parametrize("name", ["links.xls", "links.ods"])
def test_older_workbooks_are_told_by_content(name):
    found = reading((FILES / name).read_bytes(), "misnamed.csv")
    assert found.format == name[-3:].upper()
    assert evidence(found.kb) == {"Грипп": {"Fever": (0.9, 0.05), "咳嗽": (0.9, 0.1)}, "Cold": {"Fever": (0.2, 0.1)}}
    assert all_priors(found.kb.stated_priors, found.kb.hypotheses) == [0.01, 0.05]


def test_a_manuals_cause_shows_some_of_its_problems_and_carries_its_fix():
    kb = kb_of("Fault,Symptom,Fix\nFlat tyre,Pulls left,Pump it up\n,Thumps,\nWorn chain,Skips,Replace it")
    assert evidence(kb) == {"Flat tyre": {"Pulls left": (0.57,), "Thumps": (0.57,)}, "Worn chain": {"Skips": (0.8,)}}
    assert [hypothesis.fix for hypothesis in kb.hypotheses.values()] == ["Pump it up", "Replace it"]
    assert (kb.implied_model, kb.answer_error) == ("exclusive", 0.03)


@pytest.mark.parametrize(
    "header",
    [
        "Problem,Possible cause,Solution",
        "Неисправность,Возможная причина,Способ устранения",
        "故障现象,故障原因,解决方法",
    ],
)
def test_a_repair_manual_lists_causes_under_the_problem_that_a_user_sees(header):
    kb = kb_of(f"{header}\nNo heat,Blown fuse,Replace it\n,Bad element,Call us\nNo light,Blown fuse,Replace it")
    assert evidence(kb) == {"Blown fuse": {"No heat": (0.57,), "No light": (0.57,)}, "Bad element": {"No heat": (0.8,)}}
    assert kb.hypotheses["Blown fuse"].fix == "Replace it"


@pytest.mark.parametrize(
    "header",
    [
        "hypothesis,prior,question,P(E|H),P(E|not H)",
        "Disease name,Prior probability,Symptoms,p+,p-",
        "Diagnosis,P(H),Evidence,p⁺,p⁻",
        "Illness,Prevalence,Sign,P(E|H),P(E|¬H)",
        "Illness,Prior,Sign,P(E|H),P(E|H̄)",
        "Illness,Prior,Sign,P(E|H),P(E|H)",
        "Illness,Prior,Sign,P(yes|H),P(yes|not H)",
        "Illness,Prior,Sign,P(symptom|disease),P(symptom|no disease)",
        "Illness,Prior,Sign,p_yes,p_no",
        "Illness,Prior,Sign,Probability if true,Probability if false",
        "Гипотеза,Априорная вероятность,Вопрос,Р(Е/Н),Р(Е/не Н)",
        "疾病,先验概率,症状,P(E|H),P(E|非H)",
    ],
)
def test_headers_are_known_in_their_usual_forms(header):
    kb = kb_of(f"{header}\nFlu,1%,Fever,0.9,0.05\n,,Cough,0.8,0.1")
    assert evidence(kb) == {"Flu": {"Fever": (0.9, 0.05), "Cough": (0.8, 0.1)}}
    assert (kb.implied_model, all_priors(kb.stated_priors, kb.hypotheses), kb.answer_error) == (
        "independent",
        [0.01],
        None,
    )


def test_counts_serve_as_priors_and_codes_are_not_shown():
    kb = kb_of("""
        Illness,Number of cases,Sign
        ICD:J10_flu,30,HP:0001945_high_fever^HP:0025143_chills
        ICD:J00_cold,10,sneezing
    """)
    assert dict(zip(kb.hypotheses, all_priors(kb.stated_priors, kb.hypotheses), strict=True)) == {"flu": 30, "cold": 10}
    assert [question.text for question in kb.questions.values()] == ["High fever / chills?", "Sneezing?"]


def test_a_per_cent_sign_may_stand_in_the_header():
    kb = kb_of("Disease,Prior (%),Symptom,Probability (%)\nFlu,2,Fever,90\nCold,30,Fever,1")
    assert (evidence(kb), all_priors(kb.stated_priors, kb.hypotheses)) == (
        {"Flu": {"Fever": (0.9,)}, "Cold": {"Fever": (0.01,)}},
        [0.02, 0.3],
    )


def test_likelihood_ratios_become_probabilities():
    kb = kb_of("Hypothesis,Evidence,LS,LN\nOre,Anomaly,4,0.25")
    assert evidence(kb)["Ore"]["Anomaly"] == pytest.approx((0.8, 0.2))


def test_a_column_of_states_makes_choices_and_numbers():
    kb = kb_of("""
        Species,Character,State
        Oak,Leaf,lobed
        ,Height (m),20-40
        ,Evergreen,no
        Holly,Leaf,spiny; oval
        ,Height (m),3-15
        ,Evergreen,yes
    """)
    assert kinds(kb) == {"Leaf": "choice", "Height (m)": "number", "Evergreen": "yes_no"}
    assert evidence(kb)["Holly"] == {
        "Leaf": {"spiny": (0.5,), "oval": (0.5,)},
        "Height (m)": {"between": (3, 15)},
        "Evergreen": (1,),
    }


def test_an_extra_column_does_not_turn_links_into_cases():
    found = reading("Fault,Symptom,Severity\nPump,Hums,high\nPump,Wet,high\nBelt,Squeals,low\nBelt,Hums,low")
    assert list(found.kb.questions) == ["Hums", "Wet", "Squeals"]
    assert found.summary[-1] == "Columns left out: Severity (fits no role)."


def test_a_comma_in_a_question_does_not_make_a_list():
    kb = kb_of('Fault,Symptom\nLeak,"Is it wet, or damp?"\nRust,"Is it brown, or red?"')
    assert list(kb.questions) == ["Is it wet, or damp?", "Is it brown, or red?"]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("Flu,0.1,Fever,900", "line 2, column D: “900.0” is too high"),
        ("Flu,0.1,Fever,0.9\n,,Cough,ofen", "line 3, column D: “ofen” is not a probability"),
        ("Flu,0.1,Fever,0.9\n,,fever,0.2", "line 3, column D: “Flu” already has another figure"),
        ("Flu,0.1,Fever,0.9\nFlu,0.2,Cough,0.2", "line 3, column B: “Flu” has another prior"),
        ("Flu,0.1,Fever,0.9\n,,,0.2", "line 3, column C: This row has a probability but no question"),
        ("Flu,0.1,Fever,0.9\nCold,0,1,Cough,0,2", "line 3, column E: This line has more cells than the header"),
        ('Flu,0.1,"Fever,0.9\nCold,0.1,Cough,0.2', "line 2: A quotation mark"),
    ],
)
def test_a_mistake_is_placed_and_explained(rows, expected):
    assert expected in str(refusal(f"Disease,Prior,Symptom,Probability\n{rows}"))


def test_a_mistake_in_a_workbook_names_its_sheet_and_cell():
    error = refusal(workbook(Ours="Disease,Symptom,Probability\nFlu,Fever,0.9\nCold,Fever,lots"))
    assert error.problems[0].place == "sheet Ours, cell C3"


@pytest.mark.parametrize("layout", ["Fault,Symptom\nA,{}\nA,hums\nB,{}", "Fault,Symptoms\nA,{}; hums\nB,{}; wet"])
@pytest.mark.parametrize(
    ("first", "second", "is_slip"),
    [
        ("Leaks at the handle", "Leaks at handle", True),
        ("Won't drain", "Wont drain", True),
        ("Head ache", "Headaches", True),
        ("Vibration", "Vibartion", True),
        ("Течёт снизу", "Течет снзу", True),
        ("Symptom 1", "Symptom 2", False),
        ("Pain in the left arm", "Pain in the right arm", False),
        ("Lamp A lit", "Lamp lit", False),
        ("Typical pain", "Atypical pain", False),
        ("Hypertension", "Hypotension", False),
    ],
)
def test_a_sign_that_is_nearly_another_is_pointed_out(layout, first, second, is_slip):
    messages = [warning.message for warning in reading(layout.format(first, second)).warnings]
    assert messages == [f"I kept “{second}” as a question of its own. Did you mean “{first}”?"] * is_slip


def test_signs_that_are_numbered_for_each_result_are_the_same_signs():
    kb = kb_of("Disease,Symptom\nFlu,1. Fever\nFlu,2. Cough\nCold,1. Cough\nCold,2. Sneezing")
    assert list(kb.questions) == ["Fever", "Cough", "Sneezing"]


def test_a_frequency_may_be_high_medium_or_low():
    kb = kb_of("Fault,Symptom,Frequency\nHose,Wet,High\nHose,Hot,Low\nFan,Hot,Medium")
    assert evidence(kb) == {"Hose": {"Wet": (0.8,), "Hot": (0.15,)}, "Fan": {"Hot": (0.5,)}}


def test_a_problem_with_a_fix_and_no_cause_is_its_own_result():
    kb = kb_of(
        "Problem,Cause,Solution\nNo light,Blown fuse,Change it\nPedal alarm,,Plug it in\nWeak beam,Dirt,Clean it"
    )
    assert (kb.hypotheses["Pedal alarm"].fix, list(evidence(kb)["Pedal alarm"])) == ("Plug it in", ["Pedal alarm"])


def test_a_problem_with_no_cause_takes_none_from_above():
    rows = "".join(f"Alarm {word},Bad {word},Mend the {word}\n" for word in ("fan", "pump", "lamp", "door", "fuse"))
    found = reading(f"Problem,Cause,Fix\n{rows}Other alarms,,")
    assert list(evidence(found.kb)["Bad fuse"]) == ["Alarm fuse"]
    assert "nothing under “Cause”" in found.warnings[0].message


def test_a_second_fix_does_not_weaken_a_link():
    kb = kb_of("Problem,Cause,Fix\nNo light,Fuse,Change it\nNo light,Fuse,Check the plug\nHum,Fan,Oil it")
    assert evidence(kb)["Fuse"] == {"No light": (0.8,)}


def test_a_manual_with_many_empty_causes_is_no_table_of_cases():
    table = "Problem,Cause,Fix\nNo picture,Cable,Reseat it\nNo sound,,Unmute\nFlicker,Rate,Set it\nDim,,Turn it up"
    assert list(kb_of(table).hypotheses) == ["Cable", "No sound", "Rate", "Dim"]


def test_points_beside_links_are_asked_about():
    table = "Symptom,Weight,Fault\nDead,5,Board\nNo fan,4,Board\nBlack screen,5,Card\nStripes,2,Card"
    assert evidence(kb_after(table, "How often, out of 5"))["Card"] == {"Black screen": (1,), "Stripes": (0.4,)}


def test_a_second_figure_for_a_link_can_be_passed_over():
    table = "Fault,Symptom,Probability\nPump,Hums,0.9\nHose,Leaks,0.8\nPump,Hums,0.4"
    found = reading(table, **refusal(table).alternatives[0].settings)
    assert (evidence(found.kb)["Pump"], found.warnings[0].place) == ({"Hums": (0.9,)}, "line 4, column C")


def test_whole_numbers_under_probability_are_asked_about():
    assert evidence(kb_after("Disease,Symptom,Probability\nFlu,Fever,90\nFlu,Cough,40", "How often, in per cent")) == {
        "Flu": {"Fever": (0.9,), "Cough": (0.4,)}
    }


def test_lists_of_signs_beside_lists_of_results_are_not_taken_for_single_signs():
    table = "Symptoms,Diseases\nfever; cough,Flu; Cold\nrash; fever,Measles; Pox\nitch; scales,Eczema"
    assert list(evidence(kb_after(table, "“Symptoms”, with several"))["Pox"]) == ["rash", "fever"]
