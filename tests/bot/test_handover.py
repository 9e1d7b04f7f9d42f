"""Requests for a person under faults, limits and deletion. The usual course is in conversations/handover*.yaml."""

import time
from dataclasses import replace
from pathlib import Path

import pytest

from bot.consult import person
from bot.handover import asking, writing
from bot.simulator.rules import Refusal
from bot.simulator.server import Fault
from bot.store import copying, inbox, requests, statistics, upkeep
from bot.store.database import DAY
from bot.store.opening import open_database
from tests.bot import workbooks
from tests.bot.visitor import OPERATOR, Visitor, until
from tests.samples import example

NOTE = "my secret note"


async def staffed(open_stage, **settings):
    stage = await open_stage(example("car", stop="all"), **settings)
    operator = Visitor(stage, OPERATOR)
    await operator.says("/manage")
    await operator.taps("(kb0)", "Requests for a person", "Turn on")
    return operator, await Visitor(stage).begins()


@pytest.fixture
async def pair(open_stage):
    return await staffed(open_stage)


async def asks(user):
    await user.taps("Ask a person")
    await user.says(NOTE)
    return await user.taps("Send")


async def asks_while_operator_is_unreachable(user):
    """Leave the request in the operator's inbox."""
    simulator = user.stage.simulator
    await user.taps("Ask a person")
    await user.says(NOTE)
    simulator.faults.append(Fault("sendMessage", Refusal("Too Many Requests", 429, retry_after=60), OPERATOR))
    user.tap("Send")
    await until(lambda: not simulator.faults[0].times and "has been sent" in user.screen.text)


async def test_operators_get_what_the_user_was_shown(pair):
    operator, user = pair
    shown = (await user.taps("Ask a person")).split("\n\n")[1:-1]
    await user.taps("Send")
    assert "It only clicks" in shown[-1]
    assert (await operator.reply()).split("\n\n")[1:] == shown


async def test_an_old_send_button_does_not_send_later_answers(pair):
    operator, user = pair
    await user.taps("Ask a person")
    _output, send = user.find("Send")
    await user.taps("Cancel", "Yes")
    user.press(send)
    assert "changed since you saw it" in await user.reply()
    assert not await operator.reply()


async def test_double_taps_send_once(pair):
    operator, user = pair
    await user.taps("Ask a person")
    for _twice in range(2):
        user.tap("Send")
    await user.reply()
    await user.says("one more thing")
    for _twice in range(2):
        user.tap("Send to the person")
    seen = await operator.reply()
    assert (seen.count("asks for a person"), seen.count("one more thing")) == (1, 1)


async def test_the_button_is_on_every_kind_of_screen_until_it_is_turned_off(pair):
    operator, user = pair
    for label in "Why ask?", "Finish", "Why?", "Back", "My answers", "Back", "Tell me what", "None of these":
        await user.taps(label)
        assert [button["text"] for button in user.screen.buttons].count("Ask a person") == 1, label
    await operator.taps("Turn off")
    assert "nobody is taking requests" in await user.taps("Ask a person")
    await user.taps("Start again")
    assert "Ask a person" not in str(user.screen.buttons)


async def test_an_operator_in_a_consultation_keeps_answers_and_replies_apart(pair):
    operator, user = pair
    await operator.begins()
    await asks(user)
    before = await operator.answers()
    assert "Shall I send it?" in await operator.says("yes")
    await operator.taps("Reply")
    operator.reply_to("question 2", "probably")
    assert "Shall I send it?" in await operator.reply()
    await operator.taps("Reply")
    await operator.says("no")
    assert await operator.answers() == before
    await operator.taps("Back to my consultation")
    await operator.says("yes")
    assert await operator.answers() == [*before, 5]
    assert [output.text.split("\n\n")[-1] for output in user.read()] == ["no"]


async def test_mail_survives_a_stop_and_keeps_its_order(open_stage, database):
    operator, user = await staffed(open_stage, database=database)
    await asks_while_operator_is_unreachable(user)
    await user.stage.restart()
    await user.stage.settle()
    request, note = operator.read()
    assert "asks for a person" in request.text and note.text.endswith(NOTE)


async def test_a_removed_operator_gets_no_mail_that_was_waiting(pair):
    operator, user = pair
    await asks_while_operator_is_unreachable(user)
    user.stage.settings = user.stage.settings.model_copy(update={"operators": frozenset([5])})
    await user.stage.restart()
    assert not await operator.reply()
    assert not await inbox.waiting_chats(user.stage.app.services.db)


async def test_forget_withdraws_mail_that_was_waiting(open_stage, database):
    operator, user = await staffed(open_stage, database=database)
    await asks_while_operator_is_unreachable(user)
    user.send("/forget")
    await until(lambda: "Delete all" in user.screen.text)
    user.tap("Delete everything")
    await until(lambda: "I hold nothing" in user.chat.unread[-1].text)
    await user.stage.restart()
    assert not await operator.reply()


@pytest.mark.parametrize("way", ["forget", "retention", "deleted KB"])
async def test_a_request_is_erased_with_its_consultation(pair, way):
    operator, user = pair
    db = user.stage.app.services.db
    await asks(user)
    await db.scrub()
    if way == "forget":
        await user.says(f"{NOTE}, which is only held")
        await user.says("/forget")
        await user.taps("Delete everything")
    elif way == "retention":
        await upkeep.sweep(db, time.time() + 31 * DAY, 30)
    else:
        await operator.says("/manage")
        await operator.taps("(kb0)", "Delete", "Delete for good")
    await db.scrub()
    assert NOTE.encode() not in b"".join(p.read_bytes() for p in Path(user.stage.settings.database).parent.iterdir())
    operator.reply_to(NOTE, "Are you there?")
    assert "has been deleted" in await operator.reply()
    assert not user.read()


async def test_requests_and_messages_are_limited(pair, monkeypatch):
    monkeypatch.setattr(writing, "NOTES_A_DAY", 2)
    operator, user = pair
    for _request in range(asking.REQUESTS_A_DAY):
        await user.taps("Ask a person", "Send", "Close the request", "Back to my consultation", "Finish", "Start again")
    assert "limit of requests" in await user.taps("Ask a person")
    other = await Visitor(user.stage, 800_000_002).begins()
    await asks(other)
    await other.taps("Write more")
    assert "too long" in await other.says("x" * 4000)
    other.post({"voice": {"file_id": "v"}})
    assert "only text and photos" in await other.reply()
    await other.says("second")
    await other.taps("Write more")
    assert "limit of messages" in await other.says("third")
    seen = await operator.reply()
    assert "second" in seen and "third" not in seen


async def test_a_heap_of_mail_does_not_crowd_out_the_operators_own_taps(pair):
    operator, user = pair
    await asks_while_operator_is_unreachable(user)
    db = user.stage.app.services.db
    [(mail, _reply), *_others] = await inbox.pending(db, OPERATOR)
    await db.write([inbox.post(replace(mail, id=inbox.mail_id())) for _each in range(inbox.MOST_PENDING)])
    operator.send("/requests")
    await user.stage.simulator.confirmed.wait()
    assert "/requests" in [entry.event.text for entry in await inbox.pending(db, OPERATOR)]


async def test_the_recorded_cause_becomes_the_outcome_and_the_list_brings_a_request_back(pair):
    operator, user = pair
    await asks(user)
    operator.read()
    await operator.says("/requests")
    assert NOTE in await operator.taps(operator.screen.buttons[0]["text"])
    await operator.taps("Record the cause")
    await operator.says("alternator")
    await operator.taps("Alternator not charging")
    await user.taps("Back to my consultation", "Yes", "Finish", "Tell me what", "None of these", "Back")
    [record] = [r async for r in statistics.latest(user.stage.app.services.db, (await user.consultation()).kb, 9)]
    assert record.outcome == "Alternator not charging"


async def test_a_typed_outcome_is_exported_as_text(pair):
    operator, user = pair
    await user.taps("Finish", "Tell me what")
    await user.says("=1+1")
    await user.taps("Record “=1+1”")
    await operator.taps("Back", "Statistics", "Export consultations")
    [file] = [output.file for output in operator.chat.messages.values() if output.file]
    _header, row = workbooks.rows_of(file)
    assert row[3] == "Typed: =1+1"


async def test_mail_is_worded_in_its_readers_language(pair):
    operator, user = pair
    operator.language = "ru"
    await operator.says("/id")
    await user.taps("Yes", "Ask a person", "Send")
    assert "— Да" in await operator.reply()


async def test_requests_move_to_postgres_with_their_mail(pair, postgres):
    _operator, user = pair
    await asks_while_operator_is_unreachable(user)
    await copying.restore(Path(user.stage.settings.database), postgres)
    async with open_database(postgres) as db:
        assert [request.user for request in await requests.all_open(db)] == [user.id]
        assert len(await inbox.pending(db, OPERATOR)) == 2


WISHES = """Human!|operator please|I want to speak to a real person|can you connect me with an agent
|Позовите оператора|хочу поговорить с живым человеком|оператор|转人工|我要找客服|人工客服|Quiero hablar con una persona
|necesito un agente|quero falar com um atendente|uma pessoa, por favor|saya mau bicara dengan manusia|hubungi admin"""
COMPLAINTS = """the operator panel is dark|someone hit my car|it needs a new battery|a person can't lift it|help
|у человека температура|панель оператора не горит|人工湖的水很脏|la persona tiene fiebre
|a pessoa tem tosse|orang itu demam"""


def test_a_wish_for_a_person_is_told_from_a_complaint():
    assert [text for text in WISHES.split("|") if not person.is_wanted(text)] == []
    assert [text for text in COMPLAINTS.split("|") if person.is_wanted(text)] == []
