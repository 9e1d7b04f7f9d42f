"""The timed parts of `tests.benchmarks.learning`: one inference against desdeo-brb, and learning from large tables."""

import time
import tracemalloc
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from timeit import timeit

import numpy as np
from desdeo_brb import BRBModel, RuleBase
from desdeo_brb.inference import input_transform
from sklearn.datasets import make_classification

from engine.cases.coded import Coded
from engine.evaluation import Evaluation, recorded, trials
from engine.interview import Engine
from engine.learning import learn
from kb.knowledge import KnowledgeBase
from kb.reading import read
from kb.resolving import resolve
from tests.benchmarks.sizes import sized

ROUNDS = sized(40, 1)
HELD_OUT = sized(500, 10)
RACES = sized({"iris.csv": 135, "banknote.csv": 1300}, {"made-up.csv": 45})
CASES = sized((10_000, 100_000), (100,))


def show(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Print a Markdown table, each row as it comes."""
    print("| " + " | ".join(header) + " |\n" + "|---" * len(header) + "|")
    for row in rows:
        print("| " + " | ".join(row) + " |", flush=True)
    print()


def inference(folder: Path) -> None:
    header = "One inference", "Likelier", "desdeo-brb", "ratio", "largest difference in belief"
    show(header, (_race(folder / "cases" / name, count) for name, count in RACES.items()))


def growth(folder: Path) -> None:
    header = "Cases of 20 columns", "reading", "learning", "learning's peak memory", "kept", "step", "% right"
    show(header, map(_grow, CASES))


def _race(path: Path, count: int) -> list[str]:
    kb = learn(resolve(read(path.read_bytes(), path.name, {"model": "rules", "tune": "false"}).kb))
    order = np.random.default_rng(0).permutation(len(kb.knowledge.rows))
    inputs = Coded.of(kb.vocabulary, kb.knowledge).cells[order[count:][:15]]
    kept = tuple(kb.knowledge.rows[row] for row in order[:count])
    kb = kb.model_copy(update={"knowledge": kb.knowledge.model_copy(update={"rows": kept})})
    model, peer, answers = Engine(kb).own_model, _peer(kb), inputs.tolist()

    def ours() -> Iterator[np.ndarray]:
        for values in answers:
            belief = model.start()
            for question, value in enumerate(values):
                belief = belief.given(question, value)
            yield belief.ranking().probabilities

    def theirs() -> Iterator[np.ndarray]:
        return (peer.predict(values[None]).combined_belief_degrees[0] for values in inputs)

    rounds = [[timeit(lambda run=run: list(run()), number=1) for run in (ours, theirs)] for _ in range(ROUNDS)]
    our, their = np.median(rounds, axis=0) / len(inputs) * 1e6
    difference = np.abs(np.array(list(ours())) - list(theirs())).max()
    assert difference < 1e-6, f"the beliefs differ from desdeo-brb's by {difference}"
    return [f"{count:,} rules", f"{our:.0f} µs", f"{their:.0f} µs", f"{their / our:.1f}×", f"{difference:.0e}"]


def _peer(kb: KnowledgeBase) -> BRBModel:
    cells, outcomes = Coded.of(kb.vocabulary, kb.knowledge)
    values, grades = [np.array(question.values) for question in kb.questions.values()], len(kb.hypotheses)
    rules = RuleBase(
        precedent_referential_values=values,
        consequent_referential_values=np.arange(grades, dtype=float),
        belief_degrees=np.eye(grades)[outcomes.astype(int)],
        rule_weights=np.full(len(cells), 1 / len(cells)),
        attribute_weights=np.ones(cells.shape),
        antecedent_beliefs=input_transform(cells, values),
    )
    return BRBModel(values, rules.consequent_referential_values, rules)


def _grow(count: int) -> list[str]:
    data, started = _mixed_table(count + HELD_OUT), time.perf_counter()
    whole = resolve(read(data, "mixed.csv", {"layout": "cases"}).kb)
    table, was_read = whole.with_cases(rows=whole.cases.rows[HELD_OUT:]), time.perf_counter()
    kb, was_learnt = learn(table), time.perf_counter()

    tracemalloc.start()
    learn(table)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()

    engine, cases, began = (
        Engine(kb),
        list(recorded(whole.vocabulary, whole.cases.rows[:HELD_OUT])),
        time.perf_counter(),
    )
    run = Evaluation.of(trials(engine, cases))
    step = (time.perf_counter() - began) / run.count / run.questions
    times = f"{was_read - started:.1f} s", f"{was_learnt - was_read:.1f} s"
    results = f"{len(kb.knowledge.rows):,}", f"{step * 1000:.1f} ms", f"{100 * run.accuracy:.1f}"
    return [f"{count:,}", *times, f"{peak / 2**20:.0f} MB", *results]


def _mixed_table(count: int) -> bytes:
    """Make a CSV of ten columns of words and ten of numbers, with 5% of the cells empty."""
    numbers, classes = make_classification(110_000, 20, n_informative=8, n_classes=5, class_sep=1.5, random_state=0)
    words = np.array(["low", "lowish", "highish", "high"])[np.digitize(numbers[:count, :10], [-1, 0, 1])]
    cells = np.hstack([words, numbers[:count, 10:].round(2).astype(str)])
    cells[np.random.default_rng(0).random(cells.shape) < 0.05] = ""
    header = [*(f"sign {letter}" for letter in "abcdefghijklmnopqrst"), "class"]
    rows = ([*row, f"kind {'ABCDE'[kind]}"] for row, kind in zip(cells.tolist(), classes, strict=False))
    return "\n".join(map(",".join, [header, *rows])).encode()
