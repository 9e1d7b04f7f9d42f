import json

import pytest

from kb.problems import KBError
from tests.keys.walking import engine_of, read_text, sample, walk, warnings

BIRDS = sample("birds.json")
PREMISE = "!state:thick && (state:brown || state:black)"


def test_statements_are_inherited_and_the_nearest_wins():
    kb = read_text(BIRDS).kb
    assert list(kb.hypotheses) == ["Turdus merula", "Turdus philomelos", "Passer domesticus"]
    blackbird, thrush, sparrow = (hypothesis.evidence for hypothesis in kb.hypotheses.values())
    assert thrush["Bill"] == blackbird["Bill"] == {"Thin": (1,)}
    assert blackbird["Mantle"] == {"Black": (0.5,), "Brown": (0.5,)}
    assert sparrow["Mantle"] == {"Brown": (0.75,), "Grey": (0.25,)}
    assert (thrush["Seen eating: worms"], thrush["Seen eating: seeds"]) == ((1,), (0.2,))
    assert (sparrow["Length"].between, kb.questions["Length"].range) == ((14, 16), (5, 50))


@pytest.mark.parametrize("back", ["Black", "Brown"])
def test_either_sex_leads_to_its_species(back):
    answers = {"Bill": "Thin", "Mantle": back, "Breast": "Plain", "Length": 26.0}
    assert walk(engine_of(read_text(BIRDS)), answers).winner == "Turdus merula"


def test_names_pictures_and_credits_are_kept():
    kb = read_text(BIRDS).kb
    blackbird, [thin] = kb.hypotheses["Turdus merula"], kb.questions["Bill"].choice_pictures["Thin"]
    assert (blackbird.name, blackbird.facts) == ("blackbird (Turdus merula)", {"Notes": "Sings at dusk."})
    assert [picture.url[20:] for picture in blackbird.pictures] == ["cock.jpg", "hen.jpg"]
    assert (thin.url, thin.credit) == ("https://example.org/thin.jpg", "The bird club")
    assert kb.credit == "The bird club, https://example.org/cc0"


def test_the_other_languages_become_translations():
    kb = read_text(BIRDS).kb
    assert (kb.language, kb.translations["nb"].title) == ("en", "Hagefugler")
    assert kb.hypotheses["Turdus merula"].translations["nb"].name == "svarttrost (Turdus merula)"
    assert (kb.questions["Bill"].translations["nb"].text, kb.questions["Mantle"].translations) == ("Nebb", {})


def test_another_language_is_offered():
    [other] = read_text(BIRDS).alternatives
    kb = read_text(BIRDS, **other.settings).kb
    assert (kb.title, kb.hypotheses["Turdus merula"].name) == ("Hagefugler", "svarttrost (Turdus merula)")
    assert list(kb.questions)[:2] == ["Nebb", "Mantle"]


@pytest.mark.parametrize(
    ("premise", "ask_if"),
    [
        (PREMISE, {"Bill": ("Thin",), "Mantle": ("Brown", "Black")}),
        ("character:length>20", {"Length": ("20..",)}),
        ("state:worms", {"Seen eating: worms": ("yes",)}),
        ("state:thin || state:brown", None),
        ("state:brown || state:black && state:thin", None),
        ("!(state:thin && state:brown)", None),
        ("state:worms || state:seeds", None),
        ("state:nothing", None),
    ],
)
def test_a_premise_becomes_gates_or_is_reported(premise, ask_if):
    reading = read_text(BIRDS.replace(PREMISE, premise))
    assert reading.kb.questions["Breast"].ask_if == (ask_if or {})
    assert ("I can't follow the premise" in warnings(reading)) == (ask_if is None)


def test_a_statement_about_nothing_is_reported_with_its_place():
    reading = read_text(BIRDS.replace('"value": "state:spotted"', '"value": "state:barred"'))
    assert "statements / 8: The character can't be “state:barred”" in warnings(reading)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (BIRDS.replace("0.75", "75"), "statements / 12 / frequency: Clavis doesn't allow"),
        (BIRDS.replace('"id": "taxon:hen", ', ""), "taxa / 1 / children / 1 / children / 2 / id: Clavis needs"),
        (BIRDS.replace('"nb"],', '"nb"]'), "line 4: The JSON is broken"),
        (json.dumps({"taxa": [], "characters": [], "statements": []}), "no taxon is described"),
        (json.dumps({"name": "app", "version": "1.0"}), "of another kind"),
        (json.dumps({"questions": [{"id": 1, "yes": 2}], "root": 1}), "of another kind"),
        (json.dumps([{"id": 1}]), "of another kind"),
    ],
    ids=range(7),
)
def test_other_json_is_refused_in_one_line(text, message):
    with pytest.raises(KBError, match=message) as refusal:
        read_text(text, "key.json")
    assert len(refusal.value.problems) == 1
