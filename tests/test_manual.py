"""The manual's examples and commands work as printed."""

import asyncio
import re
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli.main import app
from bot.files.report import examine
from bot.simulator.script import play
from docs import draw_chat
from tests.samples import case_table

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text(encoding="utf-8") for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")))}


def blocks(language):
    return [block for text in PAGES.values() for block in re.findall(rf"(?s)```{language}\n(.*?)```", text)]


OFFLINE = r"(?m)^likelier ((?:check|ask|evaluate|convert|schema|test)\b.*)"
COMMANDS = [command for block in blocks("sh") for command in re.findall(OFFLINE, block)]


@pytest.mark.parametrize("text", [block for block in blocks("yaml") if "questions:" in block], ids=lambda t: t[7:20])
def test_each_kb_reads_and_passes_its_own_tests(text):
    report = examine(text.encode(), "example.yaml", {})
    assert (report.errors, report.questions > 0) == ([], True)


def test_the_script_plays(tmp_path):
    [script] = [block for block in blocks("yaml") if "chat:" in block]
    (tmp_path / "script.yaml").write_text(script.replace("../..", str(ROOT)), encoding="utf-8")
    assert asyncio.run(play(tmp_path / "script.yaml"))


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_runs(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in ("kb", "tests"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    (tmp_path / "cases.csv").write_text(case_table(60))
    result = CliRunner().invoke(app, shlex.split(command, comments=True), catch_exceptions=False)
    assert result.exit_code == 0, result.output


def test_the_readmes_picture_shows_todays_screens():
    drawn = draw_chat.PICTURE.read_text(encoding="utf-8")
    assert draw_chat.picture() == drawn, "draw it again: python docs/draw_chat.py"


def test_the_readme_lists_every_page():
    listed = re.findall(r"(?m)^\| \[.+?\]\((.+?)\)", PAGES[ROOT / "README.md"])
    assert {ROOT / link for link in [*listed, "README.md"]} == set(PAGES)


def test_each_link_leads_to_a_page():
    links = [(path, link) for path, text in PAGES.items() for link in re.findall(r"\]\((?!http)([^)#]+)", text)]
    assert links
    assert [link for path, link in links if not (path.parent / link).exists()] == []
