import gc
import os
import secrets
import subprocess
from pathlib import Path

import pytest

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

SHARED_DATA = Path(__file__).parents[2] / "shared" / "data"


def pytest_collection_finish():
    """Do as the bot does once it has started: what is loaded lasts, so the collector needn't keep going through it."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture
def shared_data():
    """Other people's files, which are not part of the project."""
    if not SHARED_DATA.is_dir():
        pytest.skip("needs the sample files in ../shared/data")
    return SHARED_DATA


@pytest.fixture
def sqlite(tmp_path):
    return str(tmp_path / "likelier.db")


@pytest.fixture
def postgres():
    """The URL of a new database, on the server that `.ci/with-postgres` has started."""
    server = os.environ.get("TEST_POSTGRES")
    if not server:
        pytest.skip("needs a PostgreSQL server: `make test-postgres` starts one")
    name = f"test_{secrets.token_hex(8)}"
    psql = ["psql", "--no-psqlrc", "--quiet", f"{server}/postgres", "--command"]
    subprocess.run([*psql, f"CREATE DATABASE {name}"], check=True)
    yield f"{server}/{name}"
    subprocess.run([*psql, f"DROP DATABASE {name} WITH (FORCE)"], check=True)


@pytest.fixture(params=["sqlite", "postgres"])
def database(request):
    """The address of an empty database, of each kind in turn."""
    return request.getfixturevalue(request.param)
