import json

import pytest

from kb.knowledge import KnowledgeBase
from kb.pictures import Picture, gallery
from kb.problems import KBError
from kb.reading import read
from kb.resolving import resolve
from kb.writing import FORMATS, write

TREES = """
title: Trees
credit: The tree club, CC BY 4.0
model: exclusive
questions:
  leaf:
    text: Leaf shape?
    pictures: https://example.org/leaves.jpg
    choices: [lobed, oval]
    choice_pictures:
      lobed: ["https://example.org/lobed.jpg?size=2 The tree club; CC BY", https://example.org/lobed2.jpg]
      oval: https://example.org/oval.jpg
    leads: {oval: bark}
  bark: {text: "Bark?", choices: [smooth, rough]}
hypotheses:
  Oak:
    picture: https://example.org/oak.jpg
    pictures: [{url: "https://example.org/acorn.jpg", credit: "The tree club, 2020"}]
    facts: {Latin name: Quercus robur, "Notes: old": "Acorns: bitter.\\nLives long."}
    evidence: {leaf: {lobed: 1}}
  Beech:
    facts: {Latin name: Fagus sylvatica}
    evidence: {leaf: {oval: 1}, bark: {smooth: 1}}
"""


def kb_of(data, name="trees.yaml"):
    return resolve(read(data, name).kb)


def test_a_picture_is_an_address_and_then_its_credit():
    kb = kb_of(TREES.encode())
    oak = kb.hypotheses["Oak"]
    assert kb.questions["leaf"].choice_pictures["lobed"][0] == Picture(
        url="https://example.org/lobed.jpg?size=2", credit="The tree club; CC BY"
    )
    assert [picture.credit for picture in gallery(oak.picture, oak.pictures)] == ["", "The tree club, 2020"]


@pytest.mark.parametrize("ending", FORMATS)
def test_pictures_facts_and_leads_read_back_the_same(ending):
    written = write(read(TREES.encode(), "trees.yaml").kb, ending)
    assert kb_of(written, f"trees.{ending}").vocabulary == kb_of(TREES.encode()).vocabulary


def test_a_kb_loads_as_stored_with_these_fields_or_without():
    kb = kb_of(TREES.encode())
    assert KnowledgeBase.model_validate_json(kb.model_dump_json()) == kb
    stored = json.loads(kb.model_dump_json())
    stored["vocabulary"]["hypotheses"]["Oak"] = {"picture": "https://example.org/oak.jpg"}
    assert KnowledgeBase.model_validate(stored).hypotheses["Oak"].facts == {}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("oval: https://example.org/oval.jpg", "oval: oval.jpg", "line 12: Write a web address"),
        ("oval: https", "ovel: https", "line 12: “ovel” is not one of the choices"),
        ("{oval: bark}", "{oval: berk}", "line 13: There is no question “berk”"),
        ("{oval: bark}", "{oval: leaf}", "wait for each other"),
    ],
)
def test_a_wrong_picture_or_lead_is_refused_with_its_line(old, new, message):
    with pytest.raises(KBError, match=message):
        read(TREES.replace(old, new).encode(), "trees.yaml")
