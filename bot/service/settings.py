"""Settings, from the environment or a `.env` file."""

import logging
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

HOW_TO_GET_A_TOKEN = "Send /newbot to @BotFather in Telegram, and put LIKELIER_TOKEN=<its answer> in a file named .env."


class StartError(Exception):
    """The bot can't start. The message says why, and what to do, in one line."""


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, str_strip_whitespace=True)

    token: SecretStr = SecretStr("")
    operators: Annotated[frozenset[int], NoDecode] = frozenset()
    database: str = "likelier.db"
    api_url: str = Field("https://api.telegram.org", pattern=r"^https?://\S+$")
    retention_days: int = Field(0, ge=0)  # 0 keeps consultations for good
    log_level: str = "INFO"

    @field_validator("operators", mode="before")
    @classmethod
    def _split(cls, value: Any) -> Any:
        return value.replace(",", " ").split() if isinstance(value, str) else value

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


def from_environment() -> Settings:
    try:
        return _Environment()
    except ValidationError as error:
        first = error.errors()[0]
        hint = " Operators are numeric ids, as /id gives them." if first["loc"][0] == "operators" else ""
        raise StartError(f"LIKELIER_{str(first['loc'][0]).upper()} is wrong: {first['msg']}.{hint}") from None
