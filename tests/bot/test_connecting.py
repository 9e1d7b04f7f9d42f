"""Reaching the Bot API: over TLS, through a SOCKS proxy, and when it stumbles at the start."""

import asyncio
import shutil
import ssl
import subprocess
from contextlib import asynccontextmanager, suppress

import certifi
import pytest

from bot.service.app import running
from bot.service.settings import Settings, StartError
from bot.simulator.person import Person
from bot.simulator.rules import Refusal
from bot.simulator.server import Fault, Simulator
from bot.simulator.telegram import TOKEN
from bot.telegram import request
from kb.language import LANGUAGES
from tests.bot.deployment import free_port
from tests.bot.visitor import Visitor, until
from tests.process import started_bot


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    if not shutil.which("openssl"):
        pytest.skip("needs openssl")
    folder = tmp_path_factory.mktemp("tls")
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem"
    names = "-subj /CN=localhost -addext subjectAltName=IP:127.0.0.1,DNS:localhost"
    subprocess.run(f"{command} {names}".split(), cwd=folder, check=True, capture_output=True)
    return folder / "cert.pem"


@pytest.fixture
async def secure(certificate):
    """The simulator, behind a certificate that nobody trusts yet."""
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate, certificate.with_name("key.pem"))
    async with Simulator().serving(tls=context) as simulator:
        yield simulator


@pytest.fixture
def start(sqlite, monkeypatch):
    async def start(simulator, proxy=None):
        async with running(Settings(token=TOKEN, api_url=simulator.url, database=sqlite), proxy):
            await until(lambda: simulator.calls["getUpdates"] and len(simulator.profile) == 2 * len(LANGUAGES))

    monkeypatch.setattr("bot.telegram.failures.PATIENCE_SECONDS", 0)
    monkeypatch.setattr(request, "trusted", request.trusted.__wrapped__)
    return start


@asynccontextmanager
async def socks_proxy(port):
    """Serve SOCKS5 with a password (RFC 1928 and 1929), to one port of this machine. Give its port and its log."""
    asked, tasks = [], []

    async def pump(reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                writer.write(data)
        writer.close()

    async def serve(reader, writer):
        async def field(skip):
            return await reader.readexactly((await reader.readexactly(skip + 1))[-1])

        tasks.append(asyncio.current_task())
        await field(1)
        writer.write(b"\5\2")
        login = await field(1), await field(0)
        writer.write(b"\1\0")
        asked.append((*login, await field(4), int.from_bytes(await reader.readexactly(2))))
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        writer.write(b"\5\0\0\1" + bytes(6))
        await asyncio.gather(pump(reader, far_writer), pump(far_reader, writer))

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
        yield server.sockets[0].getsockname()[1], asked
        await asyncio.gather(*tasks, return_exceptions=True)


@pytest.mark.parametrize("source", ["certifi", "system"])
async def test_either_set_of_authorities_is_enough(secure, certificate, start, monkeypatch, source):
    if source == "certifi":
        monkeypatch.setattr(certifi, "where", lambda: str(certificate))
    else:
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    await start(secure)
    assert secure.calls["getMe"] == 1


async def test_an_untrusted_certificate_is_named_as_the_cause(secure, start):
    with pytest.raises(StartError, match=r"certificate is not trusted: self.signed.*SSL_CERT_FILE"):
        await start(secure)


async def test_a_socks_proxy_carries_tls_and_looks_up_the_name(secure, certificate, tmp_path):
    port, person = int(secure.url.rpartition(":")[2]), Person(secure, 1)
    async with socks_proxy(port) as (proxy, asked):
        variables = {
            "LIKELIER_API_URL": f"https://localhost:{port}",
            "ALL_PROXY": f"socks5h://me:p%40ss@127.0.0.1:{proxy}",
            "SSL_CERT_FILE": str(certificate),
        }
        async with started_bot(secure, tmp_path / "bot.db", **variables) as process:
            person.send("/start flu")
            await until(lambda: person.screen.text or process.returncode)
    assert "Flu or food poisoning" in person.screen.text
    assert set(asked) == {(b"me", b"p@ss", b"localhost", port)}


@pytest.mark.parametrize(
    ("scheme", "cause"), [("socks5", "the proxy failed"), ("http", "no connection to 127.0.0.1"), ("ftp", "is wrong")]
)
async def test_a_proxy_that_fails_is_named_without_its_password(secure, start, scheme, cause):
    with pytest.raises(StartError, match=cause) as refusal:
        await start(secure, f"{scheme}://me:Zz-Zz@127.0.0.1:{free_port()}")
    assert "Zz" not in str(refusal.value)


async def test_passing_failures_do_not_stop_the_start(stage):
    stage.simulator.faults += [
        Fault("getMe", Refusal("Bad Gateway", 502)),
        Fault("getMe", Refusal("Too Many Requests", 429, 1)),
        Fault("deleteWebhook", "cut"),
    ]
    await stage.restart()
    assert "question 1" in await Visitor(stage).says("/start kb0")
    assert not any(fault.times for fault in stage.simulator.faults)
