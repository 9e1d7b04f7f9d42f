"""Logs, one JSON object a line. At no level do they hold a token, a password or anything that a user said."""

import logging
import re
import traceback
from datetime import UTC, datetime

import orjson

# Any bot's token, wherever it was pasted, and the password in any URL.
_SECRETS = re.compile(r"\d{5,}(?::|%3A)[\w-]{30,}|(?<=://)[^\s/:]*:\S*(?=@)")


def without_secrets(text: str, token: str) -> str:
    text = _SECRETS.sub("<secret>", text)
    ours = token.strip().rpartition(":")[2]
    return text.replace(ours, "<secret>") if ":" in token and len(ours) > 5 else text


class _Formatter(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__()
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        fields = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "message": without_secrets(record.getMessage(), self._token),
        }
        if record.exc_info and record.exc_info[0]:  # not the exception's text, which may quote an answer
            fields["error"] = record.exc_info[0].__name__
            fields["traceback"] = "".join(traceback.format_tb(record.exc_info[2]))
        return orjson.dumps(fields).decode()


def set_up(level: str, token: str) -> None:
    """Let `level` apply to our own loggers alone: the libraries' debug lines quote whole requests and queries."""
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter(token))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    logging.getLogger("bot").setLevel(level)
    # It quotes any reply that isn't JSON, which may be a cut-off batch of updates. We log the failure ourselves.
    logging.getLogger("telegram.request").setLevel(logging.CRITICAL)
