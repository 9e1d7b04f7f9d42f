"""Links are kept as runs of equal probability. On long runs, they agree with a full table and plain arithmetic."""

import json
import random
import tracemalloc
from itertools import pairwise, product
from math import exp, log2, prod, sqrt

import pytest
from pytest import approx

from bot.files.loading import load
from engine import audit
from engine.bayes.reading import FEW_STATES
from engine.interview import Engine
from engine.moves import Answer
from kb.problems import KBError
from kb.reading import read
from tests.benchmarks.wide import with_choices, with_ranges
from tests.samples import written

CHOICES = [f"c{number}" for number in range(FEW_STATES + 6)]
QUESTIONS = {
    "size": {"text": "Size?", "values": [0, 100]},
    "mass": {"text": "Mass?", "values": [0, 100]},
    "make": {"text": "Make?", "choices": CHOICES},
}

seeds = pytest.mark.parametrize(("seed", "error"), [(0, 0), (1, 0), (2, 0.05), (3, 0.2)])


@pytest.fixture(autouse=True)
def as_if_large(monkeypatch):
    monkeypatch.setattr("engine.bayes.reading.FEW_ENTRIES", 0)


class Plain:
    """A seeded KB, with P(answer | hypothesis) written out for every answer that differs from its neighbours."""

    def __init__(self, seed, error):
        self.rng = rng = random.Random(seed)
        self.error, self.priors = error, [rng.uniform(0.01, 0.3) for _h in range(16)]
        self.links = [self._drawn_links() for _prior in self.priors]
        self.answers = {"size": self._numbers("size"), "mass": self._numbers("mass"), "make": CHOICES}
        assert min(map(len, self.answers.values())) > FEW_STATES
        self.table = {key: [self._row(key, links.get(key)) for links in self.links] for key in QUESTIONS}

    def _drawn_links(self):
        rng = self.rng
        links = {key: {"between": (rng.randint(0, 55), rng.randint(56, 100))} for key in ("size", "mass")}
        links["make"] = {choice: rng.uniform(0.05, 0.3) for choice in rng.sample(CHOICES, 3)}
        return {key: link for key, link in links.items() if rng.random() < 0.85}

    def _numbers(self, key):
        ends = sorted({0, 100, *(end for links in self.links if key in links for end in links[key]["between"])})
        return [-1.0, *map(float, ends), *((low + high) / 2 for low, high in pairwise(ends)), 101.0]

    def _row(self, key, link):
        answers = self.answers[key]
        if link is None:
            return dict.fromkeys(answers, 1 / len(answers))
        if key == "make":
            return {choice: link.get(choice, (1 - sum(link.values())) / (len(answers) - 3)) for choice in answers}
        inside = [number for number in answers if link["between"][0] <= number <= link["between"][1]]
        return {number: 1 / len(inside) if number in inside else 0 for number in answers}

    def engine(self, model):
        rows = {f"H{h}": row for h, row in enumerate(zip(self.priors, self.links, strict=True))}
        return Engine(written(rows, QUESTIONS, model=model, stop="all", answer_error=self.error))

    def drawn(self, *keys):
        return [(key, self.rng.choice(self.answers[key])) for key in keys]

    def slipped(self, key, chance):
        return (1 - self.error) * chance + self.error * (1 - chance) / (len(self.answers[key]) - 1)

    def likelihood(self, h, given):
        return prod(self.slipped(key, self.table[key][h][value]) for key, value in given)

    def exclusive(self, given, priors=None):
        joint = [prior * self.likelihood(h, given) for h, prior in enumerate(priors or self.priors)]
        return [share / sum(joint) for share in joint]

    def independent(self, given):
        def absent(h, key, value):
            others = [(prior, self.table[key][o][value]) for o, prior in enumerate(self.priors) if o != h]
            return self.slipped(key, sum(p * chance for p, chance in others) / sum(p for p, _c in others) or 0.001)

        def posterior(h, prior):
            own = [(key, value) for key, value in given if key in self.links[h]]
            holds = prior * self.likelihood(h, own)
            return holds / (holds + (1 - prior) * prod(absent(h, *answer) for answer in own))

        return [posterior(h, prior) for h, prior in enumerate(self.priors)]


def belief_after(engine, given):
    belief = engine.model.start()
    for key, value in given:
        belief = belief.given(engine.question_index[key], value)
    return belief


def unasked(engine, given):
    return engine.replay(Answer(*answer) for answer in given).unasked


def entropy(chances):
    return -sum(chance * log2(chance) for chance in chances if chance)


@seeds
@pytest.mark.parametrize("model", ["exclusive", "independent"])
def test_posteriors_equal_brute_force(model, seed, error):
    plain = Plain(seed, error)
    engine = plain.engine(model)
    singles = [[(key, value)] for key in QUESTIONS for value in plain.answers[key]]
    for given in [*singles, *(plain.drawn("make", "size") for _time in range(10))]:
        assert belief_after(engine, given).ranking().probabilities == approx(getattr(plain, model)(given), abs=1e-9)


@seeds
def test_information_equals_brute_force(seed, error):
    plain = Plain(seed, error)
    engine = plain.engine("exclusive")
    for given in [], plain.drawn("make"):
        weights = plain.exclusive(given, [sqrt(prior) for prior in plain.priors])
        found = belief_after(engine, given).forecast(unasked(engine, given), 0).information
        for key in QUESTIONS.keys() - dict(given).keys():
            rows = [[plain.likelihood(h, [(key, value)]) for value in plain.answers[key]] for h in range(len(weights))]
            chances = [sum(w * p for w, p in zip(weights, column, strict=True)) for column in zip(*rows, strict=True)]
            expected = entropy(chances) - sum(w * entropy(row) for w, row in zip(weights, rows, strict=True))
            assert found[engine.question_index[key]] == approx(expected, abs=1e-6)


@seeds
def test_naylor_prices_equal_brute_force(seed, error):
    plain = Plain(seed, error)
    engine = plain.engine("exclusive")
    for given in [], plain.drawn("make"):
        found = belief_after(engine, given).swings()
        for key in QUESTIONS.keys() - dict(given).keys():
            after = [plain.exclusive([*given, (key, value)]) for value in plain.answers[key]]
            expected = sum(max(column) - min(column) for column in zip(*after, strict=True))
            assert found[engine.question_index[key]] == approx(expected, abs=1e-6)


@pytest.mark.parametrize("seed", range(3))
def test_bounds_equal_brute_force(seed):
    plain = Plain(seed, error=0.05)
    engine, given = plain.engine("exclusive"), plain.drawn("size")
    endings = list(product(*([(key, value) for value in plain.answers[key]] for key in ("mass", "make"))))
    likelihoods = [[plain.likelihood(h, ending) for ending in endings] for h in range(len(plain.priors))]
    for leader in 0, 7:
        ratios = [max(a / b for a, b in zip(row, likelihoods[leader], strict=True)) for row in likelihoods]
        assert [exp(gain) for gain in engine.model.gains_on(leader, unasked(engine, given))] == approx(ratios)


@pytest.mark.parametrize("model", ["exclusive", "independent"])
@pytest.mark.parametrize("make", [with_ranges, with_choices])
def test_memory_follows_the_file_and_not_hypotheses_times_answers(make, model):
    kb = written(*make(1_000), model=model, stop="all")
    tracemalloc.start()
    try:
        engine = Engine(kb)
        assert engine.start.next
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < len(engine.model.links.states) * 1_000 * 8 / 3  # a third of one full table of floats


@pytest.mark.parametrize(
    "fields",
    [
        {"model": "exclusive", "hypotheses": {"H": {"prior": 1e308, "evidence": {"a": 0.9}}}},
        {"hypotheses": {"H": {}}, "rules": [{"if": {"a": "yes"}, "then": "H", "weight": 1e308}]},
    ],
)
def test_a_number_that_would_overflow_is_refused_with_its_place_and_the_limit(fields):
    with pytest.raises(KBError, match=r"line 1: “1e\+308” is too high: it must be at most 1e\+100"):
        read(json.dumps({"title": "Title", "questions": {"a": "A?"}} | fields).encode(), "kb.json", {})


@pytest.mark.parametrize("seed", range(10))
def test_many_certain_links_raise_no_false_warning_that_a_hypothesis_can_never_win(seed):
    rng = random.Random(seed)
    rows = {f"H{h}": (1, {f"s{q}": rng.choice([0, 0, 1, 1, 0.3, 0.6, 0.8]) for q in range(20)}) for h in range(3)}
    engine = Engine(written(rows, model="exclusive", stop="all"))
    for h, (_prior, links) in enumerate(rows.values()):
        typical = [(key, 5 if chance > 0.5 else -5) for key, chance in links.items()]
        assert belief_after(engine, typical).ranking().leader == h
    assert "never win" not in " ".join(map(str, audit.warnings(engine)))


def test_the_table_that_was_falsely_warned_about_gets_no_such_warning(shared_data):
    engine = Engine(load(shared_data / "faults" / "false-never-win.csv", {}))
    assert "never win" not in " ".join(map(str, audit.warnings(engine)))
