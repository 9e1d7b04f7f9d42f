"""SDD 1.1, TDWG's Structured Descriptive Data (github.com/tdwg/sdd), as Xper and Lucid export it.

Everything has an `id`, and is used elsewhere by a `ref`. A taxon is a coded description: the states and measures that
it has for each character. A file with none may hold a couplet key, as leads that each name their parent.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from kb.building import MOST_PROBLEMS, Overrides, Reading
from kb.keys import couplets
from kb.keys.characters import UNKNOWN, Character, Description, Key, Span, State, Taxon, reading
from kb.keys.wording import Languages, Losses, plain, with_account, without_language
from kb.language import N_, _
from kb.pictures import Pictures
from kb.problems import KBError, Problem, line, quote
from kb.text import one_line, to_number

SELDOM = 0.1  # the weight of a state that is scored only because people mistake it
_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_PREFIXES = {"kilo": ("k", 1e3), "deci": ("d", 0.1), "centi": ("c", 0.01), "milli": ("m", 1e-3), "micro": ("µ", 1e-6)}
_LOST = {
    "CodedDescriptions/*/SummaryData/*/Note": N_("notes on a taxon's single characters"),
    "CodedDescriptions/*/SummaryData/*/MediaObject": N_("pictures of a taxon's single characters"),
    "CodedDescriptions/*/SampleData": N_("raw samples"),
    "CodedDescriptions/*/SummaryData/*/Ratings": N_("ratings of characters"),
    "Characters/SequenceCharacter": N_("molecular sequences"),
    "CharacterTrees/*/Nodes/Node": N_("groups of characters"),
    "TaxonHierarchies/*/Nodes/Node/Parent": N_("places of taxa in a hierarchy"),
    "NaturalLanguageDescriptions/*": N_("descriptions in prose"),
    "IdentificationKeys/*": N_("couplet keys beside the descriptions"),
    "Representation/MediaObject": N_("pictures of the whole key"),
}


def read(text: str, title: str, settings: Overrides) -> Reading:
    root = _parsed(text)
    datasets = root.findall("Dataset") if root.tag == "Datasets" else []
    if not datasets:
        raise KBError(Problem("", _("This XML file is of another kind. The only XML that I read is a key in SDD.")))
    dataset = max(datasets, key=lambda each: (len(each.findall("CodedDescriptions/*")), len(each.findall(".//Leads"))))
    codes = [dataset.get(_LANG, ""), *(label.get(_LANG, "") for label in dataset.iterfind("*/*/Representation/Label"))]
    spoken = [code for code in codes if not code.startswith("zxx")]  # that marks scientific names
    reader = _Reader(root, dataset, Languages(spoken, settings))
    if dataset.find("CodedDescriptions/*") is None and dataset.find("IdentificationKeys/*/Leads/*") is not None:
        return reader.couplet_key(title, settings)
    return reading(reader.key(title), settings)


def _parsed(text: str) -> Element:
    blank_lines = text[: len(text) - len(text.lstrip())].count("\n")
    try:
        root: Element = ElementTree.fromstring(text.lstrip())
    except ParseError as error:
        message = _("The XML is broken here. Export the file again.")
        raise KBError(Problem(line(error.position[0] + blank_lines), message)) from None
    except DefusedXmlException:
        message = _("This XML declares entities, which I don't expand. Export it without its DOCTYPE.")
        raise KBError(Problem("", message)) from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


class _Reader:
    def __init__(self, root: Element, dataset: Element, languages: Languages) -> None:
        self.dataset, self.languages, self.losses = dataset, languages, Losses()
        self.warnings: list[Problem] = []
        # An id need only be unique among its own kind. Lucid defines its modifiers in a dataset of their own.
        self.defined = {
            (each.tag, id_): each for part in (root, dataset) for each in part.iter() if (id_ := each.get("id"))
        }
        self.losses.add(N_("further datasets"), len(root.findall("Dataset/CodedDescriptions")[1:]))

    def key(self, title: str) -> Key:
        characters = self._characters()
        described = self.dataset.findall("CodedDescriptions/CodedDescription")
        taxa = _closed([self._taxon(element, characters) for element in described])
        scoped = {scope.get("ref") for element in described for scope in element.iterfind("Scope/TaxonName")}
        labels = {taxon.label for taxon in taxa}
        named = self.dataset.iterfind("TaxonNames/TaxonName")
        bare = sum(each.get("id") not in scoped and self.label(each) not in labels for each in named)
        self.losses.add(N_("names of taxa that have no description"), bare)
        for path, kind in _LOST.items():
            self.losses.add(kind, len(self.dataset.findall(path)))
        warnings = self.warnings[:MOST_PROBLEMS]
        return Key("SDD", self._about(title), characters, taxa, self.languages, self.losses, warnings)

    def couplet_key(self, title: str, settings: Overrides) -> Reading:
        """Read leads as steps: a key's own id names its first, and a lead's id the step that follows that lead."""
        leads, results = [], {}
        for key in self.dataset.iterfind("IdentificationKeys/IdentificationKey"):
            questions = {each.get("id"): self._words(each, "Question") for each in (key, *key.iterfind("Leads/*"))}
            for number, each in enumerate(key.iterfind("Leads/*"), 1):
                step, taxon = _ref(each, "Parent") or key.get("id", ""), self._used(each.find("TaxonName"))
                result = self.label(taxon) if taxon is not None else ""
                if taxon is not None:
                    results[result] = {"pictures": self.pictures(taxon), "facts": self._notes(taxon)}
                following = "" if result else _ref(each, "Subkey") or each.get("id", "")
                place = f"{quote(key.get('id'))}, {each.tag} {each.get('id', number)}"
                pictures = self.pictures(each, "Statement/MediaObject") + self.pictures(each, "MediaObject")
                text = self._words(each, "Statement")
                leads.append(couplets.Lead(step, "", text, following, result, place, questions.get(step, ""), pictures))
        found = couplets.reading(leads, self._about(title), "SDD", without_language(settings), results)
        return with_account(found, self.languages, self.losses, self.warnings)

    def label(self, element: Element) -> str:
        return one_line(self._words(element, "Representation"))

    def detail(self, element: Element) -> str:
        return "\n".join(self._texts(element.findall("Representation/Detail")))

    def pictures(self, element: Element, path: str = "Representation/MediaObject") -> Pictures:
        credited = []
        for media in (found for use in element.iterfind(path) if (found := self._used(use)) is not None):
            if media.findtext("Type", "Image").strip() == "Image":
                address = next((href for part in media if (href := part.get("href"))), "")
                credited.append((address, self._credit(media)))
            else:
                self.losses.add(N_("sounds, videos and other media"))
        return self.losses.pictures(credited)

    def _texts(self, versions: list[Element]) -> list[str]:
        """Give the texts that are in the chosen language, or else those in the first one's."""
        by_language = defaultdict(list)
        for version in versions:
            if text := plain("".join(version.itertext())):
                by_language[version.get(_LANG) or self.dataset.get(_LANG, "")].append(text)
        return by_language.get(self.languages.chosen) or next(iter(by_language.values()), [])

    def _words(self, element: Element, path: str) -> str:
        """Give the text of a part, which is in its labels if it has any."""
        bare = [part for part in element.iterfind(path) if not len(part)]
        return "".join(self._texts(element.findall(f"{path}/Label") or bare)[:1])

    def _used(self, use: Element | None, kind: str = "") -> Element | None:
        if use is None:
            return None
        found = self.defined.get((kind or use.tag, use.get("ref", "")))
        if found is None:
            self.warnings.append(_stray(use))
        return found

    def _credit(self, element: Element) -> str:
        uses = (*element.iterfind("RevisionData/Creators/Agent"), *element.iterfind("Owners/Agent"))
        names = [self.label(agent) for use in uses if (agent := self._used(use)) is not None]
        rights = (
            self._texts(each.findall("Label") or each.findall("Detail")) for each in element.iterfind("IPRStatements/*")
        )
        return ", ".join(dict.fromkeys(filter(None, (*names, *(text for texts in rights for text in texts)))))

    def _about(self, title: str) -> dict[str, str]:
        texts = {"description": self.detail(self.dataset), "credit": self._credit(self.dataset)}
        return {"title": self.label(self.dataset) or title} | {name: self.losses.text(t) for name, t in texts.items()}

    def _notes(self, element: Element) -> dict[str, str]:
        return {_("Notes"): self.losses.text(detail)} if (detail := self.detail(element)) else {}

    def _characters(self) -> dict[str, Character]:
        characters = {}
        for element in self.dataset.iterfind("Characters/*[@id]"):
            states = {}
            for use in element.iterfind("States/*"):
                state = self._used(use, "StateDefinition") if use.tag == "StateReference" else use
                if state is not None and (id_ := state.get("id")):
                    states[id_] = State(self.label(state) or id_, self.detail(state), self.pictures(state))
            if states or element.tag == "QuantitativeCharacter":
                id_ = element.attrib["id"]
                unit = _prefix(element.find("Default"))[0] + self._words(element, "MeasurementUnit")
                characters[id_] = Character(
                    self.label(element) or id_, self.detail(element), self.pictures(element), states, unit=unit
                )
        owners = defaultdict(list)  # a state of a concept may serve several characters
        for id_, character in characters.items():
            for state_id in character.states:
                owners[state_id].append(id_)
        for id_, rule in self._rules():
            if id_ in characters:
                characters[id_] = replace(characters[id_], only_if=self._narrowed(id_, rule, characters, owners))
        return characters

    def _rules(self) -> Iterator[tuple[str, Element]]:
        """List each character with the dependency rules of its node, and of the nodes above that."""
        for node in self.dataset.iterfind("CharacterTrees/*/Nodes/CharNode"):
            for each in self._with_parents(node):
                yield from ((_ref(node, "Character"), rule) for rule in each.iterfind("DependencyRules/*"))

    def _with_parents(self, node: Element | None) -> Iterator[Element]:
        seen = set()  # a damaged file's nodes may go round in a circle
        while node is not None and node not in seen:
            yield node
            seen.add(node)
            node = self.defined.get(("Node", _ref(node, "Parent")))

    def _narrowed(
        self, id_: str, rule: Element, characters: Mapping[str, Character], owners: Mapping[str, list[str]]
    ) -> dict[str, list[str]]:
        named = defaultdict(set)
        for use in rule.iterfind("State"):
            if len(gates := owners.get(use.get("ref", ""), [])) == 1:
                named[gates[0]].add(use.attrib["ref"])
            else:
                self.losses.add(N_("dependencies that name no single character"))
        only_if = {gate: list(answers) for gate, answers in characters[id_].only_if.items()}
        if rule.tag == "OnlyApplicableIf" and len(named) > 1:
            self.losses.add(N_("dependencies that name no single character"))
            return only_if
        for gate, states in named.items():
            answers = only_if.get(gate, [*characters[gate].states, UNKNOWN])
            only_if[gate] = [a for a in answers if (a in states) == (rule.tag == "OnlyApplicableIf")] or [UNKNOWN]
        return only_if

    def _taxon(self, element: Element, characters: Mapping[str, Character]) -> Taxon:
        scope = self._used(element.find("Scope/TaxonName"))
        parts = [element] if scope is None else [scope, element]
        is_narrowed = len(element.findall("Scope/*")) > 1  # to a sex, a stage or a place
        labels = [label for part in parts if (label := self.label(part))] or [element.get("id") or "?"]
        name = labels[-1 if is_narrowed else 0]
        facts = {label: text for part in parts for label, text in self._notes(part).items()}
        weights: dict[str, dict[str, float]] = defaultdict(dict)
        spans: dict[str, Span] = {}
        for use in element.iterfind("SummaryData/*"):
            id_ = use.get("ref", "")
            if use.tag == "TextChar" and (about := self._used(use, "TextCharacter")) is not None:
                facts[self.label(about) or id_] = "\n".join(self._texts(use.findall("Content")))
            elif use.tag in ("Categorical", "Quantitative") and id_ not in characters:
                self.warnings.append(_stray(use, name))
            elif use.tag == "Categorical":
                for state in use.iterfind("State"):
                    if state.get("ref") in characters[id_].states:
                        weights[id_][state.attrib["ref"]] = self._weight(state)
                    else:
                        self.warnings.append(_stray(state, name))
            elif use.tag == "Quantitative" and not characters[id_].states and (span := self._span(use, name)):
                spans[id_] = (min(span[0], spans.get(id_, span)[0]), max(span[1], spans.get(id_, span)[1]))
        shares = {id_: {s: w / sum(some.values()) for s, w in some.items()} for id_, some in weights.items()}
        descriptions: dict[str, Description] = {**shares, **spans}
        pictures = tuple(dict.fromkeys(picture for part in parts for picture in self.pictures(part)))
        return Taxon(name, descriptions, "", pictures, facts)

    def _weight(self, state: Element) -> float:
        """Weigh a scored state by its modifiers, such as "rarely" or "perhaps"."""
        weight = 1.0
        for modifier in (found for use in state.iterfind("Modifier") if (found := self._used(use)) is not None):
            kind, proportion = modifier.findtext("ModifierClass", "").strip(), modifier.find("ProportionRange")
            if kind == "TreatAsMisinterpretation":
                weight = min(weight, SELDOM)
            elif kind in ("Frequency", "Certainty") and proportion is not None:
                low = to_number(proportion.get("lowerestimate", "0")) or 0
                high = to_number(proportion.get("upperestimate", "1")) or 0
                weight = min(weight, max((low + high) / 2, 0.01))
            else:
                self.losses.add(N_("modifiers that give no frequency"))
        return weight

    def _span(self, use: Element, taxon: str) -> Span | None:
        """Give the widest range that the measures state. An end that they leave open is infinite."""
        character = self.defined.get(("QuantitativeCharacter", use.attrib["ref"]))
        usual = _prefix(None if character is None else character.find("Default"))[1]
        scale = 1 if use.find("MeasurementUnitPrefix") is None else _prefix(use)[1] / usual
        measures = {}
        for measure in use.iterfind("Measure"):
            if (number := to_number(measure.get("value", ""))) is not None:
                measures[measure.get("type", "")] = number * scale
            elif measure.get("value", "").strip().lower() not in ("", "nan", "null"):
                message = _("{value} is not a number.").format(value=quote(measure.get("value")))
                self.warnings.append(Problem(f"{quote(taxon)}, {quote(use.get('ref'))}", message))
        lows = [n for kind, n in measures.items() if kind == "Min" or "Lower" in kind]
        highs = [n for kind, n in measures.items() if kind == "Max" or "Upper" in kind]
        middles = [measures[kind] for kind in ("Mean", "Median", "Mode", "CentralTendency") if kind in measures]
        if middles and lows == highs == [0]:  # how Xper writes ends that were left empty
            lows = highs = []
        spread = 2 * measures.get("SD", 0)
        lows, highs = lows or [m - spread for m in middles], highs or [m + spread for m in middles]
        ends = [*lows, *highs]
        return (min(ends) if lows else -math.inf, max(ends) if highs else math.inf) if ends else None


def _closed(taxa: list[Taxon]) -> list[Taxon]:
    """Close each open range at the furthest number that any taxon has for that character."""
    numbers: dict[str, list[float]] = defaultdict(list)
    for taxon in taxa:
        for id_, span in taxon.descriptions.items():
            numbers[id_] += filter(math.isfinite, span) if isinstance(span, tuple) else ()
    widest = {id_: (min(some), max(some)) for id_, some in numbers.items() if some}

    def closed(id_: str, span: Description) -> Description:
        low, high = widest.get(id_, (-math.inf, math.inf))
        return (max(span[0], low), min(span[1], high)) if isinstance(span, tuple) else span

    return [replace(t, descriptions={id_: closed(id_, d) for id_, d in t.descriptions.items()}) for t in taxa]


def _stray(use: Element, owner: str = "") -> Problem:
    message = _("{name} is used here, but isn't defined, so I left it out.")
    return Problem(owner and quote(owner), message.format(name=f"{use.tag} {quote(use.get('ref'))}"))


def _ref(element: Element, child: str) -> str:
    return next((use.get("ref", "") for use in element.iterfind(child)), "")


def _prefix(element: Element | None) -> tuple[str, float]:
    """Give the symbol and the factor of the prefix that an element puts before a unit."""
    name = "" if element is None else element.findtext("MeasurementUnitPrefix", "").strip().lower()
    return _PREFIXES.get(name, (name, 1))
