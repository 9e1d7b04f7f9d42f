"""An improvement and its report in plain words, for `likelier improve` and the chat alike."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import inf
from typing import NamedTuple

import numpy as np

from bot.chat.numbers import rough
from bot.chat.sections import Section
from engine.learning.improving import improved, trust_in, usable
from engine.learning.judging import Comparison, compared
from engine.learning.updating import chances
from engine.learning.weighing import Batch
from engine.progress import Progress, silently
from kb.evidence import Link, Range
from kb.knowledge import Cases, Evidence, KnowledgeBase, all_priors
from kb.language import _
from kb.lint import some
from kb.problems import KBError, Problem, quote
from kb.questions import Question
from kb.text import show_number

MOST_SHOWN = 6
MOST_WAITING = 3
NOTABLE = 0.03  # a smaller move of a probability isn't listed
FEW_CASES = 30


class Improvement(NamedTuple):
    kb: KnowledgeBase
    sections: list[Section]


class _Move(NamedTuple):
    size: float  # from 0 to 1
    subject: str
    after: str
    before: str  # empty where there was no link


def improve(kb: KnowledgeBase, batches: Sequence[Batch], progress: Progress = silently) -> Improvement:
    used = usable(kb, batches)
    strange = [] if kb.vocabulary.estimate else sorted({str(batch.outcome) for batch in batches} - kb.hypotheses.keys())
    text = _("Left out, as they aren't among its results: {names}.")
    left_out = [text.format(names=some(strange))] if strange else []
    if not used:
        raise KBError(Problem("", " ".join([_("There are no new confirmed cases to learn from."), *left_out])))
    trust = trust_in(kb, used, lambda share: progress(share / 2))
    new, count = improved(kb, used, trust), sum(len(batch.cases) for batch in batches)
    lines = [_("Confirmed cases: {count}. No result was removed.").format(count=count), *left_out]
    lines += _weights(kb, used, trust)
    if new == kb:
        lines.append(_("No number has changed."))
    elif isinstance(kb.knowledge, Evidence) and isinstance(new.knowledge, Evidence):
        lines += [*_links(kb, new), *_priors(kb, kb.knowledge, new.knowledge)]
    sections = [(_("What the cases changed"), lines)]
    if not trust and (waiting := _moves(new, improved(kb, used, trust=1))):
        sections.append((_("What more such cases would change"), list(map(_awaited, waiting[:MOST_WAITING]))))
    if new != kb:
        comparison = compared(kb, partial(improved, kb, trust=trust), used, lambda share: progress((1 + share) / 2))
        sections.append((_("Is it better?"), list(_figures(kb, comparison))))
    return Improvement(new, sections)


def lost_by(old_body: str, new_body: str) -> list[str]:
    """Name the results that a KB knows something of, and that a table of cases in its place lists with no case."""
    old, new = KnowledgeBase.model_validate_json(old_body), KnowledgeBase.model_validate_json(new_body)
    if isinstance(old.knowledge, Cases) or not isinstance(new.knowledge, Cases) or new.vocabulary.estimate:
        return []
    seen, known = {row[-1] for row in new.knowledge.rows}, set(map(old.vocabulary.name_of, old.hypotheses))
    return [name for key in new.hypotheses if key not in seen and (name := new.vocabulary.name_of(key)) in known]


def why_not(title: str, lost: Sequence[str]) -> str:
    text = _(
        "It can't replace {title}: it has no case of {names}, which could never win again. To add confirmed cases to "
        "the written numbers, use Improve from outcomes in /manage. To drop those results, delete them from the file."
    )
    return text.format(title=quote(title), names=some(lost, 3))


def _weights(kb: KnowledgeBase, used: Sequence[Batch], trust: float) -> Iterator[str]:
    """Say how much the cases count."""
    count, weight = sum(len(batch.cases) for batch in used), round(sum(batch.weight for batch in used))
    if isinstance(kb.knowledge, Cases):
        text = _("It had {before} cases, and gains {count}. Repeats, and cases that it holds already, aren't added.")
        yield text.format(before=len(kb.knowledge.rows), count=count)
        return
    if weight < count:
        text = _("They count as {count}, so that no one user, and no row copied many times, can sway the numbers.")
        yield text.format(count=weight)
    if trust:
        text = _("They have earned {share:.0%} of their weight, or all of it where they clearly contradict a number.")
        yield text.format(share=trust)
    else:
        yield _("They don't yet show that they would help, so a number moves only if they clearly contradict it.")


def _links(old: KnowledgeBase, new: KnowledgeBase) -> Iterator[str]:
    moves = _moves(old, new)
    added = sum(not move.before for move in moves)
    text = _("Links that moved by {share:.0%} or more: {moved}. New links: {added}.")
    yield text.format(share=NOTABLE, moved=len(moves) - added, added=added)
    for _size, link, after, before in moves[:MOST_SHOWN]:
        text = _("{question}: now {after}, was {before}.") if before else _("{question}: now {after}, and had no link.")
        yield text.format(question=link, after=after, before=before)


def _awaited(move: _Move) -> str:
    return _("{question}: toward {after}.").format(question=move.subject, after=move.after)


def _moves(old: KnowledgeBase, new: KnowledgeBase) -> list[_Move]:
    """List the notable changes of links, the largest first."""
    assert isinstance(old.knowledge, Evidence) and isinstance(new.knowledge, Evidence)
    moves = []
    for hypothesis, links in new.knowledge.links.items():
        for key, link in links.items():
            if link != (was := old.knowledge.links.get(hypothesis, {}).get(key)):
                question = new.questions[key]
                subject = f"{quote(new.vocabulary.name_of(hypothesis))}, {quote(question.label)}"
                moves.append(_move(subject, question, was, link))
    return sorted((move for move in moves if not move.before or move.size >= NOTABLE), reverse=True)


def _move(subject: str, question: Question, was: Link | None, now: Link) -> _Move:
    if isinstance(now, Range):
        size, after, before = 1.0, _span(now, question), _span(was, question) if isinstance(was, Range) else ""
        if isinstance(was, Range):
            shift = sum(abs(end - old) for end, old in zip(now.ends, was.ends, strict=True) if end != old)
            width = now.ends[1] - now.ends[0]
            size = min(1, shift / (width if 0 < width < inf else 1))
    else:
        present = np.array(chances(question, now, 0))
        moved = present if was is None else abs(present - chances(question, was, 0))
        place = int(moved.argmax()) if question.choices else 0
        answer = quote(question.label_of(question.choices[place])) if question.choices else _("yes")
        size, after = float(moved[place]), _("{answer} in {share:.0%}").format(answer=answer, share=present[place])
        before = "" if was is None else f"{chances(question, was, 0)[place]:.0%}"
    return _Move(size, subject, after, before)


def _span(link: Range, question: Question) -> str:
    return "{}–{} {}".format(*("…" if end is None else show_number(end) for end in link.between), question.unit).strip()


def _priors(kb: KnowledgeBase, old: Evidence, new: Evidence) -> Iterator[str]:
    before, after = (np.array(all_priors(evidence.priors, kb.hypotheses)) for evidence in (old, new))
    before, after, keys = before / before.sum(), after / after.sum(), list(kb.hypotheses)
    for h in (-abs(after - before)).argsort(kind="stable")[:3]:
        if abs(after[h] - before[h]) >= 0.01:
            text = _("{name} is now taken to be the answer in {after:.0%} of consultations, was {before:.0%}.")
            yield text.format(name=quote(kb.vocabulary.name_of(keys[h])), after=after[h], before=before[h])


def _figures(kb: KnowledgeBase, comparison: Comparison | None) -> Iterator[str]:
    if not comparison:
        yield _("There are too few different cases to try it on.")
        return
    count, old, new, _z = comparison
    yield _("Tried on {count} confirmed cases, each kept out of the learning.").format(count=count)
    if kb.vocabulary.estimate:
        text = _("It is off by {old} on average without the cases, and by {new} with them.")
        yield text.format(old=rough(old), new=rough(new))
    else:
        text = _("The right one leads in {old:.0%} without the cases, and in {new:.0%} with them.")
        yield text.format(old=1 - old, new=1 - new)
    if count < FEW_CASES:
        yield _("So few cases can't show which is better.")
    elif new > old:
        yield _("It did worse with them. Check the cases before you use it.")
