"""A KB's wording in further languages.

Each part that users read has `translations`: by language, those of its fields that are worded anew. A file spells one
as `text (es)`, beside `text`. Keys and knowledge are the same in every language.
"""

import re
from collections.abc import Iterator
from typing import Any, TypeVar

from kb.fields import LANGUAGE, Frozen, language_code
from kb.knowledge import KnowledgeBase
from kb.language import _, among
from kb.problems import Fault, Location, did_you_mean, quote
from kb.questions import Question, Value
from kb.schema import KBFile
from kb.text import fold
from kb.vocabulary import About, Contact, Hypothesis, Outcome, Vocabulary

Record = dict[str, Any]
Part = About | Question | Hypothesis | Contact | Outcome
P = TypeVar("P", bound=Part)

_TAGGED = re.compile(rf"(.{{1,100}}?) ?[(（]({LANGUAGE})[)）]")
_NEEDING_OWN = ("fix", "facts")  # having one changes the consultation, so no language has one alone


def tagged(field: str, language: str) -> str:
    return f"{field} ({language})"


def untagged(name: str) -> tuple[str, str]:
    """Split `text (es)` into the field and the language. Any other name has no language."""
    found = _TAGGED.fullmatch(name)
    return (found[1], language_code(found[2])) if found else (name, "")


def gather(data: Record) -> list[Fault]:
    """Move a file's `text (es)` and the like into `translations`. `choices (es)` becomes the choices' labels."""
    faults: list[Fault] = []
    for at, record in _records(data):
        wordings: dict[str, Record] = {}
        for key in list(record):
            field, language = untagged(str(key))
            if not language:
                continue
            value = record.pop(key)
            if field == "choices":
                if not _are_paired(record.get("choices"), value):
                    faults.append(((*at, key), _("List one translation for each of the choices, in their order.")))
                    continue
                field, value = "labels", dict(zip(record["choices"], value, strict=True))
            if wordings.setdefault(language, {}).setdefault(field, value) != value:
                faults.append(((*at, key), _("This is translated twice. Keep one.")))
        if wordings:
            kept = record.get("translations")
            record["translations"] = _laid_over(kept, wordings) if isinstance(kept, dict) else wordings
    return faults


def spread(data: Record) -> None:
    """Spell a dumped KB's translations as a file does."""
    for _at, record in _records(data):
        for key in list(record):  # each is put back, so that the translations keep their place
            value = record.pop(key)
            if key == "translations":
                record |= {tagged(f, code): text for code, some in value.items() for f, text in some.items() if text}
            else:
                record[key] = value


def as_written(at: Location) -> Location:
    """Give a location among the translations as the file spells it."""
    for start in range(len(at) - 2):
        if at[start] == "translations" and at[start - 1 : start] not in (("questions",), ("hypotheses",)):
            return *at[:start], tagged(str(at[start + 2]), str(at[start + 1])), *at[start + 3 :]
    return at


def languages(kb: KBFile) -> tuple[str, ...]:
    """List the languages that anything is translated into."""
    return tuple(dict.fromkeys(code for _at, part in parts(kb) for code in part.translations if _told(part, code)))


def parts(kb: KBFile) -> Iterator[tuple[Location, Part]]:
    yield (), kb
    yield from (((name,), part) for name, part in (("contact", kb.contact), ("estimate", kb.estimate)) if part)
    yield from ((("questions", key), question) for key, question in kb.questions.items())
    for key, hypothesis in kb.hypotheses.items():
        yield ("hypotheses", key), hypothesis
        if hypothesis.contact:
            yield ("hypotheses", key, "contact"), hypothesis.contact


def faults(kb: KBFile) -> Iterator[Fault]:
    """Find translations of what isn't there, which would make a consultation differ between languages."""
    message = _("There is no {name} to translate.")
    for at, part in parts(kb):
        for code in part.translations:
            for field, told in _given(part.translations[code]).items():
                place = (*at, tagged(field, code))
                if field in _NEEDING_OWN and not getattr(part, field):
                    yield place, message.format(name=quote(field))
                elif field in ("labels", "red_flags"):
                    known = getattr(part, "choices" if field == "labels" else field)
                    for key in (key for key in told if key not in known):
                        yield (*place, key), message.format(name=quote(key)) + did_you_mean(key, known)
            if isinstance(part, Question) and (labels := part.translations[code].labels):
                shown = [fold(labels.get(choice) or part.label_of(choice)) for choice in part.choices]
                if len(set(shown)) < len(shown):
                    yield (*at, tagged("labels", code)), _("List two or more choices, all different.")


def untranslated(kb: KBFile, language: str) -> dict[str, list[str]]:
    """List, by field, the parts whose own words a user of this language would read."""
    missing: dict[str, list[str]] = {}
    for at, part in parts(kb):
        told = _told(part, language)
        for field, own in _shown(part, at).items():
            if own and (field not in told or (field in ("labels", "red_flags") and set(own) - set(told[field]))):
                is_entry = len(at) > 1
                name = ".".join([*map(str, at[2:] if is_entry else at), field])
                missing.setdefault(name, []).extend([str(at[1])] if is_entry else [])
    return missing


def spoken(vocabulary: Vocabulary) -> str:
    """Choose the translation for the current language. With none, the KB speaks its own."""
    code = vocabulary.languages and among([*filter(None, [vocabulary.language]), *vocabulary.languages])
    return code if code and code in vocabulary.languages else ""


def worded(kb: KnowledgeBase, language: str) -> KnowledgeBase:
    """Give a KB as the users of one of its languages read it. It is for showing, never for storing."""
    own = kb.vocabulary
    vocabulary = _worded(own, language).model_copy(
        update={
            "estimate": own.estimate and _worded(own.estimate, language),
            "questions": {key: _question(question, language) for key, question in own.questions.items()},
            "hypotheses": {key: _worded(hypothesis, language) for key, hypothesis in own.hypotheses.items()},
        }
    )
    return kb.model_copy(update={"vocabulary": vocabulary})


def title(vocabulary: Vocabulary) -> str:
    return _worded(vocabulary, spoken(vocabulary)).title


class _WordedQuestion(Question):
    own: Question

    def meets(self, value: Value | None, condition: str) -> bool:
        return self.own.meets(value, condition)  # a condition may name a choice by its own label


def _question(question: Question, language: str) -> Question:
    if not (told := _told(question, language)):
        return question
    if "text" in told:  # the whole question in the user's language beats its short form in another
        told.setdefault("name", "")
    return _WordedQuestion.model_construct(**vars(_changed(question, told)), own=question)


def _worded(part: P, language: str) -> P:
    told = _told(part, language)
    if isinstance(part, About | Hypothesis) and part.contact:
        told["contact"] = _worded(part.contact, language)
    return _changed(part, told) if told else part


def _changed(part: P, told: Record) -> P:
    """Lay fields over a part. A mapping keeps the entries that it omits, unless its keys are translated too."""
    for field, new in told.items():
        own = getattr(part, field)
        if field in _NEEDING_OWN and not own:  # an edit has removed it since
            told[field] = own
        elif field == "red_flags":
            told[field] = {condition: new.get(condition, message) for condition, message in own.items()}
        elif field == "labels" or (field == "facts" and new.keys() <= own.keys()):
            told[field] = own | new
    return part.model_copy(update=told)  # type: ignore[return-value]


def _told(part: Part, language: str) -> Record:
    """Give the fields that a part has in a language. `es` fills the gaps of `es-MX`."""
    codes = (language.partition("-")[0], language)
    broad, narrow = (_given(part.translations[code]) if code in part.translations else {} for code in codes)
    return _laid_over(broad, narrow)


def _given(wording: Frozen) -> Record:
    return {field: value for field, value in vars(wording).items() if value}


def _laid_over(under: Record, over: Record) -> Record:
    both = (key for key in over if isinstance(over[key], dict) and isinstance(under.get(key), dict) and key != "facts")
    return under | over | {key: under[key] | over[key] for key in both}


def _shown(part: Part, at: Location) -> Record:
    """Give a part's own words, by the field that would translate them. A choice that is a number needs none."""
    match part:
        case Question():
            choices = [choice for choice in part.choices if any(map(str.isalpha, part.label_of(choice)))]
            return {"text": part.text, "help": part.help, "labels": choices, "red_flags": part.red_flags}
        case Hypothesis():
            name = any(map(str.isalpha, part.name or str(at[1])))
            return {"name": name, "advice": part.advice, "fix": part.fix, "facts": part.facts}
        case About():
            return {"title": part.title, "description": part.description, "disclaimer": part.disclaimer}
        case Contact():
            return {"label": part.label}
    return {"name": part.name}


def _are_paired(choices: Any, translated: Any) -> bool:
    are_lists = isinstance(choices, list | tuple) and isinstance(translated, list | tuple)
    return are_lists and len(choices) == len(translated) and all(isinstance(choice, str) for choice in choices)


def _records(data: Record) -> Iterator[tuple[Location, Record]]:
    """Walk the parts of a KB that is plain data, and may be malformed."""
    owners: list[tuple[Location, Any]] = [((), data)]
    for section in ("questions", "hypotheses"):
        if isinstance(data.get(section), dict):
            owners += (((section, key), entry) for key, entry in data[section].items())
    for at, owner in owners:
        if isinstance(owner, dict):
            yield at, owner
            yield from (((*at, key), owner[key]) for key in ("contact", "estimate") if isinstance(owner.get(key), dict))
