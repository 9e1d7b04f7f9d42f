"""Settings, from the environment or a `.env` file. No message quotes a value: it may be a secret in the wrong place."""

import logging
import re
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, NamedTuple
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

HOW_TO_GET_A_TOKEN = "Send /newbot to @BotFather in Telegram, and put LIKELIER_TOKEN=<its answer> in a file named .env."
WEBHOOK_PORT = 8080


class StartError(Exception):
    """The bot can't start. The message says why, and what to do, in one line."""


class Address(NamedTuple):
    host: str
    port: int


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, str_strip_whitespace=True)

    token: SecretStr = SecretStr("")
    operators: Annotated[frozenset[int], NoDecode] = frozenset()
    database: str = Field("likelier.db", repr=False)
    api_url: str = "https://api.telegram.org"
    webhook_url: str | None = None  # None means long polling
    webhook_secret: SecretStr | None = None
    webhook_listen: Annotated[Address | None, NoDecode] = None
    monitor_listen: Annotated[Address | None, NoDecode] = None
    retention_days: int = Field(0, ge=0)  # 0 keeps consultations for good
    log_level: str = "INFO"

    @property
    def webhook_address(self) -> Address:
        url = urlsplit(self.webhook_url or "")
        is_local = url.hostname and re.fullmatch(r"localhost|127(\.\d+){3}|::1", url.hostname)
        return self.webhook_listen or Address(is_local[0] if is_local else "0.0.0.0", url.port or WEBHOOK_PORT)

    @field_validator("operators", mode="before")
    @classmethod
    def _split(cls, value: Any) -> Any:
        return value.replace(",", " ").split() if isinstance(value, str) else value

    @field_validator("api_url", "webhook_url")
    @classmethod
    def _web_address(cls, value: str | None) -> str | None:
        with suppress(ValueError):
            url = urlsplit(value or "")
            if value is None or (re.fullmatch(r"https?://\S+", value) and url.hostname and url.port != 0):
                return value
        raise ValueError("write it as https://HOST/PATH or https://HOST:PORT/PATH")

    @field_validator("webhook_secret")
    @classmethod
    def _telegram_takes(cls, value: SecretStr | None) -> SecretStr | None:
        if value is not None and not re.fullmatch(r"[A-Za-z0-9_-]{1,256}", value.get_secret_value()):
            raise ValueError("use up to 256 Latin letters, digits, _ and -")
        return value

    @field_validator("webhook_listen", "monitor_listen", mode="before")
    @classmethod
    def _host_and_port(cls, value: Any) -> Any:
        if not isinstance(value, str):
            return value
        parts = re.fullmatch(r"(?:([\w-]+(?:\.[\w-]+)*):|\[([\w:]+)\]:)?([0-9]{1,5})", value.strip())
        if not parts or not 0 < int(parts[3]) < 2**16:
            raise ValueError("write it as HOST:PORT, or as a PORT of 127.0.0.1")
        return Address(parts[1] or parts[2] or "127.0.0.1", int(parts[3]))

    @field_validator("log_level")
    @classmethod
    def _known_level(cls, value: str) -> str:
        if value.upper() not in logging.getLevelNamesMapping():
            raise ValueError("use DEBUG, INFO, WARNING or ERROR")
        return value.upper()


class _Environment(BaseSettings, Settings):
    model_config = SettingsConfigDict(
        env_prefix="LIKELIER_", env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    token_file: Path | None = None
    database_url_file: Path | None = None


def from_environment() -> Settings:
    try:
        given = _Environment()
    except ValidationError as error:
        first = error.errors()[0]
        hint = " Operators are numeric ids, as /id gives them." if first["loc"][0] == "operators" else ""
        cause = first["msg"].removeprefix("Value error, ")
        raise StartError(f"LIKELIER_{str(first['loc'][0]).upper()} is wrong: {cause}.{hint}") from None
    except (OSError, UnicodeError) as error:
        raise _unreadable("The file .env", error) from None
    secrets: dict[str, object] = {}
    if given.token_file:
        secrets["token"] = SecretStr(_line(given.token_file, "LIKELIER_TOKEN_FILE"))
    if given.database_url_file:
        secrets["database"] = _line(given.database_url_file, "LIKELIER_DATABASE_URL_FILE")
    return given.model_copy(update=secrets)


def _line(path: Path, setting: str) -> str:
    try:
        lines = path.expanduser().read_text(encoding="utf-8-sig").strip().splitlines()
    except (OSError, UnicodeError) as error:
        raise _unreadable(f"The file that {setting} names", error) from None
    if len(lines) != 1:
        raise StartError(f"The file that {setting} names must hold one line.")
    return lines[0]


def _unreadable(what: str, error: OSError | UnicodeError) -> StartError:
    return StartError(f"{what} can't be read: {error.strerror if isinstance(error, OSError) else 'save it as UTF-8'}.")
