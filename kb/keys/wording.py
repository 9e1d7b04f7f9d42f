"""A key's texts and pictures, made fit for a chat, and an account of what had to be left behind."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import quote as percent_encoded

from pydantic import ValidationError

from kb import limits
from kb.building import Overrides, Reading
from kb.language import N_, _
from kb.pictures import Picture
from kb.problems import Alternative, KBError, Problem, quote
from kb.text import fold, one_line

_BREAK = re.compile(r"</?(br|p|div|li|tr|h\d)\b[^<>]{0,500}>", re.IGNORECASE)
_TAG = re.compile(
    r"<!--|-->|</?(a|b|i|u|em|strong|su[bp]|span|font|img|[uo]l|table|tbody|t[dh]|html|body|small|big|center|hr)"
    r"(\s+[\w-]+=[^<>]{0,2000}|\s*/?)>",
    re.IGNORECASE,
)
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,2})(?=\w)([^*\n]{1,200})(?<=\S)\1(?![\w*])")
_LOCAL_PICTURES = N_("pictures that have no web address")


def plain(text: str) -> str:
    """Take the HTML and the Markdown emphasis out of a text, and keep its lines."""
    if "<" in text or "&" in text or "*" in text:
        text = _EMPHASIS.sub(r"\2", html.unescape(_TAG.sub("", _BREAK.sub("\n", text))))
    return "\n".join(one_line(row) for row in text.splitlines() if row.strip())


def distinct(names: Iterable[str]) -> list[str]:
    """Put names on one line each, and number those that repeat, so that they can serve as keys."""
    taken: dict[str, str] = {}
    repeats: Counter[str] = Counter()
    for written in names:
        name = stem = _cut(one_line(written), limits.NAME_LENGTH - 10)
        while fold(name) in taken:
            repeats[fold(stem)] += 1
            name = f"{stem} ({repeats[fold(stem)] + 1})"
        taken[fold(name)] = name
    return list(taken.values())


def filled(fields: Mapping[str, Any]) -> dict[str, Any]:
    """Leave out the empty fields, so that a download of the KB doesn't list them."""
    return {name: value for name, value in fields.items() if value}


class Losses:
    """What a file holds that a KB can't, counted by kind."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()

    def add(self, kind: str, count: int = 1) -> None:
        """Count things of a kind, which is marked for translation."""
        self._counts[kind] += count

    def text(self, *paragraphs: str) -> str:
        text = "\n".join(filter(None, paragraphs))
        self.add(N_("the ends of very long texts"), len(text) > limits.TEXT_LENGTH)
        return _cut(text, limits.TEXT_LENGTH)

    def pictures(self, credited: Iterable[tuple[str, str]]) -> tuple[Picture, ...]:
        """Keep the pictures, each an address and its credit, that Telegram could fetch."""
        kept = []
        for address, credit in credited:
            url = percent_encoded(address.strip(), safe="%/:?#[]@!$&'()*+,;=", errors="replace")
            try:
                kept.append(Picture(url=url, credit=self.text(one_line(credit))))
            except ValidationError:
                self.add(_LOCAL_PICTURES)
        return tuple(kept)

    def warnings(self) -> Iterator[Problem]:
        if lost := [f"{_(kind)} ({count})" for kind, count in self._counts.items() if count]:
            yield Problem("", _("Not carried over: {things}.").format(things="; ".join(lost)))


class Languages:
    """The languages that a file is written in, and the one that the KB takes."""

    def __init__(self, codes: Sequence[str], settings: Overrides) -> None:
        self._codes = list(dict.fromkeys(filter(None, codes)))
        wanted = settings.get("language", "").strip().lower()
        fitting = [code for code in self._codes if not wanted or wanted in (code.lower(), code.lower().split("-")[0])]
        if wanted and not fitting:
            message = _("The file has no text in {language}. Its languages are: {codes}.")
            raise KBError(
                Problem(f"language={wanted}", message.format(language=quote(wanted), codes=", ".join(self._codes)))
            )
        self.chosen = next((code for code in fitting if code.lower() == wanted), fitting[0] if fitting else "")

    @property
    def alternatives(self) -> tuple[Alternative, ...]:
        label = _("Use the language {language}")
        others = (code for code in self._codes if code != self.chosen)
        return tuple(Alternative(label.format(language=quote(code)), {"language": code}) for code in others)

    @property
    def summary(self) -> tuple[str, ...]:
        message = _("I took the texts in {language}. The file also has: {codes}.")
        others = ", ".join(code for code in self._codes if code != self.chosen)
        return (message.format(language=quote(self.chosen), codes=others),) if others else ()


def without_language(settings: Overrides) -> Overrides:
    """Take out the setting that chooses among a file's languages. The KB's own of that name is another."""
    return {name: value for name, value in settings.items() if name != "language"}


def with_account(found: Reading, languages: Languages, losses: Losses, warnings: Sequence[Problem]) -> Reading:
    """Add what a reader has to say of the file: its languages, its faults and what was left behind."""
    return replace(
        found,
        summary=(*found.summary, *languages.summary),
        warnings=(*warnings, *losses.warnings(), *found.warnings),
        alternatives=languages.alternatives,
    )


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
