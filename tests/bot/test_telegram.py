"""The bot against the ways of Telegram's server: expiry, topics, media, menus and the profile."""

import time
from math import inf
from pathlib import Path

import pytest

from bot.account import history
from bot.chat.event import Event
from bot.chat.reply import Reply
from bot.chat.screen import Button, Screen
from bot.simulator.rules import Refusal
from bot.simulator.server import Fault, Simulator
from bot.store import inbox
from bot.turns.turn import Refused
from tests.bot.visitor import OPERATOR, Visitor, until

CLICKS = "It only clicks"
FLU = (Path(__file__).parents[2] / "kb/examples/flu.yaml").read_bytes()


@pytest.fixture
async def user(stage):
    return await Visitor(stage).begins()


@pytest.fixture
def hasty(monkeypatch):
    monkeypatch.setattr("bot.telegram.waiting.MOMENT_SECONDS", 0.02)


async def test_a_slow_tap_is_acknowledged_shows_typing_and_its_refusal_comes_as_a_message(
    user, stage, monkeypatch, hasty
):
    async def slowly_refuse(*arguments):
        await until(lambda: user.chat.action == "typing" and not stage.simulator.queries)
        raise Refused("No history today.")

    monkeypatch.setattr(history.consultations, "history", slowly_refuse)
    user.press("history:0")
    assert await user.reply() == "No history today."
    assert list(user.chat.messages.values())[-1].text == "No history today."
    assert stage.simulator.calls["answerCallbackQuery"] == 2  # one for each tap of this test


async def test_a_refusal_is_a_notice_while_its_query_lives_and_a_message_after(user, stage, monkeypatch):
    monkeypatch.setattr("bot.telegram.waiting.MOMENT_SECONDS", 60)  # or a busy machine would miss the moment
    user.press("nothing")
    await stage.settle()
    user.press("nothing")
    stage.simulator.clock.advance(16)
    await stage.settle()
    assert [(bool(o.message), "out of date" in o.text) for o in user.read()] == [(False, True), (True, True)]


async def test_a_tap_is_acknowledged_while_its_chat_waits_out_a_429(user, stage, hasty):
    stage.simulator.faults.append(fault := Fault("editMessageText", Refusal("Too Many Requests", 429, 1), times=inf))
    edits = stage.simulator.calls["editMessageText"]
    user.tap("Yes")
    await until(lambda: stage.simulator.calls["editMessageText"] > edits)
    user.tap("No")
    await until(lambda: not stage.simulator.queries)
    assert [bool(entry.reply) for entry in await inbox.pending(stage.app.services.db, user.id)] == [True, False]
    fault.times = 0
    assert "question 3" in await user.reply()


async def test_after_a_long_stop_a_tap_has_expired_and_a_message_has_not(user, stage):
    await stage.stop()
    user.tap("Yes")
    user.send("no")
    stage.simulator.clock.advance(151)
    await stage.start()
    await user.reply()
    assert await user.answers() == [CLICKS, -5]


async def test_a_backlog_that_comes_one_update_at_first_is_stored_before_any_reply(user, stage):
    await stage.stop()
    user.send("yes")
    user.send("no")
    stage.simulator.faults.append(Fault("getUpdates", "lose reply"))  # so the offset is repeated at once
    seen, poll = [], stage.simulator.methods["getUpdates"]

    async def noting(request):
        seen.append((len(updates := await poll(request)), stage.app.dispatcher.resumed.is_set()))
        return updates

    stage.simulator.methods["getUpdates"] = noting
    await stage.start()
    await user.reply()
    assert seen[1:3] == [(1, False), (1, False)]
    assert await user.answers() == [CLICKS, 5]


@pytest.mark.parametrize("seconds_later", [0, 5])
async def test_typed_answers_are_taken_after_the_clock_is_set_back(stage, monkeypatch, seconds_later):
    date = time.time()
    stage.simulator.clock.now = lambda: date
    user, real = await Visitor(stage).begins(), time.time
    monkeypatch.setattr(time, "time", lambda: real() - 3600)
    date += seconds_later
    await user.says("no")
    await user.says("yes")
    assert await user.answers() == [CLICKS, -5, 5]


async def test_replies_and_files_go_to_the_topic_that_asked(stage):
    user = Visitor(stage, OPERATOR)
    user.topic = 7
    await user.begins()
    await user.says("/template")
    await user.taps("Yes", "Finish", "Chart")
    assert [(output.topic, output.file_name) for output in user.chat.messages.values()] == [
        (7, ""),
        (7, "template.xlsx"),
        (7, "chart.png"),
    ]
    user.group = -5
    await user.says("/start")
    assert user.screen.topic == 7


@pytest.mark.parametrize(("asked", "answered"), [(0, 7), (7, 0), (7, 8)])
async def test_the_next_question_appears_in_the_topic_where_the_answer_was_typed(stage, asked, answered):
    user = Visitor(stage)
    user.topic = asked
    await user.begins()
    user.topic = answered
    await user.says("no")
    assert (user.screen.topic, "question 3" in user.screen.text) == (answered, True)


async def test_a_reply_to_a_deleted_topic_still_arrives(user):
    user.topic = 7
    user.send("/id")
    user.chat.topics.clear()
    assert str(user.id) in await user.reply()


async def test_a_gif_is_no_upload(stage):
    operator, gif = Visitor(stage, OPERATOR), {"file_id": "g", "file_name": "cat.mp4"}
    operator.post({"animation": gif, "document": gif})
    assert "I didn't understand that" in await operator.reply()


async def test_a_photos_caption_is_read_and_the_photo_stays(user):
    photo = user.post({"photo": [{"file_id": "p"}], "caption": "no"})["message"]["message_id"]
    await user.reply()
    assert await user.answers() == [CLICKS, -5]
    assert photo in user.chat.dates and user.screen.message > photo


async def test_a_typed_answer_is_deleted(user):
    typed = user.send("no")["message"]["message_id"]
    await user.reply()
    assert typed not in user.chat.dates


@pytest.mark.parametrize(("telegram", "chosen"), [("ru", None), ("en", "Русский")])
async def test_an_operators_menu_keeps_its_language_over_a_restart(stage, telegram, chosen):
    operator = Visitor(stage, OPERATOR, telegram)
    await operator.says("/start")
    if chosen:
        await operator.says("/language")
        await operator.taps(chosen)
    before = operator.menu
    await stage.stop()
    stage.simulator.menus.clear()
    await stage.start()
    await until(lambda: "manage" in operator.menu and len(stage.simulator.menus) == 12)
    assert operator.menu == before
    assert not before["help"].isascii()


async def test_a_blank_profile_is_filled_in_each_language_and_the_owners_words_are_kept(stage):
    profile = stage.simulator.profile
    await until(lambda: len(profile) == 12)
    assert all(profile.values()) and {language for _field, language in profile} == {"", "ru", "zh", "es", "pt", "id"}
    await stage.stop()
    profile |= {("description", ""): "Our helpdesk", ("short_description", "ru"): "Наша поддержка"}
    del profile["short_description", "zh"]
    await stage.start()
    await until(lambda: len(profile) == 12)
    assert [profile["description", language] for language in ("", "ru", "zh")] == ["Our helpdesk", "", ""]
    assert profile["short_description", "ru"] == "Наша поддержка"


async def test_the_button_that_deletes_everything_is_red(user):
    await user.says("/forget")
    assert [button.get("style") for button in user.screen.buttons] == ["danger", None]


async def test_history_is_a_folded_list_in_the_readers_own_time(user, stage, monkeypatch):
    texts = []
    monkeypatch.setattr(Simulator, "inspect", lambda self, method, request: texts.append(request.get("text", "")))
    await user.says("/history")
    [(updated,)] = await stage.app.services.db.read("SELECT updated FROM consultations")
    assert f'<blockquote expandable>1. <tg-time unix="{int(updated)}" format="dt">' in "".join(texts)


async def test_a_server_of_ones_own_hands_over_uploads_on_its_disk(stage, tmp_path, jobs):
    operator, stage.simulator.local = Visitor(stage, OPERATOR), tmp_path
    operator.upload("flu.yaml", FLU)
    await operator.reply()
    assert "Published" in await operator.taps("Publish")
    assert not stage.simulator.calls["download"]


async def test_a_server_whose_disk_is_out_of_sight_is_named_as_the_cause(stage, tmp_path, caplog):
    operator, stage.simulator.local = Visitor(stage, OPERATOR), tmp_path
    get_file = stage.simulator.methods["getFile"]

    async def elsewhere(request):
        file = await get_file(request)
        return file | {"file_path": file["file_id"]}  # as without --local, or in another container

    stage.simulator.methods["getFile"] = elsewhere
    operator.upload("flu.yaml", FLU)
    assert "can't read files from this bot's Bot API server" in await operator.reply()
    assert "--local" in caplog.text


async def test_the_first_releases_inbox_rows_are_read(stage):
    event = '{"id":1,"chat":7,"kind":"tap","time":5.0,"language":"en","text":"x","message":3,"handle":"q","date":0,"size":0}'  # noqa: E501
    reply = '{"screen":{"text":"Hi","buttons":[[["Go","go",""]]],"picture":"","expects":""},"message":3,"toast":"","made":6.0}'  # noqa: E501
    db = stage.app.services.db
    await db.write([("INSERT INTO inbox VALUES (1, 5.0, 7, ?, ?, NULL)", (event, reply))])
    assert await inbox.pending(db, 7) == [
        (Event(1, 7, "tap", 5.0, "en", "x", 3, "q"), Reply(Screen("Hi", [[Button("Go", "go")]]), 3, made=6.0))
    ]
