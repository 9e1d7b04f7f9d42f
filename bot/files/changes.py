"""What a new version of a KB changes, on paper and for real consultations."""

from collections.abc import Iterator, Mapping, Sequence

from engine.interview import Engine, Step
from engine.moves import Answer, Move, SetAside
from kb.knowledge import KnowledgeBase
from kb.language import N_, _
from kb.lint import some
from kb.problems import quote
from kb.resolving import as_file
from kb.schema import KBFile

RECENT = 200

_QUESTIONS = N_("Questions added: {names}."), N_("Questions removed: {names}."), N_("Questions changed: {names}.")
_HYPOTHESES = N_("Hypotheses added: {names}."), N_("Hypotheses removed: {names}."), N_("Hypotheses changed: {names}.")


def compare(
    bodies: Mapping[int, str], current: int, new_body: str, recent: Sequence[tuple[int, tuple[Move, ...]]]
) -> list[str]:
    """Describe the changes from the current version. `recent` holds finished consultations' versions and moves."""
    versions = {version: KnowledgeBase.model_validate_json(body) for version, body in bodies.items()}
    old, new = versions[current], KnowledgeBase.model_validate_json(new_body)
    old_file, new_file = as_file(old), as_file(new)
    labels = {key: question.label for kb in (old, new) for key, question in kb.questions.items()}
    before, after = (
        {n: h.model_copy(update={"prior": None}) for n, h in file.hypotheses.items()} for file in (old_file, new_file)
    )
    lines = [
        *_differences(old_file.questions, new_file.questions, _QUESTIONS, labels),
        *_differences(before, after, _HYPOTHESES, {}),
        *_other_differences(old_file, new_file),
    ]
    if not lines:
        return [_("Nothing has changed.")]
    if not recent:
        return [*lines, _("There are no finished consultations to compare.")]
    was, now = Engine(old), Engine(new)
    differing = sum(
        _ending(was.replay(carried(moves, versions[version], old)))
        != _ending(now.replay(carried(moves, versions[version], new)))
        for version, moves in recent
    )
    message = _("Recent consultations that would now end differently: {count} of {total}.")
    return [*lines, message.format(count=differing, total=len(recent))]


def _differences(
    old: Mapping[str, object], new: Mapping[str, object], messages: Sequence[str], labels: Mapping[str, str]
) -> Iterator[str]:
    added, removed = [key for key in new if key not in old], [key for key in old if key not in new]
    changed = [key for key in new if key in old and old[key] != new[key]]
    for keys, message in zip((added, removed, changed), messages, strict=True):
        if keys:
            yield _(message).format(names=some([labels.get(key, key) for key in keys], 5))


def _other_differences(old: KBFile, new: KBFile) -> Iterator[str]:
    kept = [name for name in new.hypotheses if name in old.hypotheses]
    if reweighed := [name for name in kept if old.hypotheses[name].prior != new.hypotheses[name].prior]:
        yield _("Priors changed: {names}.").format(names=some(reweighed, 5))
    for key, was in old:
        now = getattr(new, key)
        if isinstance(was, str | float | int) and now != was:
            yield _("{key} changes from {old} to {new}.").format(key=key, old=quote(was), new=quote(now))
        elif key not in ("questions", "hypotheses") and now != was:
            yield _("Also changed: {names}.").format(names=key)


def carried(moves: tuple[Move, ...], old: KnowledgeBase, new: KnowledgeBase) -> Iterator[Move]:
    """Keep the moves that still make sense. A question is followed by its text first, as numbered ids can shift."""
    by_text = {question.text: key for key, question in new.questions.items()}
    for move in moves:
        if isinstance(move, SetAside):
            if move.hypothesis in new.hypotheses:
                yield move
            continue
        was = old.questions[move.question]
        key = by_text.get(was.text, move.question)
        now = new.questions.get(key)
        if now and now.kind == was.kind and (not now.choices or move.value in (None, *now.choices)):
            yield Answer(key, move.value)


def _ending(step: Step) -> str | None:
    return step.engine.hypotheses[step.ranking.leader] if step.ranking.probabilities.any() else None
