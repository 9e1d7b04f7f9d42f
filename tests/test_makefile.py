"""What `make` does about Python and `.venv`, with stand-ins that install nothing."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not shutil.which("make"), reason="needs make")

FAKE_PYTHON = """#!/bin/sh
case "$1 $2" in
    --version*) echo Python 3.{minor}.0 ;;
    -c*) exec '{real}' -S -c "import sys; sys.version_info = (3, {minor}, 0); sys.modules['pip'] = sys; $2" ;;
    "-m venv") mkdir -p .venv/bin; cp "$0" .venv/bin/python; {venv} ;;
    "-m pip") printf '#!/bin/sh\\necho running on 3.{minor}' > .venv/bin/likelier; chmod +x .venv/bin/likelier ;;
esac
"""
WITH_PIP = 'echo "#!$(pwd -P)/.venv/bin/python" > .venv/bin/pip; chmod +x .venv/bin/pip'


@pytest.fixture
def clone(tmp_path):
    folder = tmp_path / "a clone"
    folder.mkdir()
    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy(Path(__file__).parents[1] / name, folder)
    return folder


def python(folder, minor, venv=WITH_PIP):
    path = folder.parent / f"python3.{minor}"
    path.write_text(FAKE_PYTHON.format(minor=minor, real=sys.executable, venv=venv))
    path.chmod(0o755)
    return path


def make(folder, interpreter, target="demo"):
    command = ["make", target, f"PYTHON={interpreter}"]
    return subprocess.run(command, cwd=folder, env={"PATH": os.environ["PATH"]}, capture_output=True, text=True)


@pytest.mark.parametrize("target", ["demo", "run", "test", "lint"])
def test_too_old_a_python_is_named_with_the_way_out_and_leaves_nothing(clone, target):
    done = make(clone, python(clone, 10), target)
    assert "needs Python 3.11 or later" in done.stderr and "is Python 3.10.0" in done.stderr
    assert f"make {target} PYTHON=" in done.stderr
    assert done.returncode and not (clone / ".venv").exists()


def test_a_venv_that_could_not_be_finished_is_removed(clone):
    assert make(clone, python(clone, 11, venv="exit 1")).returncode
    assert not (clone / ".venv").exists()


def test_a_sound_venv_is_used_as_it_is(clone):
    make(clone, python(clone, 11))
    assert make(clone, python(clone, 10)).stdout == "running on 3.11\n"


@pytest.mark.parametrize("fault", ["too old", "no interpreter", "moved"])
def test_an_unsound_venv_is_made_anew(clone, fault):
    make(clone, python(clone, 11))
    if fault == "too old":
        shutil.copy(python(clone, 10), clone / ".venv/bin/python")
    elif fault == "no interpreter":
        (clone / ".venv/bin/python").unlink()
    else:
        clone = clone.rename(clone.with_name("elsewhere"))
    assert make(clone, python(clone, 12)).stdout.endswith("running on 3.12\n")
