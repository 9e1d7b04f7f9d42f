"""What a new version of a KB changes, on paper and for real consultations."""

from collections.abc import Iterator, Mapping, Sequence

from engine.interview import Engine, Move, SetAside, Step
from kb.language import N_, _
from kb.lint import some
from kb.questions import Answer
from kb.schema import KnowledgeBase

RECENT = 200

_QUESTIONS = N_("Questions added: {names}."), N_("Questions removed: {names}."), N_("Questions changed: {names}.")
_HYPOTHESES = N_("Hypotheses added: {names}."), N_("Hypotheses removed: {names}."), N_("Hypotheses changed: {names}.")


def compare(
    bodies: Mapping[int, str], current: int, new_body: str, recent: Sequence[tuple[int, tuple[Move, ...]]]
) -> list[str]:
    """Describe the changes from the current version. `recent` holds finished consultations' versions and moves."""
    versions = {version: KnowledgeBase.model_validate_json(body) for version, body in bodies.items()}
    old, new = versions[current], KnowledgeBase.model_validate_json(new_body)
    labels = {key: question.label for kb in (old, new) for key, question in kb.questions.items()}
    lines = [
        *_differences(old.questions, new.questions, _QUESTIONS, labels),
        *_differences(old.hypotheses, new.hypotheses, _HYPOTHESES, {}),
    ]
    others = [key for key, value in old if key not in ("questions", "hypotheses") and getattr(new, key) != value]
    if others:
        lines.append(_("Also changed: {names}.").format(names=", ".join(others)))
    if not lines:
        return [_("Nothing has changed.")]
    if not recent:
        return [*lines, _("There are no finished consultations to compare.")]
    before, after = Engine(old), Engine(new)
    differing = sum(
        _ending(before.replay(carried(moves, versions[version], old)))
        != _ending(after.replay(carried(moves, versions[version], new)))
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
