"""A key of taxa and characters as a KB: exactly one taxon holds, and each character is a question.

Names serve as keys, since a file's ids mean nothing to a person and some editors renumber them at each export.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from typing import Any

from kb import limits
from kb.building import Overrides, Reading, build
from kb.keys.depth import is_deep
from kb.keys.lookalikes import lookalikes
from kb.keys.wording import Languages, Losses, distinct, filled, with_account, without_language
from kb.language import N_, _
from kb.lint import some
from kb.pictures import Pictures
from kb.problems import KBError, Location, Problem, quote
from kb.questions import UNKNOWN_WORDS
from kb.text import fold, one_line

ANSWER_ERROR = 0.01  # so that one slip isn't fatal
MOST_VALUES = 5  # of a numeric question
UNKNOWN = ""  # in place of a state's id: "don't know"

Span = tuple[float, float]
Description = Mapping[str, float] | Span  # each state's frequency, by its id; or the numbers that fit


@dataclass(frozen=True)
class State:
    label: str
    help: str = ""
    pictures: Pictures = ()


@dataclass(frozen=True)
class Character:
    label: str
    help: str = ""
    pictures: Pictures = ()
    states: Mapping[str, State] = field(default_factory=dict)  # by id; a number has none
    is_exclusive: bool = True  # a specimen shows one state only
    unit: str = ""
    range: Span | None = None
    # By character, the answers after which this one applies: states' ids, UNKNOWN, or intervals such as `5..`.
    only_if: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @property
    def is_choice(self) -> bool:
        return self.is_exclusive and len(self.states) > 1


@dataclass(frozen=True)
class Taxon:
    label: str
    descriptions: Mapping[str, Description]  # by character; the frequencies of a choice add up to 1
    shown_as: str = ""
    pictures: Pictures = ()
    facts: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Key:
    format: str
    about: Mapping[str, str]  # title, description and credit
    characters: Mapping[str, Character]  # by id
    taxa: Sequence[Taxon]
    languages: Languages
    losses: Losses
    warnings: Sequence[Problem] = ()


def reading(key: Key, settings: Overrides) -> Reading:
    described = {character for taxon in key.taxa for character in taxon.descriptions}
    if not described:
        message = _(
            "This is not a knowledge base. It is like a key in {format}, but no taxon is described by anything."
        )
        raise KBError(Problem("", message.format(format=key.format)))
    gates = _gates(key, described)
    names = _Names({id_: c for id_, c in key.characters.items() if id_ in gates})
    questions = dict(pair for id_ in names.characters for pair in _questions(key, id_, names, gates[id_]))
    taxa = dict(zip(distinct(taxon.label for taxon in key.taxa), key.taxa, strict=True))
    data = filled(key.about) | {
        "model": "exclusive",
        "answer_error": ANSWER_ERROR,
        "causes": 1,
        "questions": questions,
        "hypotheses": {name: _hypothesis(taxon, names, key.losses) for name, taxon in taxa.items()},
    }
    if is_deep(gates):
        data["stop"] = "thresholds"
    kb = build(data, _place, without_language(settings))
    unused = [character.label for id_, character in key.characters.items() if id_ not in gates]
    left_out = _("No taxon is described by these characters, so I left them out: {names}.").format(names=some(unused))
    summary = _("An identification key. Taxa: {taxa}. Characters: {characters}.")
    found = Reading(kb, key.format, (summary.format(taxa=len(taxa), characters=len(gates)),), tuple(lookalikes(kb)))
    warnings = [*key.warnings, Problem("", left_out)] if unused else key.warnings
    return with_account(found, key.languages, key.losses, warnings)


class _Names:
    """The keys of questions and choices. A character whose states can hold together is a yes/no question for each."""

    def __init__(self, characters: Mapping[str, Character]) -> None:
        self.characters = characters
        wordings: dict[tuple[str, str], str] = {}
        self.choices: dict[str, dict[str, str]] = {}
        for id_, character in characters.items():
            labels = distinct(state.label for state in character.states.values())
            self.choices[id_] = dict(zip(character.states, labels, strict=True))
            if character.is_choice or not character.states:
                wordings[id_, ""] = character.label
            else:
                wordings |= {(id_, state): f"{character.label}: {label}" for state, label in self.choices[id_].items()}
        self.questions = dict(zip(wordings, distinct(wordings.values()), strict=True))

    def conditions(self, gate: str, answers: Sequence[str]) -> dict[str, list[str]]:
        character, choices = self.characters[gate], self.choices[gate]
        if not character.states:
            return {self.questions[gate, ""]: list(answers)}
        if not character.is_choice:
            wanted = [state for state in answers if state != UNKNOWN]
            if len(wanted) == 1:
                return {self.questions[gate, wanted[0]]: ["yes"]}
            return {self.questions[gate, state]: ["no", "unknown"] for state in choices if state not in wanted}
        free = UNKNOWN_WORDS.difference(map(fold, choices.values()), [""])
        unknown = "unknown" if "unknown" in free else min(free, default="unknown")
        return {self.questions[gate, ""]: [choices.get(state, unknown) for state in answers]}


def _gates(key: Key, described: set[str]) -> dict[str, Mapping[str, Sequence[str]]]:
    """Give the dependencies of each character that is worth asking, for its own sake or for another's."""
    gates: dict[str, dict[str, Sequence[str]]] = {}
    wanted = list(described)
    while wanted:
        if (id_ := wanted.pop()) not in gates:
            gates[id_] = dict(key.characters[id_].only_if)
            wanted += gates[id_]
    while True:
        try:
            TopologicalSorter({id_: gates[id_] for id_ in sorted(gates)}).prepare()
            return dict(gates)
        except CycleError as error:
            gate, waiting = error.args[1][:2]
            del gates[waiting][gate]
            key.losses.add(N_("dependencies that go round in a circle"))


def _questions(
    key: Key, id_: str, names: _Names, gates: Mapping[str, Sequence[str]]
) -> Iterator[tuple[str, dict[str, Any]]]:
    character, choices, losses = key.characters[id_], names.choices[id_], key.losses
    ask_if = dict(pair for gate, answers in gates.items() for pair in names.conditions(gate, answers).items())

    def question(state: str, helps: Sequence[str], pictures: Pictures, **fields: Any) -> tuple[str, dict[str, Any]]:
        name = names.questions[id_, state]
        fields |= {"help": losses.text(character.help, *helps), "pictures": pictures, "ask_if": ask_if}
        return name, {"text": name} | filled(fields)

    if character.is_choice:
        states = {choices[state]: about for state, about in character.states.items()}
        helps = [f"{label}: {state.help}" for label, state in states.items() if state.help]
        pictures = {label: state.pictures for label, state in states.items() if state.pictures}
        yield question("", helps, character.pictures, choices=list(states), choice_pictures=pictures)
    elif character.states:
        for state, about in character.states.items():
            yield question(state, [about.help], about.pictures or character.pictures, background=0.5)
    else:
        spans = (taxon.descriptions.get(id_) for taxon in key.taxa)
        ends = sorted({end for span in spans if isinstance(span, tuple) for end in span} or character.range or [0])
        limit = character.range and (min(character.range[0], ends[0]), max(character.range[1], ends[-1]))
        limit = limit if limit and limit[0] < limit[1] else None
        yield question("", [], character.pictures, values=_values(ends), unit=character.unit, range=limit)


def _values(ends: Sequence[float]) -> list[float]:
    """Spread a few values over the sorted ends of a character's ranges."""
    values = {ends[round(place * (len(ends) - 1) / (MOST_VALUES - 1))] for place in range(MOST_VALUES)}
    return sorted(values) if len(values) > 1 else sorted({ends[0], 2 * ends[0] or 1})


def _hypothesis(taxon: Taxon, names: _Names, losses: Losses) -> dict[str, Any]:
    evidence: dict[str, Any] = {}
    for id_, description in taxon.descriptions.items():
        if isinstance(description, tuple):
            evidence[names.questions[id_, ""]] = {"between": description}
        elif names.characters[id_].is_choice:
            choices = names.choices[id_]
            evidence[names.questions[id_, ""]] = {choices[s]: share for s, share in description.items() if share}
        else:
            evidence |= {names.questions[id_, state]: share for state, share in description.items()}
    facts = defaultdict(list)
    for label, text in taxon.facts.items():
        facts[one_line(label)[: limits.NAME_LENGTH]].append(text)
    fields = {
        "name": losses.text(taxon.shown_as),
        "pictures": taxon.pictures,
        "facts": {label: losses.text(*texts) for label, texts in facts.items() if label and any(texts)},
        "evidence": evidence,
    }
    return filled(fields)


def _place(at: Location) -> str:
    return ", ".join(quote(name) for name in at[1:4:2] if isinstance(name, str))
