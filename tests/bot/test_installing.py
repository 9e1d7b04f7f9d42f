"""Likelier as others get it: installed in a new environment, and run far from the checkout."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from kb.language import _, speaking
from tests.process import environment

ROOT = Path(__file__).parents[2]

pytestmark = pytest.mark.skipif(
    not os.environ.get("TEST_INSTALLING"), reason="downloads packages: set TEST_INSTALLING=1, as .ci/run does"
)


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=900, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(requirement, target):
    run(sys.executable, "-m", "venv", target)
    run(target / "bin" / "pip", "install", "--no-compile", "--constraint", ROOT / "constraints.txt", requirement)


def from_a_wheel(folder, target):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    install(next(folder.glob("*.whl")), target)


def from_a_git_url(folder, target):
    install(f"git+{ROOT.as_uri()}", target)


def as_the_image_does(folder, target):
    """Follow the Dockerfile's build stage, with its paths moved."""
    stage = (ROOT / "deploy" / "Dockerfile").read_text().split("\nFROM ")[1]
    for line in stage.splitlines()[1:]:
        moved = line.replace(" /source", f" {folder}/source").replace("/opt/likelier", str(target))
        instruction, *words = shlex.split(moved)
        if instruction == "RUN":
            run(*words)
            continue
        assert instruction == "COPY"
        Path(words[-1]).mkdir(parents=True, exist_ok=True)
        for source in (ROOT / word for word in words[:-1]):
            shutil.copytree(source, words[-1], dirs_exist_ok=True) if source.is_dir() else shutil.copy(
                source, words[-1]
            )
    shutil.rmtree(folder / "source")
    run(target / "bin" / "python", "-c", "import bot.store.postgres", cwd=folder)


@pytest.mark.parametrize("way", [from_a_wheel, from_a_git_url, as_the_image_does])
def test_the_installed_demo_has_its_examples_translations_and_migrations(way, tmp_path):
    target = tmp_path / "environment"
    way(tmp_path, target)
    (tmp_path / "own.yaml").write_text((ROOT / "kb" / "examples" / "flu.yaml").read_text(encoding="utf-8"), "utf-8")
    typed = (
        "It only clicks\nHeadlights dim\nMore\nFinish\n/upload own.yaml\n"
        "/language\nРусский\n/start car\n/language\n中文\n/start car\n"
    )
    chat = run(target / "bin" / "likelier", "demo", input=typed, cwd=tmp_path, env=environment())
    assert "✓ Headlights dim" in chat and "Flat battery" in chat and "Publish" in chat
    for code, rest in zip(("ru", "zh"), chat.split("> /start car")[1:], strict=True):
        with speaking(code):
            assert _("Don't know") in rest
    shutil.rmtree(target)
