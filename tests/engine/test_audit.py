from engine import audit
from engine.interview import Engine
from tests.samples import example, written


def said(kb):
    return "\n".join(map(str, audit.warnings(Engine(kb))))


def test_the_leading_example_is_clean():
    assert said(example("car")) == ""


def test_unused_and_idle_questions_are_named():
    text = said(written({"H": (0.5, {"a": (0.9, 0.1), "b": (0.3, 0.3)})}, {"c": "Unused?"}))
    assert "never asked: “Unused?”" in text
    assert "whatever the answer: “b?”" in text


def test_an_independent_hypothesis_that_cannot_pass_one_half_can_never_win():
    text = said(written({"Rare": (0.01, {"a": (0.9, 0.1)}), "Usual": (0.2, {"a": (0.9, 0.1)})}))
    assert "can never win, whatever the answers: “Rare”." in text


def test_an_exclusive_hypothesis_that_is_always_behind_can_never_win():
    rows = {"Usual": (10, {"a": 0.8}), "Shadow": (1, {"a": 0.7}), "Rare": (1, {"a": 0.8, "b": 0.9})}
    assert "can never win, whatever the answers: “Shadow”." in said(written(rows, model="exclusive"))


def test_links_that_imply_different_chances_of_a_yes_are_named():
    rows = {"H": (0.5, {"a": (0.9, 0.1), "b": (0.9, 0.8)}), "I": (0.5, {"a": (0.1, 0.9), "b": (0.2, 0.1)})}
    assert "different chances of a yes: “b?”." in said(written(rows))


def test_the_examples_pass_their_own_tests():
    assert not list(audit.failed_tests(Engine(example("car"))))
