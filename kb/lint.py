"""Warnings: what is allowed in a KB, but seldom meant."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from kb import translations
from kb.evidence import Link, Range
from kb.language import _
from kb.problems import Problem, quote
from kb.questions import Question
from kb.schema import KBFile

SHOWN_LENGTH = 1000  # of a question, its help, a hypothesis's advice or a red flag
MOST_FLAGS = 12  # raised at once; they share SHOWN_LENGTH
SHOWN_NOTE_LENGTH = 500  # of the description or the disclaimer
_SHOWN = dict.fromkeys(("description", "disclaimer"), SHOWN_NOTE_LENGTH)
_SHOWN |= dict.fromkeys(("text", "help", "advice"), SHOWN_LENGTH)


def warnings(kb: KBFile) -> Iterator[Problem]:
    yield from _twins(kb)
    yield from _links(kb)
    yield from _flow(kb)
    yield from _long_texts(kb)
    yield from _untranslated(kb)


def some(names: Sequence[str], most: int = 8) -> str:
    """Quote the first few names, and count the rest."""
    shown = ", ".join(map(quote, names[:most]))
    return shown if len(names) <= most else _("{names} and {count} more").format(names=shown, count=len(names) - most)


def _twins(kb: KBFile) -> Iterator[Problem]:
    alike = defaultdict(list)
    for name, hypothesis in kb.hypotheses.items():
        alike[frozenset((key, _essence(link)) for key, link in hypothesis.evidence.items())].append(name)
    bare = alike.pop(frozenset(), [])
    for names in alike.values():
        if len(names) > 1:
            message = _("No question tells these apart: {names}. Add one that does, or merge them.")
            yield Problem("", message.format(names=some(names, 30)))
    if bare and alike:
        yield Problem("", _("These hypotheses have no evidence of their own: {names}.").format(names=some(bare)))


def _essence(link: Link) -> object:
    return frozenset(link.items()) if isinstance(link, dict) else link


def _links(kb: KBFile) -> Iterator[Problem]:
    for name, hypothesis in kb.hypotheses.items():
        for key, link in hypothesis.evidence.items():
            if message := _doubt(kb, key, link):
                yield Problem(f"{quote(name)}, {quote(kb.questions[key].label)}", message)


def _doubt(kb: KBFile, key: str, link: Link) -> str | None:
    if isinstance(link, Range):
        return None
    chances = list(link.values()) if isinstance(link, dict) else [link]
    if isinstance(link, dict):
        total = sum(chance[0] for chance in chances)
        if total > 1.05 or (total < 0.95 and len(link) == len(kb.questions[key].choices)):
            return _("The choices' probabilities add up to {total:.3g}, where 1 is expected.").format(total=total)
    if kb.implied_model == "independent" and any(chance[1:] in ((0,), (1,)) for chance in chances):
        return _("A p⁻ of exactly 0 or 1 is read as 0.001 or 0.999, so that one answer can't settle everything.")
    if kb.implied_model == "independent" and len(kb.hypotheses) == 1 and isinstance(link, tuple) and len(link) == 1:
        message = _("There is no p⁻, and no other hypothesis to take it from, so it is {value:g}. Write [p⁺, p⁻].")
        return message.format(value=kb.questions[key].background)
    return None


def _flow(kb: KBFile) -> Iterator[Problem]:
    for question in kb.questions.values():
        place = quote(question.label)
        if question.first and question.cost != 1:
            yield Problem(place, _("This question is always asked first, so its cost has no effect."))
    pictures = [q.picture for q in kb.questions.values()] + [h.picture for h in kb.hypotheses.values()]
    if local := [url for url in pictures if url.partition("//")[2].startswith(("127.", "192.168.", "10."))]:
        yield Problem("", _("Telegram can't fetch pictures from a private network: {names}.").format(names=some(local)))
    flags = {max(q.red_flags.values(), key=len) for q in kb.questions.values() if q.red_flags}
    if len(flags) > MOST_FLAGS or (len(flags) > 1 and sum(map(len, flags)) > SHOWN_LENGTH):
        message = _(
            "If every red flag is raised at once, they won't all fit: the room is {count} flags in {limit} characters."
        )
        yield Problem("", message.format(count=MOST_FLAGS, limit=SHOWN_LENGTH))
    if flags and not (kb.contact or kb.disclaimer):
        yield Problem("", _("There are red flags, but no contact or disclaimer to tell the user whom to turn to."))


def _untranslated(kb: KBFile) -> Iterator[Problem]:
    for language in translations.languages(kb):
        for field, names in translations.untranslated(kb, language).items():
            message = _("Not translated: {names}.").format(names=some(names)) if names else _("Not translated.")
            yield Problem(translations.tagged(field, language), message)


def _long_texts(kb: KBFile) -> Iterator[Problem]:
    texts = []
    for at, part in translations.parts(kb):
        owner = part.label if isinstance(part, Question) else str(at[1]) if at[1:] else kb.title
        for wording in map(vars, (part, *part.translations.values())):
            texts += [(owner, wording[field], most) for field, most in _SHOWN.items() if field in wording]
            texts += [(owner, flag, SHOWN_LENGTH) for flag in wording.get("red_flags", {}).values()]
    for owner, text, most in texts:
        if len(text) > most:
            message = _("Only the first {limit} characters of {text} fit on the screen. Shorten it.")
            yield Problem(quote(owner), message.format(limit=most, text=quote(text)))
