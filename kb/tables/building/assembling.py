"""From the gathered facts to a KB: let the extra sheets have the last word, and supply what was left unsaid."""

from collections.abc import Collection, Iterator, Mapping
from itertools import chain

from kb import limits
from kb.building import Overrides, build
from kb.language import _
from kb.problems import KBError, Location, Problem, did_you_mean, quote
from kb.schema import KBFile
from kb.tables.building import sheets
from kb.tables.building.facts import Caution, Gathered, Record, keys_of
from kb.tables.cells import headings, showing, words
from kb.tables.shape.table import HEADER


def unused(main: Gathered, declared: Gathered) -> Iterator[tuple[Location, Caution]]:
    """Find the extra sheets' rows that match nothing in the main table: leftovers, or misspelt names."""
    message = _(
        "The main table doesn't mention {name}, so I left this row out. "
        "Delete it, or to use it anyway, write yes beside it in a column headed “{keep}”."
    )
    for section in ("questions", "hypotheses"):
        used, listed = main.data.get(section, {}), declared.data.get(section, {})
        kept = [*used, *(name for name, record in listed.items() if record.get("keep") == "True")]
        for name in kept:  # a question that unlocks another is in use
            kept += [gate for gate in _mapping(listed.get(name, {}).get("ask_if")) if gate not in kept]
        for index, name in enumerate(_besides(listed, set(kept)) if used else ()):
            hint = did_you_mean(name, sorted(used.keys() - listed)) if index < 20 else ""
            text = message.format(name=quote(name), keep=words.spoken(words.FIELDS, "keep")) + hint
            yield (section, name), Caution(place((section, name), declared), text)


def omitted(asked: Mapping[str, Record], declared: Gathered) -> dict[str, str]:
    """Find the key of each question that `leave_out` names, or nothing. Another correction may have dropped it."""
    questions = {**asked, **declared.questions}
    labels = {words.plain(record.get("name") or headings.with_unit(key)[0]): key for key, record in questions.items()}
    names = map(str, sheets.parse(declared.options.get("leave_out", ""), "list"))
    return keys_of(names, questions, lambda name: labels.get(words.plain(name), ""))


def assembled(
    main: Gathered, declared: Gathered, dropped: Collection[Location], title: str, settings: Overrides
) -> KBFile:
    top = _besides({"title": title} | main.data | declared.data, ("options", "numeric", "counts"))
    gone = {str(at[1]) for at in dropped if at[0] == "questions"}
    for section, limit in (("questions", limits.QUESTIONS), ("hypotheses", limits.HYPOTHESES)):
        own, told = main.data.get(section, {}), declared.data.get(section, {})
        names = [name for name in told | own if (section, name) not in dropped]
        top[section] = {name: _merged(own.get(name, {}), told.get(name, {}), gone) for name in names}
        if len(names) > limit:
            message = _("The table is past the limit of {limit} questions.")
            message = message if section == "questions" else _("The table is past the limit of {limit} hypotheses.")
            raise KBError(Problem("", message.format(limit=f"{limit:,}")))
    numbers = {section: sorted(top[section]) for section in ("tests", "rules") if section in top}  # of their rows
    top |= {section: [_merged(top[section][row], {}, gone) for row in rows] for section, rows in numbers.items()}
    top["questions"] = {key: _worded(key, record) for key, record in top["questions"].items()}
    for owner in (top, *top["hypotheses"].values()):
        if "contact" in owner:
            owner["contact"] = {"label": _("Get in touch")} | owner["contact"]
    evidence = [hypothesis["evidence"] for hypothesis in top["hypotheses"].values() if hypothesis.get("evidence")]
    if evidence and not any(map(_gives_absent, evidence)):
        top.setdefault("model", "exclusive")
    is_exclusive = (settings.get("model") or top.get("model")) == "exclusive"
    _add_counts(top["hypotheses"], main.data.get("counts", {}), is_exclusive)
    keys = [*top["questions"], ""]
    outcomes = main.answers[""].texts if main.answers else []
    if outcomes:
        columns = (main.answers[key].texts if key in main.answers else [""] * len(outcomes) for key in keys)
        top["cases"] = [case for case in zip(*columns, strict=True) if case[-1]]

    def locate(at: Location) -> str:
        match at:
            case "rules", int(rule), *_rest:
                return place(("rules", numbers["rules"][rule]), main)
            case "cases", int(case), int(position) if keys[position] in main.answers:
                return main.answers[keys[position]].column.place([r for r, text in enumerate(outcomes) if text][case])
            case "hypotheses", str(name), "evidence", key, *_rest if chart := main.charted.get(key):
                filled = (row for row, cell in enumerate(chart.column.cells) if cell and chart.names[row] == name)
                return chart.column.place(next(filled, HEADER))
        return place(at, declared, main)

    return build(top, locate, settings)


def place(at: Location, *gathered: Gathered) -> str:
    """Find the cell that a location came from, or else the nearest location above it."""
    facts = (some.sources.get(at[:length]) for length in range(len(at), 0, -1) for some in gathered)
    return next((fact.column.place(fact.row) for fact in facts if fact and fact.column), "")


def _mapping(value: object) -> Record:
    return value if isinstance(value, dict) else {}


def _besides(record: Record, keys: Collection[str]) -> Record:
    return {key: value for key, value in record.items() if key not in keys}


def _merged(own: Record, told: Record, gone: Collection[str]) -> Record:
    """Lay a sheet's row over the main table's record, with no mention of the questions that are gone."""
    record = _besides(own | told, ("keep", "kind"))
    if "advice" in own and "advice" in told:
        record["advice"] = "\n".join(dict.fromkeys(chain(told["advice"].split("\n"), own["advice"].split("\n"))))
    if "facts" in own and "facts" in told:
        record["facts"] = own["facts"] | _mapping(told["facts"])
    if "values" in own:  # the column was typed as a number, even if it was downloaded with its few numbers as choices
        record.pop("choices", None)
    mentions = (key for key in ("evidence", "ask_if", "answers", "if") if gone and isinstance(record.get(key), dict))
    return record | {key: _besides(record[key], gone) for key in mentions}


def _worded(key: str, question: Record) -> Record:
    if "text" in question:
        return question
    label = showing.readable(key)
    name = (headings.with_unit(label)[0] if "unit" in question else label).rstrip("?？")
    return {"text": showing.as_question(label), "name": name} | question


def _gives_absent(links: Record) -> bool:
    """Tell whether some link has a p⁻, or the two ratios that imply one."""
    if set(map(type, links.values())) == {tuple}:
        return max(map(len, links.values())) > 1
    mappings = [link for link in links.values() if isinstance(link, dict) and set(link) != {"between"}]
    chances = [*(link for link in links.values() if isinstance(link, tuple)), *chain(*map(dict.values, mappings))]
    return any(not isinstance(chance, tuple) or len(chance) > 1 for chance in chances)


def _add_counts(hypotheses: dict[str, Record], counts: dict[str, float], is_exclusive: bool) -> None:
    """Keep counts as they are where the model allows it, and no other priors stand beside them."""
    stay = is_exclusive and not any("prior" in hypothesis for hypothesis in hypotheses.values())
    spare = 1 if len(counts) == 1 else 0  # or a lone count would become a certainty
    total = 1 if stay else sum(counts.values()) + spare
    for name, count in counts.items():
        hypotheses[name].setdefault("prior", count / total)
