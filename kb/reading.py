"""Any file to a KB. The format is told by content, and by the ending only where the content is silent."""

import re
from pathlib import PurePath

from kb import limits, mkb, native
from kb.building import Reading, Settings
from kb.language import _
from kb.problems import KBError, Problem
from kb.text import decode

_NATIVE_KEY = re.compile(r"""(?m)^\s*\{?\s*["']?(questions|hypotheses)["']?\s*:\s*($|[{#])""")


def read(data: bytes, name: str, settings: Settings | None = None) -> Reading:
    """Read a file's bytes whole and right, or raise a KBError."""
    check_size(len(data))
    if mkb.is_encrypted(data):
        raise KBError(Problem("", _("This .mkb file is encrypted. Save it without a password in its editor.")))
    text = decode(data)
    if not text.strip():
        raise KBError(Problem("", _("The file is empty.")))
    path = PurePath(name)
    is_mkb = not _NATIVE_KEY.search(text) and (mkb.recognises(text) or path.suffix.lower() == ".mkb")
    return (mkb.read if is_mkb else native.read)(text, path.stem.replace("_", " "), settings or {})


def check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        message = _("The file is past the limit of {limit} MB.").format(limit=limits.FILE_BYTES // 2**20)
        raise KBError(Problem("", message))
