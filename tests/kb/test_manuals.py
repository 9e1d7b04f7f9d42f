"""Repair manuals, lists of error codes and coded rule books, with the columns and marks that their keepers add."""

import pytest

from engine.codes import Codes
from engine.moves import Sign
from kb import lint
from tests.kb.samples import answered, evidence, kb_after, kb_of, kinds, reading, refusal, workbook


def test_bullets_pasted_from_word_are_bullets():
    kb = kb_of('Problem,Cause,Fix\nDark,"\uf0b7 Blown\nfuse\n\uf0b7 No plug",\uf0b7 Look\nHot,\uf0b7 Dust,Clean it')
    assert evidence(kb) == {"Blown fuse": {"Dark": (0.8,)}, "No plug": {"Dark": (0.8,)}, "Dust": {"Hot": (0.8,)}}
    assert kb.hypotheses["No plug"].fix == "• Look"


def test_codes_with_their_names_beside_them_are_not_looked_up_again():
    book = workbook(
        diseases="Disease code,Disease name\nP1,Rust\nP2,Rot\nP3,Wilt",
        signs="Symptom code,Symptom\nG1,Spots\nG2,Soft stem\nG3,Droops\nG4,Smells",
        chart="Symptom code,Symptom,P1,P2,P3\nG1,Spots,x,,\nG2,Soft stem,,x,x\nG3,Droops,,,x\nG4,Smells,,x,",
    )
    signs = {name: list(links) for name, links in evidence(kb_of(book)).items()}
    assert signs == {"Rust": ["Spots"], "Rot": ["Soft stem", "Smells"], "Wilt": ["Soft stem", "Droops"]}


def test_codes_headed_after_their_names_are_not_asked_though_two_names_share_one():
    rows = "Flu,J10,yes\nCold,J00,no\nSniffles,J00,no\n" * 4
    assert list(kb_of("Disease,Disease ICD,Fever\n" + rows).questions) == ["Fever"]


MODELS = """
    Code,Message,Cause,Action,Models,Bus
    1,Off course,Steep slope,Move the wire,"M1, M2",can
    1,Off course,Metal nearby,Move the fence,M3,lin
    4,Stuck,Wet grass,Wait for sun,M1,can
"""


def test_texts_after_the_fix_are_shown_and_not_asked():
    found = reading(MODELS, layout="codes")
    assert (list(found.kb.questions), found.kb.hypotheses["Metal nearby"].fix) == (["Code"], "Move the fence")
    assert found.kb.hypotheses["Metal nearby"].facts.keys() >= {"Models", "Bus"}


def test_a_text_after_the_fix_is_asked_if_the_operator_says_so():
    kb = kb_of(MODELS, layout="codes", **{"columns.Bus.role": "question"})
    assert evidence(kb)["Metal nearby"] == {"Code": {"1": (1,)}, "Bus: 1 / Off course": {"lin": (1,)}}


def test_a_list_of_codes_with_numbers_beside_it_is_read_as_one():
    table = "Panel code,Meaning,Remedy,Severity\nOVH,Too hot,Let it cool,3\nLOW,No oil,Top up,2\nDOR,Open,Shut it,2"
    kb = kb_of(table)
    assert [(h.fix, h.evidence.keys()) for h in kb.hypotheses.values()][1] == ("Top up", {"Panel code"})


@pytest.mark.parametrize("devices", [["", "", "", ""], ["Device,", "Hub,", "Lock,", "Lamp,"]])
def test_steps_beside_a_fault_are_offered_as_its_fix_and_not_taken_for_signs(devices):
    steps = {
        "Offline": "Restart the router and the hub\nMove them nearer to each other",
        "Slow": "Install the latest update now\nWait for it to finish its work",
        "Dark": "Check that the wall switch is on\nPair it with the phone once more",
    }
    rows = ["Issue,Then do", *(f'{issue},"{text}"' for issue, text in steps.items())]
    table = "\n".join(device + row for device, row in zip(devices, rows, strict=True))
    kb = kb_after(table, "Look up", "“Then do”")
    assert {name: hypothesis.fix for name, hypothesis in kb.hypotheses.items()} == steps


def test_advice_that_was_written_for_each_sign_is_not_pooled_in_silence():
    table = "Symptom,Diagnosis,Advice\nPain,Urgent,Sit\nFainting,Urgent,Lie down\nSniffles,Wait,Rest\nItch,Wait,Wash"
    assert kb_of(table, **answered(table, "Look up")).hypotheses["Fainting: Urgent"].advice == "Lie down"


LETTERS = "Disease,Pale,Dizzy,Cold hands,Tired\nA,x,x,,x\nB,x,y,z,\nC,,x,,x"


@pytest.mark.parametrize(("label", "chance"), [("Yes", 1), ("Sometimes", 0.5)])
def test_letters_among_ticks_are_asked_about(label, chance):
    kb = kb_of(LETTERS, **answered(LETTERS, label, **answered(LETTERS, label)))
    assert evidence(kb)["B"] == {"Pale": (1,), "Dizzy": (chance,), "Cold hands": (chance,)}
    assert kb.questions["Cold hands"].text == "Cold hands?"


def test_letters_among_ticks_may_be_choices():
    assert kinds(kb_of(LETTERS, **answered(LETTERS, "What users")))["Dizzy"] == "choice"


def test_a_maker_who_only_recommends_is_not_called_in():
    kb = kb_of("Fault,Symptom,Fix\nCell,Dead,Use cells recommended by the manufacturer\nBoard,Smoke,Repair by a dealer")
    assert [h.professional for h in kb.hypotheses.values()] == [False, True]


def test_long_texts_beside_lists_of_signs_do_not_make_a_key_of_them():
    story = "It starts at the edge of the field and then spreads with the"
    table = f"""
        Disease,Look for,History,Spread,Danger
        Rust,"orange powder on the leaves, dry tips, thin and shrunken grain",{story} wind,{story} dust,high
        Smut,"black powder in the ears, thin and shrunken grain, early heads",{story} seed,{story} tools,low
        Blight,"bleached ears in wet years, pink mould, dry tips, white grain",{story} rain,{story} mud,high
    """
    assert "dry tips" in evidence(kb_of(table, **answered(table, "“Look for”, with several")))["Blight"]


def test_texts_are_not_dropped_in_silence_where_the_rest_tells_few_results_apart():
    rows = (
        f"{part},It makes a noise like a {animal} when it starts from cold,Worn {animal} {part}\n"
        for part in ("pump", "fan")
        for animal in ("cat", "dog", "cow", "bee")
    )
    table = "Part,What happens,Cause\n" + "".join(rows)
    table = table.replace("fan,It makes", "fan,The fan makes")
    kb = kb_of(table, **answered(table, "“What happens”, with one"))
    assert list(evidence(kb)["Worn cow pump"]) == ["It makes a noise like a cow when it starts from cold"]
    assert list(kb_of(table, **answered(table, "The other columns")).questions) == ["Part"]


def test_a_header_with_its_words_run_together_is_understood():
    kb = kb_of("ErrorCode,Message,Solution\n2_2,In use,Wait\n2_4,Old version,Update")
    assert evidence(kb)["Old version"] == {"ErrorCode": {"2_4": (1,)}}


def test_a_sentence_with_a_semicolon_is_one_cause():
    kb = kb_of('Problem,Cause\nHot,"The fan stopped; air cannot pass."\nLoud,"Old, dry bearings."')
    assert list(kb.hypotheses) == ["The fan stopped; air cannot pass.", "Old, dry bearings."]


def test_a_key_with_a_column_of_sentences_is_read_with_no_question():
    kb = kb_of("""
        Species,Leaf,Thorns,Height (m),Where it grows
        Oak,lobed,no,20-40,"Heavy clay soils of the lowlands, often alone in old pasture land"
        Holly,oval,yes,3-15,"In the shade of taller woodland trees, or planted along a boundary"
        Pine,needle,no,15-35,"Poor and sandy ground in the north, where few other trees will grow"
    """)
    assert list(kb.questions) == ["Leaf", "Thorns", "Height (m)"]


def test_a_code_beside_its_name_is_what_the_user_picks():
    kb = kb_of("errorcode,name,fix\n200,Door open,Shut it\n310,No water,Open the tap")
    assert (kb.questions["errorcode"].choices, kb.hypotheses["310: No water"].fix) == (("200", "310"), "Open the tap")


def test_a_list_of_errors_is_not_taken_for_a_chart_of_their_severities():
    table = """
        fault id,severity,short description,operator actions
        PS-01,low,Fan is slow,Blow the dust out of the fan
        PS-02,high,Pump has stopped,Switch off and call the depot
        PS-03,high,Hose is split,Close the main valve at once
        PS-04,low,Lamp is out,Fit the spare from the drawer
    """
    kb = kb_of(table, **answered(table, "Look up “fault id”"))
    assert kb.hypotheses["PS-03: Hose is split"].fix == "Close the main valve at once"


def test_a_lookup_with_several_texts_asks_which_says_what_to_do():
    table = "Error,Aaa,Bbb,Ccc\nE1,Door,It has not latched at all,Push it until it clicks\n"
    table += "E2,Tap,No water has come in yet,Open the tap on the wall"
    door = kb_of(table, **answered(table, "“Ccc”")).hypotheses["E1: Door"]
    assert (door.fix, door.facts) == ("Push it until it clicks", {"Bbb": "It has not latched at all"})


def test_a_word_in_a_longer_header_names_a_column_of_phrases():
    table = "Pest,Signs,Organic remedy\nSlug,holes; slime,Set out traps of beer\nAphid,sticky,Spray with soft soap"
    assert kb_of(table).hypotheses["Slug"].fix == "Set out traps of beer"


def test_a_cause_beside_a_name_and_signs_may_be_only_a_fact():
    table = "Name,Signs,Cause\nRust,orange dust; dry tips,A fungus on the wind\nScorch,dry tips; pale,Too much hot sun"
    assert kb_of(table, **answered(table, "Find “Name”")).hypotheses["Rust"].facts == {"Cause": "A fungus on the wind"}


def test_a_code_is_not_taken_for_the_code_of_a_list_of_codes():
    book = workbook(
        pests="id,pest\nP1,Slug\nP2,Aphid",
        signs="id,symptom\nG1,Holes\nG2,Slime\nG3,Sticky",
        rules=[["which one", "symptom"], ["P1", "G1,G2"], ["P2", "G3 G1"]],
    )
    signs = {name: list(links) for name, links in evidence(kb_of(book)).items()}
    assert signs == {"Slug": ["Holes", "Slime"], "Aphid": ["Sticky", "Holes"]}


@pytest.mark.parametrize(
    "rows",
    [
        ["100,Door open,Shut it", "101,No water,Open the tap", "205,Too hot,Let it cool"],
        ["ERR_1: DOOR,Shut it", "ERR_20: TAP,Open the tap", "ERR_31: HOT,Let it cool"],
    ],
)
def test_a_first_row_that_is_data_is_asked_about_and_kept(rows):
    table = "\n".join(rows)
    kb = kb_after(table, "It is data", "Look up “A”", "“")
    assert [hypothesis.fix for hypothesis in kb.hypotheses.values()] == ["Shut it", "Open the tap", "Let it cool"]


def test_so_is_a_first_row_that_lists_signs():
    assert "looks like data" in str(refusal("fever, cough;Flu\ncough, sneezing;Cold\nfever, rash;Pox"))


def test_a_stray_comma_does_not_make_its_row_the_header():
    table = "Aaa,Bbb\nE1,Shut it\nE2,Open it\nE3,Wait\nE4,Stop, then wait\nE5,Call"
    assert "line 5, column C: This line has more cells than the header" in str(refusal(table, layout="codes"))


def test_problems_and_their_fixes_are_looked_up():
    assert kb_of("Problem,Fix\nDark,Plug it in\nLoud,Oil it").hypotheses["Loud"].fix == "Oil it"


def test_a_severity_beside_codes_is_no_fix():
    kb = kb_of("Error code,Description,Severity\n1,Timed out,High\n2,Bad format,Low\n3,No signal,High\n4,Busy,Low")
    assert {hypothesis.fix for hypothesis in kb.hypotheses.values()} == {""}


def test_with_no_header_the_shorter_rows_above_the_widest_are_kept():
    table = "Acne,spots\nCold,cough,sneezing\nFlu,cough,fever,aches,chills\nPox,spots,fever"
    assert list(kb_of(table, header="0", layout="matrix", outcome="A").hypotheses) == ["Acne", "Cold", "Flu", "Pox"]


def test_a_scale_of_the_authors_own_is_asked_about_word_by_word():
    chart = "Fault,Shakes,Loud,Hot\nBearing,M,H,H\nShaft,H,M,M\nFan,H,H,M"
    kb = kb_of(chart, **answered(chart, "Usually", **answered(chart, "Sometimes")))
    assert evidence(kb)["Bearing"] == {"Shakes": (0.5,), "Loud": (0.8,), "Hot": (0.8,)}


def test_how_often_is_understood_in_other_languages():
    kb = kb_of("Doença;Febre;Tosse\nCinomose;sempre;às vezes\nSarna;raramente;nunca")
    assert evidence(kb) == {"Cinomose": {"Febre": (1,), "Tosse": (0.5,)}, "Sarna": {"Febre": (0.15,), "Tosse": (0,)}}


def test_points_are_asked_about_beside_a_column_of_yes_and_no():
    chart = "Disease,Cough,Lame,Thin,Spreads\nPest,3,1,2,Yes\nWorms,0,2,3,No"
    assert evidence(kb_of(chart, **answered(chart, "How often, out of 3")))["Pest"]["Cough"] == (1,)


@pytest.mark.parametrize("gap", [" ", "\n", ""])
def test_numbered_causes_get_the_fixes_with_their_numbers(gap):
    found = reading(
        f'Problem,Cause,Fix\nDead,"1.没油{gap}2.插头松","1.加油{gap}2.插紧"\nLoud,1. Bent blade,1. Replace it'
    )
    fixes = {name: hypothesis.fix for name, hypothesis in found.kb.hypotheses.items()}
    assert (fixes, found.warnings) == ({"没油": "加油", "插头松": "插紧", "Bent blade": "Replace it"}, ())


def test_a_make_before_the_code_is_asked_first():
    kb = kb_of("Make,Code,Meaning,What to do\nA,E1,Door open,Shut it\nA,E2,No water,Open tap\nB,E1,Too hot,Wait")
    assert [question.choices for question in kb.questions.values()] == [
        ("A", "B"),
        ("E1", "E2"),
        ("E1", "something else"),
    ]


def test_two_columns_of_signs_are_offered_together():
    table = """
        Seen,Check,If so,What to do
        Cloudy water,Is the pH above eight?,High pH,Add acid
        Cloudy water,Is the filter pressure high?,Dirty filter,Backwash
        Green water,Is the chlorine below one?,Algae,Shock it
    """
    kb = kb_of(table, **answered(table, "“Seen”, “Check”", outcome="If so"))
    assert list(evidence(kb)["Algae"]) == ["Green water", "Is the chlorine below one?"]


def test_web_addresses_are_not_asked():
    table = "Product,Touch,Link\nAero,yes,https://shop.invalid/a\nBrick,no,https://shop.invalid/b"
    assert list(kb_of(table).questions) == ["Touch"]


def test_a_codes_steps_are_its_fix_and_are_not_asked():
    table = """
        Error code,Step,Do,Safety note
        E1,1,Switch it off at the wall,Use dry hands for this
        E1,2,Wait for a whole minute,Keep the door shut meanwhile
        E2,1,Open the tap under the sink,Mind the hot pipe there
    """
    kb = kb_after(table, "“Do”")
    assert (list(kb.questions), kb.hypotheses["E1"].fix) == (
        ["Error code"],
        "Switch it off at the wall\nWait for a whole minute",
    )


def test_rows_that_hold_only_their_number_are_left_out():
    table = "No,Problem,Fix\n1,Dark,Plug it in\n2,Loud,Oil it\n"
    assert reading(table + "3,,\n4,,\n5,,") == reading(table)


def test_only_the_first_step_of_a_fix_says_whether_it_needs_a_professional():
    kb = kb_of('Problem,Fix\nSlow,"Wait\nSend the request again\nRestart the service"\nDead,1. Call a technician')
    assert [hypothesis.professional for hypothesis in kb.hypotheses.values()] == [False, True]


def test_a_code_is_named_once_and_beside_its_cause():
    assert list(kb_of("Error,Meaning\nE1,E1 - Door\nE2,No water").hypotheses) == ["E1 - Door", "E2: No water"]
    kb = kb_of("Error,Meaning,Cause,Fix\nE1,Door open,Bent latch,Bend it\nE2,No water,Shut tap,Open it")
    assert kb.hypotheses["Shut tap"].facts == {"Error": "E2", "Meaning": "No water"}


def test_a_make_with_one_code_is_asked_for_it():
    kb = kb_of("Make,Error code,Cause,Fix\nBosch,E15,Leak,Tilt it\nBosch,E24,Lint,Clean it\nBeko,E01,Overflow,Shut it")
    assert kb.questions["Error code: Beko"].choices == ("E01", "something else")
    assert Codes(kb.questions).find("it shows e01").signs == [Sign("Error code: Beko", "E01")]
    assert kb.hypotheses["Overflow"].facts == {"Make": "Beko", "Error code": "E01"}


@pytest.mark.parametrize(
    "table",
    [
        "Fault,Error code,Symptoms,Fix\nPump,E18,hums; wet,Clean\nBelt,,hums; still,Swap\nSeal,E23,wet; drips,Glue",
        "Fault,Error code,hums,wet,still,Fix\nPump,E18,x,x,,Clean\nBelt,,x,,x,Swap\nSeal,E23,,x,,Glue",
        "Fault,Symptom,Error code,Fix\nPump,hums,E18,Clean\n,wet,,\nBelt,hums,,Swap\nSeal,wet,E23,Glue",
    ],
)
def test_a_code_after_the_fault_does_not_make_a_table_of_codes(table):
    kb = kb_of(table)
    assert (list(kb.hypotheses), "hums" in evidence(kb)["Belt"]) == (["Pump", "Belt", "Seal"], True)


def test_nor_does_a_column_of_clients_beside_a_log_s_codes():
    rows = (f"Client {'abcdefgh'[n % 8]}{n},E{n % 2},{n % 2},{n % 3 // 2},{['Pump', 'Hose'][n % 2]}" for n in range(40))
    assert list(kb_of("\n".join(["Client,Error code,Noise,Leak,Fault", *rows])).questions) == [
        "Error code",
        "Noise",
        "Leak",
    ]


def test_a_ticket_s_number_is_never_looked_up():
    kb = kb_of(
        "Ticket,Problem,Cause,Fix\nT-100,Smokes,Too much oil,Drain\nT-101,Stalls,Dirt,Clean\nT-102,Smokes,Dirt,Clean"
    )
    assert list(kb.questions) == ["Smokes", "Stalls"]


@pytest.mark.parametrize("order", [(0, 1, 2, 3), (1, 0, 2, 3), (1, 2, 3, 0)])
def test_a_make_is_asked_first_wherever_it_stands(order):
    rows = ["Make,Error code,Meaning,Fix", "Acme,E1,Door open,Shut it", "Acme,E2,No water,Tap", "Zeta,E1,Too hot,Wait"]
    kb = kb_of("\n".join(",".join(row.split(",")[at] for at in order) for row in rows))
    assert evidence(kb)["Too hot"] == {"Make": {"Zeta": (1,)}, "Error code: Zeta": {"E1": (1,)}}


@pytest.mark.parametrize("header", ["Added by", "Ask for"])
def test_names_beside_a_code_are_not_shown(header):
    kb = kb_of(f"Error code,Meaning,Fix,{header}\nE1,Door open,Shut it,Alpha One\nE2,No water,Open the tap,Beta Two")
    assert [hypothesis.facts for hypothesis in kb.hypotheses.values()] == [{}, {}]


def test_a_disease_whose_signs_or_treatment_depend_on_the_crop_is_a_result_for_each():
    rows = ["Tomato,Blight,spots; wilt,Copper", "Potato,Blight,spots; rot,Burn", "Tomato,Mosaic,curl; spots,Pull"]
    rows += ["Potato,Mosaic,curl; streaks,Pull", "Tomato,Mould,fur; wilt,Air", "Potato,Mould,Fur; wilt,Air"]
    kb = kb_of("\n".join(["Crop,Disease,Symptoms,Treatment", *rows]))
    assert "streaks" not in kb.hypotheses["Mosaic (Tomato)"].evidence
    assert {name: h.advice for name, h in kb.hypotheses.items()} == {
        "Blight (Tomato)": "Copper",
        "Blight (Potato)": "Burn",
        "Mosaic (Tomato)": "Pull",
        "Mosaic (Potato)": "Pull",
        "Mould": "Air",
    }


def test_beside_a_disease_its_cause_is_not_what_is_found():
    assert list(kb_of("Disease,Cause,Symptoms\nFlu,A virus,fever; cough\nScab,A mite,itch; rash").hypotheses) == [
        "Flu",
        "Scab",
    ]


def test_a_chart_with_problem_in_its_corner_is_asked_about():
    assert "down the side" in str(refusal("Problem,Pump,Belt\nNo drain,x,\nHums,x,x\nStill drum,,x"))


def test_a_job_s_number_is_not_looked_up_under_any_header_of_what_was_seen():
    rows = (f"J-{200 + n},{['Smokes,Oil,Drain', 'Stalls,Dirt,Clean', 'Smokes,Dirt,Clean'][n % 3]}" for n in range(30))
    assert list(kb_of("\n".join(["Job,Gripe,Cause,Fix", *rows])).questions) == ["Gripe"]


def test_a_few_full_names_are_asked_about_and_a_few_colours_are_not():
    def log(cells):
        return "Hot,Handled,Cause\n" + "".join(f"{n % 2},{cells[n % 3]},{['Fan', 'Belt'][n % 2]}\n" for n in range(12))

    table = log(["Alpha One", "Beta Two", "Gamma Three"])
    assert list(kb_of(table, **answered(table, "Yes")).questions) == ["Hot"]
    assert "Handled" in kb_of(log(["Dark Brown", "Light Brown", "Pale Green"])).questions


def test_a_resolution_is_asked_about_beside_a_single_question():
    assert "afterwards" in str(refusal("Problem,Cause,Resolution\n" + "Smokes,Oil,Drained\nStalls,Dirt,Cleaned\n" * 6))


@pytest.mark.parametrize("header", ["% of patients", "Percent"])
def test_per_cent_beside_links_are_their_chances(header):
    assert evidence(kb_of(f"Disease,Symptom,{header}\nFlu,Fever,90\nFlu,Cough,80\nPox,Rash,85"))["Pox"] == {
        "Rash": (0.85,)
    }


def test_specificity_is_the_chance_of_a_no_without_the_disease():
    kb = kb_of("Disease,Prior,Sign,Sensitivity,Specificity\nFlu,0.1,Fever,0.9,0.75\nPox,0.01,Rash,0.8,95%")
    assert evidence(kb) == {"Flu": {"Fever": (0.9, 0.25)}, "Pox": {"Rash": (0.8, 0.05)}}


def test_a_code_s_detail_is_asked_though_the_fix_comes_first():
    kb = kb_of("Fix,Error,Detail\nShut it,E01,Door is open\nOpen the tap,E02,No water\nClean it,E02,Slow water")
    assert kb.hypotheses["E02: Slow water"].fix == "Clean it"


def test_a_picture_s_path_is_neither_looked_up_nor_shown():
    kb = kb_of("Error code,Local image path,Meaning\nE1,C:/home/one.png,Door is open\nE2,C:/home/two.png,No water")
    assert {name: h.facts for name, h in kb.hypotheses.items()} == {"E1: Door is open": {}, "E2: No water": {}}


def test_whether_a_job_was_fixed_is_not_asked_unasked():
    table = "Type,Problem,Fixed?\n" + "phone,screen,yes\ntablet,battery,no\nphone,battery,yes\n" * 4
    assert list(kb_of(table, **answered(table, "No")).questions) == ["Type"]


def test_a_code_s_long_explanation_is_shown_and_is_not_its_name():
    story = "Check the wiring, and then the board. " * 30
    kb = kb_of(f'Error code,Fault title,Fault details,Fix\nE1,No link,"{story}A",Replug\nE2,Too hot,"{story}B",Wait')
    assert (list(kb.hypotheses), list(kb.questions)) == (["E1: No link", "E2: Too hot"], ["Error code"])
    assert kb.hypotheses["E2: Too hot"].facts == {"Fault details": story + "B"}


def test_a_code_is_named_by_its_message_and_not_by_its_list_of_causes():
    kb = kb_of(
        """
        Error code,Description,Causes,Fix
        E1,The pump does not start,Blown fuse; Loose wire,Check the wiring
        E2,The water is too hot,Stuck relay; Scale,Descale it
        """
    )
    assert list(kb.hypotheses) == ["E1: The pump does not start", "E2: The water is too hot"]
    assert kb.hypotheses["E2: The water is too hot"].facts == {"Causes": "Stuck relay; Scale"}


def test_a_crop_goes_by_its_commonest_spelling():
    rows = "Potato,Blight,Spots,Lift\nTOMATO.,Blight,Spots,Burn\nTomato,Blight,Soft,Burn\nTomato,Wilt,Droops,Rotate"
    kb = kb_of("Crop,Disease,Symptom,Advice\n" + rows)
    assert list(kb.hypotheses) == ["Blight (Potato)", "Blight (Tomato)", "Wilt"]
    assert kb.questions["Crop"].choices == ("Potato", "Tomato")


def test_among_lists_with_bullets_a_line_break_only_wraps():
    kb = kb_of('Problem,Cause,Fix\nDark,"• Blown fuse\n• No plug",Look\nHot,"Dust in the\nair inlet",Clean it')
    assert list(kb.hypotheses) == ["Blown fuse", "No plug", "Dust in the air inlet"]


def test_causes_of_one_problem_need_no_question_between_them_if_each_has_a_fix():
    table = "Problem,Cause,Fix\nDark,Fuse,Change it\nDark,Plug,{}\nHot,Dust,Clean it"
    warned = [any("tells these apart" in str(w) for w in lint.warnings(kb_of(table.format(f)))) for f in ("Push", "")]
    assert warned == [False, True]


def test_a_problem_is_not_found_by_its_category_alone():
    table = (
        "Issue,Side,Solution\nThe line is very noisy,outside,Fit a filter\n"
        "Calls drop at night,outside,Move the mast\nThe signal is weak indoors,inside,Add a repeater"
    )
    kb = kb_of(table, **answered(table, "Look up"))
    assert (list(kb.questions), kb.hypotheses["Calls drop at night"].fix) == (["Issue"], "Move the mast")


def test_the_code_is_asked_first_though_the_columns_run_backwards():
    kb = kb_of("Fix,Detail,Error\nClose it,Door is open,E01\nOpen the tap,No water,E02\nClean it,Slow water,E02")
    assert list(kb.questions) == ["Error", "Detail: E02"]


def test_a_count_of_blinks_is_a_code_and_a_tick_under_beeps_is_a_sign():
    rows = "".join(f"{n},Part {chr(64 + n)} is worn,Replace part {chr(64 + n)}\n" for n in range(1, 6))
    assert list(kb_of("Blinks,Cause,Remedy\n" + rows).questions["Blinks"].choices) == list("12345")
    assert kinds(kb_of("Fault,Beeps,Dark\nMemory,x,x\nCable,,x")) == {"Beeps": "yes_no", "Dark": "yes_no"}


def test_a_column_that_tells_a_faults_fixes_apart_is_asked_about():
    table = "Part,Fault,Symptom,Fix\nBelt,Worn,Squeal,New belt\n,Loose,Slips,Tension it\nTyre,Worn,Skids,New tyre"
    settings = {"outcome": "Fault", "layout": "links", "columns.Symptom.role": "sign"}
    kb = kb_of(table, **answered(table, "Yes", **settings))
    fixes = {name: hypothesis.fix for name, hypothesis in kb.hypotheses.items()}
    assert fixes == {"Worn (Belt)": "New belt", "Loose": "Tension it", "Worn (Tyre)": "New tyre"}


def test_a_chart_has_a_result_for_each_crops_rust():
    rows = ["Wheat,Rust,x,,Spray", "Wheat,Mildew,,x,Sulphur", "Bean,Rust,x,x,Burn", "Leek,Rust,x,,Thin out"]
    kb = kb_of("\n".join(["Crop,Disease,Pustules,Powder,Treatment", *rows]))
    advice = {name: hypothesis.advice for name, hypothesis in kb.hypotheses.items()}
    assert advice == {"Rust (Wheat)": "Spray", "Mildew": "Sulphur", "Rust (Bean)": "Burn", "Rust (Leek)": "Thin out"}


def test_what_stands_between_a_codes_cause_and_its_fix_is_not_asked():
    rows = ["E1,Worn pump,P-10,Swap the pump", "E1,Blocked filter,F-22,Swap the filter", "E2,Slack belt,B-7,Tension it"]
    kb = kb_of("\n".join(["Error code,Cause,Part used,Fix", *rows]))
    assert list(kb.questions) == ["Error code"]


def test_problems_may_be_headings_above_their_causes():
    table = "Possible cause,Remedy\nNo start,\nNo power,Check the fuse\nAir,Bleed it\nNoisy,\nAir,Bleed it\nWear,Renew"
    signs = {name: list(links) for name, links in evidence(kb_of(table)).items()}
    assert signs == {"No power": ["No start"], "Air": ["No start", "Noisy"], "Wear": ["Noisy"]}


def test_a_code_with_a_message_but_no_cause_is_kept():
    rows = ["E1,No water,Tap shut,Open it", "E1,No water,Kink,Straighten it", "E2,Internal fault,,", "E3,Hot,Load,Wait"]
    kb = kb_of("\n".join(["Error code,Meaning,Cause,Fix", *rows]))
    assert kb.questions["Error code"].label_of("E2") == "E2: Internal fault"


def test_a_second_fix_under_a_header_with_if_names_no_result():
    rows = ["E01,Door open,Close the door,Replace the latch", "E02,No water,Open the tap,Replace the valve"]
    kb = kb_of("\n".join(["Error,Meaning,Fix,If that fails", *rows, "E03,Too hot,Let it cool,"]))
    assert list(kb.hypotheses) == ["E01: Door open", "E02: No water", "E03: Too hot"]


def test_a_cause_with_another_fix_under_each_problem_says_which_is_for_which():
    table = """
        Problem,Cause,Fix,Fix (es)
        Smokes,Dirty filter,Renew the air filter,Cambie el de aire
        Slow arm,Dirty filter,Renew the oil filter,Cambie el de aceite
        Smokes,Low oil,Top up,Rellene
        Slow arm,Low oil,Top up,Rellene
    """
    dirty, low = kb_of(table).hypotheses.values()
    assert (dirty.fix, low.fix) == ("Smokes: Renew the air filter\nSlow arm: Renew the oil filter", "Top up")
    assert dirty.translations["es"].fix == "Smokes: Cambie el de aire\nSlow arm: Cambie el de aceite"


def test_fixes_that_just_fit_are_not_pushed_past_the_limit_by_their_problems():
    fixes = [f"{verb} the filter. ".ljust(1330, "x") for verb in ("Clean", "Soak", "Renew")]
    rows = [
        f"{problem},Blocked filter,{fix}" for problem, fix in zip(("No drain", "Noisy", "Smells"), fixes, strict=True)
    ]
    kb = kb_of("\n".join(["Problem,Cause,Solution", *rows, "Leaks,Split hose,Renew it"]))
    assert kb.hypotheses["Blocked filter"].fix == "\n".join(fixes)


def test_a_time_of_day_beside_a_fix_is_no_effort():
    table = "Fault,Time,Noise,Fix\nTimer,night,no,Reset it\nPump,morning,yes,Bleed it\nValve,night,yes,Free it"
    assert list(kb_of(table).questions) == ["Time", "Noise"]


def test_codes_are_named_by_the_column_that_every_one_fills():
    rows = ["Renew the latch,Close it,Door open,E01", ",Renew it,Heater broken,E02", ",Wait a while,Too hot,E03"]
    rows += ["Renew the pump,Clean it,Not draining,E04"]
    assert next(iter(kb_of("\n".join(["If that fails,Fix,Meaning,Error", *rows])).hypotheses)) == "E01: Door open"
