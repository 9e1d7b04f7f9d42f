import pytest

from engine import comparing
from engine.moves import Answer, SetAside
from kb.questions import NO, AnyOf, Between
from tests.keys.walking import engine_of, read_text, sample

BIRDS = engine_of(read_text(sample("birds.json")))
BLACKBIRD, THRUSH, SPARROW = BIRDS.hypotheses


@pytest.mark.parametrize(
    ("moves", "left", "misfits"),
    [
        ([Answer("Bill", None)], {BLACKBIRD, THRUSH, SPARROW}, 0),
        ([Answer("Mantle", AnyOf(("Black", "Grey")))], {BLACKBIRD, SPARROW}, 0),
        ([Answer("Length", 19.0)], {THRUSH}, 0),  # a little under its range
        ([Answer("Length", Between(25, 99))], {BLACKBIRD}, 0),
        ([Answer("Seen eating: worms", NO)], {SPARROW}, 0),  # of which the key says nothing
        ([Answer("Seen eating: worms", -3)], {BLACKBIRD, THRUSH, SPARROW}, 0),
        ([Answer("Bill", "Thin"), SetAside(THRUSH)], {BLACKBIRD}, 0),
        ([Answer("Bill", "Thick"), Answer("Mantle", "Black")], {BLACKBIRD, SPARROW}, 1),
    ],
)
def test_the_running_are_those_that_the_fewest_answers_contradict(moves, left, misfits):
    found, count = comparing.running(BIRDS.replay(moves))
    assert ({BIRDS.hypotheses[h] for h in found}, count) == (left, misfits)


def test_two_taxa_are_parted_by_the_characters_that_both_have_the_surest_first():
    found = comparing.differences(BIRDS.kb, BLACKBIRD, THRUSH)
    assert [(each.question, each.overlap) for each in found] == [("Breast", 0), ("Length", pytest.approx(1 / 9))]


def test_two_results_of_a_flowchart_are_parted_by_the_step_where_their_paths_divide():
    kb = engine_of(read_text(sample("trees.txt"))).kb
    assert [each.question for each in comparing.differences(kb, "Maple", "Oak")] == ["3"]
