"""How large a benchmark runs. With SMOKE=1 it runs small, to show only that it still works."""

import os
import sys
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

SMOKE = bool(os.environ.get("SMOKE"))
DATA = Path(__file__).parents[3] / "shared" / "data"


def sized(full: T, small: T) -> T:
    return small if SMOKE else full


def public_files(folder: str | Path = DATA) -> Path:
    """Give the folder of public files. They aren't part of the project, so a smoke run without them is skipped."""
    if not Path(folder).is_dir():
        print(f"{'Skipped: this' if SMOKE else 'This'} needs the public files in {folder}.", file=sys.stderr)
        sys.exit(0 if SMOKE else 1)
    return Path(folder)
