from pytest import approx

from bot.files.loading import load
from engine.evaluation import Evaluation, recorded, simulated, trials
from engine.interview import Engine
from engine.users import Noise
from tests.samples import written

COIN = written({"H": (3, {"a": 0.9}), "I": (1, {"a": 0.2})}, model="exclusive")


def run(kb, noise=(0, 0), evenly=False, users=1500):
    engine = Engine(kb)
    return Evaluation.of(trials(engine, simulated(engine, users, evenly), Noise(*noise)))


def test_simulated_users_answer_by_the_likelihoods():
    assert run(COIN).accuracy == approx(0.75 * 0.9 + 0.25 * 0.8, abs=0.025)


def test_wrong_answers_flip_and_unknown_ones_still_count_as_questions():
    assert run(COIN, noise=(1, 0)).accuracy == approx(0.75 * 0.1 + 0.25 * 0.2, abs=0.025)
    blind = run(COIN, noise=(0, 1), evenly=True)
    assert (blind.accuracy, blind.questions) == (approx(0.5, abs=0.04), 1)


def test_recorded_cases_are_scored_one_by_one():
    rows = [("yes", "H"), ("no", "I"), ("no", "H"), ("", "H")]
    result = Evaluation.of(trials(Engine(COIN), recorded(COIN.vocabulary, rows)))
    assert (result.accuracy, result.confused) == (0.75, [("H", "I", 1)])


def test_the_defaults_take_a_few_screens_for_nearly_the_textbooks_accuracy(shared_data):
    path = shared_data / "kb" / "medical.txt"
    ours = run(load(path, {}), users=200)
    textbook = run(load(path, {"price": "naylor", "stop": "bounds"}), users=200)
    assert ours.screens <= 0.15 * textbook.screens
    assert ours.accuracy >= textbook.accuracy - 0.03
