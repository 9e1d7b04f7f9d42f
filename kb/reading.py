"""Any file to a KB. The format is told by content, and by the ending only where the content is silent."""

import re
from pathlib import PurePath

from kb import mkb, native
from kb.building import Reading, Settings
from kb.language import _
from kb.problems import KBError, Problem
from kb.text import check_size, decode

__all__ = ["check_size", "read"]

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
