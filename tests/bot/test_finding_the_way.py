"""What an operator's screens say, and where they lead."""

from pathlib import Path

from bot.files import changes
from bot.files.loading import load, stored_form
from bot.files.report import examine
from bot.files.succession import Past, Succession
from kb.lineage import Edition, identify
from tests.bot.visitor import OPERATOR, Visitor
from tests.samples import example

TREES = Path(__file__).parents[2] / "docs" / "walkthroughs" / "trees.csv"


async def uploaded(stage):
    operator = Visitor(stage, OPERATOR)
    operator.upload(TREES.name, TREES.read_bytes())
    await operator.reply()
    await operator.taps("No: leave out")
    return operator


def labels(visitor):
    return [button["text"] for button in visitor.screen.buttons]


async def test_a_trials_result_leads_back_to_publishing(stage, jobs):
    operator = await uploaded(stage)
    await operator.taps("Try it", "red berry", "Finish")
    assert "Back to the report" in labels(operator)
    await operator.taps("More")
    assert "Publish" not in labels(operator)
    await operator.taps("Back to the report")
    assert "Publish" in labels(operator)
    await operator.taps("Publish")
    assert "published or discarded" in await operator.taps("Back to the report")


async def test_words_typed_at_a_column_go_to_no_consultation(stage, jobs):
    await Visitor(stage, OPERATOR).begins()
    operator = await uploaded(stage)
    for label in "Columns…", "Family", "How it is used":
        await operator.taps(label)
        for text in "hello", "yes":
            assert await operator.says(text) == "Please answer this one with the buttons."
    assert "is shown with the result" in await operator.taps("a fact")


async def test_versions_say_where_they_came_from(stage, jobs):
    operator = await uploaded(stage)
    await operator.taps("Publish")
    await operator.says("/manage")
    await operator.taps("(trees)", "Edit", "Results", "Beech", "Remove this result", "Publish")
    for user in range(5, 15):
        visitor = Visitor(stage, user)
        await visitor.says("/start trees")
        await visitor.taps("acorn", "Finish", "Tell me what it really was", "Hazel")
    await operator.says("/manage")
    await operator.taps("(trees)", "Improve from outcomes", "Publish")
    await operator.says("/manage")
    rows = (await operator.taps("(trees)", "Versions")).splitlines()[-3:]
    assert [row.split(" · ")[1] for row in rows] == ["improved from outcomes", "edited in the chat", "trees.csv"]


async def test_a_results_very_name_is_not_offered_as_a_new_one(stage):
    user = await Visitor(stage).begins()
    await user.taps("Finish", "Tell me what it really was")
    await user.says("flat  Battery")
    assert labels(user)[0] == "Flat battery" and not any("Record" in label for label in labels(user))
    await user.says("flat battery in the key")
    assert "Record “flat battery in the key”" in labels(user)


def test_a_changed_setting_goes_by_its_names_in_the_chat():
    old, new = (
        stored_form(load(TREES, {"columns.Family.role": "fact"} | settings)) for settings in ({}, {"stop": "all"})
    )
    assert changes.compare(Succession(Past(Edition(old, identify(1, old))), new), [])[0] == (
        "When to stop changes from “When the result is stable” to “After every question”."
    )


def test_a_question_about_a_table_has_its_place_only_in_the_shell():
    table = "Fault,Sign,P(E|H),Mystery\nHose,Wet,0.9,0.2\nHose,Hum,0.1,0.3\nFan,Wet,0.2,0.4\nFan,Hum,0.8,0.15\n"
    report = examine(table.encode(), "faults.csv", {})
    [(title, [question])] = report.sections()
    assert title == "A question" and question.startswith("What is under “Mystery”")
    assert report.errors == [f"line 1, column D: {question}"]


def test_a_model_that_goes_without_saying_is_named_among_the_changes():
    old, new = (stored_form(example("flu", model=model)) for model in ("exclusive", "independent"))
    assert changes.compare(Succession(Past(Edition(old, identify(1, old))), new), None) == [
        "Model changes from “Exactly one holds” to “Several may hold at once”."
    ]
