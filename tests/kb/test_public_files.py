"""Other people's files, where a folder of them lies beside the project."""

import pytest

from kb.tables.measuring import cases_for
from tests.conftest import SHARED_DATA as DATA
from tests.kb.samples import answered, evidence, kb_of, kinds, reading, refusal

pytestmark = pytest.mark.skipif(not DATA.is_dir(), reason="the public data files are not here")


ANSWERS = {"tables/mushroom-species.csv": "No: leave out “family”"}


def read(name):
    content = (DATA / name).read_bytes()
    return kb_of(content, name, **answered(content, ANSWERS[name]) if name in ANSWERS else {})


@pytest.mark.parametrize(
    ("name", "hypotheses", "questions", "cases"),
    [
        ("kb/medical.txt", 89, 68, 0),
        ("kb/flowers.mkb", 20, 10, 0),
        ("kb/mushrooms.mkb", 9, 6, 0),
        ("tables/fault-links.csv", 3, 5, 0),
        ("tables/fault-ticks.csv", 3, 3, 0),
        ("tables/links-one-probability.csv", 2, 3, 0),
        ("tables/lists-in-a-cell.csv", 3, 4, 0),
        ("tables/couplet-key.csv", 3, 2, 0),
        ("faults/couplet-columns.csv", 6, 5, 0),
        ("tables/flower-key.csv", 4, 3, 0),
        ("tables/tree-key-transposed.csv", 4, 3, 0),
        ("tables/symptom-lists.csv", 41, 131, 4920),
        ("tables/disease-links.xlsx", pytest.approx(134, abs=2), pytest.approx(400, abs=10), 0),
        ("tables/mushroom-species.csv", 173, 20, 0),
        ("tables/edamame.csv", 8, 24, 311),
        ("tables/pig.csv", 5, 11, 219),
        ("tables/melon-2a.csv", 2, 6, 17),
        ("tables/melon-3.csv", 2, 8, 17),
        ("tables/enfermedades.csv", 42, 33, 0),
        ("tables/kucing.csv", 9, 32, 0),
        ("tables/guess-who.csv", 24, 15, 0),
        ("tables/ru-symptom.csv", 9, 23, 0),
        ("tables/akinator.csv", 37, 19, 1000),
        ("tables/personajes.csv", 28, 10, 0),
        ("faults/certainty-links.csv", 6, 19, 0),
        ("faults/foreign-lists.csv", 22, 29, 0),
        ("cases/zoo-animals.csv", 100, 17, 0),
        ("cases/zoo.csv", 7, 16, 101),
        ("cases/soybean.csv", 19, 35, 683),
        ("cases/dermatology.csv", 6, 34, 366),
        ("cases/banknote.csv", 2, 4, 1372),
        ("cases/transfusion.csv", 2, 4, 748),
        ("cases/pipeline-leak.csv", 5, 2, 2007),
    ],
)
def test_a_public_file_is_read(name, hypotheses, questions, cases):
    kb = read(name)
    assert (len(kb.hypotheses), len(kb.questions), len(kb.cases)) == (hypotheses, questions, cases)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("kb/encrypted.mkb", "encrypted"), ("kb/pc-choice-broken.mkb", "line 10")],
)
def test_a_public_file_is_refused(name, cause):
    assert cause in str(refusal((DATA / name).read_bytes(), name))


@pytest.mark.parametrize(
    ("name", "hypothesis", "question", "link"),
    [
        ("tables/mushroom-species.csv", "Fly Agaric", "cap-shape", {"x": (0.5,), "f": (0.5,)}),
        ("tables/mushroom-species.csv", "Fly Agaric", "cap-diameter", {"between": (10, 20)}),
        ("tables/biscuits.csv", "Rich's fantasy biscuit 2", "Width", {"between": (80, 90)}),
        ("tables/enfermedades.csv", "Hepatitis1", "dolor leve", (1,)),
        ("tables/kucing.csv", "P2", "G6", (1,)),
        ("tables/guess-who.csv", "Anita", "female", (1,)),
        ("tables/ru-symptom.csv", "Острый левостор паратонз абсцесс", "Недомогание", (0.97,)),
        ("tables/personajes.csv", "Batman", "Universo", {"dc": (1,)}),
        ("tables/disease-links.xlsx", "hypertensive disease", "UMLS:C0012833_dizziness", (0.8,)),
        ("faults/certainty-links.csv", "P1", "G04", (0.9,)),
    ],
)
def test_a_public_file_means_what_it_says(name, hypothesis, question, link):
    assert evidence(read(name))[hypothesis][question] == link


def test_a_troubleshooting_sheet_asks_the_error_and_then_its_description():
    kb = read("tables/troubleshooting.csv")
    first, detail = list(kb.questions.values())[:2]
    assert (first.choices[0], detail.ask_if) == ("Abnormal sound", {"ERROR": ("Abnormal sound",)})
    assert kb.hypotheses[detail.choices[0]].fix.startswith("Need to clean cuvette holder.")


@pytest.mark.parametrize(
    "path", [*sorted(DATA.glob("cases/*.csv")), *sorted(DATA.glob("records/*-*.csv"))], ids=lambda path: path.stem
)
def test_ordinary_cases_are_read_with_no_question_and_measured_alike(path):
    found = reading(path.read_bytes())
    assert len(kinds(found.kb)) > 1
    if found.kb.cases and not found.warnings:
        assert cases_for(found.kb, path.read_bytes(), path.name).rows == list(found.kb.cases)
