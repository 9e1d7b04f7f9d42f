"""Whatever is done to a key, its reader gives a KB that runs, or raises a KBError."""

import json
import random
import re
from contextlib import suppress

import pytest

from kb.problems import KBError
from tests.keys.walking import FILES, engine_of, read_text, sample
from tests.thorough import length

ROUNDS = length(150, 40)
PIECES = [*"<>&\"'{}[],:.-\t\n\0 ?", "", "0", "-1", "1e999", "nan", "1a", "...", "s1", "c1", "n1", "²", "٣", "x" * 5001]
VALUES = [
    None,
    True,
    -1,
    0,
    0.5,
    1e300,
    "",
    " ",
    "state:thin",
    "taxon:hen",
    [],
    {},
    [1],
    [3, 1],
    [[]],
    {"en": 1},
    "é" * 5001,
]


def with_text_changed(text, rng):
    parts = re.findall(r"\w+|\W", text)
    words = [place for place, part in enumerate(parts) if part.isalnum()]
    for _ in range(rng.randint(1, 3)):
        place = rng.choice(words) if rng.random() < 0.7 else rng.randrange(len(parts))
        parts[place] = rng.choice([rng.choice(PIECES), parts[rng.choice(words)]])
    return "".join(parts)


def with_lines_changed(text, rng):
    lines = text.split("\n")
    for _ in range(rng.randint(1, 3)):
        place = rng.randrange(len(lines))
        lines[place : place + 1] = rng.choice([[], [lines[place]] * 2, [rng.choice(lines)]])
    return "\n".join(lines)


def with_attributes_changed(text, rng):
    values = [*re.findall(r'="([^"]*)"', text), *PIECES[-12:]]
    return re.sub(r'="[^"]*"', lambda old: f'="{rng.choice(values)}"' if rng.random() < 0.04 else old[0], text)


def with_values_changed(text, rng):
    def changed(value):
        if rng.random() < 0.006:
            return rng.choice(VALUES)
        if isinstance(value, dict):
            return {key: changed(item) for key, item in value.items() if rng.random() > 0.004}
        return [*map(changed, value)] if isinstance(value, list) else value

    return json.dumps(changed(json.loads(text)))


@pytest.mark.parametrize(
    ("name", "change"),
    [
        *(
            (path.name, change)
            for path in sorted(FILES.iterdir())
            for change in (with_text_changed, with_lines_changed)
        ),
        ("trees.sdd.xml", with_attributes_changed),
        ("birds.json", with_values_changed),
    ],
)
def test_a_damaged_key_is_read_or_refused(name, change):
    text, read = sample(name), 0
    for seed in range(ROUNDS):
        with suppress(KBError):
            reading = read_text(change(text, random.Random(seed)), name)
            assert reading.kb.cases or engine_of(reading).start.ranking.probabilities.max() > 0
            read += 1
    assert read > 0


@pytest.mark.parametrize(
    "text",
    [
        "<Datasets><Dataset><Representation><Label>"
        + "<b>" * 5000
        + "</b>" * 5000
        + "</Label></Representation></Dataset></Datasets>",
        '{"characters": [], "statements": [], "taxa": [' + '{"id": "t", "children": [' * 500 + "]}" * 500 + "]}",
        '{"characters": [], "statements": [], "taxa": [' + '{"id": "t", "children": [' * 200 + "]}" * 200 + "]}",
        "\n".join(f"{n}a. A ... {n + 1 if n < 3000 else 'End'}\n{n}b. B ... Side" for n in range(1, 3001)),
    ],
    ids=range(4),
)
def test_deep_nesting_is_refused(text):
    with pytest.raises(KBError):
        read_text(text)
