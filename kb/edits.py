"""Small changes to a KB, as frozen data, and the pure function that applies them.

An edit names things by their keys and changes none, so that links, conditions and answers all keep their meaning.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import count
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from pydantic import Field, TypeAdapter

from kb.evidence import Link
from kb.fields import Frozen, picture_address
from kb.knowledge import Cases, Evidence, KnowledgeBase, Rules
from kb.language import _
from kb.lineage import Renaming
from kb.lint import SHOWN_LENGTH
from kb.problems import KBError, Problem, quote
from kb.questions import Question, QuestionWording
from kb.text import fold
from kb.vocabulary import Hypothesis, HypothesisWording

F = TypeVar("F", bound=Frozen)
T = TypeVar("T", Question, Hypothesis)
Part = Literal["questions", "hypotheses"]

USUAL = 0.9  # how often an added cause shows a sign that was ticked for it
FIELDS: dict[Part, tuple[str, ...]] = {
    "questions": ("text", "name", "help", "picture"),
    "hypotheses": ("name", "advice", "fix", "picture"),
}
_QUESTION_MARKS = "¿?？؟ "


class Place(NamedTuple):
    """Where a wording or a picture stands. A choice's field is `labels`."""

    part: Part
    key: str
    field: str
    choice: str = ""
    language: str = ""  # of a translation

    @property
    def is_name(self) -> bool:
        """Tell whether it tells its thing from the others, and so must fit on a button."""
        return self.field in ("name", "labels")

    @property
    def is_optional(self) -> bool:
        is_needed = self.field in ("text", "labels") or (self.part, self.field) == ("hypotheses", "name")
        return bool(self.language) or not is_needed

    @property
    def own(self) -> "Place":
        """Give the same place in the KB's own language."""
        return self._replace(language="")


class Reword(Frozen):
    kind: Literal["reword"] = "reword"
    place: Place
    was: str
    text: str


class AddCause(Frozen):
    kind: Literal["add"] = "add"
    key: str
    name: str
    signs: tuple[tuple[str, str], ...] = ()  # each is a question, and one of its choices or else "" for yes


class RemoveCause(Frozen):
    kind: Literal["remove"] = "remove"
    key: str
    name: str


Edit = Annotated[Reword | AddCause | RemoveCause, Field(discriminator="kind")]
EDITS = TypeAdapter(list[Edit])


def apply(kb: KnowledgeBase, edits: Iterable[Edit]) -> KnowledgeBase:
    """Make the edits in order, or raise a KBError that says why one can't be made."""
    for edit in edits:
        match edit:
            case Reword():
                before, kb = kb, _reworded(kb, edit.place, edit.text)
                _check_told_apart(before, kb, edit.place)
            case AddCause():
                kb = _with_cause(kb, edit)
            case RemoveCause():
                kb = _without_cause(kb, edit.key)
    return kb


def places(kb: KnowledgeBase, part: Part, key: str) -> list[Place]:
    """List all that can be reworded in a question or a hypothesis: its own words, and then each translation."""
    choices = kb.questions[key].choices if part == "questions" else ()
    own = [*(Place(part, key, field) for field in FIELDS[part]), *(Place(part, key, "labels", c) for c in choices)]
    told = (place._replace(language=code) for code in kb.vocabulary.languages for place in own)
    return [*own, *(place for place in told if wording(kb, place) is not None)]


def wording(kb: KnowledgeBase, place: Place) -> str | None:
    """Give what users see at a place, or None if the KB has no such place. A missing translation is empty."""
    thing = getattr(kb, place.part).get(place.key)
    if thing is None:
        return None
    if place.language:
        if place.language not in kb.vocabulary.languages or place.field == "picture":
            return None
        told = _translation(thing, place.language)
        text: str = told.labels.get(place.choice, "") if place.choice else getattr(told, place.field)
        return text if text or wording(kb, place.own) else None
    if place.field == "labels":
        return thing.label_of(place.choice) if place.choice in thing.choices else None
    return str(getattr(thing, place.field) or ("" if place.is_optional else place.key))


def outdated(kb: KnowledgeBase, edits: Sequence[Edit]) -> list[Place]:
    """List the translations that still say what some edits, now made in `kb`, have reworded."""
    rewordings = [edit for edit in edits if isinstance(edit, Reword)]
    first = {edit.place: edit.was for edit in reversed(rewordings)}
    changed = [place for place in reversed(first) if not place.language and wording(kb, place) != first[place]]
    told = (place._replace(language=code) for place in changed for code in kb.vocabulary.languages)
    return [place for place in told if place not in first and wording(kb, place)]


def sharing_fix(kb: KnowledgeBase, key: str) -> list[str]:
    """List the hypotheses that have this one's fix, which the interview offers as one step."""
    fixes = {other: fold(hypothesis.fix).rstrip(".。") for other, hypothesis in kb.hypotheses.items()}
    return [other for other, fix in fixes.items() if fix == fixes[key]] if fixes[key] else [key]


def named(kb: KnowledgeBase, name: str) -> str | None:
    """Find the hypothesis that users see under a name."""
    wanted = fold(name)
    return next((key for key in kb.hypotheses if fold(kb.vocabulary.name_of(key)) == wanted), None)


def new_cause(kb: KnowledgeBase, name: str, once_used: Collection[str] = ()) -> AddCause:
    """Begin a cause, under a key that no other has or has had."""
    _check_addition(kb, name)
    taken = {fold(key) for key in (*kb.hypotheses, *once_used)}
    keys = (name if number == 1 else f"{name[:900]} ({number})" for number in count(1))
    return AddCause(key=next(key for key in keys if fold(key) not in taken), name=name)


def why_no_new_cause(kb: KnowledgeBase) -> str:
    match kb.knowledge:
        case Rules():
            return _(
                "This one works by written rules, and I can't write a rule from ticks. "
                "To add a cause, download the file, write its rule there, and send it back."
            )
        case Cases():
            return _(
                "This one is learnt from past cases, and a new cause needs cases of its own. "
                "Add their rows to your table, and send it again."
            )
    return ""


def holds(kb: KnowledgeBase, edit: Edit) -> bool:
    """Tell whether a KB is as an edit would leave it."""
    match edit:
        case Reword():
            return wording(kb, edit.place) == edit.text
        case AddCause():
            return edit.key in kb.hypotheses or named(kb, edit.name) is not None
        case RemoveCause():
            return edit.key not in kb.hypotheses


def renamed(edit: Edit, renaming: Renaming, kb: KnowledgeBase) -> Edit | None:
    """Put an edit in the keys of `kb`, another version. Give None if what it rewords has gone."""
    questions, hypotheses, choices = renaming.questions, renaming.hypotheses, renaming.choices
    match edit:
        case Reword(place=place):
            key = (questions if place.part == "questions" else hypotheses).get(place.key)
            choice = choices.get(place.key, {}).get(place.choice) if place.choice else ""
            if key is None or choice is None:
                return None
            return _with(edit, place=place._replace(key=key, choice=choice))
        case AddCause():
            kept = [(q, c) for q, c in edit.signs if q in questions and (not c or c in choices.get(q, {}))]
            signs = tuple((questions[q], c and choices[q][c]) for q, c in kept)
            return _with(edit, key=hypotheses.get(edit.key, edit.key), signs=signs)
        case RemoveCause():
            return _with(edit, key=hypotheses.get(edit.key) or named(kb, edit.name) or named(kb, edit.key) or "")


class Moved(NamedTuple):
    kept: list[Edit]
    lost: list[Edit]  # they can't be made there
    clashing: list[Edit]  # those of `kept` that replace other wording than they did


def moved(edits: Sequence[Edit], renaming: Renaming, kb: KnowledgeBase) -> Moved:
    """Carry edits over to another version. Those that it has already are left out."""
    outcome, hypotheses = Moved([], [], []), dict(renaming.hypotheses)
    for edit in edits:
        there = renamed(edit, Renaming(renaming.questions, renaming.choices, hypotheses), kb)
        if there and holds(kb, there):
            continue
        if isinstance(there, Reword):
            there = _with(there, was=wording(kb, there.place) or "")
        try:
            kb = apply(kb, [there] if there else [])
        except KBError:
            there = None
        if there is None:
            outcome.lost.append(edit)
            continue
        outcome.kept.append(there)
        if isinstance(there, AddCause):
            hypotheses[there.key] = there.key
        elif isinstance(there, Reword) and isinstance(edit, Reword) and there.was != edit.was:
            outcome.clashing.append(there)
    return outcome


def _with(frozen: F, **changes: Any) -> F:
    return frozen.model_copy(update=changes)


def _refusal(message: str) -> KBError:
    return KBError(Problem("", message))


def _check_length(text: str) -> None:
    if len(text) > SHOWN_LENGTH:
        raise _refusal(_("That is too long for the screen. Keep to {limit} characters.").format(limit=SHOWN_LENGTH))


def _check_unused(name: str, others: Iterable[str]) -> None:
    if fold(name) in map(fold, others):
        raise _refusal(_("{name} is already in use there. Choose other words.").format(name=quote(name)))


def _reworded(kb: KnowledgeBase, place: Place, text: str) -> KnowledgeBase:
    if wording(kb, place) is None:
        raise _refusal(_("That is no longer there."))
    if not (text or place.is_optional):
        raise _refusal(_("This can't be empty."))
    _check_length(text)
    if place.field == "picture":
        try:
            picture_address(text)
        except ValueError as error:
            raise _refusal(str(error)) from None
    if place.field == "labels":
        return _relabelled(kb, place, text)
    if place.part == "questions":
        question = kb.questions[place.key]
        words = _translation(question, place.language) if place.language else question
        for field, said in _asking(words, place.field, text).items():
            question = _saying(question, place._replace(field=field), said)
        return _with_questions(kb, {place.key: question})
    keys = sharing_fix(kb, place.key) if place.field == "fix" else [place.key]
    changed = {key: _saying(kb.hypotheses[key], place, text) for key in keys}
    return _with(kb, vocabulary=_with(kb.vocabulary, hypotheses=kb.hypotheses | changed))


def _check_told_apart(before: KnowledgeBase, kb: KnowledgeBase, place: Place) -> None:
    """Refuse an edit that makes two results, or two choices, read alike in any language."""

    def shown(version: KnowledgeBase, at: Place, language: str) -> str:
        return wording(version, at._replace(language=language)) or wording(version, at.own) or ""

    if place.choice:
        rivals = [place._replace(choice=choice) for choice in kb.questions[place.key].choices if choice != place.choice]
    elif (place.part, place.field) == ("hypotheses", "name"):
        rivals = [place._replace(key=key) for key in kb.hypotheses if key != place.key]
    else:
        return
    keys = [rival.choice for rival in rivals if rival.choice]  # a typed answer may be a key too
    for code in ("", *kb.vocabulary.languages):
        if (now := shown(kb, place, code)) != shown(before, place, code):
            _check_unused(now, [*keys, *(shown(kb, rival, code) for rival in rivals)])


def _translation(thing: Question | Hypothesis, language: str) -> Any:
    return thing.translations.get(language) or (QuestionWording if isinstance(thing, Question) else HypothesisWording)()


def _saying(thing: T, place: Place, value: object) -> T:
    """Set a field in one language. Removing the KB's own words removes their translations too."""
    if place.language:
        told = _with(_translation(thing, place.language), **{place.field: value})
        return _with(thing, translations=thing.translations | {place.language: told})
    if not value and place.field != "picture":
        for code in thing.translations:
            thing = _saying(thing, place._replace(language=code), "")
    return _with(thing, **{place.field: value})


def _asking(question: Question | QuestionWording, field: str, text: str) -> dict[str, str]:
    """Give a question's new words. A short form that only repeats its text, as a table's header does, keeps in step."""
    changes = {field: text}
    if question.name and question.name == question.text.strip(_QUESTION_MARKS) and text.strip(_QUESTION_MARKS):
        if field == "text":
            changes["name"] = text.strip(_QUESTION_MARKS)
        elif field == "name":
            changes["text"] = question.text.replace(question.name, text.strip(_QUESTION_MARKS))
    return changes


def _with_questions(kb: KnowledgeBase, changed: dict[str, Question]) -> KnowledgeBase:
    return _with(kb, vocabulary=_with(kb.vocabulary, questions=kb.questions | changed))


def _relabelled(kb: KnowledgeBase, place: Place, text: str) -> KnowledgeBase:
    question = kb.questions[place.key]
    if place.language:
        told = _translation(question, place.language).labels | {place.choice: text}
        return _with_questions(kb, {place.key: _saying(question, place, {c: said for c, said in told.items() if said})})
    if place.choice in question.labels:
        kb = _naming_by_key(kb, place.key)
    labels = question.labels | {place.choice: text}
    return _with_questions(kb, {place.key: _with(kb.questions[place.key], labels=labels)})


def _naming_by_key(kb: KnowledgeBase, key: str) -> KnowledgeBase:
    """Have conditions, tests and cases name a question's choices by key, where a file named them by label."""
    question = kb.questions[key]
    keys = {fold(label): choice for choice, label in question.labels.items()}

    def keyed(said: Any) -> Any:
        if isinstance(said, str):
            return said if said in question.choices else keys.get(fold(said), said)
        return {keyed(k): v for k, v in said.items()} if isinstance(said, dict) else tuple(map(keyed, said))

    def within(by_question: dict[str, Any]) -> dict[str, Any]:
        return {other: keyed(said) if other == key else said for other, said in by_question.items()}

    knowledge, column = kb.knowledge, list(kb.questions).index(key)
    if isinstance(knowledge, Rules):
        rules = (_with(rule, all_of=within(rule.all_of), any_of=within(rule.any_of)) for rule in knowledge.rules)
        knowledge = _with(knowledge, rules=tuple(rules))
    elif isinstance(knowledge, Cases):
        cells = {cell: keyed(cell) for cell in {row[column] for row in knowledge.rows}}
        rows = ((*row[:column], cells[row[column]], *row[column + 1 :]) for row in knowledge.rows)
        knowledge = _with(knowledge, rows=tuple(rows))
    tests = tuple(_with(test, answers=within(test.answers)) for test in kb.tests)
    gated = {other: _with(q, ask_if=within(q.ask_if)) for other, q in kb.questions.items() if key in q.ask_if}
    translated = {code: _with(t, red_flags=keyed(t.red_flags)) for code, t in question.translations.items()}
    flagged = {key: _with(question, red_flags=keyed(question.red_flags), translations=translated)}
    return _with_questions(_with(kb, knowledge=knowledge, tests=tests), gated | flagged)


def _check_addition(kb: KnowledgeBase, name: str) -> None:
    if reason := why_no_new_cause(kb):
        raise _refusal(reason)
    _check_length(name)
    _check_unused(name, map(kb.vocabulary.name_of, kb.hypotheses))


def _with_cause(kb: KnowledgeBase, cause: AddCause) -> KnowledgeBase:
    """Add a hypothesis. With no prior of its own, it is as common as the others are on average."""
    _check_addition(kb, cause.name)
    _check_unused(cause.key, kb.hypotheses)
    assert isinstance(kb.knowledge, Evidence)
    if not (links := dict(_links(kb, cause.signs))):
        raise _refusal(_("Tick at least one sign, or nothing could lead to it."))
    added = Hypothesis(name="" if cause.name == cause.key else cause.name)
    vocabulary = _with(kb.vocabulary, hypotheses=kb.hypotheses | {cause.key: added})
    return _with(
        kb, vocabulary=vocabulary, knowledge=_with(kb.knowledge, links=kb.knowledge.links | {cause.key: links})
    )


def _links(kb: KnowledgeBase, signs: Sequence[tuple[str, str]]) -> Iterator[tuple[str, Link]]:
    for key in dict.fromkeys(question for question, _choice in signs):
        ticked, question = {choice for other, choice in signs if other == key}, kb.questions.get(key)
        if question and question.kind == "yes_no" and "" in ticked:
            yield key, (USUAL,)
        elif question and (choices := [choice for choice in question.choices if choice in ticked]):
            whole = 1 if len(choices) == len(question.choices) else USUAL
            yield key, dict.fromkeys(choices, (whole / len(choices),))


def _without_cause(kb: KnowledgeBase, key: str) -> KnowledgeBase:
    """Remove a hypothesis with its links, its share of the rules or its cases, and the tests that expect it."""

    def without(by_hypothesis: dict[str, Any]) -> dict[str, Any]:
        return {other: value for other, value in by_hypothesis.items() if other != key}

    if key not in kb.hypotheses:
        raise _refusal(_("That is no longer there."))
    if kb.vocabulary.estimate:
        raise _refusal(
            _("The result here is a number, and this is one of the marks on its scale. It can't be removed.")
        )
    if len(kb.hypotheses) == 1:
        raise _refusal(_("This is the only result left, so it can't be removed."))
    knowledge = kb.knowledge
    if isinstance(knowledge, Evidence):
        knowledge = _with(knowledge, priors=without(knowledge.priors), links=without(knowledge.links))
        is_left = bool(knowledge.links)
    elif isinstance(knowledge, Rules):
        rules = (_with(rule, then=without(rule.then)) for rule in knowledge.rules)
        left = tuple(rule for rule in rules if any(rule.then.values()))
        knowledge, is_left = _with(knowledge, rules=left, utilities=without(knowledge.utilities)), bool(left)
    else:
        rows = tuple(row for row in knowledge.rows if row[-1] != key)
        knowledge = _with(
            knowledge, rows=rows, priors=without(knowledge.priors), utilities=without(knowledge.utilities)
        )
        is_left = bool(rows)
    if not is_left:
        raise _refusal(_("Without it, no answer would lead anywhere, so it can't be removed."))
    vocabulary = _with(kb.vocabulary, hypotheses=without(kb.hypotheses))
    return _with(kb, vocabulary=vocabulary, knowledge=knowledge, tests=tuple(t for t in kb.tests if t.expect != key))
