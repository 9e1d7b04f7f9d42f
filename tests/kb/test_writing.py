"""What is written reads back the same."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kb.problems import KBError
from kb.resolving import resolve
from kb.schema import KBFile
from kb.tables.cells.words import plain
from kb.text import exact_number, fold
from kb.writing import FORMATS, write
from tests.kb.samples import EXAMPLES, kb_of
from tests.thorough import length

AWKWARD = ["no", "on", "null", "~", "1", "1.10", "=A1", "a; b", "a: b", "[x]", "{y}", "#", "x", "5-15", "class", "<<"]
AWKWARD += ["Грипп", "咳嗽", "😀", "a\nb", "a\n\tb", "a  b", "_x0041_", "a\rb", "a\u2028b", "https://a.example", "-"]
TEXTS = st.sampled_from(AWKWARD) | st.text(st.characters(exclude_categories=["Cs", "Cn", "Cc"]), min_size=1, max_size=8)
TEXTS = TEXTS.map(str.strip).filter(fold)
PROBABILITIES = st.floats(0, 1)
CHANCES = st.lists(PROBABILITIES, min_size=1, max_size=2)
NUMBERS = st.floats(-1e6, 1e6)
CONTACTS = st.fixed_dictionaries({"label": TEXTS, "phone": st.just("+44 20 7946 0000")})
PICTURES = st.just("https://example.org/a.png")


def optional(**fields):
    return st.fixed_dictionaries({}, optional=fields)


@st.composite
def questions(draw):
    common = optional(name=TEXTS, help=TEXTS, picture=PICTURES, cost=st.floats(0.1, 9), first=st.booleans())
    choices = st.fixed_dictionaries({"choices": st.lists(TEXTS, min_size=2, max_size=3, unique_by=fold)})
    values = st.lists(NUMBERS, min_size=2, max_size=3, unique=True).map(sorted)
    numeric = st.fixed_dictionaries({"values": values}, optional={"unit": st.just("cm"), "range": st.just([-2e6, 2e6])})
    question = {"text": draw(TEXTS)} | draw(common) | draw(optional(background=PROBABILITIES) | choices | numeric)
    return question | draw(optional(red_flags=st.fixed_dictionaries({condition(question): TEXTS})))


def condition(question):
    return "1..5" if "values" in question else question.get("choices", ["yes"])[0]


def links(question):
    if "values" in question:
        return st.fixed_dictionaries({"between": st.tuples(NUMBERS, NUMBERS)})
    return (
        st.dictionaries(st.sampled_from(question["choices"]), CHANCES, min_size=1) if "choices" in question else CHANCES
    )


def answers(question):
    if "values" in question:
        return NUMBERS.map(exact_number)
    return st.sampled_from([*question.get("choices", ["yes", "no", "3"]), ""])


@st.composite
def knowledge_bases(draw):
    keys, names = (draw(st.lists(TEXTS, min_size=1, max_size=3, unique_by=plain)) for _section in range(2))
    asked = {key: draw(questions()) for key in keys}
    if len(keys) > 1 and draw(st.booleans()):
        asked[keys[1]]["ask_if"] = {keys[0]: [condition(asked[keys[0]])]}
    about = optional(prior=st.floats(1e-9, 1), advice=TEXTS, picture=PICTURES, contact=CONTACTS)
    data = {"title": draw(TEXTS), "questions": asked, "hypotheses": {name: draw(about) for name in names}}
    data |= draw(optional(description=TEXTS, disclaimer=TEXTS, contact=CONTACTS, model=st.just("exclusive")))
    data |= draw(optional(stop=st.just("all"), scale=st.just("yes_no"), answer_error=st.floats(0, 0.4)))
    test = {key: answers(question).filter(bool) for key, question in asked.items()}
    tests = st.fixed_dictionaries({"answers": optional(**test), "expect": st.sampled_from(names)})
    data |= draw(optional(tests=st.lists(tests, min_size=1, max_size=2)))
    if draw(st.booleans()):
        case = st.tuples(*map(answers, asked.values()), st.sampled_from(names))
        return KBFile.model_validate(data | {"cases": draw(st.lists(case, min_size=1, max_size=5))})
    for name in names:
        linked = draw(st.lists(st.sampled_from(keys), min_size=name == names[0], unique=True))
        data["hypotheses"][name] |= {"evidence": {key: draw(links(asked[key])) for key in linked}} if linked else {}
    return KBFile.model_validate(data)


def assert_kept(kb, ending):
    back = kb_of(write(kb, ending), f"kb.{ending}")
    assert resolve(back) == resolve(kb)
    assert (list(back.questions), list(back.hypotheses)) == (list(kb.questions), list(kb.hypotheses))
    if kb.cases or ending != "xlsx":  # a sheet of links without p⁻ has to name its model
        assert back.model_dump(exclude_unset=True) == kb.model_dump(exclude_unset=True)


@pytest.mark.parametrize("ending", FORMATS)
@settings(derandomize=True, deadline=None, database=None, max_examples=length(60, 20))
@given(kb=knowledge_bases())
def test_any_kb_reads_back_the_same(ending, kb):
    assert_kept(kb, ending)


@pytest.mark.parametrize("ending", FORMATS)
@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_the_examples_read_back_the_same(path, ending):
    kb = kb_of(path.read_bytes(), path.name)
    if kb.rules and ending == "xlsx":
        with pytest.raises(KBError, match="can't hold written rules"):
            write(kb, ending)
    else:
        assert_kept(kb, ending)


@pytest.mark.parametrize("ending", FORMATS)
def test_a_numeric_outcome_reads_back_the_same(ending):
    assert_kept(kb_of("flow,size (mm)\n" + "".join(f"{n * 1.5},{n / 7}\n" for n in range(20))), ending)


def test_yaml_is_written_as_a_person_would():
    source = """\
title: Colds

questions:
  fever: Fever?
  onset:
    text: Началось?
    choices: [fast, 'no']

hypotheses:
  Flu:
    prior: 1
    evidence:
      fever: [0.9, 0.05]
      onset:
        fast: 0.8
"""
    assert write(kb_of(source, "kb.yaml"), ".YML").decode() == source


def test_json_is_plain_json():
    kb = kb_of("Fault,Symptom\nLeak,Wet")
    assert json.loads(write(kb, "json"))["hypotheses"] == {"Leak": {"evidence": {"Wet": 0.8}}}


def test_an_unknown_ending_is_refused_with_the_known_ones():
    with pytest.raises(KBError, match="yaml, json, xlsx"):
        write(kb_of("Fault,Symptom\nLeak,Wet"), "csv")
