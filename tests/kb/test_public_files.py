"""Other people's files, where a folder of them lies beside the project."""

from pathlib import Path

import pytest

from tests.kb.samples import kb_of, refusal

DATA = Path(__file__).parents[3] / "shared" / "data"
pytestmark = pytest.mark.skipif(not DATA.is_dir(), reason="the public data files are not here")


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
        ("tables/flower-key.csv", 4, 3, 0),
        ("tables/tree-key-transposed.csv", 4, 3, 0),
        ("tables/symptom-lists.csv", 41, 131, 4920),
        ("tables/disease-links.xlsx", pytest.approx(134, abs=2), pytest.approx(400, abs=10), 0),
        ("tables/mushroom-species.csv", 173, 21, 0),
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
    kb = kb_of((DATA / name).read_bytes(), name)
    assert (len(kb.hypotheses), len(kb.questions), len(kb.cases)) == (hypotheses, questions, cases)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("kb/encrypted.mkb", "encrypted"), ("kb/pc-choice-broken.mkb", "line 10"), ("tables/couplet-key.csv", "printed")],
)
def test_a_public_file_is_refused(name, cause):
    assert cause in str(refusal((DATA / name).read_bytes(), name))
