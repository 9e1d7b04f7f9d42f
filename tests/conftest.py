import os
from pathlib import Path

import pytest

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

SHARED_DATA = Path(__file__).parents[2] / "shared" / "data"


@pytest.fixture
def shared_data():
    """Other people's files, which are not part of the project."""
    if not SHARED_DATA.is_dir():
        pytest.skip("needs the sample files in ../shared/data")
    return SHARED_DATA


@pytest.fixture
def database(tmp_path):
    """The address of an empty database."""
    return str(tmp_path / "likelier.db")
