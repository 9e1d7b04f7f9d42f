"""Belief rules and learning on public tables: accuracy, questions, honesty of confidence, speed and growth.

    python -m tests.benchmarks.learning DATA_FOLDER [PART...]

The parts are numeric, pipeline, categorical, inference and growth. Folds are plain stratified ones, as in the papers.
Small tables are dealt into folds several times, to lessen the luck of the deal.
"""

import sys
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import numpy as np
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.model_selection import KFold, PredefinedSplit, StratifiedKFold, cross_val_predict

from engine.cases.coded import Coded
from engine.evaluation import Evaluation
from engine.learning import cross_validate
from engine.users import NO_NOISE, Noise
from kb.reading import read
from kb.resolving import resolve
from tests.benchmarks import learning_speed
from tests.benchmarks.learning_speed import show
from tests.benchmarks.sizes import DATA, SMOKE, public_files, sized

NUMERIC = ["iris", "wine", "seeds", "glass", "ecoli", "pima", "cancer-wdbc", "transfusion", "banknote", "knowledge"]
CATEGORICAL = ["soybean", "dermatology", "audiology", "zoo", "mushroom"]
PLAIN = {"model": "rules", "tune": "false", "stop": "all"}
TEXTBOOK = {"model": "independent", "price": "naylor", "stop": "bounds"}
PIPELINE = {
    "questions.flow_diff.values": "-11;-6;-3;-1;0;1;2;3",
    "questions.pressure_diff.values": "-0.061;-0.005;-0.002;0;0.005;0.01;0.06",
    "utilities": "0,2,4,6,8",
}
NOISY = Noise(wrong=0.1, unknown=0.1)
ENOUGH_TRIALS = sized(600, 1)


class Table:
    def __init__(self, folder: Path, name: str, folds: int, shuffled: bool = True) -> None:
        self.path = folder / "cases" / f"{name}.csv"
        self.kb = resolve(read(self.path.read_bytes(), self.path.name).kb)
        self.cases = Coded.of(self.kb.vocabulary, self.kb.cases)
        seeds = range(-(-ENOUGH_TRIALS // len(self.kb.cases.rows)))
        self.deals = [self._deal(sized(folds, 2), seed if shuffled else None) for seed in seeds]

    def evaluate(self, settings: dict[str, str], noises: Sequence[Noise] = (NO_NOISE,)) -> list[Evaluation]:
        kb = resolve(read(self.path.read_bytes(), self.path.name, settings).kb)
        runs = [cross_validate(kb, deal, noises) for deal in self.deals]
        return [Evaluation.of(trial for run in runs for trial in run[n]) for n in range(len(noises))]

    def forest(self) -> float:
        """Give a random forest's accuracy on the same folds, or its mean absolute error."""
        cells, outcomes = self.cases
        forest = (RandomForestRegressor if self.kb.vocabulary.estimate else RandomForestClassifier)(random_state=0)
        guesses = np.array([cross_val_predict(forest, cells, outcomes, cv=PredefinedSplit(d)) for d in self.deals])
        return np.mean(abs(guesses - outcomes) if self.kb.vocabulary.estimate else guesses == outcomes)

    def _deal(self, folds: int, seed: int | None) -> np.ndarray:
        splitter = (KFold if self.kb.vocabulary.estimate else StratifiedKFold)(
            folds, shuffle=seed is not None, random_state=seed
        )
        fold_of = np.zeros(len(self.kb.cases.rows), dtype=int)
        with warnings.catch_warnings(action="ignore"):  # about classes with fewer cases than there are folds
            for fold, (_, rows) in enumerate(splitter.split(*self.cases)):
                fold_of[rows] = fold
        return fold_of


def numeric(folder: Path) -> None:
    def figures(name: str) -> list[float]:
        table = Table(folder, name, 10)
        runs = PLAIN | {"activation": "product"}, PLAIN | {"activation": "uncertain"}, {"stop": "all"}, {}
        *full, early = (table.evaluate(settings)[0] for settings in runs)
        return [*(100 * run.accuracy for run in full), 100 * table.forest(), *_figures(early)]

    header = "plain `product`", "plain `uncertain`", "`stop=all`", "random forest", "default"
    show(
        ("Ten folds, % right / questions / % confidence", *header),
        _with_mean(sized(NUMERIC, ["made-up"]), figures, [1, 1, 1, 1, 3]),
    )


def pipeline(folder: Path) -> None:
    def rows() -> Iterator[list[str]]:
        for label, shuffled in ("shuffled", True), ("blocks of time", False):
            table = Table(folder, "pipeline-leak", 10, shuffled)
            runs = *(PLAIN | PIPELINE | {"activation": name} for name in ("product", "uncertain")), {}
            product, uncertain, default = (table.evaluate(settings)[0].mae for settings in runs)
            cut = f"{uncertain:.3f} ({uncertain / product - 1:+.1%})"
            yield [label, f"{product:.3f}", cut, f"{default:.3f}", f"{table.forest():.3f}"]

    show(("Pipeline leak, mean error", "plain `product`", "plain `uncertain`", "default", "random forest"), rows())


def categorical(folder: Path) -> None:
    def figures(name: str) -> list[float]:
        table = Table(folder, name, 5)
        textbook, noisy_textbook = table.evaluate(TEXTBOOK, (NO_NOISE, NOISY))
        clean, noisy = table.evaluate({}, (NO_NOISE, NOISY))
        (warned,) = table.evaluate({"answer_error": "0.1"}, (NOISY,))
        runs = _figures(textbook)[:2], _figures(clean), _figures(noisy_textbook)[:2], _figures(noisy), _figures(warned)
        return [figure for run in runs for figure in run]

    header = "textbook", "default", "textbook, noisy", "default, noisy", "`answer_error=0.1`, noisy"
    show(
        ("Five folds, % right / questions / % confidence", *header),
        _with_mean(sized(CATEGORICAL, ["made-up-words"]), figures, [2, 3, 2, 3, 3]),
    )
    print("Textbook: `model=independent price=naylor stop=bounds`. Noisy: 10% wrong and 10% unknown answers.\n")


def _figures(run: Evaluation) -> list[float]:
    return [100 * run.accuracy, run.questions, 100 * run.confidence]


def _with_mean(names: list[str], figures, per_cell: list[int]) -> Iterator[list[str]]:
    def row(name: str, numbers: Sequence[float]) -> list[str]:
        cells = np.split(np.array(numbers), np.cumsum(per_cell)[:-1])
        return [name, *(" / ".join(f"{number:.1f}" for number in cell) for cell in cells)]

    seen = []
    for name in names:
        seen.append(figures(name))
        yield row(name, seen[-1])
    yield row("**mean**", [fmean(column) for column in zip(*seen, strict=True)])


def _make_up(folder: Path) -> Path:
    """Write a small table of each kind, so that a smoke run needs no public files."""
    points = np.random.default_rng(0).uniform(-1, 1, (60, 2)).round(2).tolist()
    tables = {
        "made-up": ["x,y,class", *(f"{x},{y},{'AB'[x > y]}" for x, y in points)],
        "made-up-words": ["x,y,class", *(f"{x > 0},{y > 0},{'AB'[x > y]}" for x, y in points)],
        "pipeline-leak": ["flow_diff,pressure_diff,leak", *(f"{x},{y / 20:.4f},{4 + 4 * x:.2f}" for x, y in points)],
    }
    (folder / "cases").mkdir()
    for name, rows in tables.items():
        (folder / "cases" / f"{name}.csv").write_text("\n".join(rows))
    return folder


def main(folder: str | Path = DATA, *names: str) -> None:
    with TemporaryDirectory() as scratch:
        tables = _make_up(Path(scratch)) if SMOKE else public_files(folder)
        for part in numeric, pipeline, categorical, learning_speed.inference, learning_speed.growth:
            if not names or part.__name__ in names:
                part(tables)


if __name__ == "__main__":
    main(*sys.argv[1:])
