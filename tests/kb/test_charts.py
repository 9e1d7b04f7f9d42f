"""Charts, keys and lists that were made for the eye."""

import pytest

from kb.knowledge import all_priors
from tests.kb.samples import answered, evidence, kb_after, kb_of, kinds, reading, refusal, workbook


def column(kb, key):
    return [links.get(key, (None,))[0] for links in evidence(kb).values()]


@pytest.mark.parametrize("blank", ["", "-"])
def test_a_lone_state_is_a_tick(blank):
    kb = kb_of(f"Fault,Noisy,Light,Make\nFan,x,flashing,acme\nHose,,{blank},acme\nBelt,x,?,acme")
    assert [question.text for question in kb.questions.values()] == ["Noisy?", "Light: flashing?"]
    assert (column(kb, "Light"), kb.questions["Light"].background) == ([1, 0 if blank else None, 0.5], 0)


def test_pluses_are_grades_and_a_dash_is_no():
    kb = kb_of("Disease,Fever,Rash\nA,+++,+++\nB,++,-\nC,+,-\nD,+/-,+++\nE,-,-")
    assert (column(kb, "Fever"), column(kb, "Rash")) == ([0.95, 0.8, 0.65, 0.5, 0], [0.95, 0, 0, 0.95, 0])


@pytest.mark.parametrize(
    ("marks", "expected", "said"),
    [
        (["x", "x*", ""], [1, 1, None], "x = yes"),
        (["(x)", "x?", ""], [0.5, 0.5, None], "(x) = 50%"),
        (["●", "○", ""], [1, 0.5, None], "○ = 50%"),
        (["●", "○", "○"], [1, 0, 0], "○ = no"),
        (["○", "×", "×"], [1, 0, 0], "○ = yes"),
        (["Very common", "почти всегда", "almost never"], [0.95, 0.95, 0.05], ""),
    ],
)
def test_marks_and_words_are_read_by_their_company(marks, expected, said):
    found = reading("Fault,Hot,Wet\nFan,{},yes\nHose,{},yes\nBelt,{},yes".format(*marks))
    assert column(found.kb, "Hot") == expected
    assert said in " ".join(found.summary)


def test_one_no_among_blanks_is_pointed_out():
    [warning] = reading("Fault,Leaks,Noisy,Hot\nHose,Y,,\nBearing,,Y,Y\nFan,N,,Y").warnings
    assert (warning.place, "unknown" in warning.message) == ("line 4, column B", True)


@pytest.mark.parametrize(("first", "second"), [("ENGINE,,\n", ""), ("", "Cooling:,,\n"), ("Engine,,\n", "Cooling,,\n")])
def test_section_headings_are_not_results(first, second):
    found = reading(f"Fault,Leaks,Hot\n{first}Gasket,x,x\n{second}Hose,x,\nFan,,x")
    assert list(found.kb.hypotheses) == ["Gasket", "Hose", "Fan"]
    assert len(found.warnings) == bool(first) + bool(second)


def test_a_result_with_no_ticks_is_no_heading():
    assert len(kb_of("Fault,Leaks,Hot\nNothing wrong,,\nHose,x,\nFan,,x").hypotheses) == 3


def test_ditto_marks_repeat_the_cell_above():
    kb = kb_of("Fault,Symptom\nPump,Wet\n〃,Hums\nBelt,Squeals\nditto,Still")
    assert {name: list(links) for name, links in evidence(kb).items()} == {
        "Pump": ["Wet", "Hums"],
        "Belt": ["Squeals", "Still"],
    }


def test_several_causes_in_a_cell_are_split():
    kb = kb_of('Symptom,Possible causes\nDead,"Battery, starter, fuel"\nClicks,"Battery, starter"\nStalls,Fuel')
    assert {name.lower(): list(links) for name, links in evidence(kb).items()} == {
        "battery": ["Dead", "Clicks"],
        "starter": ["Dead", "Clicks"],
        "fuel": ["Dead", "Stalls"],
    }


def test_a_name_with_a_comma_is_not_split():
    assert list(kb_of('Symptom,Cause\nWet,"Hose, split"\nDry,"Hose, kinked"').hypotheses) == [
        "Hose, split",
        "Hose, kinked",
    ]


def test_signs_may_be_listed_down_a_column_for_each_result():
    table = "Flu,Cold,Allergy,Remarks\nfever,sneezing,sneezing,checked\ncough,cough,,checked"
    links = evidence(kb_of(table, **answered(table, "Find Flu")))
    assert links == {
        "Flu": {"fever": (0.8,), "cough": (0.8,)},
        "Cold": {"sneezing": (0.8,), "cough": (0.8,)},
        "Allergy": {"sneezing": (0.8,)},
    }


@pytest.mark.parametrize("corner", ["Characters", "Features"])
def test_a_corner_that_may_name_either_side_is_asked_about(corner):
    table = f"{corner},Alive,Actor\nAda,no,no\nBo,yes,no\nCy,yes,yes"
    assert list(kb_of(table, **answered(table, "Find Ada")).questions) == ["Alive", "Actor"]


def test_a_chart_with_an_empty_corner_asks_for_its_direction():
    chart = ",Flu,Cold\nFever,✓,\nSneezing,,✓\nCough,✓,✓"
    found = [list(kb_of(chart, **way.settings).hypotheses) for way in refusal(chart).alternatives]
    assert found == [["Fever", "Sneezing", "Cough"], ["Flu", "Cold"]]
    assert list(kb_of(",Has fever,Is sneezing\nFlu,✓,\nCold,,✓").hypotheses) == ["Flu", "Cold"]


def test_row_sums_are_no_question():
    assert list(kb_of("Fault,Leaks,Hot,Total\nHose,x,,1\nFan,x,x,2").questions) == ["Leaks", "Hot"]


def test_counts_out_of_the_patients_become_shares():
    kb = kb_of("Disease,Fever,Cough,Patients\nFlu,45,40,50\nCold,10,70,100")
    assert (column(kb, "Fever"), all_priors(kb.stated_priors, kb.hypotheses)) == ([0.9, 0.1], [50, 100])


def test_none_is_no_sign():
    assert list(kb_of("Disease,Symptom 1,Symptom 2\nFlu,fever,cough\nCold,cough,None").questions) == ["fever", "cough"]


def test_a_header_of_two_rows_keeps_its_groups():
    rows = "Disease,Leaves,,Fruit,\n,Spots,Yellow,Spots,Rot\nBlight,x,,x,x\nWilt,,x,,"
    for content in (rows, workbook(["A1:A2", "B1:C1", "D1:E1"], chart=rows)):
        assert list(kinds(kb_of(content))) == ["Leaves: Spots", "Leaves: Yellow", "Fruit: Spots", "Fruit: Rot"]


def test_a_bullet_list_is_not_split_at_its_commas():
    kb = kb_of('Disease,Symptoms\nFlu,"• fever\n• aches, mostly in the back"\nCold,"1. sneezing\n2. cough"')
    assert list(kb.questions) == ["fever", "aches, mostly in the back", "sneezing", "cough"]


def test_cells_that_are_no_numbers_can_be_taken_for_unknown():
    key = "Mineral,Hardness\nTalc,1\nCalcite,3-3.5\nOpal,5.5-6\nQuartz,7\nKyanite,soft along and hard across"
    lenient = refusal(key).alternatives[0]
    found = reading(key, **lenient.settings)
    assert (evidence(found.kb)["Kyanite"], [warning.place for warning in found.warnings]) == ({}, ["line 6, column B"])


@pytest.mark.parametrize(("header", "cells"), [("label", [2, 0, 3, 1]), ("Stock code", [45.2, 47.5, 53.7, 11.1])])
def test_a_number_that_stands_for_the_result_is_not_asked(header, cells):
    rows = (f"{row},{cell}" for row, cell in zip(["Fan,x,", "Hose,,x", "Belt,x,x", "Lid,,"], cells, strict=True))
    assert list(kb_of("\n".join([f"Fault,Hot,Wet,{header}", *rows])).questions) == ["Hot", "Wet"]


def test_a_group_that_stands_before_the_names_is_asked_about():
    chart = "Zzz,Fault,A,B,C,D,E\nAir,Fan,x,,x,,x\nWater,Hose,,x,x,,\nAir,Vent,,,,x,x\nWater,Tap,x,x,,x,"
    assert list(kb_of(chart, **refusal(chart).alternatives[0].settings).questions) == list("ABCDE")


def test_numbered_columns_of_a_key_hold_the_states_of_one_character():
    kb = kb_of("""
        Mineral,colour1,colour2,streak1,streak2,hardLow,hardHigh
        Goethite,yellow,brown,yellow,,5,5.5
        Biotite,brown,,white,grey,2.5,3
    """)
    assert evidence(kb)["Biotite"] == {
        "colour": {"brown": (1,)},
        "streak": {"white": (0.5,), "grey": (0.5,)},
        "hard": {"between": (2.5, 3)},
    }


def test_a_list_of_sentences_is_not_split_at_its_commas():
    kb = kb_of("""
        Disease,Symptoms
        Scab,"Round, sunken spots grow on the fruit. Leaves turn yellow and fall early."
        Rust,"Small, raised spots appear under the leaves; the fruit stays small"
    """)
    assert [list(links) for links in evidence(kb).values()] == [
        ["Round, sunken spots grow on the fruit", "Leaves turn yellow and fall early"],
        ["Small, raised spots appear under the leaves", "the fruit stays small"],
    ]


def test_a_turned_chart_with_remarks_beside_it_is_offered():
    chart = (
        "Symptom,Flu,Cold,Lasts,See a doctor\nFever,1,0,3 days,if high\nSneezing,0,1,a week,\nAches,1,1,2 days,if bad"
    )
    [way] = [way for way in refusal(chart).alternatives if way.label == "Find Flu, Cold"]
    assert evidence(kb_of(chart, **way.settings))["Cold"] == {"Fever": (0,), "Sneezing": (1,), "Aches": (1,)}


def test_a_later_column_of_diseases_does_not_displace_the_names_in_silence():
    rows = zip("ABCDE", ["sun", "shade"] * 3, ["Rust", "Rot", "Wilt", "Mildew", "Rust"], strict=False)
    chart = "Name,Light,Tall,Disease\n" + "".join(f"Plant {n},{light},{int(n < 'C')},{ill}\n" for n, light, ill in rows)
    assert "Find “Name”" in [way.label for way in refusal(chart).alternatives]


def test_a_latin_name_does_not_displace_the_first_column_in_silence():
    key = "Oiseau;Nom latin;Taille;Mangeoire\nMerle;Turdus merula;24 à 27 cm;parfois\nPie;Pica pica;44 à 46 cm;non"
    [way] = [way for way in refusal(key).alternatives if way.label == "Find “Oiseau”"]
    assert evidence(kb_of(key, **way.settings))["Pie"] == {"Taille": {"between": (44, 46)}, "Mangeoire": (0,)}


@pytest.mark.parametrize(
    ("cells", "months"),
    [(("April–September", "Juni–Juli"), ["Juni", "Juli"]), (("4月-9月", "6月-7月"), ["6月", "7月"])],
)
def test_months_are_known_in_other_languages(cells, months):
    assert list(evidence(kb_of("Plant,Flowers,Hairy\nPea,{},x\nKale,{},".format(*cells)))["Kale"]["Flowers"]) == months


def test_a_key_whose_colours_are_mostly_several_is_still_a_key():
    key = "Plant,Colour,Height (cm),Thorns\nPoppy,red; yellow,30-70,no\nViolet,blue; white,5-15,no"
    assert kinds(kb_of(key + "\nRose,red; white,50-150,yes"))["Colour"] == "choice"


def test_an_unknown_word_among_words_for_how_often_is_asked_about():
    chart = "Fault;Lärm;Leck;Kalt\nPumpe;immer;manchmal;nie\nHeizung;selten;oft;stets\nDichtung;oft;selten;zuweilen"
    assert "What does “stets” mean" in str(refusal(chart))


def test_a_character_with_many_states_is_still_asked():
    rows = (f"Stone {c},tint {c}a; tint {c}b; grey,{n}-{n + 2},x" for n, c in enumerate("abcdefghijklm"))
    kb = kb_of("Mineral,Colour,Hardness,Shiny\n" + "\n".join(rows))
    assert list(evidence(kb)["Stone c"]["Colour"]) == ["tint ca", "tint cb", "grey"]


def test_a_third_word_beside_positive_and_negative_may_be_a_choice():
    table = "Species,Gram,Shape\nAlpha,positive,rod\nBeta,negative,rod\nGamma,positive,ball\nDelta,waxy coat,rod"
    [settings] = [way.settings for way in refusal(table).alternatives if way.label == "Make choices of “Gram”"]
    assert kb_of(table, **settings).questions["Gram"].choices == ("positive", "negative", "waxy coat")


def test_common_names_are_not_taken_for_people_s():
    rows = (f"Planta {c},{c.upper()}old {c.upper()}ern,{n % 3}-4,{'x' * (n % 2)}" for n, c in enumerate("bcdfghklmp"))
    kb = kb_of("Species,Common name,Height,Climbs\n" + "\n".join(rows))
    assert kb.hypotheses["Planta f"].facts == {"Common name": "Fold Fern"}


def test_a_turned_key_may_describe_its_traits_before_the_species():
    species = [f"Wasp {letter}" for letter in "abcdefghij"]
    rows = [
        ["Trait", "Type", "Difficulty", *species],
        ["Length", "measure", "easy", *(f"{n + 5}-{n + 7}" for n in range(10))],
        ["Face", "state", "hard", *(["flat", "convex"] * 5)],
        ["Wing", "state", "easy", *(["clear"] * 5 + ["dark"] * 5)],
    ]
    links = evidence(kb_of("\n".join(map(",".join, rows))))
    assert list(links) == species
    assert links["Wasp b"] == {"Length": {"between": (6, 8)}, "Face": {"convex": (1,)}, "Wing": {"clear": (1,)}}


def test_a_turned_key_may_name_its_characters_by_organ_and_unit():
    kb = kb_of("""
        Organ,Character,Unit,Oak,Holly
        Leaf,Length,cm,8-12,5-8
        ,Spiny,,no,yes
        Fruit,Length,mm,20-30,5-10
        ,Spiny,,no,no
    """)
    assert evidence(kb)["Holly"]["Fruit: Length (mm)"] == {"between": (5, 10)}
    assert (list(kb.hypotheses), kb.questions["Leaf: Length (cm)"].unit) == (["Oak", "Holly"], "cm")


def test_a_chart_of_high_and_low_is_not_turned_against_its_corner():
    chart = """
        Condition,TSH,T4,Pulse
        Primary,High,Low,Low
        Over,Low,High,High
        Central,Low,Low,Low
        Adenoma,High,High,High
        Mild,High,Medium,Medium
    """
    settings = answered(chart, "What users will answer")
    assert evidence(kb_of(chart, **settings))["Over"]["TSH"] == {"Low": (1,)}


def test_a_full_chart_of_the_letters_x_and_o_is_asked_about():
    table = "Fault,Hums,Drips\nPump,x,o\nSeal,o,x"
    assert evidence(kb_of(table, **answered(table, "No")))["Pump"] == {"Hums": (0,), "Drips": (1,)}
    settings = answered(table, "No", **answered(table, "Yes"))
    assert evidence(kb_of(table, **settings))["Pump"] == {"Hums": (1,), "Drips": (0,)}


def test_scores_from_0_to_3_are_asked_about_as_one_scale():
    table = "Cause,Slow,Crashes,Noise\nMalware,2,1,1\nDisk,3,2,0\nDust,1,2,3\nMemory,0,3,0"
    links = evidence(kb_of(table, **answered(table, "How often, out of 3")))
    assert [chance for (chance,) in links["Dust"].values()] == pytest.approx([1 / 3, 2 / 3, 1])


def test_crosses_and_rings_among_empty_cells_are_asked_about():
    table = "Pest,Holes,Webs,Curls\nAphid,,,x\nMite,,x,o\nBeetle,x,,"
    settings = answered(table, "Sometimes", **answered(table, "Yes"))
    assert evidence(kb_of(table, **settings))["Mite"] == {"Webs": (1,), "Curls": (0.5,)}


def test_a_cell_that_is_no_picture_costs_only_that_picture():
    found = reading("Fault,Wet,Picture\nHose,x,https://example.org/hose.jpg\nFan,,Missing")
    assert [hypothesis.picture for hypothesis in found.kb.hypotheses.values()] == ["https://example.org/hose.jpg", ""]
    assert "“Missing” under “Picture” is no web address" in found.warnings[0].message


def test_control_is_advice_only_over_phrases():
    table = "Name,Control,Door\nAlpha,knob,top\nBeta,knob,front\nGamma,touch,top\nDelta,touch,front"
    kb = kb_of(table, **answered(table, "Yes: ask"))
    assert kb.questions["Control"].choices == ("knob", "touch")
    kb = kb_of("Disease,Symptoms,Cultural control\nScab,spots; cracks,rake; prune\nCanker,dieback; spots,drain")
    assert kb.hypotheses["Scab"].advice == "rake; prune"


def test_clauses_that_no_other_row_shares_are_shown_and_not_asked():
    story = "Swelling where the wound is (skin/gut); it may spread to the blood in the worst cases"
    other = "Pus forms in the lungs within days; fever is high and lasts for a week or so"
    kb = kb_of(f"Species,Shape,Gram,Course\nAnthrax,rod,+,{story}\nPneumococcus,ball,-,{other}")
    assert (list(kb.questions), kb.hypotheses["Anthrax"].facts) == (["Shape", "Gram"], {"Course": story})


def test_both_may_fit_either_answer_or_be_one():
    table = "Disease,Sex,Eyes,Fever\nStye,Both,one,no\nMumps,male,both,yes\nLupus,female,none,yes"
    links = evidence(kb_after(table, "Any answer fits", "It is an answer"))
    assert "Sex" not in links["Stye"]
    assert links["Mumps"]["Eyes"] == {"both": (1,)}
    assert list(kb_after(table, "Any answer fits, in every").questions["Sex"].choices) == ["male", "female"]
