"""Each fault that other bots' users have met, and its right outcome."""

import logging
import re
import sqlite3
from contextlib import closing
from itertools import count
from math import inf

import pytest

from bot.consult import question
from bot.service import logs
from bot.simulator.rules import Refusal
from bot.simulator.server import Fault
from bot.simulator.telegram import TOKEN
from bot.store import inbox, sqlite
from tests.bot.api_description import faults
from tests.bot.visitor import Visitor, until

CLICKS = "It only clicks"
OUTAGE = Refusal("Bad Gateway", 502)


@pytest.fixture
async def user(stage):
    return await Visitor(stage).begins()


async def test_a_double_tap_is_one_answer(user):
    user.tap("Yes")
    user.tap("Yes")
    await user.reply()
    assert await user.answers() == [CLICKS, 5]
    assert "question 3" in user.screen.text


async def test_a_redelivered_update_is_applied_once(user, stage):
    update = user.send("yes")
    await user.reply()
    stage.simulator.push(update)
    user.send("/id")
    await user.reply()
    assert await user.answers() == [CLICKS, 5]


async def test_a_button_of_an_older_consultation_shows_the_current_one(user):
    old, data = user.find("Yes")
    await user.says("/start kb0")
    await user.taps("Start again")
    user.press(data, old)
    assert "question 1" in await user.reply()
    assert await user.answers() == []


async def test_back_and_then_the_old_button_answers_nothing(user):
    await user.taps("Yes")
    old, data = user.find("No")
    await user.taps("Back")
    user.press(data, old)
    await user.reply()
    assert await user.answers() == [CLICKS]
    assert "question 2" in user.screen.text


async def test_an_answer_typed_again_after_a_crash_does_not_answer_an_unseen_question(user, stage):
    stage.simulator.faults.append(fault := Fault("editMessageText", "hang"))
    user.send("yes")
    await until(lambda: not fault.times)
    await stage.stop()
    user.send("yes")
    await stage.start()
    await user.reply()
    assert await user.answers() == [CLICKS, 5]
    assert "question 3" in user.screen.text


async def test_two_answers_typed_at_once_count_once_though_the_edits_reply_is_lost(user, stage):
    stage.simulator.faults.append(Fault("editMessageText", "lose reply"))
    user.send("no")
    await user.says("no")
    assert await user.answers() == [CLICKS, -5]


async def test_text_that_telegram_dates_before_the_screen_is_not_its_answer(user):
    user.send("no")["message"]["date"] -= 5
    assert "I wasn't sure" in await user.reply()
    assert await user.answers() == [CLICKS]


async def test_a_typed_answer_edits_the_question_only_where_that_is_the_last_message(user):
    upper, data = user.find("Yes")
    await user.says("/dance")
    user.press(data, upper)
    await user.reply()
    await user.says("no")
    assert "question 4" in user.screen.text


async def test_an_old_confirmation_of_forget_deletes_nothing_new(user):
    await user.says("/forget")
    old, data = user.find("Delete everything")
    await user.taps("Delete everything")
    await user.begins()
    user.press(data, old)
    await user.reply()
    assert await user.answers() == [CLICKS]


async def test_pins_albums_and_other_bots_commands_get_no_reply(user):
    user.post({"pinned_message": {}})
    user.post({"photo": [{"file_id": "p"}], "media_group_id": "1"})
    assert await user.reply() == ""
    user.group = -5
    assert await user.says("/ban spammer") == ""


async def test_a_screen_is_sent_once_however_long_the_database_stays_locked(open_stage, monkeypatch, caplog):
    monkeypatch.setattr(sqlite, "BUSY_SECONDS", 0.01)
    stage = await open_stage()
    user, stage.simulator.latency = Visitor(stage), 0.2
    user.send("/start flu")
    await until(lambda: stage.simulator.calls["sendMessage"])
    with closing(sqlite3.connect(stage.settings.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        await until(lambda: caplog.text.count("locked") > 2)
    await user.reply()
    assert stage.simulator.calls["sendMessage"] == 1


async def test_an_answer_typed_to_a_screen_that_landed_just_before_a_crash_counts(user, stage):
    stage.simulator.faults += [Fault("editMessageText", "lose reply"), hang := Fault("editMessageText", "hang")]
    user.send("yes")
    await until(lambda: not hang.times)
    await stage.stop()
    user.send("no")
    await stage.start()
    await user.reply()
    assert await user.answers() == [CLICKS, 5, -5]


@pytest.mark.parametrize(
    "data",
    [
        *("", ":", "answer", "answer:x:y:z", "answer:1:0:0", "nothing:1", "ответ:1", "answer:" + "9" * 30),
        *("answer:{c}:1:99", "answer:{c}:1:-1", "answer:{c}:1", "answer:{c}:1:0:0", "pick:{c}:1:999", "manage:0"),
        *("confirm:{c}:1:0", "not_that:{c}:1", "why:{c}:1:999"),
    ],
)
async def test_malformed_or_forged_data_is_refused(user, data):
    before = await user.consultation()
    user.press(data.format(c=before.id))
    assert re.search("out of date|only this bot's operators", await user.reply())
    assert await user.consultation() == before


@pytest.mark.parametrize("inaccessible", [True, False])
async def test_a_tap_on_a_lost_message_brings_a_new_one(user, inaccessible):
    old = user.screen.message
    update = user.tap("Yes")
    if inaccessible:
        update["callback_query"]["message"]["date"] = 0
    else:
        del user.chat.messages[old]
    await user.reply()
    assert user.screen.message > old
    assert "question 3" in user.screen.text


async def test_the_edit_lands_though_the_query_is_too_old(user, stage):
    user.tap("Yes")
    stage.simulator.queries.clear()
    assert "question 3" in await user.reply()


async def test_an_unchanged_edit_is_no_error(user, caplog):
    old, data = user.find("Yes")
    await user.taps("Yes")
    user.press(data, old)
    assert (await user.reply(), caplog.text) == ("", "")


@pytest.mark.parametrize("method", ["editMessageText", "getUpdates"])
@pytest.mark.parametrize("effect", [Refusal("Too Many Requests", 429, 1), OUTAGE, "cut", "lose reply", "hang"], ids=str)
async def test_the_screen_lands_after_a_passing_failure(user, stage, monkeypatch, method, effect):
    monkeypatch.setattr("bot.telegram.request.SECONDS", 0.5)
    stage.simulator.faults.append(fault := Fault(method, effect))
    await user.taps("Yes", "No")
    assert not fault.times
    assert await user.answers() == [CLICKS, 5, -5]
    assert "question 4" in user.screen.text


async def test_a_429_holds_up_one_chat_only_and_its_edits_collapse(user, stage):
    other = await Visitor(stage, 2).begins()
    stage.simulator.faults.append(fault := Fault("editMessageText", Refusal("Too Many Requests", 429, 1), user.id, inf))
    user.tap("Yes")
    for _ in range(5):
        user.tap("No")
    other.tap("Yes")
    await until(lambda: "question 3" in other.screen.text)
    assert "question 2" in user.screen.text
    fault.times, edits = 0, stage.simulator.calls["editMessageText"]
    await user.reply()
    assert stage.simulator.calls["editMessageText"] == edits + 1
    assert await user.answers() == [CLICKS, 5]


async def test_the_bot_recovers_from_an_outage(user, stage):
    stage.simulator.faults.append(Fault("*", OUTAGE, times=6))
    assert "question 3" in await user.taps("Yes")


async def test_a_second_poller_is_named_in_the_log(user, stage, caplog):
    stage.simulator.faults.append(Fault("getUpdates", Refusal("Conflict: terminated by other getUpdates request", 409)))
    await user.taps("Yes")
    assert "Another process is taking this bot's updates" in caplog.text


async def test_a_user_who_blocked_the_bot_is_dropped_once(user, stage):
    user.chat.blocked, edits = True, stage.simulator.calls["editMessageText"]
    await user.taps("Yes")
    assert stage.simulator.calls["editMessageText"] == edits + 1
    assert not await inbox.waiting_chats(stage.app.services.db)


async def test_an_update_id_lower_than_the_last_is_handled(user, stage):
    polls = stage.simulator.calls["getUpdates"]
    await until(lambda: stage.simulator.calls["getUpdates"] > polls)  # the bot has been idle for a while
    stage.simulator.update_ids = count(7)
    assert "question 3" in await user.taps("Yes")


async def test_an_update_that_always_fails_is_set_aside_with_an_apology(user, stage, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(question, "ask", lambda *arguments: 1 / 0)
        assert "Sorry, something went wrong" in await user.says("yes")
    await stage.restart()
    assert await user.answers() == [CLICKS]
    assert "question 3" in await user.says("no")


async def test_stickers_photos_and_unknown_commands_get_the_question_again(user):
    for content in ({"sticker": {"file_id": "s"}}, {"photo": [{"file_id": "p"}]}, {"text": "/dance"}):
        user.post(content)
        assert "I didn't understand that" in await user.reply()
    user.post({"text": "yes"}, kind="edited_message")
    assert await user.reply() == ""
    assert await user.answers() == [CLICKS]


async def test_a_locked_database_is_waited_for_and_nothing_is_confirmed_meanwhile(open_stage, monkeypatch, caplog):
    monkeypatch.setattr(sqlite, "BUSY_SECONDS", 0.05)
    stage = await open_stage()
    user = Visitor(stage)
    with closing(sqlite3.connect(stage.settings.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        user.send("/start flu")
        await until(lambda: "locked" in caplog.text)
        assert stage.simulator.updates
    assert "Flu or food poisoning" in await user.reply()


async def test_a_full_disk_loses_nothing(user, stage, caplog):
    writer = stage.app.services.db._writer
    await writer.execute_fetchall("PRAGMA max_page_count = 1")  # it stops at the present size
    for _ in range(20):
        user.send("/id " + "x" * 4000)
    user.tap("Yes")
    await until(lambda: "full" in caplog.text)
    await writer.execute_fetchall("PRAGMA max_page_count = 1000000")
    await user.reply()
    assert await user.answers() == [CLICKS, 5]


async def test_a_flood_is_cut_short_and_others_are_served(user, stage):
    other = await Visitor(stage, 2).begins()
    stage.simulator.faults.append(fault := Fault("sendMessage", Refusal("Too Many Requests", 429, 1), user.id, inf))
    for _ in range(1000):
        user.send("/help")
    other.tap("Yes")
    await until(lambda: "question 3" in other.screen.text)
    assert len(await inbox.pending(stage.app.services.db, user.id)) == inbox.MOST_PENDING
    fault.times = 0


async def test_debug_logs_hold_no_token_and_no_answers(user, stage, capsys, monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    logs.set_up("DEBUG", TOKEN)
    try:
        stage.simulator.faults += [Fault("editMessageText", "cut"), Fault("getUpdates", OUTAGE)]
        await user.taps("Yes")
        await user.says("my secret words")
        monkeypatch.setattr(question, "ask", lambda *arguments: {}[arguments[1].moves[0].value])
        await user.says("yes")
    finally:
        logging.getLogger("bot").setLevel(logging.NOTSET)
    logged = capsys.readouterr().err
    assert "tried again" in logged
    assert "KeyError" in logged
    assert not [text for text in (TOKEN.split(":")[1], CLICKS, "secret words", str(user.id)) if text in logged]


async def test_the_edit_does_not_wait_for_the_taps_acknowledgement(user, stage):
    stage.simulator.faults.append(Fault("answerCallbackQuery", "hang"))
    user.tap("Yes")
    await until(lambda: "question 3" in user.screen.text)
    user.tap("No")
    await until(lambda: "question 4" in user.screen.text)
    assert stage.simulator.queries


def test_requests_are_checked_against_telegrams_description(shared_data, description):
    fields = description["methods"]["sendMessage"]["fields"]
    request = {"text": 1, "colour": "red", "reply_markup": {"inline_keyboard": [[{"label": "x"}]]}}
    assert len(list(faults(description, fields, request, "sendMessage"))) == 4
