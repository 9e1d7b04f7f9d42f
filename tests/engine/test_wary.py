"""The default interview: slips, causes that the KB lacks, two causes, ticks and rough numbers."""

from math import inf, prod

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from engine import explanation
from engine.evaluation import Evaluation, recorded, simulated, trials
from engine.interview import Engine
from engine.learning import held_out, learn
from engine.moves import Answer, Ask, Sign, Tick, Ticks
from engine.policy.verdicts import Verdict
from engine.protocol import Case
from engine.users import NO_NOISE, User
from kb.questions import NO, YES, AnyOf, Between
from kb.resolving import resolve
from tests.kb.samples import kb_of
from tests.samples import example, generated, written


def faults(count=12, **options):
    """Fault n shows signs 3n to 3n + 2, always and only."""
    rows = {f"F{h}": (1, {f"s{3 * h + n}": 1 for n in range(3)}) for h in range(count)}
    return written(rows, model="exclusive", **options)


def interview(kb, **answers):
    """Play a user who denies whatever they don't mention, and list the prompts that they meet."""
    engine = Engine(kb)
    denials = {key: NO for key, question in kb.questions.items() if question.kind == "yes_no"}
    user = User(engine, Case(denials | answers, ""), NO_NOISE, np.zeros((len(engine.questions), 2)))
    step, prompts = engine.start, []
    while step.next:
        prompts.append(step.next)
        step = step.leading_to(engine.amended(step.moves, user.reply(step.next)[0]))
    return step, prompts


def test_a_figure_is_the_hypothesiss_share_beside_its_rivals_their_relatives_and_the_stranger():
    rows = {"H": (3, {"a": 1, "b": 0.5}), "I": (1, {"a": 0.2, "b": 0.9})}
    step = Engine(written(rows, model="exclusive")).replay([Answer("a", YES), Answer("b", NO)])

    def noticed(p):
        return 0.01 + 0.91 * p

    by_answer = [[noticed(p) for p in (1, 0.2, 0.01)], [1 - noticed(p) for p in (0.5, 0.9, 0.01)]]
    own = [prod(chances[row] for chances in by_answer) for row in range(3)]
    akin = [prod(0.6 * chances[row] + 0.4 * sum(chances) / 3 for chances in by_answer) for row in range(2)]
    known = 0.8 * np.array([0.75 * own[0], 0.25 * own[1]])
    unknown = 0.2 * (0.95 * (0.75 * akin[0] + 0.25 * akin[1]) + 0.05 * own[2])
    assert step.ranking.probabilities == approx(known / (known.sum() + unknown))
    assert step.ranking.something_else == approx(unknown / (known.sum() + unknown))


def test_the_leader_is_confirmed_by_all_its_signs():
    step, _prompts = interview(faults(), s0=YES, s1=YES, s2=YES)
    assert (step.winner, step.answers.keys() >= {"s0", "s1", "s2"}) == ("F0", True)


def test_one_missed_sign_does_not_decide_and_is_asked_again_once():
    step, prompts = interview(faults(), s0=YES, s1=YES)
    assert step.engine.hypotheses[step.ranking.leader] == "F0"
    assert prompts[-1] == Ask("s2")
    assert explanation.conflicts(step, 0) == [Answer("s2", NO)]


def test_a_cause_that_shares_one_sign_with_a_known_one_gets_no_winner():
    step, _prompts = interview(faults(), s0=YES)
    assert (step.verdict, step.winner) == (Verdict.NO_MATCH, None)
    assert interview(faults(something_else=0), s0=YES)[0].winner == "F0"


def test_denying_everything_soon_ends_with_no_known_problem():
    step, prompts = interview(generated(130, 400, model="exclusive"))
    assert (step.verdict, len(prompts) <= 5) == (Verdict.NO_SIGNS, True)


@pytest.mark.parametrize(("causes", "named"), [(2, {0, 1}), (1, set())])
def test_two_causes_are_both_named_where_the_kb_allows_it(causes, named):
    step, _prompts = interview(faults(causes=causes), **{f"s{n}": YES for n in range(6)})
    assert set(step.causes) == named


def test_a_key_never_names_two_species():
    questions = {key: {"text": key, "choices": ["x", "y"]} for key in "abcd"}
    rows = {name: (1, {key: {name.lower(): 1} for key in questions}) for name in "XY"}
    step, _prompts = interview(written(rows, questions, model="exclusive"), a="x", b="x", c="y", d="y")
    assert step.causes == []


def test_a_screen_spreads_over_causes_and_leaves_out_flags_pictures_and_gated_signs():
    special = {"s0": {"red_flags": {"yes": "Run."}}, "s1": {"picture": "https://example.org/a.png"}}
    special["s2"] = {"ask_if": {"s0": "yes"}}
    opening = Engine(faults(questions={key: {"text": key} | extra for key, extra in special.items()})).start.next
    owners = [int(sign.question[1:]) // 3 for sign in opening.signs]
    assert (len(set(owners)), 0 in owners, opening.opening) == (6, False, True)


@pytest.mark.parametrize("options", [{"ticks": 1}, {"stop": "all"}, {"price": "naylor"}, {"scale": "eleven"}])
def test_some_settings_ask_one_question_at_a_time(options):
    assert all(isinstance(prompt, Ask) for prompt in interview(faults(**options), s0=YES)[1])


def test_not_sure_asks_the_unticked_signs_singly():
    engine = Engine(faults())
    first, *rest = signs = engine.start.next.signs
    step, asked = engine.start.then(Ticks(Tick(signs, frozenset([first])), "unsure")), []
    while isinstance(step.next, Ask) and len(asked) < len(rest):
        asked.append(Sign(step.next.question))
        step = step.then(Answer(step.next.question, -3))
    assert (asked, step.answers[first.question]) == (rest, YES)


def test_no_interview_runs_past_twelve_screens():
    engine = Engine(generated(300, 200, links=3, ticks=1))
    assert max(trial.screens for trial in trials(engine, simulated(engine, 10))) <= 12


def test_a_prospecting_kb_never_shows_more_than_its_own_odds_allow():
    step, _prompts = interview(example("granite"), grains=YES, quartz=YES)
    assert step.ranking.probabilities == approx([0.4 / (0.4 + 0.99)])


def sizes(**options):
    spans = {"Small": (2, 5), "Middling": (7, 14), "Large": (20, 35)}
    rows = {name: (1, {"n": {"between": span}}) for name, span in spans.items()}
    return Engine(written(rows, {"n": {"text": "How long?", "values": [2, 35]} | options}, model="exclusive"))


def test_a_range_has_soft_ends_and_a_button_of_its_own():
    engine = sizes()
    assert engine.replay([Answer("n", 5.2)]).winner == "Small"
    edges = [-inf, *engine.start.next.cuts, inf]
    winners = {engine.replay([Answer("n", Between(*edges[at : at + 2]))]).winner for at in range(len(edges) - 1)}
    assert winners >= set(engine.hypotheses)


def test_no_button_lies_across_a_red_flag():
    assert 30 in sizes(red_flags={"30..": "Too long."}).start.next.cuts


def test_a_number_far_outside_the_kb_is_pointed_out_and_wins_nothing():
    step = sizes().replay([Answer("n", 90.0)])
    assert (explanation.far_numbers(step), step.winner) == ([(Answer("n", 90.0), Between(2, 35))], None)


def test_several_choices_keep_each_hypothesis_that_has_one_of_them():
    shapes = ["oval", "round", "long"]
    rows = {shape: (1, {"shape": {shape: 1}}) for shape in shapes}
    engine = Engine(
        written(rows, {"shape": {"text": "Shape?", "choices": shapes}}, model="exclusive", something_else=0)
    )
    chances = engine.replay([Answer("shape", AnyOf(("oval", "round")))]).ranking.probabilities
    assert chances == approx([0.49, 0.49, 0.02])


def log_of(blank):
    """Each fault's sign is noted when it is there, and the others are left blank or are denied at random."""
    rng, lines = np.random.default_rng(0), ["a,b,c,Fault"]
    for fault in rng.integers(3, size=150):
        lines.append(",".join([*(blank(sign == fault, rng) for sign in range(3)), "XYZ"[fault]]))
    return resolve(kb_of("\n".join(lines)))


def test_blanks_are_read_as_no_only_where_that_predicts_better():
    noted = log_of(
        lambda has, rng: rng.choice(["yes", "no"], p=[0.9, 0.1]) if has else rng.choice(["", "yes"], p=[0.95, 0.05])
    )
    mislaid = log_of(lambda has, rng: rng.choice(["", "yes" if has else "no"]))
    assert [learn(data).knowledge.blanks for data in (noted, mislaid)] == ["no", "unknown"]
    assert Evaluation.of(held_out(noted, 3)).accuracy > 0.85


def test_a_few_rows_repeated_give_no_figure_and_held_out_rows_keep_their_order():
    rows = [",".join(["yes" if q % 3 == h else "no" for q in range(12)] + ["XYZ"[h]]) for h in range(3)]
    assert held_out(resolve(kb_of("\n".join([",".join([*"abcdefghijkl", "Fault"]), *rows * 100])))) == []
    data = log_of(lambda has, rng: rng.choice(["no", "yes"], p=[0.2, 0.8] if has else [0.8, 0.2]))
    assert [trial.truth for trial in held_out(data, 3)] == [row[-1] for row in data.cases.rows]


def test_a_complaint_is_confirmed_on_the_first_screen_and_taps_count_each_button():
    engine = Engine(faults(questions={"s30": "Smoke from the back?"}))
    cells = ["yes" if key in ("s30", "s31", "s32") else "" for key in engine.questions]
    [trial] = trials(engine, recorded(engine.kb.vocabulary, [(*cells, "F10")], ["there is smoke"]))
    assert (trial.causes, trial.screens <= 2, trial.taps) == (("F10",), True, trial.screens + 3)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    st.lists(st.lists(st.sampled_from([None, 0, 0.001, 0.5, 1]), min_size=8, max_size=8), min_size=1, max_size=5),
    st.sampled_from(["independent", "exclusive"]),
    st.sampled_from([0, 0.2]),
    st.lists(st.sampled_from([YES, NO, 3, None]), min_size=8, max_size=8),
)
def test_extreme_numbers_give_probabilities_and_never_nan(table, model, something_else, values):
    links = [{f"q{q}": p for q, p in enumerate([row[0] or 1, *row[1:]]) if p is not None} for row in table]
    rows, keys = {f"H{h}": (0.1 * h or 1, own) for h, own in enumerate(links)}, [f"q{q}" for q in range(8)]
    kb = written(rows, dict.fromkeys(keys, "Well?"), model=model, something_else=something_else)
    step, _prompts = interview(kb, **dict(zip(keys, values, strict=True)))
    assert ((step.ranking.probabilities > 0) & (step.ranking.probabilities <= 1)).all()
    assert np.isfinite(step.prices).all()


def test_a_lookalike_that_differs_in_one_character_gets_no_winner_once_that_answer_is_given_twice():
    rows = [f"Shrub {n},{n % 2}a,{n % 3}b,{n % 4}c,{n % 5}d" for n in range(12)]
    kb = resolve(kb_of("\n".join(["Species,Leaf,Bud,Fruit,Bark", *rows])))
    known = {"Leaf": "1a", "Bud": "1b", "Fruit": "1c", "Bark": "1d"}
    assert interview(kb, **known)[0].winner == "Shrub 1"
    lookalike, prompts = interview(kb, **known | {"Leaf": "0a"})
    assert (lookalike.verdict, prompts[-1]) == (Verdict.NO_MATCH, Ask("Leaf"))
