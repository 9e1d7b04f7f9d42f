"""Which cells make the table: the sheet, its hidden rows, and columns that are split or joined."""

import io
import zipfile

import pytest
import xlsxwriter

from kb.problems import KBError
from kb.tables.measuring import cases_for
from tests.kb.samples import answered, evidence, kb_after, kb_of, reading, refusal, workbook


def hiding(rows, hidden):
    output = io.BytesIO()
    with xlsxwriter.Workbook(output) as book:
        sheet = book.add_worksheet("Faults")
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
            sheet.set_row(number, options={"hidden": number in hidden})
    return output.getvalue()


def test_a_filter_that_hides_most_rows_is_asked_about():
    names = ["Hose", "Fan", "Seal", "Belt", "Pump", "Door"]
    rows = [["Fault", "Wet", "Hot"], *([name, "x" * (n % 2), "x" * (n % 3 == 0)] for n, name in enumerate(names))]
    content = hiding(rows, range(3, 7))
    assert list(kb_of(content, **answered(content, "Yes")).hypotheses) == names
    assert list(kb_of(content, **answered(content, "No")).hypotheses) == names[:2]
    assert list(kb_of(hiding(rows, {6})).hypotheses) == names[:5]


def test_commas_without_quotes_go_back_into_the_column_that_the_operator_names():
    table = "Error,Meaning,Fix\nE1,Door open,Close it\nE2,No water, or too little,Open the tap\nE3,Too hot,Wait"
    refused = refusal(table)
    assert str(refused).startswith("line 3, column D: This line has more cells")
    way = next(way for way in refused.alternatives if "Meaning" in way.label)
    result = next(h for name, h in kb_of(table, **way.settings).hypotheses.items() if "No water, or too little" in name)
    assert result.fix == "Open the tap"


def test_a_row_that_numbers_the_columns_is_no_result():
    assert list(kb_of("Fault,Wet,Hot\n1,2,3\nHose,x,\nFan,,x").hypotheses) == ["Hose", "Fan"]


def test_a_genus_and_a_species_make_one_name():
    kb = kb_of("Genus,Species,Bark,Thorns\nQuercus,alba,grey,no\nRosa,alba,green,yes\n,canina,red,yes")
    assert list(kb.hypotheses) == ["Quercus alba", "Rosa alba", "Rosa canina"]
    assert list(kb.questions) == ["Bark", "Thorns"]


def test_spaces_part_a_list_of_chinese_signs():
    links = evidence(kb_of("疾病,症状\n感冒,发热 咳嗽\n胃炎,腹痛 发热\n哮喘,咳嗽 气短"))
    assert list(links["胃炎"]) == ["腹痛", "发热"]


def test_a_code_that_its_sheet_lacks_is_named():
    content = workbook(
        Rules="Disease,Symptom\nFlu,G1\nFlu,G2\nCold,G2\nCold,G3\nPox,G4\nPox,G9",
        Symptoms="Code,Symptom\nG1,Fever\nG2,Cough\nG3,Sneezing\nG4,Rash",
    )
    found = reading(content)
    assert list(evidence(found.kb)["Pox"]) == ["Rash", "G9"]
    assert any("has no name for “G9”" in warning.message for warning in found.warnings)


LISTS = [
    "Flu,fever; cough",
    "Cold,cough; sneezing",
    "Pox,rash; fever",
    "Gout,sore toe",
    "Mumps,swelling",
    "Croup,cough",
]
NAMES = ["Flu", "Cold", "Pox", "Gout", "Mumps", "Croup"]


def test_what_stands_past_an_empty_column_is_asked_about():
    table = "Species,Colour,,Thorn,Hip\nDog rose,pink,,hooked,red\nBurnet,white,,straight,black\nDaisy,white,,,"
    apart = reading(table, **answered(table, "Yes"))
    assert (list(apart.kb.questions), apart.warnings[0].place) == (["Colour"], "line 1, column D")
    assert list(kb_of(table, **answered(table, "No")).questions) == ["Colour", "Thorn", "Hip"]


def test_fixes_past_an_empty_column_belong_to_the_table():
    kb = kb_of("Fault,Symptom,,Fix,Part\nPump,Hums,,Clean it,Filter\nBelt,Still,,Fit one,Belt\nPump,Wet,,,")
    assert kb.hypotheses["Belt"].fix == "Fit one"


@pytest.mark.parametrize(
    "second",
    [
        "Name,Description\nAspirin,A white pill",
        "Drug,Dose\nAspirin,500 mg\nIbuprofen,200 mg",
        "Medicines\nDrug,Dose\nAspirin,500 mg\nIbuprofen,200 mg",
        "Disease,Season\nHay fever,spring",
    ],
)
def test_what_seems_a_second_table_beneath_is_asked_about(second):
    table = f"Disease,Symptom\nFlu,Fever\nCold,Sneezing\n\n{second}"
    found = reading(table, **answered(table, "Yes"))
    assert (list(found.kb.hypotheses), [w.place for w in found.warnings]) == (["Flu", "Cold"], ["line 5, column A"])


def test_an_empty_row_between_groups_parts_nothing():
    assert len(kb_of("Disease,Symptom\nFlu,Fever\nFlu,Aches\n\nCold,Cough\nCold,Sneezing\nPox,Rash").hypotheses) == 3


def test_a_list_in_two_halves_is_one_list():
    kb = kb_of("Code,Meaning,Fix,,Code,Meaning,Fix\nE1,Open,Shut it,,E3,Hot,Wait\nE2,Dry,Fill it,,,,")
    assert {name: h.fix for name, h in kb.hypotheses.items()} == {
        "E1: Open": "Shut it",
        "E2: Dry": "Fill it",
        "E3: Hot": "Wait",
    }


def test_a_name_in_a_hidden_row_still_heads_the_rows_below():
    rows = [
        ["Fault", "Symptom"],
        ["Pump", "Hums"],
        ["", "Wet"],
        ["Bearing", "Rumbles"],
        ["", "Rust"],
        ["Belt", "Still"],
    ]
    links = evidence(kb_of(hiding(rows, {3})))
    assert {name: list(signs) for name, signs in links.items()} == {
        "Pump": ["Hums", "Wet"],
        "Bearing": ["Rust"],
        "Belt": ["Still"],
    }


def test_an_empty_column_inside_a_chart_parts_nothing():
    kb = kb_of("Fault,Wet,,Hot,Loud\nHose,x,,x,x\nFan,,,x,x\nSeal,x,,,\nBelt,x,,,")
    assert list(kb.questions) == ["Wet", "Hot", "Loud"]


def test_of_two_tables_above_each_other_the_operator_picks_one():
    rows = ["Disease,Symptoms,,,", *(f"{row},,," for row in LISTS), "", "Ward,Beds,Floor,Wing,Lift", "East,4,1,A,B"]
    table = "\n".join(rows)
    assert list(kb_of(table, **answered(table, "Disease, Symptoms")).hypotheses) == NAMES


def test_a_few_group_names_above_the_header_are_no_header():
    kb = kb_of("Looks,,,Values,\nKind,Skin,Stalk,Sweet,Heavy\nMelon,green,x,x,\nGourd,tan,,,x", outcome="Kind")
    assert list(kb.hypotheses) == ["Melon", "Gourd"]


def test_a_slip_in_the_second_half_of_a_list_is_placed_there():
    table = "Fault,Symptom,How often,,Fault,Symptom,How often\nHose,Wet,0.9,,Fan,Hot,0.8\nHose,Low,0.5,,Fan,Loud,oftn"
    assert str(refusal(table)).startswith("line 3, column G: ")


KNOWN = "questions: {Wet: Wet?, Hot: Hot?}\nhypotheses: {Hose: {evidence: {Wet: 0.9}}, Fan: {evidence: {Hot: 0.9}}}"
HOSE, FAN = ("yes", "no", "Hose"), ("no", "yes", "Fan")


@pytest.mark.parametrize(
    ("content", "label"),
    [
        (hiding([["Wet", "Hot", "Fault"], HOSE, FAN, FAN, FAN, FAN, FAN], range(2, 7)), "Yes"),
        (workbook(Old=[["Wet", "Hot", "Fault"], HOSE], New=[["Wet", "Hot", "Fault"], *[FAN] * 5]), "Yes, as one"),
        (b"Wet,Hot,Notes,Fault\nyes,no,Slow, steady drip,Hose" + b"\nno,yes,Smells,Fan" * 5, "The commas belong in “N"),
        (workbook(Old=[["Wet", "Hot", "Fault"], HOSE], New=[["Wet", "Hot", "Fault"], *[FAN] * 5]), "Yes, and ask"),
        (b"May\nWet,Hot,Fault\nyes,no,Hose\n\nJune\nHot,Wet,Fault" + b"\nyes,no,Fan" * 5, "Yes, as one"),
        (b"Wet,Hot,Fault\no,x,Hose" + b"\nx,o,Fan" * 5, "No"),
    ],
    ids=["filter", "sheets", "commas", "named sheets", "titles", "marks"],
)
def test_cases_to_measure_on_get_the_same_questions_and_their_own_settings(content, label):
    with pytest.raises(KBError) as caught:
        cases_for(kb_of(KNOWN, "kb.yaml"), content, "cases")
    settings = next(way.settings for way in caught.value.alternatives if way.label.startswith(label))
    assert cases_for(kb_of(KNOWN, "kb.yaml", **settings), content, "cases", settings).rows == [HOSE, *[FAN] * 5]


@pytest.mark.parametrize(
    "signs", ['Symptoms,"Fever, Cough","Nausea, Fever"', "Symptoms,Fever,Nausea\n,Cough,Fever"], ids=["cell", "rows"]
)
def test_headers_may_run_down_the_side(signs):
    kb = kb_of(f"Disease,Flu,Gastritis\n{signs}\nTreatment,Stay in bed,Eat plainly")
    assert {name: {*links} for name, links in evidence(kb).items()} == {
        "Flu": {"Fever", "Cough"},
        "Gastritis": {"Nausea", "Fever"},
    }
    assert kb.hypotheses["Gastritis"].advice == "Eat plainly"


def test_lists_of_one_length_down_their_columns_are_asked_about():
    table = "Flu,Migraine,Gastritis\nFever,Headache,Bloating\nCough,Light hurts,Heartburn\nAches,Aura,Nausea"
    links = evidence(kb_of(table, **answered(table, "Find Flu")))
    assert list(links["Migraine"]) == ["Headache", "Light hurts", "Aura"]


ABOVE = "Bosch\nCode,Fix\nE1,Close the door\nE2,Clean the filter\n\nMiele\nCode,Fix\nE1,Open the tap\nE2,Level it"
BESIDE = "Bosch,,,Miele,\nCode,Fix,,Code,Fix\nE1,Close the door,,E1,Open the tap\nE2,Clean the filter,,E2,Level it"


@pytest.mark.parametrize(
    "table", [ABOVE, BESIDE, ABOVE.replace("E2,Clean", "Code,Fix\nE2,Clean")], ids=["above", "beside", "page break"]
)
def test_like_tables_under_their_own_titles_stay_apart(table):
    fixes = {name: h.fix for name, h in kb_of(table, **answered(table, "Yes, and ask")).hypotheses.items()}
    assert (fixes["Bosch: E1"], fixes["Miele: E1"], len(fixes)) == ("Close the door", "Open the tap", 4)
    first = kb_of(table, **answered(table, "No"))
    assert [hypothesis.fix for hypothesis in first.hypotheses.values()] == ["Close the door", "Clean the filter"]


def test_pages_are_no_titles():
    table = ABOVE.replace("Bosch", "Page 1").replace("Miele", "Page 2").replace("E1,O", "E3,O").replace("E2,L", "E4,L")
    assert list(kb_of(table).hypotheses) == ["E1", "E2", "E3", "E4"]


def test_a_header_that_returns_with_its_columns_moved_is_no_page_break():
    table = "Fault,Wet,Hot,Loud\nHose,x,,\nFan,,x,x\nFault,Hot,Wet,Loud\nHeater,x,,\nPump,,x,x"
    links = evidence(kb_of(table, **answered(table, "Yes")))
    assert ({*links["Heater"]}, {*links["Pump"]}) == ({"Hot"}, {"Wet", "Loud"})


LINKS = "Disease,Symptom,Frequency\nFlu,Fever,High\n,Cough,Very low\nCold,Cough,Very high\n"


@pytest.mark.parametrize("notes", ["Updated,March 2024", "Notes:,High is over 70%\n,Isolate them first"])
def test_notes_of_several_cells_under_a_table_are_asked_about(notes):
    table = f"{LINKS}\n{notes}"
    links = evidence(kb_of(table, **answered(table, "Yes")))
    assert links == {"Flu": {"Fever": (0.8,), "Cough": (0.05,)}, "Cold": {"Cough": (0.95,)}}


@pytest.mark.parametrize("note", ["Source: our own files", "* in children"])
def test_a_note_that_says_what_it_is_needs_no_empty_row(note):
    assert list(kb_of(LINKS + note).hypotheses) == ["Flu", "Cold"]


def test_a_note_under_a_key_is_no_step():
    key = "Step,Lead,Result\n1a,Needles,go to 2\n1b,Broad leaves,Oak\n2a,In pairs,Pine\n2b,Single,Spruce"
    assert {*kb_of(f"{key}\n\nUse summer leaves").hypotheses} == {"Oak", "Pine", "Spruce"}


def test_a_legend_beside_a_chart_is_no_question():
    table = "Pest,Holes,Webs,,Key,\nAphid,,(x),,x,usual\nMite,,x,,(x),sometimes\nBeetle,x,,,,"
    assert list(kb_of(table, **answered(table, "Yes")).questions) == ["Holes", "Webs"]


def test_a_sheet_of_abbreviations_words_the_headers():
    content = workbook(
        Chart="Disease,Anae,Pyrx,Atax,Weak\nPox,0.1,0.9,0.1,0.3\nRedwater,0.9,0.8,0.1,0.7\nStaggers,0.1,0.1,0.9,0.5",
        Words="Anae,Anaemia\nPyrx,Pyrexia (face)\nAtax,Ataxia\nWeak,Weakness",
    )
    assert evidence(kb_of(content))["Pox"] == {
        "Anaemia": (0.1,),
        "Pyrexia (face)": (0.9,),
        "Ataxia": (0.1,),
        "Weakness": (0.3,),
    }


def test_tabs_that_line_up_semicolons_part_nothing():
    assert list(kb_of("Error;\tFix\nE1;\tClose the door\nE2;\tOpen the tap").hypotheses) == ["E1", "E2"]


def test_lists_with_no_header_are_told_by_their_shared_signs():
    table = "Flu,Fever,Cough,Aches,Chills\nCold,sneezing,aches,cough\nPox,rash,itching,fever\nMalaria,chills,sweats"
    links = evidence(kb_of(table, **answered(table, "It is data")))
    assert (list(links), list(links["Cold"])) == (["Flu", "Cold", "Pox", "Malaria"], ["sneezing", "Aches", "Cough"])


@pytest.mark.parametrize(
    "table",
    [
        'Ich,"spots, flashing, clamped fins"\nVelvet,"dust, flashing"\nRot,"ragged fins, streaks"',
        "Ich,spots,flashing,clamped fins\nVelvet,dust,flashing,gasping\nRot,ragged fins,streaks,",
        "Violet,blue,5-15,no\nHolly,white,200-900,yes\nBell,blue,20-50,no",
    ],
)
def test_a_short_list_with_no_header_keeps_its_first_row(table):
    assert answered(table, "It is data") == {"header": "0"}


def test_codes_get_their_names_from_a_table_beside_them():
    links = evidence(
        kb_of("""
            No,Disease,Symptoms,,No,Symptom code,Symptom name
            1,Rust,G01; G03,,1,G01,Spots
            2,Rot,G02; G03,,2,G02,Soft stem
            ,,,,3,G03,Wilting
        """)
    )
    assert {name: list(own) for name, own in links.items()} == {
        "Rust": ["Spots", "Wilting"],
        "Rot": ["Soft stem", "Wilting"],
    }


def test_a_code_with_a_reminder_gets_its_name():
    book = workbook(
        signs="Code,Symptom\nG01,Brown spots\nG02,Soft stem",
        rules="Disease,Symptom\nRust,G01 (spots)\nRot,G01 (brown)\nRot,G02 (soft)",
    )
    assert list(evidence(kb_of(book))["Rot"]) == ["Brown spots", "Soft stem"]


def test_a_workbook_opens_though_its_zip_gives_a_part_two_times():
    book = bytearray(workbook(chart="Fault,Leaks,Hums\nHose,x,\nPump,,x"))
    for part in zipfile.ZipFile(io.BytesIO(book)).infolist():
        book[part.header_offset + 10] ^= 1
    assert evidence(kb_of(bytes(book))) == {"Hose": {"Leaks": (1,)}, "Pump": {"Hums": (1,)}}


def test_a_table_under_a_legend_is_among_the_answers():
    table = (
        "Code,Part,Owner\nSENS,Eye,Lab\nCOMU,Ear,Lab\n\nError code,Description,Fix\nE1,No echo,Wipe\nE2,No link,Wait"
    )
    assert kb_after(table, "Read the table Error code").hypotheses["E2: No link"].fix == "Wait"


def test_words_under_a_header_such_as_ticket_are_no_codes():
    book = workbook(
        cases="Student,Weekend,Ticket\nyes,no,Cheap\nno,no,Full\nyes,yes,Cheap\nno,yes,Full",
        prices="Ticket,Description\nCheap,Valid for one student\nFull,Valid for anybody",
    )
    assert list(kb_of(book, outcome="Ticket").hypotheses) == ["Cheap", "Full"]


def test_a_header_with_more_cells_than_any_line_is_asked_about():
    table = "Plant,Deciduous,Evergreen,Flowers\n" + "".join(f"{name},Evergreen,{name} pink\n" for name in "ABCDE")
    assert "line 1, column D: Every line has fewer cells than the header" in str(refusal(table))
    assert answered(table, "They are right") == {"columns.Flowers.role": "ignore"}


SOURCES = "Symptom,Fault,Fix,Source\n" + "".join(f"Sign {n},Fault {n},Do {n},Repair Journal {n}\n" for n in "abcdefgh")


def test_a_line_that_lacks_a_separator_is_asked_about_and_can_be_left_out():
    table = SOURCES.replace("Sign c,", "Sign c ")
    assert str(refusal(table)).startswith("line 4: This line is short, and “Repair Journal c”")
    assert list(kb_after(table, "Yes").hypotheses) == [f"Fault {n}" for n in "abdefgh"]


def test_a_line_that_only_lacks_its_empty_end_is_read():
    assert kb_of(SOURCES.replace(",Repair Journal c", "")).hypotheses["Fault c"].fix == "Do c"


def test_rows_of_types_and_units_under_the_header_are_no_results():
    kb = kb_of("Species,Bark,Length\nType:,text,range\nUnit:,,cm\nFir,smooth,2-3\nPine,rough,3-7\nLarch,smooth,1-2")
    assert (list(kb.hypotheses), kb.questions["Length"].unit) == (["Fir", "Pine", "Larch"], "cm")


def test_a_mark_merged_across_a_charts_columns_is_under_each():
    book = workbook(["B2:C2"], Faults="Fault,Hums,Leaks,Smells\nPump,x,,\nHose,,x,x\nBelt,,,x")
    assert list(evidence(kb_of(book))["Pump"]) == ["Hums", "Leaks"]


@pytest.mark.parametrize(
    "rows", ["float,bool,string", "[°C],[y/n],[-]", "float,bool,string\n°C,,", "continuous,discrete,discrete\n,,class"]
)
def test_rows_of_types_under_the_header_are_no_cases(rows):
    body = "37.1,no,Cold\n39.0,yes,Flu\n37.5,no,Cold\n38.6,yes,Flu"
    assert kb_of(f"Temp,Cough,Diagnosis\n{rows}\n{body}").cases == kb_of(f"Temp,Cough,Diagnosis\n{body}").cases


def test_a_first_column_that_repeats_is_not_found_unasked_beside_one_that_does_not():
    table = "X,Y,Chart\nsum,sum,Scatter\nkind,sum,Bar\nday,sum,Line\nkind,kind,Heatmap\nplace,sum,Map"
    assert str(refusal(table)).startswith("Which column should I find")


def test_a_key_whose_columns_share_a_scale_stays_upright():
    table = "Class,Maths,Physics,English\nScience,A,A,B\nArts,C,D,A\nGeneral,B,B,C\nSupport,D,E,D"
    assert list(kb_of(table).hypotheses) == ["Science", "Arts", "General", "Support"]


@pytest.mark.parametrize("name", ["Unit", "Step", "Type"])
def test_a_first_result_may_be_named_like_a_row_of_units(name):
    assert next(iter(kb_of(f"Fault,Leaks,Noisy\n{name},x,x\nFan,,x\nDrain,x,").hypotheses)) == name
