"""Several columns that each list signs."""

import pytest

from tests.kb.samples import answered, evidence, kb_of


def test_several_columns_may_each_list_signs():
    table = 'Career,Courses,Interests\nVet,"biology, Latin","dogs, farms"\nPilot,"physics, maths","travel, maps"'
    settings = answered(table, "“Courses”, “Interests”", outcome="Career", layout="lists")
    settings = answered(table, "Usually, in every column", **settings)
    assert list(evidence(kb_of(table, **settings))["Pilot"]) == ["physics", "maths", "travel", "maps"]


def test_a_list_under_an_unknown_header_may_rule_a_result_out():
    table = (
        "Fault,For,Against\nBattery,dim; clicks,bright; cranks\nStarter,clicks; bright,cranks; dim\nPump,cranks,clicks"
    )
    settings = answered(table, "“For”, “Against”, with several")
    settings = answered(table, "Never", **settings | {"marks.For": "usually"})
    assert evidence(kb_of(table, **settings))["Pump"] == {"cranks": (0.8,), "clicks": (0,)}


@pytest.mark.parametrize("headers", ["Common signs,Rare signs,Not seen", "Síntomas,Síntomas raros,Nunca presenta"])
def test_lists_take_how_often_from_their_headers(headers):
    table = f"Disease,{headers}\nParvo,vomiting; fever,fits,cough\nMange,itching,fever,fits; cough"
    assert evidence(kb_of(table))["Parvo"] == {"vomiting": (0.8,), "fever": (0.8,), "fits": (0.15,), "cough": (0,)}


def test_lists_for_each_organ_keep_their_signs_apart():
    table = "Disease,Leaf signs,Stem signs\nBlight,spots; wilt,spots; cankers\nSeptoria,spots; holes,streaks; rot"
    wishes = {f"columns.{organ} signs.role": "sign" for organ in ("Leaf", "Stem")}
    wishes |= {key[:-4] + "kind": "list" for key in wishes} | {"layout": "lists"}
    links = evidence(kb_of(table, **answered(table, "Usually, in every", **wishes)))
    assert "Stem signs: spots" in links["Blight"].keys() - links["Septoria"].keys()


@pytest.mark.parametrize("header", ["Not always present", "Less common signs", "Never absent", "Possible symptoms"])
def test_a_header_that_gives_no_plain_frequency_is_asked_about(header):
    table = f"Disease,Typical symptoms,{header}\nParvo,vomiting; fever,fits\nMange,itching; sores,fever; fits"
    links = evidence(kb_of(table, **answered(table, "Sometimes")))
    assert links["Parvo"] == {"vomiting": (0.8,), "fever": (0.8,), "fits": (0.5,)}


def test_a_column_with_the_signs_of_another_is_a_list_too():
    table = "Disease,Symptoms,Rules it out\nParvo,vomiting; fever,itching; sores\nMange,itching; sores,fever"
    assert evidence(kb_of(table, **answered(table, "Never")))["Mange"]["fever"] == (0,)


def test_a_sign_with_several_places_stays_whole():
    table = 'Disease,Symptoms\nSinusitis,"fever, pain in the eyes, nose, or forehead, cough"\nCold,"cough, and aches"'
    assert {name: list(links) for name, links in evidence(kb_of(table)).items()} == {
        "Sinusitis": ["fever", "pain in the eyes, nose, or forehead", "cough"],
        "Cold": ["cough", "aches"],
    }


def test_in_a_column_of_sentences_a_lone_one_is_not_cut_at_its_commas():
    table = """
        Disease,Symptoms
        Mildew,"Forms white patches on the leaves, buds, and fruit."
        Scab,"Dark scabs form on the fruit. The leaves turn yellow and fall early."
    """
    assert list(evidence(kb_of(table, layout="lists"))["Mildew"]) == [
        "Forms white patches on the leaves, buds, and fruit"
    ]


def test_a_name_need_not_stand_next_to_its_code():
    kb = kb_of("disease_id,crop,name,symptoms\nD-01,tomato,Mould,spots; fuzz\nD-02,potato,Blight,spots; rot")
    assert list(kb.hypotheses) == ["Mould", "Blight"]


def test_sentences_end_at_the_full_stop_of_their_script():
    signs = ["पत्तों पर पीली लंबी धारियाँ, धब्बे और चूर्ण दिखता है", "पौधा धीरे धीरे सूख जाता है"]
    table = f'Disease,Symptoms\nRust,"{signs[0]}। {signs[1]}।"\nSmut,बालियाँ काली और खोखली हो जाती हैं।'
    assert list(evidence(kb_of(table, layout="lists"))["Rust"]) == signs


@pytest.mark.parametrize(
    ("cell", "signs"),
    [
        ("sneezing, red, itchy eyes", ["sneezing", "red, itchy eyes"]),
        ("red, swollen, tender gums, fever", ["red, swollen, tender gums", "fever"]),
        ("cold, dry cough, fever", ["cold", "dry cough", "fever"]),
        ("yellow, wilting, dry", ["yellow", "wilting", "dry"]),
        ("yellow; brown spots, holes", ["yellow", "brown spots", "holes"]),
    ],
)
def test_a_comma_between_adjectives_parts_no_signs(cell, signs):
    assert list(evidence(kb_of(f'Disease,Symptoms\nOne,"{cell}"\nTwo,"limp, rash"'))["One"]) == signs


def test_symbols_may_be_parted_by_spaces():
    kb = kb_of("Name,Signs\nHalite,Na Cl\nGalena,Pb S\nTrona,Na C O H\nCerussite,Pb C O\nIce,H O")
    assert list(evidence(kb)["Trona"]) == ["Na", "C", "O", "H"]


def test_a_list_keeps_its_opening_bracket_and_is_parted_after_a_figure():
    table = "Fault,Symptoms\nFan,[Night] The air rose to 40°C. It then smelt of smoke.\nPump,The flow is much too low."
    signs = list(evidence(kb_of(table, layout="lists"))["Fan"])
    assert signs == ["[Night] The air rose to 40°C", "It then smelt of smoke"]


def test_a_column_of_ranges_beside_lists_is_asked():
    table = 'Fault,Symptoms,Voltage (V)\nFlat,"no start, dim lights",10-12\nBad earth,"no start, dim lights",12.4-13'
    assert evidence(kb_of(table))["Bad earth"]["Voltage (V)"] == {"between": (12.4, 13)}


def test_a_space_parts_no_chinese_sign_in_a_cell_with_separators():
    assert list(evidence(kb_of("故障,症状\n电源,风扇 不转、指示灯 不亮\n内存,蓝屏、死机"))["电源"]) == [
        "风扇 不转",
        "指示灯 不亮",
    ]
