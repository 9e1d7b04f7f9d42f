"""A KB in any layout, with shuffled and extra columns and unknown headers, reads back the same or is asked about."""

import csv
import io
import random

import pytest

from kb.problems import KBError, Unclear
from tests.kb.samples import evidence, reading
from tests.thorough import length

SEEDS = range(length(25, 6))


def word(rng):
    """Make a word of no language, which can't be a hint or a mark."""
    return "".join(rng.choice("bgklmpqrvz") + rng.choice("aeiou") for _syllable in range(4))


def drawn(rng):
    """Draw each hypothesis's signs and their chances. All differ, and every sign belongs to some but not all."""
    signs = [f"{word(rng)} {word(rng)}" for _sign in range(rng.randint(5, 9))]
    names = [word(rng).capitalize() for _name in range(rng.randint(4, 8))]
    while True:
        kb = {n: {s: rng.choice([0.6, 0.7, 0.9]) for s in rng.sample(signs, rng.randint(2, 4))} for n in names}
        counts = [sum(sign in links for links in kb.values()) for sign in signs]
        if len(set(map(frozenset, kb.values()))) == len(kb) and min(counts) > 0 and max(counts) < len(kb):
            return kb, signs


# Each layout gives its columns as (known header or None, fixed header or None, cells), and what must be read back.


def links(rng, kb, signs):
    rows = [(name, sign, chance) for name in kb for sign, chance in kb[name].items()]
    return list(zip(["Fault", "Symptom", "Probability"], [None] * 3, zip(*rows, strict=True), strict=True)), kb


def textbook(rng, kb, signs):
    rows = [("" if at else name, sign) for name in kb for at, sign in enumerate(kb[name])]
    columns = list(zip(["Fault", "Symptom"], [None] * 2, zip(*rows, strict=True), strict=True))
    return columns, {name: dict.fromkeys(kb[name], 0.8) for name in kb}


def key(rng, kb, signs):
    states = {sign: [word(rng) for _state in range(3)] for sign in signs}
    cells = {sign: [*states[sign], *rng.choices(states[sign], k=len(kb) - 3)] for sign in signs}
    expected = {name: {sign: {cells[sign][row]: (1,)} for sign in signs} for row, name in enumerate(kb)}
    return [("Species", None, list(kb)), *((None, sign, cells[sign]) for sign in signs)], expected


def manual(rng, kb, signs):
    rows = [(sign, name) for sign in signs for name in kb if sign in kb[name]]
    problems = [sign if not at or rows[at - 1][0] != sign else "" for at, (sign, _name) in enumerate(rows)]
    columns = [("Problem", None, problems), ("Cause", None, [name for _sign, name in rows])]
    return columns, {name: dict.fromkeys(kb[name], 0.8) for name in kb}


def matrix(rng, kb, signs):
    return [("Fault", None, list(kb)), *((None, s, [kb[name].get(s, "") for name in kb]) for s in signs)], kb


def turned_ticks(rng, kb, signs):
    columns = [("Symptom", None, signs), *((None, n, ["x" if s in kb[n] else "" for s in signs]) for n in kb)]
    return columns, {name: dict.fromkeys(kb[name], 1) for name in kb}


def lists(rng, kb, signs):
    columns = [("Fault", None, list(kb)), ("Symptoms", None, ["; ".join(kb[name]) for name in kb])]
    return columns, {name: dict.fromkeys(kb[name], 0.8) for name in kb}


def cases(rng, kb, signs):
    names = [*kb, *rng.choices(list(kb), k=150)]
    answers = {s: ["yes" if rng.random() < kb[name].get(s, 0.05) else "no" for name in names] for s in signs}
    answers[word(rng)] = rng.choices([word(rng) for _choice in range(3)], k=len(names))
    expected = [{key: answers[key][row] for key in answers} | {"": name} for row, name in enumerate(names)]
    return [("Fault", None, names), *((None, key, cells) for key, cells in answers.items())], expected


def long_log(rng, kb, signs):
    seen = [(name, rng.sample(list(kb[name]), 2)) for name in [*kb, *rng.choices(list(kb), k=60)]]
    rows = [(f"T{number}", sign, name) for number, (name, own) in enumerate(seen, 100) for sign in own]
    used = [sign for sign in signs if any(sign in own for _name, own in seen)]
    expected = [{sign: "yes" if sign in own else "no" for sign in used} | {"": name} for name, own in seen]
    return list(zip(["Ticket", "Symptom", "Fault"], [None] * 3, zip(*rows, strict=True), strict=True)), expected


def codes(rng, kb, signs):
    numbered = {f"E{number:02}": name for number, name in enumerate(kb, 1)}
    fixes = [f"{word(rng)} {word(rng)} {word(rng)}" for _name in kb]
    columns = [("Error code", None, list(numbered)), ("Description", None, list(kb)), ("Fix", None, fixes)]
    return columns, dict(zip(numbered, fixes, strict=True))


def rules(rng, kb, signs):
    states = {sign: [word(rng) for _state in range(len(kb) if sign == signs[0] else 2)] for sign in signs}
    rows = [(name, first) for name, first in zip(kb, states[signs[0]], strict=True) for _rule in range(2)]
    cells = {sign: [*states[sign], *rng.choices([*states[sign], "any"], k=len(rows) - 3), "any"] for sign in signs[2:]}
    cells |= {signs[0]: [first for _name, first in rows], signs[1]: states[signs[1]] * len(kb)}
    expected = [
        ({sign: (own[row],) for sign, own in cells.items() if own[row] != "any"}, name)
        for row, (name, _first) in enumerate(rows)
    ]
    columns = [("Advice", None, [name for name, _first in rows]), *((None, sign, own) for sign, own in cells.items())]
    return columns, expected


def meaning(kb):
    if kb.rules:
        return [(rule.conditions, *rule.then) for rule in kb.rules]
    if kb.cases:
        return [dict(zip([*kb.questions, ""], case, strict=True)) for case in kb.cases]
    links = evidence(kb)
    if any(hypothesis.fix for hypothesis in kb.hypotheses.values()):
        return {code: kb.hypotheses[name].fix for name in links for link in links[name].values() for code in link}
    return {
        name: {key: link[0] if isinstance(link, tuple) else link for key, link in links[name].items()} for name in links
    }


def extras(rng, height):
    columns = [
        ("No", None, range(1, height + 1)),
        ("Date", None, [f"2024-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}" for _row in range(height)]),
        ("Notes", None, [" ".join(word(rng) for _word in range(7)) for _row in range(height)]),
    ]
    return rng.sample(columns[height < 5 :], rng.randint(0, 2))


def written(rng, columns, is_known):
    headers = [fixed or (known if is_known else word(rng)) for known, fixed, _cells in columns]
    output = io.StringIO()
    csv.writer(output).writerows([headers, *zip(*(cells for _known, _fixed, cells in columns), strict=True)])
    return output.getvalue().encode()


def readings(content, settings, questions):
    """Follow every offered answer, through at most this many questions."""
    try:
        yield meaning(reading(content, **settings).kb)
    except Unclear as question:
        for way in question.alternatives[:6] if questions else ():
            try:
                yield from readings(content, way.settings, questions - 1)
            except KBError:
                continue


@pytest.mark.parametrize("is_known", [True, False], ids=["known headers", "unknown headers"])
@pytest.mark.parametrize(
    "layout", [links, textbook, key, manual, matrix, turned_ticks, lists, cases, long_log, codes, rules]
)
def test_a_kb_reads_back_the_same_or_is_asked_about(layout, is_known):
    for seed in SEEDS:
        rng = random.Random(seed)
        columns, expected = layout(rng, *drawn(rng))
        columns += extras(rng, len(columns[0][2]))
        rng.shuffle(columns)
        content = written(rng, columns, is_known)
        unasked = list(readings(content, {}, questions=0))
        is_amid = layout is cases and "Fault" not in (columns[0][0], columns[-1][0])  # the rest may be known only later
        assert unasked == [expected] or (not unasked and (is_amid or layout in (long_log, rules) or not is_known)), (
            f"seed {seed}:\n{content.decode()[:900]}"
        )
        assert expected in readings(content, {}, questions=3 if layout is rules else 2), (
            f"seed {seed}:\n{content.decode()[:900]}"
        )
