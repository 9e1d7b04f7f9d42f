"""Published keys. Each taxon's answers are taken from the file here, without the readers."""

import json
from xml.etree import ElementTree

import pytest

from kb.reading import read
from tests.keys.walking import WARY, engine_of, walk, warnings


def sdd_specimens(path):
    root = ElementTree.parse(path).getroot()
    labels = {
        each.get("id"): " ".join(each.findtext("{*}Representation/{*}Label", "").split())
        for each in root.iterfind(".//*[@id]")
    }
    for taxon in root.iterfind(".//{*}CodedDescription"):
        scored = [each for each in taxon.iterfind(".//{*}Categorical") if each.find("{*}State") is not None]
        yield labels[taxon.get("id")], [(labels[c.get("ref")], labels[c.find("{*}State").get("ref")]) for c in scored]


def clavis_specimens(path):
    key = json.loads(path.read_bytes())
    parts = [part for character in key["characters"] for part in (character, *character["states"])]
    titles = {p["id"]: " ".join((p["title"]["nb"] if "nb" in key["language"] else p["title"]).split()) for p in parts}
    likeliest_last = sorted((s for s in key["statements"] if s["frequency"]), key=lambda s: s["frequency"])

    def leaves(taxa, line):
        for taxon in taxa:
            yield from leaves(taxon["children"], [*line, taxon]) if "children" in taxon else [[*line, taxon]]

    for line in leaves(key["taxa"], []):
        ids, names = {t["id"] for t in line}, [t["scientificName"] for t in line if "scientificName" in t]
        yield names[-1], [(titles[s["character"]], titles[s["value"]]) for s in likeliest_last if s["taxon"] in ids]


@pytest.mark.parametrize(
    ("name", "taxa"), [("ant.sdd.xml", 9), ("genetta.sdd.xml", 19), ("titmice.json", 7), ("odonata.json", 55)]
)
def test_a_taxons_own_answers_lead_to_it_unless_the_report_names_a_lookalike(shared_data, name, taxa):
    path = shared_data / "keys" / name
    reading = read(path.read_bytes(), name, WARY)
    engine, questions = engine_of(reading), reading.kb.questions
    assert len(engine.hypotheses) == taxa
    for taxon, states in (sdd_specimens if name.endswith("xml") else clavis_specimens)(path):
        answers = {
            key: state
            for title, state in states
            for key, question in questions.items()
            if (key == title or key.startswith(f"{title} (")) and state in question.choices
        }
        leader = engine.hypotheses[walk(engine, answers).ranking.leader]
        assert leader == taxon or any(taxon in row and leader in row for row in warnings(reading).split("\n"))
