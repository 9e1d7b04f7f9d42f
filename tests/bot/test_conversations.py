from pathlib import Path

import pytest

from bot.simulator.script import play
from tests.thorough import length

SCRIPTS = sorted((Path(__file__).parents[1] / "conversations").glob("*.yaml"))
# Between them, these have a real worker refuse a file, learn from cases, export, and handle translations.
IN_WORKERS = length(("faulty-uploads", "learning", "statistics", "translated-two-users"), ("translated-two-users",))


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.stem)
async def test_the_bot_follows_the_script(script, database, request):
    if script.stem not in IN_WORKERS or database.startswith("postgres"):  # a worker never sees the database
        request.getfixturevalue("jobs")
    assert await play(script, database=database)
