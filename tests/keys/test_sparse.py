"""Clavis keys that began as couplets: a character is scored only for the taxa that its couplet parts."""

import json

import pytest

from tests.keys.walking import engine_of, read_text, walk


def comb(depth):
    """Make a key in which each couplet splits one species off by two characters, and give each species' answers."""
    answers = {
        f"Species {number}": {
            f"{part} {couplet}": "short" if couplet == number else "long"
            for couplet in range(min(number + 1, depth))
            for part in ("Tooth", "Spur")
        }
        for number in range(depth + 1)
    }
    characters = [
        {"id": name, "title": name, "states": [{"id": f"{name} {s}", "title": s} for s in ("short", "long")]}
        for name in answers[f"Species {depth}"]
    ]
    statements = [
        {"taxon": taxon, "character": name, "value": f"{name} {state}", "frequency": 1}
        for taxon, own in answers.items()
        for name, state in own.items()
    ]
    taxa = [{"id": taxon, "scientificName": taxon} for taxon in answers]
    key = json.dumps({"taxa": taxa, "characters": characters, "statements": statements})
    return engine_of(read_text(key, "key.json")), answers


@pytest.mark.parametrize("depth", [3, 7, 9, 16])
def test_each_species_is_named_from_the_characters_that_it_is_scored_for(depth):
    engine, answers = comb(depth)
    assert [walk(engine, own).winner for own in answers.values()] == list(answers)


def test_a_couplet_is_not_asked_of_a_species_that_has_left_the_key():
    engine, answers = comb(16)
    assert all(walk(engine, own).answers.keys() <= own.keys() for own in answers.values())


def test_dont_know_goes_on_to_the_next_couplet():
    engine, answers = comb(16)
    assert walk(engine, answers["Species 6"] | {"Tooth 2": None}).winner == "Species 6"
