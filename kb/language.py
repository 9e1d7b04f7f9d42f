"""Translation. The language belongs to the running task, so that nothing has to pass it along."""

import gettext
import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

LANGUAGES = {"en": "English", "ru": "Русский", "zh": "中文"}
CATALOGUES = Path(__file__).parent / "locales"

current: ContextVar[str] = ContextVar("language", default="en")


@contextmanager
def speaking(tag: str) -> Iterator[None]:
    """Translate into the language of an IETF tag such as `zh-hans`, or leave English if we lack it."""
    code = tag.partition("-")[0].lower()
    token = current.set(code if code in LANGUAGES else "en")
    try:
        yield
    finally:
        current.reset(token)


def _(message: str) -> str:
    return _catalogue(current.get()).gettext(message)


def ngettext(one: str, many: str, n: int) -> str:
    return _catalogue(current.get()).ngettext(one, many, n)


def N_(message: str) -> str:
    """Mark a constant for translation; `_` translates it where it is shown."""
    return message


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    from babel.messages import mofile, pofile

    compiled = io.BytesIO()
    with (CATALOGUES / f"{code}.po").open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
