"""URLs as hosts write them, for libpq."""

from urllib.parse import parse_qs, urlsplit

import pytest

from bot.store.database import Unavailable
from bot.store.opening import open_database
from bot.store.postgres_url import address


async def test_libpqs_parameters_connect(postgres):
    query = "channel_binding=prefer&connect_timeout=10&keepalives=1&keepalives_idle=30&gssencmode=disable"
    async with open_database(f"{postgres}?{query}&options=-c%20work_mem%3D7MB&application_name=a%2Bb") as db:
        assert await db.read("SELECT current_setting('work_mem'), current_setting('application_name')") == [
            ("7MB", "a+b")
        ]


@pytest.mark.parametrize("query", ["sslrootcert=system", "sslmode=require&channel_binding=require"])
def test_a_url_that_asks_for_a_checked_server_gets_one(query, tmp_path, monkeypatch):
    (roots := tmp_path / "roots.pem").touch()
    monkeypatch.setenv("SSL_CERT_FILE", str(roots))
    url, timeout = address(f"postgresql://me@127.0.0.1/db?{query}&connect_timeout=12")
    assert (parse_qs(urlsplit(url).query), timeout) == ({"sslmode": ["verify-full"], "sslrootcert": [str(roots)]}, 12)


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("sslmode=verify-full", r"root certificate file .*root\.crt.* sslrootcert=system"),
        ("sslmode=verify-ca&sslrootcert=absent.pem", r"root certificate absent\.pem .* doesn't exist"),
        ("sslmode=always", "sslmode. parameter must be one of"),
        ("connect_timeout=soon", "whole number of seconds"),
    ],
)
async def test_a_fault_in_a_parameter_is_named(query, message, tmp_path, monkeypatch):
    pytest.importorskip("asyncpg")
    monkeypatch.setenv("HOME", str(tmp_path))
    with pytest.raises(Unavailable, match=message):
        async with open_database(f"postgresql://me:secret@/db?host={tmp_path}&port=1&{query}"):
            pass
