from pathlib import Path
from string import Formatter

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

from kb.language import CATALOGUES, LANGUAGES, _, speaking

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def messages():
    return {found[2] for package in ("bot", "engine", "kb") for found in extract_from_dir(ROOT / package)}


def fields(text):
    return {(name, spec) for _text, name, spec, _conversion in Formatter().parse(text) if name}


@pytest.mark.parametrize("code", [code for code in LANGUAGES if code != "en"])
def test_every_message_is_translated_with_its_fields_intact(code, messages):
    with (CATALOGUES / f"{code}.po").open("rb") as file:
        catalogue = {entry.id: entry for entry in read_po(file) if entry.id}
    assert catalogue.keys() == messages, "run `make translations`"
    for key, entry in catalogue.items():
        source, forms = (key[0], entry.string) if entry.pluralizable else (key, [entry.string])
        assert not entry.fuzzy, source
        assert all(form and fields(form) == fields(source) for form in forms), source


def test_a_regional_tag_finds_its_language_and_an_unknown_one_gets_english():
    said = []
    for tag in ("ru", "zh-hans", "de", ""):
        with speaking(tag):
            said.append(_("Yes"))
    assert said == ["Да", "是", "Yes", "Yes"]
