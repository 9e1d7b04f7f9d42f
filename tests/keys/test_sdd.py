import pytest

from kb.problems import KBError
from tests.keys.walking import engine_of, read_text, sample, walk, warnings

TREES = sample("trees.sdd.xml")


def test_states_frequencies_and_ranges_become_evidence():
    kb = read_text(TREES).kb
    oak = kb.hypotheses["Oak"].evidence
    assert (kb.title, list(kb.hypotheses), kb.causes) == ("Park trees", ["Pine", "Oak", "Beech"], 1)
    assert oak["Bark"] == {"rough": (0.8,), "smooth": (0.2,)}
    assert kb.questions["Leaf length"].unit == "mm"
    lengths = [h.evidence["Leaf length"].between for h in kb.hypotheses.values()]
    assert lengths == [(40, 60), (70, 140), (40, 100)]
    assert "Leaf edge" not in kb.hypotheses["Pine"].evidence


def test_pictures_credits_and_texts_are_kept_and_the_rest_is_named():
    reading = read_text(TREES)
    leaves, oak = reading.kb.questions["Leaves"], reading.kb.hypotheses["Oak"]
    [needles] = leaves.choice_pictures["needles"]
    assert (needles.url, needles.credit) == ("https://example.org/pine%20needles.jpg", "© The tree club")
    assert leaves.help == "broad: Over 1 cm wide"
    assert oak.facts == {"Notes": "Lives long.", "Latin name": "Quercus robur"}
    assert reading.kb.credit == "The tree club, CC0"
    assert "pictures that have no web address (1); notes on a taxon's single characters (1)" in warnings(reading)


@pytest.mark.parametrize(
    ("rule", "state", "opening"),
    [("InapplicableIf", "s1", ("broad", "unknown")), ("OnlyApplicableIf", "s2", ("broad",))],
)
def test_a_character_inherits_the_dependency_of_its_group(rule, state, opening):
    text = TREES.replace(
        '<InapplicableIf><State ref="s1"/></InapplicableIf>', f'<{rule}><State ref="{state}"/></{rule}>'
    )
    assert read_text(text).kb.questions["Leaf edge"].ask_if == {"Leaves": opening}


def test_an_interview_goes_on_past_dont_know():
    assert walk(engine_of(read_text(TREES)), {"Leaf edge": "wavy", "Bark": "smooth"}).winner == "Beech"


def test_another_language_is_offered_and_fills_its_gaps_from_the_first():
    [other] = read_text(TREES).alternatives
    kb = read_text(TREES, **other.settings).kb
    assert (kb.title, list(kb.questions)[:2]) == ("Parkbäume", ["Blätter", "Leaf edge"])
    with pytest.raises(KBError, match="Its languages are: en, de"):
        read_text(TREES, language="fr")


def test_a_reference_to_nothing_is_reported_with_its_taxon():
    assert "“Beech”: State “s9” is used here" in warnings(read_text(TREES.replace('ref="s4"', 'ref="s9"')))


def test_taxa_that_nothing_parts_are_named():
    alike = TREES.replace('<State ref="s4"/>', '<State ref="s4"/><State ref="s3"/>')
    assert "parts “Oak” from “Beech”" in warnings(read_text(alike))
    assert "parts" not in warnings(read_text(alike.replace('value="100"', 'value="69"')))
    assert "parts" not in warnings(read_text(TREES))


def test_a_couplet_key_in_sdd_is_followed():
    text = """<Datasets><Dataset><TaxonNames>
      <TaxonName id="t1"><Representation><Label>Oak</Label></Representation></TaxonName>
      <TaxonName id="t2"><Representation><Label>Pine</Label></Representation></TaxonName>
      <TaxonName id="t3"><Representation><Label>Yew</Label></Representation></TaxonName>
    </TaxonNames><IdentificationKeys><IdentificationKey id="k"><Leads>
      <Lead id="n"><Statement>Needles</Statement></Lead>
      <Result><Statement><Label>Broad</Label></Statement><TaxonName ref="t1"/></Result>
      <Result><Parent ref="n"/><Statement>Paired</Statement><TaxonName ref="t2"/></Result>
      <Lead id="y"><Parent ref="n"/><Statement>Single</Statement><TaxonName ref="t3"/></Lead>
    </Leads></IdentificationKey></IdentificationKeys></Dataset></Datasets>"""
    assert walk(engine_of(read_text(text)), {"k": "Needles", "n": "Single"}).winner == "Yew"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('<?xml version="1.0"?><rss><channel/></rss>', "This XML file is of another kind"),
        (TREES.replace("</Characters>", ""), "line 81: The XML is broken"),
        ('<!DOCTYPE Datasets [<!ENTITY a "b">]><Datasets>&a;</Datasets>', "declares entities"),
        ('<!DOCTYPE Datasets [<!ENTITY a SYSTEM "other.xml">]><Datasets>&a;</Datasets>', "declares entities"),
        ("<Datasets><Dataset/></Datasets>", "no taxon is described"),
    ],
    ids=["foreign", "broken", "entity", "outside", "empty"],
)
def test_other_xml_is_refused_in_one_line(text, message):
    with pytest.raises(KBError, match=message.replace("81", str(TREES.count("\n") - 1))) as refusal:
        read_text(text, "key.xml")
    assert len(refusal.value.problems) == 1
