import json
import pickle
from contextlib import AsyncExitStack

import pytest

from bot.files import worker
from bot.simulator.server import Simulator
from bot.simulator.stage import staged
from tests.bot import api_description
from tests.bot.visitor import OPERATOR
from tests.conftest import SHARED_DATA
from tests.samples import example


@pytest.fixture(scope="session")
def description():
    path = SHARED_DATA / "bot-api.json"
    return json.loads(path.read_text(encoding="utf-8")) if path.exists() else None


@pytest.fixture(autouse=True)
def only_valid_requests(description, monkeypatch):
    """Hold every request of every test to Telegram's description of the API, where that file is present."""
    found = []

    def inspect(simulator, method, request):
        found.extend(
            api_description.faults(description, description["methods"][method].get("fields", ()), request, method)
        )

    if description:
        monkeypatch.setattr(Simulator, "inspect", inspect)
    yield
    assert not found


@pytest.fixture
def jobs(monkeypatch):
    """Do a worker's jobs in this process, with a short dry run, and list them. A process for each takes seconds."""
    done = []

    async def run(function, arguments, progress):
        done.append(function.__name__)
        function, arguments = pickle.loads(pickle.dumps((function, arguments)))
        return pickle.loads(pickle.dumps(function(*arguments)))

    monkeypatch.setattr(worker, "_run", run)
    monkeypatch.setattr("bot.files.dry_run.USERS", 12)
    return done


@pytest.fixture
async def open_stage():
    """Start the bot on some KBs, until the test ends. Telegram must have had no cause to refuse a request."""
    stages = []
    async with AsyncExitStack() as stack:

        async def start(*kbs, **settings):
            named = [(f"kb{number}", kb) for number, kb in enumerate(kbs)]
            stages.append(await stack.enter_async_context(staged(named, **({"operators": [OPERATOR]} | settings))))
            return stages[-1]

        yield start
    assert not [mistake for stage in stages for mistake in stage.simulator.mistakes]


@pytest.fixture
async def stage(open_stage):
    """The bot with one KB, which `/start kb0` opens."""
    return await open_stage(example("car", stop="all"))
