"""The messages are in two catalogues: `chat`, with all that an end user can see, and `files`, for operators."""

from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

from kb.language import CATALOGUES, po_file

ROOT = Path(__file__).parents[2]

# The catalogue of each source file, by the longest path here that it starts with.
SOURCES = {
    "bot/": "chat",
    "bot/editing/": "files",
    "bot/files/": "files",
    "bot/handover/desk.py": "files",
    "bot/operate/": "files",
    "bot/operate/operators.py": "chat",  # anyone may follow an invitation
    "engine/": "files",
    "kb/": "files",
    "kb/problems.py": "chat",
    "kb/quantities.py": "chat",
    "kb/questions.py": "chat",
}

Message = str | tuple[str, ...]  # a text, or its singular and plural


def messages() -> dict[str, set[Message]]:
    """Extract each catalogue's messages from the source. One that both need is kept in the chat's."""
    found: dict[str, set[Message]] = {name: set() for name in CATALOGUES}
    for package in ("bot", "engine", "kb"):
        for file, _line, message, *_rest in extract_from_dir(ROOT / package):
            found[SOURCES[max(filter(f"{package}/{file}".startswith, SOURCES), key=len)]].add(message)
    found["files"] -= found["chat"]
    return found


def translated() -> dict[tuple[str, str], Catalog]:
    """Read every .po file, by its catalogue and language."""
    parts = [(name, code) for name, codes in CATALOGUES.items() for code in codes if code != "en"]
    return {part: _read(po_file(*part)) for part in parts}


def _read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file)
