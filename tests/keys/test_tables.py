import pytest

from kb.problems import KBError
from kb.reading import read
from kb.resolving import resolve
from kb.writing import FORMATS, write
from tests.keys.test_couplets import routes
from tests.keys.walking import FILES, engine_of, read_text, sample, walk, warnings


@pytest.mark.parametrize(
    "table",
    [
        "No,Lead,Next\n1a,Has wings,go to 2\n1b,No wings,Spider\n2a,Stings,Wasp\n2b,No sting,Fly",
        "Ступень;Признак;Итог\n1а;Has wings;см. 2\n1б;No wings;Spider\n2а;Stings;Wasp\n2б;No sting;Fly",
        "1a. Has wings ..... 2\n1b. No wings ..... Spider\n2a. Stings ..... Wasp\n2b. No sting ..... Fly",
        "Key\n1a Has wings … go to 2\n1b No wings … Spider\n2a Stings … Wasp\n2b No sting … Fly",
        "1a,Has wings,2\n1b,No wings,Spider\n2a,Stings,Wasp\n2b,No sting,Fly",
        "No,Lead\n1a,Has wings ... 2\n1b,No wings ... Spider\n2a,Stings ... Wasp\n2b,No sting ... Fly",
        "Bugs\n\nCouplet,Lead,Go to,Taxon\n1,Has wings,2,\n,No wings,,Spider\n2,Stings,,Wasp\n,No sting,,Fly",
        "Lead,Step,Next,Name\nHas wings,1,2.0,\nNo wings,1,,Spider\nStings,2,,Wasp\nNo sting,2,,Fly",
        "Couplet,Lead,Next,Latin name,Species\n1a,Has wings,2E+00,,\n1b,No wings,,Araneus,Spider\n"
        "2a,Stings,,Vespa,Wasp\n2b,No sting,,Musca,Fly",
        "Node,,Name,Text,Next\n1,a,Bugs,Has wings,2\n1,b,Spider,No wings,9\n2,a,Wasp,Stings,7\n2,b,Fly,No sting,8",
    ],
)
def test_a_row_for_each_lead(table):
    kb = read_text(table, "key.csv").kb
    assert routes(kb) == {"Has wings": "2", "No wings": "Spider", "Stings": "Wasp", "No sting": "Fly"}


@pytest.mark.parametrize(
    "table",
    [
        "id,question,yes,no\n1,Does it start?,2,Battery\n2,Is it noisy?,Bearing,Fine",
        "No,Question,If yes,If no\nQ1,Does it start?,Q2,Q3\nQ2,Is it noisy?,Bearing,Fine\nQ3,Battery,,",
        "id,text,yes,no\nstart,Does it start?,noise,Battery\nnoise,Is it noisy?,Bearing,Fine",
        "ID,Type,Text,Yes,No\n1,Ask,Does it start?,2,7\n2,Ask,Is it noisy?,8,9\n"
        "7,End,Battery,,\n8,End,Bearing,,\n9,End,Fine,,",
        "Step,Question,Option 1,Next 1,Option 2,Next 2\n1,Does it start?,Yes,2,No,Battery\n"
        "2,Is it noisy?,No,Fine,Yes,Bearing",
        "Step,Question,Yes,No\n1E+00,Does it start?,2.00E+00,Battery\n2E+00,Is it noisy?,Bearing,Fine",
        "Question,Yes,No\nDoes it start?,Is it noisy?,Battery\nIs it noisy?,Bearing,Fine",
        "Step,Question,Answer,Next\n1,Does it start?,Yes,2\n,,No,Battery\n2,Is it noisy?,Yes,Bearing\n,,No,Fine",
    ],
)
def test_a_decision_tree(table):
    engine = engine_of(read_text(table, "tree.csv"))
    start, noise = engine.questions
    assert [question.text for question in engine.kb.questions.values()] == ["Does it start?", "Is it noisy?"]
    assert walk(engine, {start: "Yes", noise: "No"}).winner == "Fine"
    assert walk(engine, {start: "No"}).winner == "Battery"


def test_further_columns_stay_with_a_keys_results():
    reading = read_text(sample("trees.csv"), "trees.csv")
    assert list(reading.kb.hypotheses) == ["Pine", "Spruce", "Oak", "Beech", "Holly"]
    assert reading.kb.hypotheses["Holly"].facts == {"Latin name": "Ilex aquifolium"}
    assert reading.summary[-1].endswith("in: Name.")


def test_faults_are_placed_in_their_cells():
    with pytest.raises(KBError, match="line 4, column C: This lead makes a loop"):
        read_text(sample("kettle.csv").replace("Descale it", "1"), "kettle.csv")
    with pytest.raises(KBError, match="line 3, column D: This lead is a dead end"):
        read_text(sample("kettle.csv").replace("Change the fuse", "8"), "kettle.csv")
    unreached = read_text(sample("kettle.csv").replace(",3,", ",Fine,"), "kettle.csv")
    assert "line 4, column C: Step “3” is never reached" in warnings(unreached)


@pytest.mark.parametrize("ending", FORMATS)
@pytest.mark.parametrize("name", sorted(path.name for path in FILES.iterdir()))
def test_a_key_reads_back_the_same_from_a_download(name, ending):
    kb = read_text(sample(name), name).kb
    assert resolve(read(write(kb, ending), f"key.{ending}").kb) == resolve(kb)


def test_names_notes_and_pictures_stay_with_their_taxon():
    table = (
        "Species,Latin name,Leaves,Spiny,Bark,Notes,Photo\n"
        "Yew,Taxus baccata,needles,no,red,Deadly poisonous,https://example.org/a.jpg The club; https://example.org/b.jpg\n"
        "Holly,Ilex aquifolium,broad,yes,grey,Spiny low down,https://example.org/c.jpg\n"
        "Juniper,Juniperus communis,needles,yes,brown,Flavours gin,"
    )
    kb = read_text(table, "trees.csv").kb
    yew, holly = kb.hypotheses["Yew"], kb.hypotheses["Holly"]
    assert list(kb.questions) == ["Leaves", "Spiny", "Bark"]
    assert yew.facts == {"Latin name": "Taxus baccata", "Notes": "Deadly poisonous"}
    assert [picture.credit for picture in yew.pictures] == ["The club", ""]
    assert (holly.picture, holly.facts) == (
        "https://example.org/c.jpg",
        {"Latin name": "Ilex aquifolium", "Notes": "Spiny low down"},
    )
    assert "Notes" not in read_text(table, "trees.csv", **{"columns.Notes.role": "ignore"}).kb.hypotheses["Yew"].facts


def test_leads_numbered_with_a_point_are_read_as_lettered_ones():
    key = "Step,Lead,Result\n1{a},Needles,go to 2\n1{b},Broad leaves,Oak\n2{a},In pairs,Pine\n2{b},Single,Spruce"
    dotted, lettered = (read(key.format(a=a, b=b).encode(), "key.csv", {}).kb for a, b in ((".1", ".2"), "ab"))
    assert (dotted, list(dotted.hypotheses)) == (lettered, ["Oak", "Pine", "Spruce"])


def test_a_tree_may_give_all_its_answers_before_their_next_steps():
    table = (
        "id,question,answer_1,answer_2,answer_3,next_1,next_2,next_3\n"
        "start,Is it lit?,Yes,No,-,noise,Plug it in,-\n"
        "noise,What do you hear?,A hum,A click,Nothing,Pump,Relay,Board"
    )
    kb = read_text(table, "tree.csv").kb
    assert (list(kb.hypotheses), kb.questions["start"].leads) == (
        ["Plug it in", "Pump", "Relay", "Board"],
        {"Yes": "noise"},
    )
