from importlib.resources import files

import numpy as np
import pytest
from pytest import approx

from engine.evaluation import Evaluation, recorded, simulated, trials
from engine.interview import Engine
from engine.learning import cross_validate, fitting, held_out, learn, sampling
from engine.moves import Answer, Ask, SetAside
from engine.users import NO_NOISE, Noise
from kb import consistency
from kb.knowledge import KnowledgeBase
from kb.questions import NO, YES
from kb.reading import read
from kb.resolving import as_file, resolve
from kb.schema import KBFile
from kb.writing import write

PLAIN = {"ticks": 1, "something_else": 0}


def table(columns, outcomes, given=None, **settings):
    """Make a dataset as a table of cases arrives: each numeric question has only its column's ends."""
    questions = {}
    for key, column in columns.items():
        known = sorted({cell for cell in column if cell != ""})
        kind = {"choices": known} if isinstance(known[0], str) else {"values": [known[0], known[-1]]}
        questions[key] = {"text": key} | ({} if known == ["no", "yes"] else kind) | (given or {}).get(key, {})
    if isinstance(outcomes[0], str):
        hypotheses = {name: {} for name in sorted(set(outcomes))}
    else:
        hypotheses = {f"{u:.3g}": {"utility": u} for u in np.linspace(min(outcomes), max(outcomes), 5)}
        settings["estimate"] = {"name": "Size"}
    cases = [list(map(str, row)) for row in zip(*columns.values(), outcomes, strict=True)]
    return resolve(KBFile(title="Cases", questions=questions, hypotheses=hypotheses, cases=cases, **settings))


def mixed(count=200, **settings):
    """A large red thing is an apple, a small red one a cherry, and a green one a lime. The rest is noise."""
    rng = np.random.default_rng(0)
    size, colour = rng.uniform(1, 9, count).round(2), rng.choice(["red", "green"], count, p=[0.7, 0.3])
    columns = {
        "shelf": [cell if rng.random() > 0.2 else "" for cell in rng.choice(list("abc"), count).tolist()],
        "price": [cell if rng.random() > 0.2 else "" for cell in rng.random(count).round(2).tolist()],
        "size": size.tolist(),
        "colour": colour.tolist(),
    }
    return table(
        columns, np.where(colour == "green", "Lime", np.where(size > 5, "Apple", "Cherry")).tolist(), **settings
    )


def sloping(**settings):
    x, other, noise = np.random.default_rng(0).random((3, 200)).round(3)
    return table({"x": x.tolist(), "other": other.tolist()}, (10 * x + noise).round(3).tolist(), **settings)


def coughs(**settings):
    return table({"cough": ["yes", "yes", "no", "no", ""]}, ["Flu", "Flu", "Flu", "Cold", "Cold"], **settings)


def behaviour(kb):
    engine = Engine(kb)
    return list(trials(engine, simulated(engine, 20)))


def test_a_mixed_table_with_gaps_is_learnt_and_its_noise_is_not_asked():
    run = Evaluation.of(held_out(mixed(**PLAIN)))
    assert (run.count, run.accuracy > 0.95, run.questions < 2.5) == (200, True, True)
    assert run.confidence == approx(run.accuracy, abs=0.05)


def test_two_answers_that_only_tell_together_are_both_found():
    flips = np.random.default_rng(0).random((8, 300)) < 0.5
    columns = {f"q{q}": np.where(column, "yes", "no").tolist() for q, column in enumerate(flips)}
    run = Evaluation.of(
        held_out(table(columns, np.where(flips[3] ^ flips[6], "Odd", "Even").tolist(), **PLAIN), folds=3)
    )
    assert run.accuracy > 0.9  # an interview that gave up after one answer would get 0.5
    assert run.questions < 4


def test_copies_of_a_row_are_held_out_together():
    rng = np.random.default_rng(0)
    columns = {f"q{q}": rng.random(60).tolist() * 5 for q in range(3)}
    run = Evaluation.of(held_out(table(columns, rng.choice(list("XYZ"), 60).tolist() * 5)))
    assert run.accuracy < 0.5  # the outcomes are random: only a leak could predict them
    assert run.confidence < 0.6


def test_a_numeric_outcome_is_estimated_with_a_spread_that_holds_most_cases():
    kb = sloping()
    engine = Engine(learn(kb.with_cases(rows=kb.cases.rows[:150])))
    cases = list(recorded(kb.vocabulary, kb.cases.rows[150:]))
    estimates = [engine.replay([Answer("x", case.answers["x"])]).ranking.estimate for case in cases]
    assert np.mean([e.low <= case.outcome <= e.high for e, case in zip(estimates, cases, strict=True)]) > 0.7
    assert np.mean([e.high - e.low for e in estimates]) < 2.5
    assert Evaluation.of(trials(engine, cases)).mae < 0.45  # the noise alone makes it 0.25, and guessing 2.5


def test_scenarios_follow_the_formula():
    engine = Engine(
        learn(coughs(model="exclusive", tune=False, shrinkage=0.4, answer_error=0.1, sharpness=0.5)).plain()
    )
    flu, cold = (2 + 0.25) / 3.5, 0.25 / 1.5  # half a case is added to each class, and the table is even
    chances = np.array([0.6 + 0.4 * flu, 0.6 + 0.4 * flu, 0.4 * flu, 0.4 * cold, cold])
    weights = np.sqrt(0.9 * chances + 0.1 * (1 - chances))
    full = weights[:3].sum() / weights.sum()
    assert engine.start.ranking.probabilities == approx([0.4, 0.6])
    assert engine.replay([Answer("cough", YES)]).ranking.probabilities == approx([1 - full, full])
    assert engine.replay([Answer("cough", 3)]).ranking.probabilities[1] == approx(0.4 * 0.6 + 0.6 * full)
    assert engine.replay([Answer("cough", YES), SetAside("Flu")]).ranking.probabilities == approx([1, 0])


@pytest.mark.parametrize("settings", [{"model": "independent"}, {"price": "naylor", "stop": "bounds"}])
def test_textbook_settings_turn_cases_into_smoothed_counts(settings):
    kb = learn(coughs(**settings))
    assert (kb.knowledge.kind, kb.knowledge.model) == ("evidence", settings.get("model", "exclusive"))
    assert kb.knowledge.links["Flu"] == {"cough": (approx(2.1 / 3.2),)}
    flu, cold = 0.6 * 1.1 / 3.2, 0.4 * 1.1 / 1.2
    assert Engine(kb.plain()).replay([Answer("cough", NO)]).ranking.probabilities[1] == approx(flu / (flu + cold))


def test_the_plain_set_up_has_five_even_values_and_nothing_else():
    kb = learn(table({"x": [1.0, 2.0, 8.0]}, list("XXY"), model="rules", tune=False))
    assert kb.questions["x"].values == (1, 2.75, 4.5, 6.25, 8)
    assert (kb.knowledge.sharpness, kb.knowledge.answer_error, kb.knowledge.weight("x")) == (1, 0, 1)


@pytest.mark.parametrize(
    "settings",
    [
        {"model": "exclusive"},
        {"model": "rules", "answer_error": 0},
        {"sharpness": 0.7, "stop": "all"},
        {"shrinkage": 0.9},
        {"activation": "uncertain"},
        {"activation": "disjunctive"},
    ],
)
def test_given_settings_are_kept(settings):
    kb = learn(mixed(80, **settings))
    assert {key: (dict(kb.settings) | dict(kb.knowledge))[key] for key in settings} == settings
    assert not list(consistency.faults(as_file(kb)))


@pytest.mark.parametrize("given", [{"values": (0, 10)}, {"weight": 0.25}, {"weight": 0}, {"range": (0, 10)}])
def test_what_is_given_of_a_question_is_kept(given):
    kb = as_file(learn(mixed(80, given={"size": given})))
    assert {key: getattr(kb.questions["size"], key) for key in given} == given


def test_a_new_extreme_is_accepted_and_a_lost_decimal_point_is_not():
    size = learn(mixed(80)).questions["size"]
    assert size.read("12,5") == 12.5
    with pytest.raises(ValueError, match="I need a number from"):
        size.read("51")


@pytest.mark.parametrize("make", [mixed, sloping, coughs])
def test_a_learnt_kb_reads_back_to_the_same_behaviour(make):
    kb = learn(make())
    copies = [learn(resolve(read(write(as_file(kb), ending), f"kb.{ending}").kb)) for ending in ("yaml", "xlsx")]
    for copy in (*copies, KnowledgeBase.model_validate_json(kb.model_dump_json())):
        assert behaviour(copy) == behaviour(kb)


def test_a_learnt_example_is_used_as_it_stands():
    data = resolve(read((files("kb") / "examples" / "iris.yaml").read_bytes(), "iris.yaml").kb)
    assert learn(data).knowledge == data.cases


def test_a_large_table_is_thinned_but_keeps_its_rare_cases_and_its_proportions(monkeypatch):
    monkeypatch.setattr(fitting, "MOST_CASES", 500)
    kb = learn(table({"x": list(map(float, range(3000)))}, ["Rare"] * 3 + ["Common"] * 2997, model="exclusive"))
    assert (len(kb.knowledge.rows), sum(row[-1] == "Rare" for row in kb.knowledge.rows)) == (500, 3)
    assert Engine(kb.plain()).start.ranking.probabilities == approx([0.999, 0.001])
    assert learn(resolve(as_file(kb))) == kb


def test_a_large_table_is_tuned_once_and_not_on_the_cases_that_test_it(monkeypatch):
    monkeypatch.setattr(sampling, "LARGE", 50)
    data, tune, tuned_on = mixed(100), fitting.tuned, []
    monkeypatch.setattr(fitting, "tuned", lambda some, *rest: tuned_on.append(some.cases.rows) or tune(some, *rest))
    kb = learn(data)
    [trials] = cross_validate(data, learnt=kb)
    [rows] = tuned_on
    assert kb.knowledge.rows == data.cases.rows
    assert [trial.truth for trial in trials] == [row[-1] for row in data.cases.rows if row not in rows]
    assert len(trials) == 20


def test_an_interview_is_ranked_alike_whatever_was_weighed_before_it():
    kb, answers = learn(mixed(80, model="exclusive")), [Answer("size", 9.0), Answer("colour", "red")]
    engine = Engine(kb.plain())
    for moves in (answers[:1], answers, answers[1:], [], answers):
        fresh = Engine(kb.plain()).replay(moves).ranking.probabilities
        assert engine.replay(moves).ranking.probabilities.tolist() == fresh.tolist()


def test_progress_rises_to_one():
    for work in learn, held_out:
        seen = []
        work(mixed(40), progress=seen.append)
        assert seen == sorted(seen)
        assert 0 < seen[0] < seen[-1] == 1


def test_a_bounded_run_interviews_the_same_few_cases_under_each_noise():
    clean, noisy = cross_validate(mixed(), noises=[NO_NOISE, Noise(wrong=0.4)], most=50)
    assert len(clean) == 50
    assert [trial.truth for trial in clean] == [trial.truth for trial in noisy]
    assert Evaluation.of(noisy).accuracy < Evaluation.of(clean).accuracy - 0.1


@pytest.mark.parametrize("seed", range(24))
def test_tiny_ragged_tables_give_sound_kbs(seed):
    rng = np.random.default_rng(seed)
    count = int(rng.integers(2, 12))

    def column(*pool):
        return [*pool[:2], *(pool[i] if i < len(pool) else "" for i in rng.integers(len(pool) + 2, size=count - 2))]

    columns = {
        "a": column("no", "yes"),
        "b": column("x", "y", "z"),
        "c": column(0.0, 1e-7, 1e9),
        "d": column(-1.0, 1.0),
    }
    columns = dict(list(columns.items())[seed % 2 : 2 + seed % 3])
    outcomes = [1.0, *rng.choice([2.0, 7.0], count - 1)] if seed % 4 == 3 else rng.choice(list("VWXYZ"), count).tolist()
    kb = table(columns, outcomes, tune=seed % 5 > 0)
    learnt = learn(kb)
    assert not list(consistency.faults(KBFile.model_validate(as_file(learnt).model_dump(exclude_unset=True))))
    assert Engine(learnt.plain()).start.ranking.probabilities.sum() == approx(1)
    assert [0 <= trial.confidence <= 1 for trial in held_out(kb, noise=Noise(0.2, 0.2))] == [True] * count


def test_after_dont_know_it_asks_what_cases_with_the_same_gap_could_answer():
    test = ["yes", "no", "yes", "no", "yes", "no", "", ""] * 5
    columns = {"blood": test, "scan": test, "rash": ["yes", "no", "yes", "no", "no", "no", "yes", "no"] * 5}
    engine = Engine(learn(table(columns, ["X", "Y"] * 20, tune=False, shrinkage=0.05)).plain())
    step = engine.replay([Answer("blood", None)])
    assert (engine.start.prices[1] > engine.start.prices[2], step.next) == (True, Ask("rash"))
    assert step.ranking.probabilities == approx([0.5, 0.5])
