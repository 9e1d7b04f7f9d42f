"""The working says what its symbols mean, which rule is which, and where a likelihood comes from."""

import re

import pytest
from pytest import approx

from bot.consult import formulas
from bot.files.loading import load
from engine.interview import Engine
from engine.working.notation import Note, Topic
from kb.questions import NO, YES
from tests.engine.test_working import FILES, after, awkward, block, calculated, values, varied_rules
from tests.samples import case_table, example, written


def undefined(stage):
    """List the symbols that a reader meets before any legend, title or formula has defined them."""
    known, unknown = set(), set()
    for one in stage.blocks:
        known |= set(re.findall(r"(?:^|; )(\S+) — ", "\n".join(formulas.rows(one)), re.M))
        known |= set(re.findall(r"\b[LNu]\b", formulas.title(one)))
        known |= set(re.findall(r"(?:^|,  )(\w)\S* [=∝] ", "\n".join(one.formulas), re.M))
        text = " ".join([*one.formulas, *(line.symbol for line in one.lines)])
        text = re.sub(r"P\((?!H\))", "(", text)  # P(… | …) is the usual notation
        unknown |= set(re.findall(r"P\(H\)|p[⁺⁻]|[^\W\dΣΠₖₙ₁₂₃²]+", text)) - known
    return unknown - {"min", "max", "log", "sharpness"}


@pytest.mark.parametrize("price", ["information", "naylor", "static"])
@pytest.mark.parametrize("model", ["independent", "exclusive"])
def test_every_symbol_of_evidence_is_defined_where_a_step_first_uses_it(model, price):
    stages = after(awkward(model=model, price=price), a=YES, colour="blue", size=3.0, c=-3)
    assert set().union(*map(undefined, stages)) == set()


def test_every_symbol_of_rules_and_cases_is_defined_where_a_step_first_uses_it(tmp_path):
    stages = after(varied_rules(answer_error=0.1, sharpness=2), a=3, n=4.0, b="p")
    stages += after(load(FILES / "shelf-life.yaml", {}), warmth=10.0)
    (tmp_path / "cases.csv").write_text(case_table(40))
    for model in ("rules", "exclusive"):
        kb = load(tmp_path / "cases.csv", {"model": model})
        stages += after(kb, **{key: question.states[0] for key, question in kb.questions.items()})
    assert set().union(*map(undefined, stages)) == set()


def test_each_formula_names_the_rules_that_use_it():
    stage = after(varied_rules(), n=4.0)[1]
    assert {"#1, #2: a = S₁·S₂·…", "#3: a = max(S₁ + S₂ + …, U)"} <= set(block(stage, Topic.ACTIVATION).formulas)
    assert set(block(stage, Topic.MATCHING).formulas) == {"#1, #3: S = Σ α(A)", "#2: S = 1 − √(Σ (α − c)² / 2)"}
    assert "#3: a = max(0^0.333333, 0.666667) = 0.666667" in formulas.rows(block(stage, Topic.ACTIVATION))


def test_every_step_gives_the_rules_in_words():
    n = varied_rules().kb.questions["n"].label
    for stage in after(varied_rules(), a=NO):
        assert formulas.rows(block(stage, Topic.RULES))[1:] == [
            f"#1: IF A? — Yes AND {n} — 10 or 20 AND C? — No THEN X (0.6), Y (0.2); θ = 1",
            f"#2: IF B? — p or q AND {n} — 0 (0.3), 10 (0.7) THEN Y (1); θ = 0.5",
            f"#3: IF A? — No OR B? — r OR {n} — 20 THEN Z (0.9); θ = 1",
        ]


def mixed(**settings):
    questions = {
        "onset": {"text": "Onset?", "choices": ["sudden", "slow", "other"]},
        "heat": {"text": "Heat?", "values": [36, 38, 40]},
    }
    flu = {"fever": {"ls": 18, "ln": 0.1}, "onset": {"sudden": [0.8, 0.4]}, "heat": {"between": [38, 40]}}
    cold = {"fever": 0.3, "onset": {"slow": 0.7}, "heat": {"between": [36, 38]}}
    return Engine(written({"Flu": (0.1, flu), "Cold": (0.3, cold)}, questions, **settings).plain())


@pytest.mark.parametrize(
    ("answer", "note", "expected"),
    [
        ({"fever": -3}, Note.RATIOS, {"Flu p⁻": 0.9 / 17.9, "Flu p⁺": 16.2 / 17.9}),
        ({"onset": "sudden"}, Note.OTHER_CHOICE, {"Cold p⁺": 0.15}),
        ({"onset": "slow"}, Note.OTHER_CHOICE, {"Flu p⁺": 0.1, "Flu p⁻": 0.3}),
        ({"heat": 38.5}, Note.RANGE, {"Flu p⁺": 1 / 3, "Cold p⁺": 0}),
    ],
)
def test_a_likelihood_that_the_file_gives_in_another_form_is_worked_out(answer, note, expected):
    stage = after(mixed(), **answer)[1]
    found, used = block(stage, Topic.LIKELIHOODS), {one.subject: one.numbers for one in block(stage, Topic.BAYES).lines}
    assert found.notes == [note]
    assert {f"{line.subject} {line.symbol}": line.value for line in found.lines} == approx(expected)
    for line in found.lines:
        assert calculated(line.numbers or "0") == approx(line.value, rel=1e-5)
        assert f"{line.value:.6g}" in used[line.subject]


def test_likelihoods_that_stand_in_the_file_need_no_working():
    assert Topic.LIKELIHOODS not in [one.topic for one in after(example("flu"), fever=YES)[1].blocks]


def test_an_implied_p_minus_of_zero_is_said_to_be_kept_open():
    assert Note.KEPT_OPEN in block(after(mixed(), heat=38.5)[1], Topic.BAYES).notes


def test_choices_and_numbers_are_priced_under_a_formula_of_their_own():
    start, _first, second = after(mixed(price="naylor"), onset="slow", heat=38.0)
    assert set(block(start, Topic.PRICES).formulas) == {"Σ |P(H|E) − P(H|¬E)|", "Σ (max P(H|E) − min P(H|E))"}
    assert block(start, Topic.PRICES).notes == [Note.EXTREMES]
    assert (block(second, Topic.PRICES).formulas, block(second, Topic.PRICES).notes) == (["Σ |P(H|E) − P(H|¬E)|"], [])
    chances = [values(after(mixed(), onset=choice)[1], Topic.BAYES) for choice in ("sudden", "slow", "other")]
    spreads = [max(one[h] for one in chances) - min(one[h] for one in chances) for h in ("Flu", "Cold")]
    assert values(start, Topic.PRICES)["Onset?"] == approx(sum(spreads))
