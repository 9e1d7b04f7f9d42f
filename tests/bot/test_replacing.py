"""A new version keeps the operator's choices and the KB's visibility, however it is published."""

import pytest

from bot.files.choices import carry_over
from bot.store import catalogue
from bot.store.catalogue import Source
from tests.bot.visitor import OPERATOR, Visitor
from tests.process import command, environment

TABLE = b"""hypothesis,prior,question,P(E|H),P(E|not H)
Pump,0.3,Wet?,0.9,0.05
,,Loud?,0.1,0.4
,,Warm?,0.2,0.6
Bearing,0.3,Wet?,0.05,0.4
,,Loud?,0.9,0.05
"""
LATER = TABLE.replace(b"Pump", b"Hose")
YAML = b"questions: {a: 'Loud?'}\nhypotheses: {Worn: {evidence: {a: 0.9}}, Fine: {evidence: {a: 0.1}}}\n"


@pytest.fixture
async def operator(stage, jobs):
    """Has published a table as `washer`, under another title and without one of its questions."""
    operator = Visitor(stage, OPERATOR)
    operator.upload("table.csv", TABLE)
    await operator.reply()
    await operator.taps("Don't ask…", "Wet", "Settings", "Title")
    await operator.says("Washer")
    await operator.taps("Publish", "Manage it")
    return operator


async def shell(stage, folder, data, *options):
    (folder / "later.csv").write_bytes(data)
    outcome = await command(["publish", "later.csv", *options], folder, environment(database=stage.settings.database))
    assert outcome.code == 0
    return outcome.out


async def in_use(stage):
    """Give the newest KB, and the names that its version holds."""
    entry = (await catalogue.entries(stage.app.services.db))[-1]
    body = await catalogue.body(stage.app.services.db, entry.version)
    return entry, {name for name in ("Pump", "Hose", "Wet?", "Loud?", "Warm?") if name in body}


async def test_a_shell_keeps_choices_visibility_and_the_file(stage, operator, tmp_path):
    await operator.taps("Make link-only", "Unpublish")
    for data, name in (LATER, "Hose"), (TABLE, "Pump"):  # the second follows a version that the shell made
        assert "still unpublished" in await shell(stage, tmp_path, data, "--replace", "washer")
        entry, names = await in_use(stage)
        assert (entry.title, entry.published, entry.listed) == ("Washer", False, False)
        assert names == {name, "Loud?", "Warm?"}
    await operator.taps("Download", "As it was sent: later.csv")
    assert [output.file for output in operator.chat.messages.values() if output.file_name == "later.csv"] == [TABLE]


async def test_a_target_that_is_picked_by_hand_adds_its_choices_and_stays_unpublished(stage, operator):
    await operator.taps("Unpublish")
    operator.upload("other name.csv", LATER)
    await operator.reply()
    reply = await operator.taps("Don't ask…", "Warm", "Replace an existing one…", "(washer)", "Publish, replacing")
    entry, names = await in_use(stage)
    assert "still unpublished" in reply
    assert (entry.title, entry.published, names) == ("Washer", False, {"Hose", "Loud?"})


async def test_a_shell_can_publish_link_only(stage, tmp_path):
    secret = (
        await shell(stage, tmp_path, TABLE, "--link-only", "--set", "ticks=1", "--set", "something_else=0")
    ).splitlines()[-1]
    user = Visitor(stage)
    assert "leads to no consultation" in await user.says("/start later")
    assert "question 1" in await user.says(f"/start {secret}")


@pytest.mark.parametrize(
    ("now", "given", "expected"),
    [(b"", {}, "all"), (b"stop: thresholds", {}, None), (b"", {"stop": "stable"}, "stable")],
)
def test_a_choice_gives_way_only_to_a_new_one_or_to_a_change_in_the_file(now, given, expected):
    carried = carry_over(Source("a.yaml", {}, {"stop": "all"}), YAML, "b.yaml", YAML + now, given)
    assert (carried.settings.get("stop"), carried.lost) == (expected, [])


def test_a_choice_that_no_longer_fits_is_named_and_costs_no_other():
    chosen = {"outcome": "Gone", "leave_out": "Wet?", "stop": "all"}
    carried = carry_over(Source("a.csv", {}, chosen), TABLE, "a.csv", LATER, {})
    assert carried == ({"leave_out": "Wet?", "stop": "all"}, ["outcome=Gone"])
