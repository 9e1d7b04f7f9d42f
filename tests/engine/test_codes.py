import pytest

from engine.codes import Codes
from kb.resolving import resolve
from kb.schema import KBFile

CHOICES = ["E21: Too hot", "5E: Hose", "UE: Load", "dE: Door", "20: Low voltage"]


@pytest.mark.parametrize(
    ("text", "listed", "unlisted"),
    [
        ("it stops after 20 minutes and shows UE", ["UE"], []),
        ("it stops after 20 minutes", [], []),
        ("20 socks, and then e-21.", ["E21"], []),
        ("it shows 20", ["20"], []),
        ("error 20 in the morning", ["20"], []),
        ("shows E 21", ["E21"], []),
        ("dE and 5e", ["dE", "5E"], []),
        ("it shows ue", ["UE"], []),
        ("sale agua de la puerta", [], []),
        ("E21 and E22 on my V8", ["E21"], ["E22"]),
    ],
)
def test_a_code_is_told_from_a_quantity_and_from_a_word(text, listed, unlisted):
    questions = {"code": {"text": "Code?", "choices": CHOICES}}
    hypotheses = {choice: {"evidence": {"code": {choice: 1}}} for choice in CHOICES}
    kb = resolve(KBFile(title="Codes", model="exclusive", questions=questions, hypotheses=hypotheses))
    found = Codes(kb.questions).find(text)
    assert [sign.choice.partition(":")[0] for sign in found.signs] == listed
    assert list(found.unlisted) == unlisted
