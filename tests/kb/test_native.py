"""YAML, JSON and Mini Expert System files."""

import json
import re
import subprocess
import sys

import pytest

from kb.knowledge import all_priors
from tests.kb.samples import EXAMPLES, evidence, kb_of, reading, refusal

YAML = """\
title: Colds
questions:
  fever: Fever?
  light: {text: Light, choices: [on, off, no, 1.10]}
hypotheses:
  Flu:
    prior: 1%
    evidence:
      fever: [0.9, 0.05]
"""
MKB = "Простуды\nЯ\n\nВопросы:\nЕсть жар?\nЕсть кашель?\n\nГрипп, 0.01,2,0.8,0.1,1,0.9,0.05\nОРЗ, тяжёлое, 0.2, 2,1,0"
TWO_LINE = "Простуды\n\nЕсть жар?\nЕсть кашель?\n\nГрипп\n0.01 2) 0.8 0.1 1 0.9 0.05\nОРЗ, тяжёлое\n0.2 2) 1 0\n"


def test_words_that_yaml_would_interpret_stay_text():
    kb = kb_of(YAML, "kb.yaml")
    assert (kb.questions["light"].choices, all_priors(kb.stated_priors, kb.hypotheses)) == (
        ("on", "off", "no", "1.10"),
        [0.01],
    )


@pytest.mark.parametrize("name", ["kb.json", "kb.csv", "kb"])
@pytest.mark.parametrize("indent", [None, "\t"])
def test_json_is_told_by_content(name, indent):
    data = {"title": "😀/", "questions": {"a": "A?"}, "hypotheses": {"H": {"evidence": {"a": [0.9, 1e-3]}}}}
    found = reading(json.dumps(data, indent=indent).replace("/", "\\/").encode(), name)
    assert (found.format, found.kb.title, evidence(found.kb)) == ("JSON", "😀/", {"H": {"a": (0.9, 0.001)}})


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("prior:", "prio:", "line 7: “prio” is not a known key here. Did you mean “prior”?"),
        ("  fever: [", "  fevr: [", "line 9: There is no question “fevr”. Did you mean “fever”?"),
        ("  light:", "  fever:", "line 4: “fever” is repeated: it is also on line 3."),
        ("0.9,", "90,", "line 9: “90.0” is too high"),
        ("0.9, 0.05", "0,9, 0,05", "line 9: "),
        ("Fever?", "Fever: high?", "line 3: This isn't valid YAML or JSON"),
        ("Colds", "Col\x07ds", "line 1: There is a control character here."),
        ("hypotheses:", "---\nhypotheses:", "line 6: A second document begins here."),
        ("1%", "*gone", "line 7: No anchor “gone”"),
    ],
)
def test_a_mistake_in_yaml_gets_its_line_and_cause(old, new, expected):
    assert expected in str(refusal(YAML.replace(old, new), "kb.yaml"))


def test_a_bad_setting_is_named():
    assert str(refusal(YAML, "kb.yaml", stop="soon")).startswith("stop=soon: “stop” can't be “soon”.")


@pytest.mark.parametrize(("old", "new"), [("  ", "\t"), ("  ", " \u00a0"), ("prior: ", "prior:\u00a0"), ("\n", "\r\n")])
def test_yaml_as_editors_and_web_pages_leave_it(old, new):
    assert kb_of(YAML.replace(old, new).encode(), "kb.yaml") == kb_of(YAML, "kb.yaml")


def test_an_indented_block_of_text_is_kept_as_written():
    kb = kb_of("description: |\n  One\n  \ttwo\n" + YAML, "kb.yaml")
    assert kb.description == "One\n\ttwo"


def test_reading_yaml_loads_no_table_library():
    script = f"""
import sys, pathlib, kb.reading
kb.reading.read(pathlib.Path({str(EXAMPLES[0])!r}).read_bytes(), "a.yaml")
print(sorted({{"python_calamine", "xlsxwriter", "numpy"}} & set(sys.modules)))"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "[]\n"


@pytest.mark.parametrize("name", ["kb.mkb", "kb.txt", "kb.csv"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1251"])
@pytest.mark.parametrize("text", [MKB, TWO_LINE], ids=["one line", "two lines"])
def test_both_dialects_of_mkb(text, encoding, name):
    kb = kb_of(text.replace("\n", " \r\n").encode(encoding), name)
    assert (kb.title, kb.implied_model, all_priors(kb.stated_priors, kb.hypotheses)) == (
        "Простуды",
        "independent",
        [0.01, 0.2],
    )
    assert {key: question.text for key, question in kb.questions.items()} == {"1": "Есть жар?", "2": "Есть кашель?"}
    assert evidence(kb) == {"Грипп": {"1": (0.9, 0.05), "2": (0.8, 0.1)}, "ОРЗ, тяжёлое": {"2": (1, 0)}}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (MKB.replace("2,1,0", "3,1,0"), "line 9: There is no question “3”"),
        (MKB.replace("2,1,0", "2,1"), "line 9: After the prior, numbers come in threes"),
        (MKB.replace("1,0.9", "2,0.9"), "line 8: Question “2” is listed twice"),
        (MKB.replace("0.9", "9"), "line 8: “9.0” is too high"),
        (MKB.replace("0.2", "2"), "line 9: In the independent model a prior is a probability"),
        (MKB.replace("ОРЗ, тяжёлое", "Грипп"), "line 9: The hypothesis “Грипп” is repeated"),
        (MKB.replace("Есть кашель?", "\nЕсть кашель?"), "line 7: Expected a hypothesis with its numbers"),
        (MKB.partition("\n\nГрипп")[0], "line 6: The file ends early"),
        (TWO_LINE.replace("1 0\n", "1 O\n"), "line 9: “O” is not a number"),
        (TWO_LINE + "Ангина", "line 10: Expected a hypothesis with its numbers"),
    ],
)
def test_a_mistake_in_mkb_gets_its_line_and_cause(text, expected):
    assert expected in str(refusal(text, "kb.mkb"))


def test_an_encrypted_mkb_is_refused_as_such():
    content = b"\0\r\n" + 'База знаний для программы "Малая ЭС" версии 2.0\r\n'.encode("cp1251") + bytes(range(200))
    assert "encrypted" in str(refusal(content, "kb.mkb"))


def damp(question, between="40, 60", more=""):
    lines = f"questions:\n  rh: {{text: How damp, {question}}}\nhypotheses:\n"
    return f"{lines}  Mould: {{evidence: {{rh: {{between: [{between}]}}}}}}\n{more}".encode()


@pytest.mark.parametrize(
    ("question", "between", "values", "ends"),
    [
        ("values: [0, 100]", "40%, 60%", (0, 100), (40, 60)),
        ("values: [0, 1]", "40%, 60%", (0, 1), (0.4, 0.6)),
        ("values: [0%, 100%], range: [0%, 100%]", "40%, 60", (0, 100), (40, 60)),
        ("values: [0, 20], unit: cm", "50 mm, 0.1 m", (0, 20), (5, 10)),
        ("values: [0, 5000]", "1.125, 9", (0, 5000), (1.125, 9)),
        ("values: [0, 100]", "2.500, 9", (0, 100), (2.5, 9)),
        ("values: [0, 5000]", "500, '1,200'", (0, 5000), (500, 1200)),
    ],
)
def test_a_links_numbers_are_in_the_questions_terms(question, between, values, ends):
    kb = kb_of(damp(question, between), "kb.yaml")
    assert (kb.questions["rh"].values, kb.hypotheses["Mould"].evidence["rh"].between) == (values, ends)
    assert kb.questions["rh"].range in (None, values)


@pytest.mark.parametrize(
    ("content", "place"),
    [
        (damp("values: [0, 2000]", "1, 25.000"), "line 4"),
        (damp("values: [0, 2000], red_flags: {'25,000..': Run}"), "line 2"),
        (damp("values: [0, 2000]", more="tests:\n- {answers: {rh: '25,000'}, expect: Mould}"), "line 6"),
    ],
)
def test_a_doubtful_number_in_a_file_is_refused_with_both_readings(content, place):
    assert re.match(f"{place}: .* could be 25 or 25000", str(refusal(content, "kb.yaml")))


@pytest.mark.parametrize(
    ("codec", "text", "padding", "named"),
    [
        ("utf-8", "Fièvre", 250_000, None),
        ("cp1252", "Over 40 °C", 0, "Windows-1252"),
        ("cp1252", "Under 5 µm", 0, "Windows-1252"),
        ("cp1251", "Высокая температура", 0, "Windows-1251"),
        ("utf-16", "Fever", 0, "UTF-16"),
        ("utf-8", "Fever", 0, None),
    ],
)
def test_letters_are_read_rightly_and_any_encoding_but_utf_8_is_named(codec, text, padding, named):
    content = f"# {'x' * padding}\nquestions:\n  a: {text}\nhypotheses:\n  Flu: {{evidence: {{a: 0.9}}}}"
    found = reading(content.encode(codec), "kb.yaml")
    assert found.kb.questions["a"].text == text
    assert re.findall(r"as (\S+)\. ", " ".join(found.summary)) == ([named] if named else [])


def test_a_setting_is_read_whatever_its_case_and_padding():
    assert kb_of(f"model: ' Exclusive. '\n{YAML}".encode(), "kb.yaml").implied_model == "exclusive"


def test_json_may_have_comment_lines():
    content = (
        '// saved today\n{"questions": {"a": "A?"},\n  // one so far\n"hypotheses": {"H": {"evidence": {"a": 1}}}}'
    )
    found = reading(content, "kb.txt")
    assert (found.format, list(found.kb.hypotheses)) == ("JSON", ["H"])


def test_a_tab_among_spaces_is_pointed_out():
    content = b"questions:\n\ta: A?\n  b: B?\nhypotheses:\n  H: {evidence: {a: 1}}"
    assert "line 2: This line is indented with a tab" in str(refusal(content, "kb.yaml"))


def test_no_control_character_gets_into_the_text_of_an_mkb():
    content = "Sky\n\nQuestions:\n{}\n\nRain, 0.2, 1, 0.9, 0.1"
    assert kb_of(content.format("Cloudy?\0"), "kb.mkb").questions["1"].text == "Cloudy?"
    assert "line 4: There is a control character" in str(refusal(content.format("\x1b[32mCloudy?"), "kb.mkb"))


def test_the_merge_key_in_quotes_is_a_name():
    kb = kb_of(
        'questions: {"<<": {text: "Less?"}}\nhypotheses: {A: {<<: {prior: 0.2}, evidence: {"<<": 0.9}}}', "kb.yaml"
    )
    assert (kb.questions["<<"].text, kb.hypotheses["A"].prior) == ("Less?", 0.2)
