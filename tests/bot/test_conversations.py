from pathlib import Path

import pytest

from bot.simulator.script import play

SCRIPTS = sorted((Path(__file__).parents[1] / "conversations").glob("*.yaml"))


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.stem)
async def test_the_bot_follows_the_script(script, database, request):
    if script.stem.startswith(("editing", "improving")):  # nearly each of their steps is a job
        request.getfixturevalue("jobs")
    assert await play(script, database=database)
