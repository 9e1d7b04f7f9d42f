"""What a new version of a KB changes, on paper and for real consultations."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from bot.files.settings import in_words
from bot.files.succession import Succession
from engine.interview import Engine
from engine.moves import Answer, Move, SetAside, answers_in
from kb import translations
from kb.evidence import Link, Range
from kb.knowledge import KnowledgeBase
from kb.language import N_, _
from kb.lineage import Edition, Ids, Renaming, identify
from kb.lint import some
from kb.problems import quote
from kb.questions import NO, YES, Question
from kb.resolving import as_file
from kb.schema import KBFile

RECENT = 200
WARNING = "⚠️ "  # begins a line or a title that belongs at the top of a report

Recent = Sequence[tuple[int, tuple[Move, ...]]]  # finished consultations: their versions and moves

_QUESTIONS = (
    N_("Questions added: {names}."),
    N_("Questions removed: {names}."),
    N_("Questions reworded: {names}."),
    N_("Questions changed: {names}."),
)
_HYPOTHESES = (
    N_("Hypotheses added: {names}."),
    N_("Hypotheses removed: {names}."),
    N_("Hypotheses reworded: {names}."),
    N_("Hypotheses changed: {names}."),
)
_REMOVABLE = {
    "advice": N_("Advice removed from: {names}."),
    "fix": N_("Fixes removed from: {names}."),
    "effort": N_("Efforts removed from: {names}."),
}

_REWRITABLE = {"advice": N_("New advice for: {names}."), "fix": N_("A new fix for: {names}.")}
_APART = {*_REWRITABLE, "translations"}  # they have lines of their own


class _Item(NamedTuple):
    """A question or hypothesis, with ids wherever its entry has keys."""

    name: str
    wording: object
    substance: dict[str, Any]
    prior: float | None = None


class _Outline(NamedTuple):
    """A version in a form that reordering and renumbering leave as it is."""

    questions: dict[str, _Item]  # by id
    hypotheses: dict[str, _Item]
    rest: dict[str, Any]
    flags: dict[tuple[str, object], str]  # by question and answer
    alarming: dict[tuple[str, object], set[str]]  # the hypotheses that usually give each of those answers
    told: dict[str, dict[str, object]]  # the translations, by language and then by id. The KB's own has an empty id


def compare(new: Succession, recent: Recent | None) -> list[str]:
    """Describe the changes from the current version."""
    past = new.past
    lines = _on_paper(_outline(as_file(past.kb), past.current.ids), _outline(as_file(new.kb), new.ids))
    if not lines:
        return [_("Nothing has changed.")]
    if recent is None:
        return lines
    if not recent:
        return [*lines, _("There are no finished consultations to compare.")]
    endings = _endings(past.kb, past.current.ids, past.ids, recent), _endings(new.kb, new.ids, past.ids, recent)
    differing = sum(was != now for was, now in zip(*endings, strict=True))
    message = _("Recent consultations that would now end differently: {count} of {total}.")
    return [*lines, message.format(count=differing, total=len(recent))]


def between(old: Edition, new: Edition) -> list[str]:
    """Describe how two published versions differ."""
    was, now = (KnowledgeBase.model_validate_json(edition.body) for edition in (old, new))
    return _on_paper(_outline(as_file(was), old.ids), _outline(as_file(now), new.ids))


def holding_the_same(body: str, kbs: Mapping[int, Ids]) -> list[int]:
    """List the KBs that have just the questions and hypotheses of a body, under the same names or headers."""

    def names(ids: Ids) -> list[set[str]]:
        return [{ids.names.get(id_, key) for key, id_ in part.items()} for part in (ids.questions, ids.hypotheses)]

    questions, hypotheses = names(own := identify(0, body))
    alike = ((kb, ids) for kb, ids in kbs.items() if names(ids)[1] == hypotheses)
    return [kb for kb, ids in alike if names(ids)[0] == questions or ids.questions.keys() == own.questions.keys()]


def _lost(old: _Outline, new: _Outline) -> list[str]:
    """Name the flags that have gone, and aren't just reworded or moved, and what has lost a gate or a field."""
    had, has = (Counter((question, text) for (question, _answer), text in each.flags.items()) for each in (old, new))
    fewer = had - has
    flags = {text: None for at, text in old.flags.items() if at not in new.flags and (at[0], text) in fewer}
    ungated = [now.name for id_, now in new.questions.items() if _gates(now) < _gates(old.questions.get(id_, now))]
    moved = {text: None for at, text in new.flags.items() if at in old.flags and _has_moved(old, new, at)}
    gone = {
        N_("Red flags removed: {names}."): list(flags),
        N_("The answer that raises these red flags now points to other results. Check them: {names}."): list(moved),
        N_("A condition for asking these (ask_if) has gone: {names}."): ungated,
    }
    warnings = [WARNING + line for line in _naming(gone)]
    if old.hypotheses.keys().isdisjoint(new.hypotheses):
        warnings.insert(
            0, WARNING + _("It has none of the results of the version in use, so it keeps nothing of that.")
        )
    gone = {}
    for field, message in _REMOVABLE.items():
        having = (id_ for id_, was in old.hypotheses.items() if was.substance[field] and id_ in new.hypotheses)
        gone[message] = [new.hypotheses[id_].name for id_ in having if not new.hypotheses[id_].substance[field]]
    return [*warnings, *_naming(gone)]


def _has_moved(old: _Outline, new: _Outline, flag: tuple[str, object]) -> bool:
    """Tell whether a flag's answer has passed to other results, or to all, as when a table has changed its scale."""
    common = old.hypotheses.keys() & new.hypotheses.keys()
    was, now = old.alarming[flag], new.alarming[flag] & common
    return bool(now - was) and (now == common or (bool(was) and len(now - was) > len(now & was)))


def _gives(link: Link | None, question: Question, condition: str) -> bool:
    """Tell whether a link makes the answer that a condition names a usual one."""
    if isinstance(link, Range):
        low, high = question.interval(condition)
        return low <= link.ends[1] and link.ends[0] <= high
    if isinstance(link, dict):
        return any(chance[0] and question.meets(choice, condition) for choice, chance in link.items())
    return link is not None and question.meets(YES if link[0] >= 0.5 else NO, condition)


def _naming(by_message: Mapping[str, list[str]]) -> list[str]:
    return [_(message).format(names=some(names, 5)) for message, names in by_message.items() if names]


def _rewritten(old: Mapping[str, _Item], new: Mapping[str, _Item]) -> Iterator[str]:
    for field, message in _REWRITABLE.items():
        names = [h.name for id_, h in new.items() if h.substance[field] not in ("", old.get(id_, h).substance[field])]
        yield from _naming({message: names})


def _translated(old: _Outline, new: _Outline) -> Iterator[str]:
    added, removed = [c for c in new.told if c not in old.told], [c for c in old.told if c not in new.told]
    yield from _naming({N_("Languages added: {names}."): added, N_("Languages removed: {names}."): removed})
    known = old.questions | old.hypotheses
    common = {id_: item.name for id_, item in (new.questions | new.hypotheses).items() if id_ in known}
    for code in (code for code in new.told if code in old.told):
        was, now = old.told[code], new.told[code]
        if names := [name for id_, name in ({"": new.rest["title"]} | common).items() if was.get(id_) != now.get(id_)]:
            yield _("Translations into {language} changed: {names}.").format(language=code, names=some(names, 5))


def _gates(question: _Item) -> int:
    return sum(map(len, question.substance["ask_if"].values()))


def _on_paper(before: _Outline, after: _Outline) -> list[str]:
    return [
        *_lost(before, after),
        *_differences(before.questions, after.questions, _QUESTIONS),
        *_differences(before.hypotheses, after.hypotheses, _HYPOTHESES),
        *_rewritten(before.hypotheses, after.hypotheses),
        *_translated(before, after),
        *_other_differences(before, after),
    ]


def _outline(file: KBFile, ids: Ids) -> _Outline:
    def about(by_question: Mapping[str, Any]) -> dict[str, object]:
        return {ids.questions[key]: _with_ids(said, ids.choices.get(key)) for key, said in by_question.items()}

    questions, hypotheses, flags = {}, {}, dict[tuple[str, object], str]()
    alarming = dict[tuple[str, object], set[str]]()
    for key, q in file.questions.items():
        id_, choices = ids.questions[key], ids.choices.get(key, {})
        wording = q.text, q.name, {q.label_of(choice) for choice in q.choices}
        substance = dict(q, text="", name="", labels={}, choices=set(choices.values()), ask_if=about(q.ask_if))
        substance["red_flags"] = _with_ids(q.red_flags, choices)
        for answer, text in q.red_flags.items():
            flags[flag := (id_, _with_ids(answer, choices))] = text
            giving = (name for name, h in file.hypotheses.items() if _gives(h.evidence.get(key), q, answer))
            alarming[flag] = {ids.hypotheses[name] for name in giving}
        questions[id_] = _Item(ids.names.get(id_, key), wording, substance)
    for key, h in file.hypotheses.items():
        substance = dict(h, name="", prior=None, evidence=about(h.evidence))
        hypotheses[ids.hypotheses[key]] = _Item(ids.name_of(key), ids.name_of(key), substance, h.prior)
    rest = {key: value for key, value in file if key not in ("questions", "hypotheses", "translations")}
    rest["model"] = file.implied_model
    rest["rules"] = [
        (about(r.all_of), about(r.any_of), _with_ids(r.then, ids.hypotheses), r.weight, about(r.weights))
        for r in file.rules
    ]
    rest["tests"] = [(about(test.answers), ids.hypotheses.get(test.expect)) for test in file.tests]
    columns = {key: tuple(row[column] for row in file.cases) for column, key in enumerate(file.questions)}
    rest["cases"] = file.cases and (about(columns), [ids.hypotheses.get(row[-1]) for row in file.cases])
    wordings = {"": file.translations} | {i: e.substance["translations"] for i, e in (questions | hypotheses).items()}
    told = {
        code: {id_: _words(by.get(code, ())) for id_, by in wordings.items()} for code in translations.languages(file)
    }
    return _Outline(questions, hypotheses, rest, flags, alarming, told)


def _words(wording: Iterable[tuple[str, Any]]) -> object:
    """Give what a translation says, without the keys of choices."""
    return {field: {*said.values()} if field in ("labels", "red_flags") else said for field, said in wording if said}


def _with_ids(said: object, ids: Mapping[str, str] | None) -> object:
    """Put ids in place of the keys in a link, a condition or an answer."""
    if not ids:
        return said
    if isinstance(said, dict):
        return {ids.get(key, key): value for key, value in said.items()}
    if isinstance(said, tuple):
        return tuple(ids.get(key, key) for key in said)
    return ids.get(said, said) if isinstance(said, str) else said


def _differences(old: Mapping[str, _Item], new: Mapping[str, _Item], messages: Sequence[str]) -> Iterator[str]:
    kept = [(old[id_], item) for id_, item in new.items() if id_ in old]
    added = [item.name for id_, item in new.items() if id_ not in old]
    removed = [item.name for id_, item in old.items() if id_ not in new]
    reworded = [now.name for was, now in kept if was.wording != now.wording and not _differ(was, now)]
    changed = [now.name for was, now in kept if _differ(was, now)]
    for names, message in zip((added, removed, reworded, changed), messages, strict=True):
        if names:
            yield _(message).format(names=some(names, 5))


def _differ(old: _Item, new: _Item) -> bool:
    return any(value != new.substance[field] for field, value in old.substance.items() if field not in _APART)


def _other_differences(old: _Outline, new: _Outline) -> Iterator[str]:
    if reweighed := [h.name for id_, h in new.hypotheses.items() if old.hypotheses.get(id_, h).prior != h.prior]:
        yield _("Now more or less common: {names}.").format(names=some(reweighed, 5))
    for key, was in old.rest.items():
        now = new.rest[key]
        if isinstance(was, str | float | int) and now != was:
            name, was, now = in_words(key, was, now)
            yield _("{key} changes from {old} to {new}.").format(key=name, old=quote(was), new=quote(now))
        elif now != was:
            yield _("Also changed: {names}.").format(names=key)


def _endings(kb: KnowledgeBase, own: Ids, ids: Mapping[int, Ids], recent: Recent) -> Iterator[str | None]:
    """Replay consultations on a version, and yield the id of each one's leader."""
    engine, renamings = Engine(kb), {version: Renaming.between(known, own) for version, known in ids.items()}
    for version, moves in recent:
        ranking = engine.replay(_carried(moves, renamings[version])).ranking
        yield own.hypotheses[engine.hypotheses[ranking.leader]] if ranking.probabilities.any() else None


def _carried(moves: tuple[Move, ...], renaming: Renaming) -> list[Move]:
    aside = (renaming.hypotheses.get(move.hypothesis) for move in moves if isinstance(move, SetAside))
    answers = renaming.answers(answers_in(moves))
    return [*(Answer(key, value) for key, value in answers.items()), *(SetAside(key) for key in aside if key)]
