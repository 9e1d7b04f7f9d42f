"""From a file to a KB that is ready to run."""

from pathlib import Path

from engine.progress import Progress, silently
from kb import limits
from kb.building import Overrides, Reading
from kb.knowledge import Dataset, KnowledgeBase
from kb.problems import KBError, Problem
from kb.reading import read
from kb.resolving import resolve


def file_bytes(path: Path) -> bytes:
    """Read a file, but no more of it than shows that it is past the limit."""
    try:
        with path.open("rb") as file:
            return file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise KBError(Problem("", f"{error.strerror}.")) from None


def read_file(path: Path, settings: Overrides) -> Reading:
    return read(file_bytes(path), path.name, settings)


def ready(resolved: KnowledgeBase | Dataset, progress: Progress = silently) -> KnowledgeBase:
    """Learn a dataset. A KB comes back as it is."""
    if isinstance(resolved, KnowledgeBase):
        return resolved
    from engine.learning import learn

    return learn(resolved, progress)


def load(path: Path, settings: Overrides, progress: Progress = silently) -> KnowledgeBase:
    return ready(resolve(read_file(path, settings).kb), progress)


def stored_form(kb: KnowledgeBase) -> str:
    return kb.model_dump_json()
