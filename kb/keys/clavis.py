"""Clavis: a key in JSON. Its taxa are nested, and a statement about one holds for all those inside it.

A result is an *endpoint*: a taxon that is marked as one, or that has no named taxon inside it. Whatever it holds, such
as a male and a female, are its *forms*, and it answers as they do on average.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from pydantic import ValidationError

from kb.building import MOST_PROBLEMS, Overrides, Reading
from kb.fields import LANGUAGE
from kb.keys import clavis_schema as schema
from kb.keys import forms, relevance, translated
from kb.keys.characters import Character, Description, Key, State, Taxon, reading
from kb.keys.wording import Languages, Losses, plain
from kb.language import N_, _
from kb.pictures import Pictures
from kb.problems import KBError, Problem, quote
from kb.text import one_line

# Clavis leaves it to each program to know a service. These are the ones that its published keys use.
_SERVICES = {
    "service:nbic_media": "https://www.artsdatabanken.no/Media/{}?mode=750x750",
    "service:nbic_page": "https://www.artsdatabanken.no/Pages/{}",
}
MOST_LANGUAGES = 20  # besides the KB's own
_COMPARISON = re.compile(r"(.+?)([<>])=?(-?\d{1,15}(?:\.\d{1,15})?)")

Stated = dict[str, dict[str | tuple[float, ...], float]]  # by character, then by state or range: the frequency


def read(data: dict[str, Any], title: str, settings: Overrides) -> Reading:
    try:
        file = schema.File.model_validate(data)
    except ValidationError as error:
        raise KBError(*islice(_problems(error), MOST_PROBLEMS)) from None
    languages = Languages(file.language, settings)
    own = reading(_Reader(file, languages).key(title), settings)
    codes = [code for code in dict.fromkeys(file.language) if re.fullmatch(LANGUAGE, code)]
    if languages.chosen not in codes or len(codes) == 1:
        return own
    codes.remove(languages.chosen)
    others = {code: reading(_Reader(file, Languages([code], {})).key(title), {}).kb for code in codes[:MOST_LANGUAGES]}
    return replace(own, kb=translated.joined(own.kb, languages.chosen, others))


def _problems(error: ValidationError) -> Iterator[Problem]:
    found = {}
    for each in error.errors(include_input=False):
        # pydantic also names the member of a union that it tried.
        path = (str(part + 1) if isinstance(part, int) else part for part in each["loc"])
        place = " / ".join(part for part in path if part.isalnum() and part != "str" and not part[0].isupper())
        found[place] = _("Clavis needs this.") if each["type"] == "missing" else _("Clavis doesn't allow this value.")
    return map(Problem, found, found.values())


class _Reader:
    def __init__(self, file: schema.File, languages: Languages) -> None:
        self.file, self.languages, self.losses = file, languages, Losses()
        self.warnings: list[Problem] = []
        self.media = {media.id: media.media_element for media in file.media_elements}
        parties = (*file.persons, *file.organizations, *file.external_services)
        self.names = {party.id: self.text(party.name) or party.provider for party in parties}
        self.needs = {need.id: self.text(need.warning or need.title) for need in file.user_requirements}
        self.characters = self._characters()
        self.stated = self._statements()

    def key(self, title: str) -> Key:
        file = self.file
        ends = list(self._endpoints(file.taxa, {}, ""))
        for taxon in self.stated.keys() - {taxon.id for taxon in _within(file.taxa)}:
            self._warn("statements", _("There is no taxon {name}, so I left out what is said of it."), taxon)
        taxa = [replace(taxon, descriptions=forms.merged(self.characters, described)) for taxon, described in ends]
        self.losses.add(N_("maps of where taxa occur"), sum("polygon" in t.geography for t in _within(file.taxa)))
        self.losses.add(N_("pictures of the whole key"), len(file.media))
        about = {
            "title": one_line(self.text(file.title)) or title,
            "description": self.losses.text(self.description(file), self._region(file.geography)),
            "credit": self.losses.text(self.credit(file, self.text(file.source))),
        }
        characters = relevance.gated(self.characters, [form for _taxon, described in ends for form in described])
        return Key("Clavis", about, characters, taxa, self.languages, self.losses, self.warnings[:MOST_PROBLEMS])

    def text(self, text: schema.Localised | None) -> str:
        return plain(self._in_language(text) or "")

    def address(self, address: Any) -> str:
        if isinstance(address, dict) and "serviceId" not in address:
            address = self._in_language(address)
        if isinstance(address, dict) and address.get("externalId"):
            return _SERVICES.get(str(address.get("serviceId")), "").format(address["externalId"])
        return address if isinstance(address, str) else ""

    def description(self, part: schema.Described) -> str:
        texts = self.text(part.description), self.text(part.description_details), self.address(part.description_url)
        return "\n".join(filter(None, texts))

    def credit(self, part: schema.Credited, source: str = "") -> str:
        names = (self.names.get(party, "") for party in (*part.creator, *part.publisher))
        return ", ".join(filter(None, (*names, source, self.address(part.license))))

    def pictures(self, ids: Sequence[str]) -> Pictures:
        credited = []
        for id_ in ids:
            element = self._in_language(self.media.get(id_))
            files = element.file if element else []
            file = max(files, key=lambda file: (bool(file.url), file.width), default=schema.MediaFile())
            if file.length:
                self.losses.add(N_("sounds, videos and other media"))
                continue
            host = self.names.get(str(file.url.get("serviceId")), "") if isinstance(file.url, dict) else ""
            credited.append((self.address(file.url), self.credit(file) or host))
        return self.losses.pictures(credited)

    def _in_language(self, versions: Any) -> Any:
        """Pick from a value that may be given once for each language."""
        if not isinstance(versions, dict):
            return versions
        return versions.get(self.languages.chosen) or next(filter(None, versions.values()), None)

    def _region(self, geography: Mapping[str, Any]) -> str:
        name = self._in_language(geography.get("name"))
        return _("Region: {name}").format(name=plain(name)) if name and isinstance(name, str) else ""

    def _warn(self, place: str, message: str, name: str) -> None:
        self.warnings.append(Problem(place, message.format(name=quote(name))))

    def _characters(self) -> dict[str, Character]:
        characters: dict[str, Character] = {}
        for part in self.file.characters:
            states = {
                s.id: State(self.text(s.title) or s.id, self.description(s), self.pictures(s.media))
                for s in part.states
            }
            if part.id in characters:
                self._warn(quote(part.id), _("{name} is defined twice, so I joined its states."), self.text(part.title))
                states = {**characters[part.id].states, **states}
            characters[part.id] = Character(
                self.text(part.title) or part.id,
                "\n".join(filter(None, (self.needs.get(part.user_requirement), self.description(part)))),
                self.pictures(part.media),
                states,
                is_exclusive=part.type != "non-exclusive",
                unit=self.text(part.unit),
                range=None if part.min is None or part.max is None else (part.min, part.max),
            )
        owners = {state: id_ for id_, character in characters.items() for state in character.states}
        for part in self.file.characters:
            if only_if := part.logical_premise and _premise(part.logical_premise, characters, owners):
                characters[part.id] = replace(characters[part.id], only_if=only_if)
            elif part.logical_premise:
                message = _("I can't follow the premise {name}, so this character may be asked at any time.")
                self._warn(quote(characters[part.id].label), message, part.logical_premise)
        return characters

    def _statements(self) -> dict[str, Stated]:
        """Give what is said of each taxon itself. A statement that holds everywhere overrules a regional one."""
        stated: dict[str, Stated] = defaultdict(lambda: defaultdict(dict))
        for number, each in enumerate(self.file.statements, 1):
            character, place = self.characters.get(each.character), f"statements / {number}"
            value = each.value if isinstance(each.value, str) else tuple(each.value)
            if character is None:
                self._warn(place, _("There is no character {name}, so I left this out."), each.character)
            elif not _can_be(character, value):
                self._warn(place, _("The character can't be {name}, so I left this out."), str(each.value))
            elif not each.geography or value not in stated[each.taxon][each.character]:
                stated[each.taxon][each.character][value] = each.frequency
            if each.geography or each.media or each.description:
                self.losses.add(N_("regions, notes and pictures of single statements"))
        return stated

    def _endpoints(
        self, taxa: Sequence[schema.Taxon], inherited: Stated, parent: str
    ) -> Iterator[tuple[Taxon, list[dict[str, Description]]]]:
        for taxon in taxa:
            common, label = self.text(taxon.vernacular_name), self.text(taxon.label)
            named = plain(taxon.scientific_name) or common or self.text(taxon.placeholder_name)
            name = named or (f"{parent} {label}".strip() if taxon.label is not None else "") or taxon.id
            if not taxon.is_end_point and not all(map(_is_form, _within(taxon.children))):
                self.losses.add(N_("groups of taxa, as only their members are results"))
                yield from self._endpoints(taxon.children, self._inheriting(taxon, inherited), name)
                continue
            facts = {
                _("Author"): plain(taxon.scientific_name_author),
                _("Notes"): "\n".join(filter(None, map(self.description, _within([taxon])))),
                _("Next key"): self.address(taxon.follow_up),
            }
            shown = f"{common} ({name})" if common and common != name else ""
            pictures = self.pictures([id_ for part in _within([taxon]) for id_ in part.media])
            yield Taxon(name, {}, shown, pictures, facts), list(self._forms(taxon, inherited))

    def _forms(self, taxon: schema.Taxon, inherited: Stated) -> Iterator[dict[str, Description]]:
        stated = self._inheriting(taxon, inherited)
        for child in taxon.children:
            yield from self._forms(child, stated)
        if not taxon.children:
            described = {id_: _description(self.characters[id_], values) for id_, values in stated.items()}
            yield {id_: description for id_, description in described.items() if description}

    def _inheriting(self, taxon: schema.Taxon, inherited: Stated) -> Stated:
        stated = dict(inherited)
        for id_, own in self.stated.get(taxon.id, {}).items():
            is_replaced = self.characters[id_].is_exclusive and any(own.values())
            stated[id_] = {value: f for value, f in inherited.get(id_, {}).items() if not (is_replaced and f)} | own
        return stated


def _within(taxa: Sequence[schema.Taxon]) -> Iterator[schema.Taxon]:
    for taxon in taxa:
        yield taxon
        yield from _within(taxon.children)


def _can_be(character: Character, value: str | tuple[float, ...]) -> bool:
    """Tell whether a value is one of a character's states, or a range for one that is a number."""
    return value in character.states if isinstance(value, str) else not character.states


def _is_form(taxon: schema.Taxon) -> bool:
    return taxon.label is not None and not taxon.scientific_name


def _description(character: Character, stated: Mapping[Any, float]) -> Description | None:
    """Complete a taxon's frequencies: the states of a choice that nothing is said of share what the others leave."""
    if not character.states:
        ends = [end for span, frequency in stated.items() if frequency for end in span]
        return (min(ends), max(ends)) if ends else None
    if not character.is_choice:
        return stated
    unstated = [state for state in character.states if state not in stated]
    shares = {state: max(0, 1 - sum(stated.values())) / len(unstated) for state in unstated} | dict(stated)
    total = sum(shares.values())
    return {state: share / total for state, share in shares.items() if share}


def _premise(text: str, characters: Mapping[str, Character], owners: Mapping[str, str]) -> dict[str, list[str]] | None:
    """Read a logical premise as an AND over characters, each with an OR of its answers; None if it has no such form."""
    only_if: dict[str, list[str]] = {}
    for clause in "".join(text.split()).split("&&"):
        if "!(" in clause or ("||" in clause and "&&" in text and not re.fullmatch(r"\(.*\)", clause)):
            return None
        terms = [_term(term.strip("()"), characters, owners) for term in clause.split("||")]
        gates = {gate for gate, _answers in terms}
        if len(gates) > 1 or not (gate := gates.pop()):
            return None
        if characters[gate].states and not characters[gate].is_choice and (len(terms) > 1 or gate in only_if):
            return None
        answers = list(dict.fromkeys(answer for _gate, some in terms for answer in some))
        only_if[gate] = [answer for answer in only_if.get(gate, answers) if answer in answers]
    return only_if if all(only_if.values()) else None


def _term(text: str, characters: Mapping[str, Character], owners: Mapping[str, str]) -> tuple[str, list[str]]:
    """Read `state`, `!state` or `character>5` as a character and its answers. The character is empty if it can't."""
    if (found := _COMPARISON.fullmatch(text)) and found[1] in characters and not characters[found[1]].states:
        return found[1], [f"{found[3]}.." if found[2] == ">" else f"..{found[3]}"]
    state = text.removeprefix("!")
    if state not in owners or text == state:
        return owners.get(state, ""), [state]
    gate = characters[owners[state]]
    return owners[state] if gate.is_choice else "", [other for other in gate.states if other != state]
