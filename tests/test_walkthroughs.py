"""The walkthroughs are played from their own pages, in the demo, as a reader would follow them."""

import re
from pathlib import Path

import pytest

from bot.files import worker
from bot.simulator import demo

ROOT = Path(__file__).parents[1]
PAGES = sorted(ROOT.glob("docs/walkthroughs/*.md"))
BUTTON = re.compile(r"\[(\w+)\] (.+?)(?=  \[|$)", re.MULTILINE)  # as the demo prints one: its key, then its label

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)


def steps(text):
    """Pair each `> action` of a page with the lines that are quoted beneath it."""
    chat = "".join(re.findall(r"(?s)```text\n(.*?)```", text))
    return [(action, quoted) for action, *quoted in map(str.splitlines, re.split(r"(?m)^> ", chat)[1:])]


def missing(quoted, printed):
    """List the quoted lines that the screen doesn't have in that order. A page may wrap a line, or cut it short."""
    rest, absent = " ".join(BUTTON.sub(r"[\2]", printed).split()), []
    for line in filter(None, (" ".join(line.split()) for line in quoted)):
        if line in rest:
            rest = rest.partition(line)[2]
        else:
            absent.append(line)
    return absent


@pytest.fixture(autouse=True)
def no_worker_process(monkeypatch):
    """Read uploads in this process, which saves seconds. The dry run keeps its full length, as the pages quote it."""

    async def run(function, arguments, progress):
        return function(*arguments)

    monkeypatch.setattr(worker, "_run", run)


@each_page
async def test_the_chat_goes_as_the_page_says(page, monkeypatch, capsys):
    text, labels = page.read_text(encoding="utf-8"), set()

    def reader():
        printed = capsys.readouterr().out
        for action, quoted in steps(text):
            keys = {f"[{label}]": key for key, label in BUTTON.findall(printed)}
            assert action in keys or not action.startswith("["), f"no button {action} in:\n{printed}"
            yield keys.get(action, action)
            printed = capsys.readouterr().out
            assert not missing(quoted, printed), f"after > {action}:\n{printed}"
            labels.update(label for _key, label in BUTTON.findall(printed))

    async def next_line():
        return next(typed, None)

    typed = reader()
    monkeypatch.chdir(ROOT)
    monkeypatch.setattr(demo, "_next_line", next_line)
    await demo.chat([])
    assert "Manage it" in labels, "nothing was published"
    assert set(re.findall(r"\*\*(.+?)\*\*", text)) <= labels


@each_page
def test_the_page_shows_the_file_that_it_sends(page):
    text = page.read_text(encoding="utf-8")
    [shown] = re.findall(r"(?s)```csv\n(.*?)```", text)
    [sent] = set(re.findall(r"(?m)^> /upload (.+)", text))
    assert (ROOT / sent).read_text(encoding="utf-8").startswith(shown)
