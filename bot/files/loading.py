"""From a file to a KB that is ready to run."""

from pathlib import Path

from engine.progress import Progress, silently
from kb import limits
from kb.building import Reading, Settings
from kb.problems import KBError, Problem
from kb.reading import read
from kb.schema import KBFile


def file_bytes(path: Path) -> bytes:
    """Read a file, but no more of it than shows that it is past the limit."""
    try:
        with path.open("rb") as file:
            return file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise KBError(Problem("", f"{error.strerror}.")) from None


def read_file(path: Path, settings: Settings) -> Reading:
    return read(file_bytes(path), path.name, settings)


def ready(kb: KBFile, progress: Progress = silently) -> KBFile:
    """Learn from a KB's cases, if it has any."""
    if not kb.cases:
        return kb
    from engine.learning import learn

    return learn(kb, progress)


def load(path: Path, settings: Settings, progress: Progress = silently) -> KBFile:
    return ready(read_file(path, settings).kb, progress)


def stored_form(kb: KBFile) -> str:
    return kb.model_dump_json(exclude_unset=True)
