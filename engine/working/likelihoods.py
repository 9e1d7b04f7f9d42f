"""Where a p⁺ or p⁻ comes from, when the file gives it in another form."""

from math import isclose

from engine.interview import Step
from engine.states import States
from engine.working.notation import Block, Line, Note, Topic, blocks, figure, times
from kb.evidence import Chance, Range
from kb.knowledge import Evidence


def explained(step: Step, states: States, state: int, names: dict[int, str]) -> list[Block]:
    """Work out an answer's likelihoods under the hypotheses named, before any slip is allowed for."""
    engine, q = step.engine, int(states.question[state])
    knowledge, answer = engine.kb.knowledge, states.value(state)
    assert isinstance(knowledge, Evidence)
    lines, notes = [], []
    for h, name in names.items():
        link = knowledge.links.get(engine.hypotheses[h], {}).get(engine.questions[q], ())
        if isinstance(link, Range):
            first, last = (states.of(q, end)[0] for end in link.ends)
            count, is_inside = last - first + 1, first <= state <= last
            lines.append(Line(name, "p⁺", f"1 / {count}", 1 / count) if is_inside else Line(name, "p⁺", "", 0))
            notes = [Note.RANGE]
        elif isinstance(link, dict):
            lines += _other_choice(name, link, str(answer), int(states.counts[q]), engine.model.rivals)
            notes = [Note.OTHER_CHOICE]
        elif len(link) == 2:
            lines += _from_ratios(name, *link)
            notes = [Note.RATIOS]
    return blocks(Topic.LIKELIHOODS, [], lines, notes=notes)


def _other_choice(name: str, link: dict[str, Chance], choice: str, choices: int, rivals: bool) -> list[Line]:
    """Share what the listed choices leave. Rivals have no use for p⁻."""
    lines = []
    for place, symbol in enumerate(["p⁺"] if rivals else ["p⁺", "p⁻"]):
        listed = {key: chance[place] for key, chance in link.items() if len(chance) > place}
        if listed and choice not in listed:
            left, others = round(1 - sum(listed.values()), 12), choices - len(listed)
            numbers = f"(1 − {' − '.join(map(figure, listed.values()))}) / {others}"
            lines.append(Line(name, symbol, numbers if left >= 0 else "", max(left, 0) / others))
    return lines


def _from_ratios(name: str, present: float, absent: float) -> list[Line]:
    """A KB keeps only p⁺ and p⁻, so go back to ls and ln where those are the round numbers."""
    if not 0 < absent < 1 or _are_round(present, absent):
        return []
    ls, ln = present / absent, (1 - present) / (1 - absent)
    if not _are_round(ls, ln) or figure(ls) == figure(ln):
        return []
    return [
        Line(name, "p⁻", f"(1 − {figure(ln)}) / ({figure(ls)} − {figure(ln)})", absent),
        Line(name, "p⁺", times(ls, absent), present),
    ]


def _are_round(*numbers: float) -> bool:
    return all(isclose(number, float(figure(number)), abs_tol=1e-12) for number in numbers)
