import asyncio
import os
import re
import signal
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import urlsplit

import aiohttp
import orjson
import pytest
from prometheus_client.parser import text_string_to_metric_families

from bot.service import logs, settings
from bot.simulator.delivery import delivering
from bot.simulator.rules import Refusal
from bot.simulator.server import Fault
from bot.simulator.telegram import TOKEN
from bot.store.database import Unavailable
from bot.store.opening import open_database
from bot.telegram import polling, pulse, webhook
from tests.bot.deployment import crowd, deployed, free_port, hook_url
from tests.bot.visitor import OPERATOR, Visitor, until
from tests.samples import example

ROOT = Path(__file__).parents[2]
PASTED = "7000000001:" + "Zz-" * 11 + "Zz"  # the shape of a real token


@pytest.fixture
def monitored(open_stage, monkeypatch):
    monkeypatch.setattr(polling, "WAIT_SECONDS", 0)
    monkeypatch.setattr("bot.simulator.updates.REPEAT_SECONDS", 0.01)
    monkeypatch.setattr(webhook, "CHECK_SECONDS", 0.05)
    return lambda **given: open_stage(example("car", stop="all"), monitor_listen=str(free_port()), **given)


async def get(stage, path):
    async with aiohttp.request("GET", f"http://127.0.0.1:{stage.settings.monitor_listen.port}{path}") as response:
        return response.status, await response.text()


async def health_becomes(stage, status):
    async with asyncio.timeout(60):
        while (found := await get(stage, "/health"))[0] != status:
            await asyncio.sleep(0.02)
    return found[1]


async def metrics(stage):
    families = text_string_to_metric_families((await get(stage, "/metrics"))[1])
    return {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}


async def test_health_follows_polling(monitored, monkeypatch):
    stage = await monitored()
    assert await get(stage, "/health") == (200, "ok")
    monkeypatch.setattr(pulse, "SILENCE_SECONDS", 0.3)
    stage.simulator.faults.append(Fault("getUpdates", Refusal("Bad Gateway", 502), times=float("inf")))
    assert "stopped coming" in await health_becomes(stage, 503)
    stage.simulator.faults.clear()
    await health_becomes(stage, 200)


async def test_health_tells_a_broken_webhook_from_a_quiet_one(monitored, monkeypatch, caplog):
    stage = await monitored(webhook_url=hook_url())
    monkeypatch.setattr(pulse, "SILENCE_SECONDS", 0.3)
    await asyncio.sleep(0.4)
    await health_becomes(stage, 200)
    async with delivering(stage.simulator, lambda url: [f"{url}/misrouted"]):
        Visitor(stage).send("/start")
        await until(lambda: "404" in caplog.text)
        await health_becomes(stage, 503)
    async with delivering(stage.simulator):
        await health_becomes(stage, 200)
    stage.simulator.webhook = {}
    await until(lambda: stage.simulator.webhook)
    assert "removed" in caplog.text


async def test_health_fails_when_the_webhook_points_elsewhere(monitored, monkeypatch, caplog):
    stage = await monitored(webhook_url=hook_url())
    monkeypatch.setattr(pulse, "SILENCE_SECONDS", 0.3)
    stage.simulator.webhook = {"url": hook_url()}
    await health_becomes(stage, 503)
    assert "points elsewhere" in caplog.text


async def test_an_upload_that_the_disk_has_no_room_for_is_refused_and_health_says_so(monitored, jobs):
    stage = await monitored()
    operator, writer = Visitor(stage, OPERATOR), stage.app.services.db._writer
    data = (ROOT / "kb/examples/flu.yaml").read_bytes() + b"# padding\n" * 50_000
    [(pages,)] = await writer.execute_fetchall("PRAGMA page_count")
    await writer.execute_fetchall(f"PRAGMA max_page_count = {pages + 10}")
    operator.upload("flu.yaml", data)
    assert "disk seems to be full" in await operator.reply()
    assert str(OPERATOR) in await operator.says("/id")
    assert "no room" in await health_becomes(stage, 503)
    await writer.execute_fetchall("PRAGMA max_page_count = 1000000")
    operator.upload("flu.yaml", data)
    await operator.reply()
    assert "Published" in await operator.taps("Publish")
    assert await get(stage, "/health") == (200, "ok")


async def test_while_nothing_can_be_written_health_fails_and_the_uploader_is_told(monitored, monkeypatch):
    async def fail(statements):
        raise Unavailable("database or disk is full")

    stage = await monitored()
    operator = Visitor(stage, OPERATOR)
    operator.upload("flu.yaml", (ROOT / "kb/examples/flu.yaml").read_bytes())
    await until(lambda: operator.chat.messages)  # a real worker is now busy, so the turn has yet to be written
    with monkeypatch.context() as patch:
        patch.setattr(stage.app.services.db, "write", fail)
        assert "takes no changes" in await health_becomes(stage, 503)
        await until(lambda: "disk may be full" in operator.chat.unread[-1].text)
    await operator.reply()
    assert "Published" in await operator.taps("Publish")


async def test_health_fails_while_the_database_is_out_of_reach(monitored, postgres):
    stage = await monitored(database=postgres, webhook_url=hook_url())
    server, name = postgres.rsplit("/", 1)
    async with open_database(f"{server}/postgres") as admin, delivering(stage.simulator):
        await admin.read(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        await admin.read("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = ?", name)
        assert "database" in await health_becomes(stage, 503)
        (user := Visitor(stage)).send("/start kb0")
        await until(lambda: "503" in str(stage.simulator.delivery_error))
        await admin.read(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        await health_becomes(stage, 200)
        assert "question 1" in await user.reply()


@asynccontextmanager
async def relayed(url, open_line):
    """Reach the server through a relay that passes nothing on while `open_line` is clear."""
    port, writers, pumps = urlsplit(url).port, [], []

    async def pump(reader, writer):
        while (data := await reader.read(65536)) and await open_line.wait():
            writer.write(data)

    async def relay(reader, writer):
        writers.append(writer)
        if open_line.is_set():
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
            writers.append(far_writer)
            pumps.extend(map(asyncio.create_task, (pump(reader, far_writer), pump(far_reader, writer))))

    async with await asyncio.start_server(relay, "127.0.0.1", 0) as server:
        try:
            yield url.replace(f":{port}/", f":{server.sockets[0].getsockname()[1]}/")
        finally:
            for task in pumps:
                task.cancel()
            for writer in writers:
                writer.close()
            await asyncio.gather(*pumps, return_exceptions=True)


async def test_a_silent_database_fails_the_health_check_and_does_not_hold_up_the_exit(postgres, tmp_path):
    (open_line := asyncio.Event()).set()
    async with relayed(postgres, open_line) as url, deployed(tmp_path, url) as site:
        site.settings |= {"monitor_listen": free_port(), "webhook_url": hook_url()}
        await site.publish_quiz()
        [bot] = await site.start({})
        people = await crowd(site.simulator, 20)
        open_line.clear()
        for person in people:
            person.send("yes")
        assert await site.command("health") == (1, "", "The database can't be reached.\n")
        bot.send_signal(signal.SIGTERM)
        assert await asyncio.wait_for(bot.wait(), 60) == 0


async def test_health_fails_when_an_update_is_stuck(monitored, database):
    stage = await monitored(database=database)
    await Visitor(stage).says("/start")
    await stage.app.services.db.write([("INSERT INTO inbox (id, received, chat) VALUES (1, 0, 7)", ())])
    assert "waited" in await health_becomes(stage, 503)
    found = await metrics(stage)
    assert (found["likelier_inbox_depth",], found["likelier_healthy",]) == (1, 0)


async def test_metrics_count_taps_latency_and_errors(monitored):
    stage = await monitored()
    before = await metrics(stage)
    stage.simulator.faults.append(Fault("editMessageText", Refusal("Bad Gateway", 502)))
    await (await Visitor(stage).begins()).taps("Yes", "No")
    after = await metrics(stage)
    keys = ("likelier_updates_total", "tap"), ("likelier_reply_seconds_count",), ("likelier_api_errors_total", "502")
    assert [after[key] - before.get(key, 0) for key in keys] == [3, 4, 1]


async def test_a_taken_port_stops_the_start_and_by_default_none_is_taken(monitored, open_stage):
    first = await monitored()
    with pytest.raises(settings.StartError, match="LIKELIER_MONITOR_LISTEN"):
        await open_stage(example("car"), monitor_listen=first.settings.monitor_listen)
    assert (await open_stage(example("car"))).settings.monitor_listen is None


@pytest.mark.parametrize("by_webhook", [False, True])
async def test_the_process_reports_its_health_logs_json_and_stops_on_sigterm(database, tmp_path, by_webhook):
    (tmp_path / "token").write_text(f"{TOKEN}\r\n", encoding="utf-8-sig")
    (tmp_path / "address").write_text(f"{database}\n")
    async with deployed(tmp_path, "") as site:
        site.settings |= {"token": "", "token_file": "token", "database_url_file": "address", "log_level": "debug"}
        site.settings |= {"monitor_listen": free_port(), "webhook_url": hook_url() if by_webhook else ""}
        [bot] = await site.start({})
        assert await site.command("health") == (0, "ok\n", "")
        bot.send_signal(signal.SIGTERM)
        assert await asyncio.wait_for(bot.wait(), 60) == 0
        assert (await site.command("health")).code == 1
    assert {orjson.loads(line)["level"] for line in site.log.read_text().splitlines()} <= {"DEBUG", "INFO"}
    async with open_database(database) as db:
        assert await db.read("SELECT 1 FROM kbs")


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"token": PASTED}, "rejected the bot token"),
        ({"token": f"Use this token: {PASTED}"}, "not a bot token"),
        ({"api_url": f"{{api}}/bot{PASTED}"}, "Bot API|rejected"),
        ({"database": "postgresql://me:Zz-Zz@127.0.0.1:{port}/db"}, "LIKELIER_DATABASE"),
    ],
)
async def test_a_failed_start_exits_with_one_line_and_no_secret(sqlite, tmp_path, given, message):
    async with deployed(tmp_path, sqlite) as site:
        filled = {name: value.format(api=site.simulator.url, port=free_port()) for name, value in given.items()}
        code, out, errors = await site.command("run", **filled)
    assert (code, out, errors.count("\n")) == (1, "", 1), errors
    assert re.search(message, errors) and "Zz-" not in errors


@pytest.mark.parametrize("form", ["mysql://me:Zz-Zz@{}", "postgresql://me:Zz-/Zz@{}", "postgres://me:Zz-Zz@{}"])
async def test_a_wrong_database_url_is_not_quoted(postgres, form):
    with pytest.raises(Unavailable) as refusal:
        async with open_database(form.format(postgres.partition("@")[2])):
            pass
    assert "Zz" not in str(refusal.value)


@pytest.mark.parametrize(
    "name",
    "TOKEN_FILE DATABASE_URL_FILE OPERATORS API_URL WEBHOOK_URL WEBHOOK_SECRET WEBHOOK_LISTEN MONITOR_LISTEN".split(),  # noqa: SIM905
)
def test_a_token_pasted_in_the_wrong_setting_is_not_repeated(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", {})
    Path(".env").write_text(f"LIKELIER_{name}={PASTED}\n")
    with pytest.raises(settings.StartError, match=f"LIKELIER_{name}") as refusal:
        settings.from_environment()
    assert "Zz" not in str(refusal.value)


def test_logs_hide_any_token_and_any_password():
    line = f"GET /bot{PASTED}/getMe, {TOKEN}, postgresql://me:p@ss@db/x, http://127.0.0.1:80/hook"
    expected = "GET /bot<secret>/getMe, 123456:<secret>, postgresql://<secret>@db/x, http://127.0.0.1:80/hook"
    assert logs.without_secrets(line, f" {TOKEN}\n") == expected


@pytest.mark.parametrize("page", [".env.example", "docs/deploying.md"])
def test_every_setting_is_documented_and_no_other(page):
    names = {f"LIKELIER_{name.upper()}" for name in settings._Environment.model_fields}
    assert set(re.findall(r"LIKELIER_[A-Z_]+", (ROOT / page).read_text(encoding="utf-8"))) == names
