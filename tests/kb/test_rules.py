import pytest

from kb.problems import KBError
from kb.reading import read
from kb.rules import degrees
from kb.schema import KBFile
from kb.writing import write

RULES = """\
questions:
  smell: Does it smell?
  colour: {text: Colour?, choices: [red, brown, green]}
  heat: {text: Heat?, values: [20, 40, 60]}
hypotheses:
  Rust:
  Mould:
rules:
  - if: {smell: no, colour: [red, brown], heat: 40..}
    then: Rust
  - if_any: {smell: yes, heat: {20: 0.75, 40: 25%}}
    then: {Mould: 0.8, Rust: 0.1}
    weight: 2
    weights: {smell: 3}
"""
LINKS = "questions: {a: 'A?'}\nhypotheses: {X: {evidence: {a: 0.9}}}\n"
CASES = "questions: {a: {text: 'A?', values: [0, 9]}}\nhypotheses: {X: {}, Y: {}}\ncases: [[0, X], [9, Y]]\n"


def kb_of(text, **settings):
    return read(text.encode(), "rules.yaml", settings).kb


def problem_in(text, **settings):
    with pytest.raises(KBError) as caught:
        kb_of(text, **settings)
    return caught.value.problems[0]


def test_rules_imply_their_model():
    assert kb_of(RULES).implied_model == "rules"


def test_conditions_become_degrees_over_the_states():
    kb = kb_of(RULES)
    found = [[degrees(kb.questions[key], condition) for key, condition in r.conditions.items()] for r in kb.rules]
    assert found == [[[0, 1], [1, 1, 0], [0, 1, 1]], [[1, 0], [0.75, 0.25, 0]]]
    assert kb.rules[0].then == {"Rust": 1}


@pytest.mark.parametrize("ending", ["yaml", "json"])
def test_rules_read_back_the_same(ending):
    kb = kb_of(RULES)
    assert read(write(kb, ending), f"again.{ending}").kb == kb
    assert KBFile.model_validate_json(kb.model_dump_json(exclude_unset=True)) == kb


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("smell: no", "smel: no", 9, "Did you mean “smell”?"),
        ("[red, brown],", "[red, brwn],", 9, "Did you mean “brown”?"),
        ("[red, brown],", "[],", 9, "at least one answer"),
        ("smell: no", "smell: unknown", 9, "don't know"),
        ("40..", "45", 9, "20, 40, 60"),
        ("40..", "70..", 9, "20, 40, 60"),
        ("then: Rust", "then: Rusty", 10, "Did you mean “Rust”?"),
        ("25%", "50%", 11, "add up to 1.25"),
        ("Rust: 0.1", "Rust: 0.4", 12, "add up to 1.2"),
        ("{Mould: 0.8, Rust: 0.1}", "{Mould: 0}", 12, "more than 0"),
        ("weight: 2", "weight: 0", 13, "above 0"),
        ("{smell: 3}", "{colour: 3}", 14, "no condition on “colour”"),
        ("    weight: 2", "    if: {smell: no}", 11, "either if"),
        ("text: Heat?,", "text: Heat?, weight: 0,", 9, "weight is 0"),
        ("  Rust:\n", "  Rust: {prior: 0.3}\n", 6, "Weigh the rules"),
        ("  Rust:\n", "  Rust: {evidence: {smell: 0.3}}\n", 6, "only one of the three"),
        ("hypotheses:", "estimate: {name: Cost}\nhypotheses:", 7, "needs a utility"),
    ],
)
def test_a_fault_in_a_rule_base_is_placed(old, new, line, words):
    problem = problem_in(RULES.replace(old, new))
    assert problem.place == f"line {line}"
    assert words in problem.message


@pytest.mark.parametrize(
    ("text", "key", "value"),
    [
        (RULES, "price", "naylor"),
        (RULES, "price", "static"),
        (RULES, "stop", "bounds"),
        (RULES, "model", "exclusive"),
        (RULES, "shrinkage", "0.2"),
        (RULES, "margin", "1"),
        (LINKS, "model", "rules"),
        (LINKS, "activation", "minimum"),
        (LINKS, "sharpness", "2"),
        (CASES, "model", "independent"),
        (CASES, "stop", "bounds"),
        ("model: exclusive\n" + CASES, "activation", "uncertain"),
    ],
)
def test_a_setting_that_the_model_cannot_honour_is_refused(text, key, value):
    assert problem_in(text, **{key: value}).place == f"{key}={value}"
