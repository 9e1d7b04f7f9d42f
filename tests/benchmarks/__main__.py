"""Run every benchmark small, or those that are named: python -m tests.benchmarks [NAME...]

A benchmark is a module of this folder that can be run. It takes its sizes from `sizes.sized`.
"""

import os
import subprocess
import sys
from pathlib import Path

NO_BENCHMARKS = {"__main__", "peers"}
MOST_SECONDS = 300


def benchmarks():
    modules = sorted(Path(__file__).parent.glob("*.py"))
    return [p.stem for p in modules if p.stem not in NO_BENCHMARKS and '"__main__"' in p.read_text(encoding="utf-8")]


def works(name):
    print(f"\n== {name}", flush=True)
    command, env = [sys.executable, "-m", f"tests.benchmarks.{name}"], {"SMOKE": "1", "OPENBLAS_NUM_THREADS": "1"}
    return subprocess.run(command, env=os.environ | env, timeout=MOST_SECONDS).returncode == 0


if __name__ == "__main__":
    if broken := [name for name in sys.argv[1:] or benchmarks() if not works(name)]:
        sys.exit(f"These benchmarks failed: {', '.join(broken)}")
