"""Hosts write their URLs for libpq. asyncpg would send the parameters that it doesn't know to the server."""

import ssl
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

import certifi

from bot.store.database import Unavailable

CONNECT_SECONDS = 5

_FILES = {
    "sslrootcert": "root certificate",
    "sslcert": "client certificate",
    "sslkey": "client key",
    "sslcrl": "revocation list",
}
# These only tune libpq. Our own heartbeat and time limits notice a dead connection.
_TUNING = (
    *("keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count", "tcp_user_timeout"),
    *("fallback_application_name", "load_balance_hosts", "sslcompression", "sslsni"),
)


class Address(NamedTuple):
    url: str  # as asyncpg takes it
    timeout: float  # for connecting


def address(url: str) -> Address:
    base, _mark, query = url.partition("?")
    if "@" in query and "@" not in base and "=" not in query.partition("@")[0]:
        raise malformed()  # the ? is a password's
    given = {key: value for key, value in parse_qsl(query) if key not in _TUNING}
    seconds = given.pop("connect_timeout", "0")
    if not seconds.isdecimal():
        raise Unavailable("connect_timeout in its URL must be a whole number of seconds")
    if given.pop("gssencmode", "") == "require":
        raise Unavailable("its URL has gssencmode=require, which the driver can't meet. Use sslmode instead")
    if given.pop("channel_binding", "") == "require":
        # The driver has no channel binding. Checking the certificate also keeps out a man in the middle.
        given.setdefault("sslrootcert", "system")
        given["sslmode"] = "verify-ca" if given.get("sslmode") == "verify-ca" else "verify-full"
    if given.get("sslrootcert") == "system":  # anyone can get a certificate from these, so its name must be checked
        given |= {"sslrootcert": ssl.get_default_verify_paths().cafile or certifi.where(), "sslmode": "verify-full"}
    for key, what in _FILES.items():
        if key in given and given.get("sslmode") != "disable" and not Path(given[key]).is_file():
            raise Unavailable(f"the {what} {given[key]} ({key} in its URL) doesn't exist")
    return Address(f"{base}?{urlencode(given)}" if given else base, int(seconds) or CONNECT_SECONDS)


def malformed() -> Unavailable:
    return Unavailable(
        "its URL is not of the form postgresql://USER:PASSWORD@HOST:PORT/NAME."
        " In a password, write signs such as / ? # @ as %2F %3F %23 %40"
    )


def explained(error: Exception) -> Unavailable:
    """Say what the driver found wrong with an address. Its own text may quote a part of the password."""
    text = str(error).partition("\n")[0]
    if isinstance(error, ssl.SSLCertVerificationError):
        return Unavailable(
            f"the server's certificate is not trusted ({error.verify_message.rstrip('.')})."
            " Name its root certificate with sslrootcert=FILE in the URL"
        )
    if text.startswith("root certificate"):
        return Unavailable(f"{text}. Add sslrootcert=system to the URL, or sslrootcert=FILE")
    return Unavailable(text) if text.startswith("`") else malformed()  # it names a parameter, and the values allowed
