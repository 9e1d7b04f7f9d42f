"""`likelier check` on KBs with very many possible answers: python -m tests.benchmarks.wide

Time and memory follow the file when ten times the hypotheses take no more than about ten times as much.
"""

import json
import os
import random
import subprocess
import sys
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.sizes import sized
from tests.process import LIKELIER

HYPOTHESES = sized((2_000, 20_000), (50,))
KEYS = "abc"


def with_ranges(count):
    """Give hypotheses and questions. Nearly every end of a range is a new one."""
    rng = random.Random(0)

    def link():
        return {"between": sorted(round(rng.uniform(0, 1000), 3) for _end in range(2))}

    rows = {f"Cause {h}": (1 / count, {key: link() for key in KEYS}) for h in range(count)}
    return rows, {key: {"text": f"How much {key}?", "values": [0, 1000]} for key in KEYS}


def with_choices(count):
    rng, choices = random.Random(0), [f"Kind {number}" for number in range(1_000)]
    rows = {f"Cause {h}": (1 / count, {key: {rng.choice(choices): 0.9} for key in KEYS}) for h in range(count)}
    return rows, {key: {"text": f"Which {key}?", "choices": choices} for key in KEYS}


def checked(path):
    """Give the CPU seconds and the peak megabytes of one run."""
    with subprocess.Popen([LIKELIER, "check", path], stdout=subprocess.DEVNULL) as process:
        _pid, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("`likelier check` failed.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def main(path):
    print("| Links | Model | Hypotheses | CPU seconds | Peak MB |\n|---|---|---|---|---|")
    for make, model, count in product((with_ranges, with_choices), ("independent", "exclusive"), HYPOTHESES):
        rows, questions = make(count)
        hypotheses = {name: {"prior": prior, "evidence": links} for name, (prior, links) in rows.items()}
        path.write_text(json.dumps({"title": "Wide", "model": model, "questions": questions, "hypotheses": hypotheses}))
        seconds, megabytes = checked(path)
        links = make.__name__.removeprefix("with_")
        print(f"| {links} | {model} | {count:,} | {seconds:.1f} | {megabytes:.0f} |", flush=True)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Path(folder) / "wide.json")
