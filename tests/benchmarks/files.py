"""What large files cost: python -m tests.benchmarks.files

First `likelier check` of a dense chart. Then each reader and writer at a small size and at ten times that: time is in
proportion to the file when the last column, the growth of time over the growth of size, is near 1.
"""

import random
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from kb.reading import read
from kb.writing import FORMATS, write
from tests.benchmarks.sizes import sized
from tests.benchmarks.wide import checked

HYPOTHESES = sized((1_000, 10_000), (20, 200))
CASES = sized((20_000, 200_000), (100, 1_000))
DENSE = sized((2_000, 1_000), (40, 20))  # hypotheses and questions
QUESTIONS, LINKS_EACH, COLUMNS = 500, 10, 20
LAYOUTS = {"links.csv": "links", "matrix.csv": "matrix", "key.csv": "matrix", "lists.csv": "lists"}


def lines(header: list[str], rows: Iterator[list[str]]) -> bytes:
    return "\n".join(map(",".join, [header, *rows])).encode()


def written(count: int) -> dict[str, bytes]:
    """Make a file of each layout, with this many hypotheses."""
    rng = random.Random(0)
    signs = {f"Fault {h}": rng.sample(range(1, QUESTIONS + 1), LINKS_EACH) for h in range(count)}
    headers = ["Fault", *(f"Trait {chr(65 + column)}" for column in range(COLUMNS))]

    def p() -> str:
        return f"{rng.uniform(0.01, 0.99):.2f}"

    def trait(column: int) -> str:
        low = rng.randrange(50)
        return f"{low}-{low + 9}" if column % 4 == 0 else "; ".join(rng.sample(["red", "tan", "grey", "blue"], 2))

    links = ([name, "0.01", f"Sign {j}", p(), p()] for name in signs for j in signs[name])
    mkb = ([name, "0.01", *(f"{j},{p()},{p()}" for j in signs[name])] for name in signs)
    opening = "\n".join(["Title\n\nQuestions:", *(f"Sign {j}?" for j in range(QUESTIONS)), ""])
    return {
        "links.csv": lines(["Fault", "Prior", "Symptom", "P(E|H)", "P(E|not H)"], links),
        "matrix.csv": lines(headers, ([name, *(p() for _ in range(COLUMNS))] for name in signs)),
        "key.csv": lines(headers, ([name, *map(trait, range(COLUMNS))] for name in signs)),
        "lists.csv": lines(
            ["Fault", "Symptoms"], ([name, "; ".join(f"sign {j}" for j in signs[name])] for name in signs)
        ),
        "kb.mkb": lines([opening], mkb),
    }


def recorded(count: int) -> dict[str, bytes]:
    """Make a table of this many cases: four numbers, four choices and four yes/no answers each."""
    rng = random.Random(0)

    def case() -> list[str]:
        numbers = [f"{rng.gauss(50, 10):.2f}" for _ in range(4)]
        return [*numbers, *rng.choices("abcde", k=4), *rng.choices(["yes", "no", ""], k=4), rng.choice("ABC")]

    return {"cases.csv": lines([*"abcdefghklmq", "class"], (case() for _ in range(count)))}


def chart(cell: Callable[[], str]) -> bytes:
    hypotheses, questions = DENSE
    rows = ([f"Fault {h}", *(cell() for _ in range(questions))] for h in range(hypotheses))
    return lines(["Fault", *(f"Sign {q}" for q in range(questions))], rows)


def check_charts(path: Path) -> None:
    rng = random.Random(0)
    cells = {
        "probabilities": lambda: f"{rng.uniform(0.01, 0.99):.2f}",
        "ticks": lambda: "x" if rng.random() < 0.3 else "",
    }
    print("| `check` of {:,} by {:,} | File, MB | CPU seconds | Peak MB |\n|---|---|---|---|".format(*DENSE))
    for name, cell in cells.items():
        size = path.write_bytes(chart(cell))
        seconds, megabytes = checked(path)
        print(f"| {name} | {size / 2**20:.1f} | {seconds:.1f} | {megabytes:.0f} |", flush=True)


def timed(work: Callable[[], object]) -> tuple[float, object]:
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


def measure(files: dict[str, bytes]) -> Iterator[tuple[str, int, float]]:
    """Read each file; then write the first in every format, and read that back."""
    kbs = []
    for name, data in files.items():
        seconds, reading = timed(partial(read, data, name, {"layout": LAYOUTS[name]} if name in LAYOUTS else {}))
        kbs = kbs or [reading.kb]
        yield f"read {name}", len(data), seconds
    for ending in FORMATS:
        seconds, data = timed(partial(write, kbs[0], ending))
        yield f"write {ending}", len(data), seconds
        yield f"read {ending}", len(data), timed(partial(read, data, f"kb.{ending}"))[0]


def main() -> None:
    with TemporaryDirectory() as folder:  # first, since a child's peak counts what its parent holds
        check_charts(Path(folder, "chart.csv"))
    for noun, make, (few, many) in (("hypotheses", written, HYPOTHESES), ("cases", recorded, CASES)):
        print(f"\n| Task | CPU seconds, {few:,} {noun} | CPU seconds, {many:,} {noun} | File, MB | Growth |")
        print("|---|---|---|---|---|")
        for (task, _, small), (_, size, large) in zip(list(measure(make(few))), measure(make(many)), strict=True):
            growth = large / small / (many / few)
            print(f"| {task} | {small:.2f} | {large:.2f} | {size / 2**20:.1f} | {growth:.2f} |", flush=True)


if __name__ == "__main__":
    main()
