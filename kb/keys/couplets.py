"""A couplet key or a decision tree as a KB. Each *step* is a question, and each of its *leads* a choice.

A lead goes to another step or to a result. The numbers are those of a walk that takes every lead of a step equally
often: a result's prior is the chance of ending there, and its evidence is how the walks that end there went. So a
whole path gives its own result all the belief, less what is kept for slips, and "don't know" shares it among the
branches. `stop: all` makes the interview go to the end of the path, however long that is.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from graphlib import CycleError, TopologicalSorter
from itertools import chain, pairwise
from typing import Any

from kb.building import MOST_PROBLEMS, Overrides, Reading, build
from kb.keys.depth import longest_chain
from kb.keys.endings import sent_on
from kb.keys.wording import distinct, filled
from kb.language import _
from kb.lint import some
from kb.pictures import Picture
from kb.problems import KBError, Location, Problem, quote
from kb.text import fold

LONGEST_PATH = 200  # steps
SLIPS = 1e-4  # left for the other results on the longest path: just enough to rank them, should the first be denied


@dataclass(frozen=True)
class Lead:
    step: str
    letter: str  # empty where leads have none
    text: str
    following: str  # the next step, if it leads to one
    result: str
    place: str
    question: str = ""  # of its step, in a decision tree
    pictures: Sequence[Picture | str] = ()
    notes: str = ""  # a fact of its result, or else help for its step
    aside: str = ""  # what it says on the way to the next step

    @property
    def label(self) -> str:
        return f"{self.text} ({self.aside})" if self.aside else self.text


Steps = dict[str, list[Lead]]  # the first is where the key starts


def reading(
    leads: Sequence[Lead],
    about: Mapping[str, Any],
    kind: str,
    settings: Overrides,
    results: Mapping[str, Mapping[str, Any]] | None = None,
) -> Reading:
    """Build the KB. `about` has its title and so on, and `results` any further fields of each hypothesis."""
    leads = list(_followed(leads))
    steps: Steps = defaultdict(list)
    for lead in leads:
        steps[lead.step].append(lead)
    order = _in_order(steps)
    warnings = list(_unreached(steps, set(order)))
    steps = {step: steps[step] for step in order}
    if (depth := longest_chain(_following(steps))) > LONGEST_PATH:
        raise KBError(Problem("", _("A path is past the limit of {limit} steps.").format(limit=LONGEST_PATH)))
    ends = _ends(steps)
    spellings = {fold(lead.result): lead for lead in reversed(leads) if lead.result and lead.step in steps}
    names = {key: lead.result for key, lead in spellings.items()}
    hypotheses = {
        names[key]: {**(results or {}).get(names[key], {}), "prior": ends[order[0]][key], "evidence": {}}
        for key in dict.fromkeys(fold(lead.result) for lead in leads if lead.result and lead.step in steps)
    }
    for key, notes in _notes(steps).items():
        hypothesis = hypotheses[names[key]]
        hypothesis["facts"] = {_("Notes"): notes, **hypothesis.get("facts", {})}
    least_share = 1.0
    for step, own in steps.items():
        for choice, lead in zip(_choices(own), own, strict=True):
            for key, chance in _after(lead, ends).items():
                share = min(1, chance / len(own) / ends[step][key])
                hypotheses[names[key]]["evidence"].setdefault(step, {})[choice] = share
                least_share = min(least_share, share)
    data = filled(about) | {
        "model": "exclusive",
        "stop": "all",
        "causes": 1,
        # A slip must be rarer than any true way to a result, or it would outweigh that way.
        "answer_error": float(f"{SLIPS * least_share / max(depth, 5):.1g}"),
        "questions": {step: _question(own) for step, own in steps.items()},
        "hypotheses": hypotheses,
    }
    places = {step: own[0].place for step, own in steps.items()}

    def place(at: Location) -> str:
        if at[:1] == ("hypotheses",) and len(at) > 1 and (lead := spellings.get(fold(str(at[1])))):
            return lead.place
        return places.get(str(at[1]), "") if len(at) > 1 else ""

    summary = _("A key of {steps} steps, which starts at step {first} and leads to {names}.").format(
        steps=len(steps), first=quote(order[0]), names=some(list(hypotheses), 4)
    )
    return Reading(build(data, place, settings), kind, (summary,), tuple(warnings[:MOST_PROBLEMS]))


def _followed(leads: Sequence[Lead]) -> Iterator[Lead]:
    """Send on the leads whose results name a later step, as in "Plug it in and go to 2"."""
    ranks = {step: rank for rank, step in enumerate(dict.fromkeys(lead.step for lead in leads))}
    unreached = ranks.keys() - {lead.following for lead in leads}
    for lead in leads:
        words, step = sent_on(lead.result, unreached) or ("", lead.result)
        if ranks.get(step, -1) > ranks[lead.step]:
            yield replace(lead, following=step, result="", aside=words)
        else:
            yield lead


def _notes(steps: Steps) -> dict[str, str]:
    notes: dict[str, dict[str, None]] = defaultdict(dict)
    for lead in chain.from_iterable(steps.values()):
        if lead.result and lead.notes:
            notes[fold(lead.result)][lead.notes] = None
    return {key: "\n".join(texts) for key, texts in notes.items()}


def _following(steps: Steps) -> dict[str, list[str]]:
    return {step: [lead.following for lead in own if lead.following] for step, own in steps.items()}


def _in_order(steps: Steps) -> list[str]:
    """List the steps that the first leads to, each before those that follow it. Refuse dead ends and loops."""
    if problems := [problem for own in steps.values() for problem in _faults(own, steps)]:
        raise KBError(*problems[:MOST_PROBLEMS])
    following = _following(steps)
    try:
        order = list(TopologicalSorter(following).static_order())[::-1]
    except CycleError as error:
        loop = error.args[1][::-1]
        rank = {step: number for number, step in enumerate(steps)}
        leads = (lead for step, to in pairwise(loop) for lead in steps[step] if lead.following == to)
        back = max(leads, key=lambda lead: rank[lead.step] - rank[lead.following])
        message = _("This lead makes a loop: {steps}. Send it to a later step, or give it a result.")
        raise KBError(Problem(back.place, message.format(steps=" → ".join(loop)))) from None
    reached = {next(iter(steps))}
    for step in order:
        reached.update(following[step] if step in reached else ())
    return [step for step in order if step in reached]


def _faults(own: Sequence[Lead], steps: Steps) -> Iterator[Problem]:
    if len(own) == 1:
        yield Problem(own[0].place, _("Step {step} has one lead only. Add the other.").format(step=quote(own[0].step)))
    seen: set[tuple[str, str]] = set()
    for lead in own:
        marks = {("text", fold(lead.text)), ("letter", fold(lead.letter))} - {("letter", "")}
        if not lead.text:
            yield Problem(lead.place, _("This lead has no text. Say what the user would see."))
        elif marks & seen:
            yield Problem(lead.place, _("Step {step} has this lead twice. Keep one.").format(step=quote(lead.step)))
        if lead.following and lead.following not in steps:
            message = _("This lead is a dead end: there is no step {step}.")
            yield Problem(lead.place, message.format(step=quote(lead.following)))
        elif not (lead.following or lead.result):
            message = _("This lead is a dead end. End it with the next step or a result, such as “… 2” or “… Oak”.")
            yield Problem(lead.place, message)
        seen |= marks


def _unreached(steps: Steps, reached: set[str]) -> Iterator[Problem]:
    for step, own in steps.items():
        if step not in reached:
            message = _("Step {step} is never reached, so I left it out.").format(step=quote(step))
            if results := [lead.result for lead in own if lead.result]:
                message += " " + _("It leads to {names}.").format(names=some(results))
            yield Problem(own[0].place, message)


def _ends(steps: Steps) -> dict[str, dict[str, float]]:
    """Give the chance of each result for a walk from each step."""
    ends: dict[str, dict[str, float]] = {}
    for step, own in reversed(steps.items()):
        ends[step] = defaultdict(float)
        for lead in own:
            for key, chance in _after(lead, ends).items():
                ends[step][key] += max(chance / len(own), 1e-300)
    return ends


def _after(lead: Lead, ends: Mapping[str, Mapping[str, float]]) -> Mapping[str, float]:
    return ends[lead.following] if lead.following else {fold(lead.result): 1}


def _choices(own: Sequence[Lead]) -> list[str]:
    """Key the leads by their letters, or by their words where some have none."""
    return distinct(lead.letter if all(each.letter for each in own) else lead.text for lead in own)


def _question(own: Sequence[Lead]) -> dict[str, Any]:
    leads = dict(zip(_choices(own), own, strict=True))
    asked = next((lead.question for lead in own if lead.question), "")
    name = _("Step {step}").format(step=own[0].step)
    fields = {
        "text": asked or _("{step}. Which of these fits?").format(step=name),
        "name": "" if asked else name,
        "help": "\n".join(f"{lead.text}: {lead.notes}" for lead in own if lead.following and lead.notes),
        "choices": list(leads),
        "labels": {choice: lead.label for choice, lead in leads.items() if lead.label != choice},
        "choice_pictures": {choice: lead.pictures for choice, lead in leads.items() if lead.pictures},
        "leads": {choice: lead.following for choice, lead in leads.items() if lead.following},
    }
    return filled(fields)
