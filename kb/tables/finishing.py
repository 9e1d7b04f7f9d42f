"""From a filled draft to data in the native format: drop what shouldn't act, and supply what was left unsaid."""

from kb.knowledge import all_priors
from kb.language import _
from kb.problems import did_you_mean, quote
from kb.schema import KBFile
from kb.tables import summary, words
from kb.tables.draft import Draft, Entries


def drop_unused(draft: Draft) -> None:
    """Drop the extra sheets' rows that match nothing in the main table: leftovers, or misspelt names."""
    waiting = list(draft.questions.used | draft.questions.kept)
    while waiting:  # a question that unlocks another is in use
        gates = draft.questions[waiting.pop()].get("ask_if")
        for gate in draft.questions.keys() & gates if isinstance(gates, dict) else ():
            if gate not in draft.questions.kept:
                draft.questions.kept.add(gate)
                waiting.append(gate)
    if keys := _unused(draft, draft.questions):
        draft.drop_questions(keys)
    for name in _unused(draft, draft.hypotheses):
        del draft.hypotheses[name]


def _unused(draft: Draft, entries: Entries) -> set[str]:
    unused = [name for name in entries if entries.used and name not in entries.used and name not in entries.kept]
    message = _(
        "The main table doesn't mention {name}, so I left this row out. "
        "Delete it, or to use it anyway, write yes beside it in a column headed “{keep}”."
    )
    for index, name in enumerate(unused):
        hint = did_you_mean(name, sorted(entries.used - entries.declared)) if index < 20 else ""
        text = message.format(name=quote(name), keep=words.spoken(words.FIELDS, "keep"))
        draft.warn(draft.place((entries.section, name)), text + hint)
    return set(unused)


def leave_out(draft: Draft, names: list[object]) -> None:
    """Drop the questions that the operator named. Another correction may have dropped some already."""
    labels = {
        words.plain(question.get("name") or words.with_unit(key)[0]): key for key, question in draft.questions.items()
    }
    keys = {name: draft.questions.find(name) or labels.get(words.plain(name)) for name in map(str, names)}
    for name, key in keys.items():
        if key is None:
            message = _("There is no question {name}.").format(name=quote(name))
            draft.warn(f"leave_out={name}", message + did_you_mean(name, draft.questions))
    if found := list(dict.fromkeys(filter(None, keys.values()))):
        draft.drop_questions(set(found))
        draft.notes.append(_("Left out at your request: {questions}.").format(questions=summary.listed(found, 30)))


def native(draft: Draft, title: str, model: str | None) -> dict[str, object]:
    """Word the questions, and choose the model that the figures allow, unless a setting names `model`."""
    for key, question in draft.questions.items():
        if "text" not in question:
            label = words.readable(key)
            question["text"] = words.as_question(label)
            question.setdefault("name", (words.with_unit(label)[0] if "unit" in question else label).rstrip("?？"))
    for owner in (draft.top, *draft.hypotheses.values()):
        if "contact" in owner:
            owner["contact"].setdefault("label", _("Get in touch"))
    links = [link for hypothesis in draft.hypotheses.values() for link in hypothesis.get("evidence", {}).values()]
    if links and not any(map(_gives_absent, links)):
        draft.top.setdefault("model", "exclusive")
    _counts_as_priors(draft, is_exclusive=(model or draft.top.get("model")) == "exclusive")
    return {"title": title} | draft.top | {"questions": dict(draft.questions), "hypotheses": dict(draft.hypotheses)}


def _gives_absent(link: object) -> bool:
    if isinstance(link, dict):
        return set(link) != {"between"} and any(
            not isinstance(value, tuple) or len(value) > 1 for value in link.values()
        )
    return isinstance(link, tuple) and len(link) > 1


def _counts_as_priors(draft: Draft, is_exclusive: bool) -> None:
    """Keep counts as they are where the model allows it, and no other priors stand beside them."""
    stay = is_exclusive and not any("prior" in hypothesis for hypothesis in draft.hypotheses.values())
    total = 1 if stay else sum(draft.counts.values()) + (len(draft.counts) == 1)
    for name, count in draft.counts.items():
        draft.hypotheses[name].setdefault("prior", count / total)


def warn_of_missing_priors(draft: Draft, kb: KBFile) -> None:
    priors = dict(zip(kb.hypotheses, all_priors(kb.stated_priors, kb.hypotheses), strict=True))
    missing = [name for name, hypothesis in kb.hypotheses.items() if hypothesis.prior is None]
    message = _("Nothing says how common {name} is, so I took {value}, the average of the others. Fill it in.")
    for name in missing[:20] if len(missing) < len(priors) else ():
        value = f"{priors[name]:.3g}" if priors[name] < 100 else f"{priors[name]:.0f}"
        draft.warn(draft.place(("hypotheses", name, "prior")), message.format(name=quote(name), value=value))
