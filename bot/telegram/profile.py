"""What a newcomer sees before sending anything: the description in the empty chat, and the line in the profile."""

import logging
from functools import partial

from telegram.error import TelegramError

from bot.telegram.api import Api
from bot.telegram.failures import patiently
from kb.language import LANGUAGES, N_, _, speaking

log = logging.getLogger(__name__)

DESCRIPTION = N_(
    "I ask a few questions and find the likeliest answer. Tap Start, choose a subject, and answer with the buttons."
)
SHORT_DESCRIPTION = N_("Finds the likeliest answer in a few taps.")

LANGUAGE_CODES = {code: "" if code == "en" else code for code in LANGUAGES}  # English serves every other language


async def describe(bot: Api) -> None:
    try:
        await _fill(bot, "MyDescription", "description", DESCRIPTION)
        await _fill(bot, "MyShortDescription", "short_description", SHORT_DESCRIPTION)
    except TelegramError as error:
        log.warning("the bot's description could not be set: %s", error)


async def _fill(bot: Api, method: str, field: str, message: str) -> None:
    """Fill in blanks only. Where the owner has written the default text, withdraw our translations, which hide it."""
    present = {}
    for language, code in LANGUAGE_CODES.items():
        present[language] = (await patiently(partial(bot.call, f"get{method}", {"language_code": code})))[field]
    is_owners = present["en"] not in ("", message)
    for language, code in LANGUAGE_CODES.items():
        with speaking(language):
            ours = _(message)
        wanted = "" if is_owners else ours
        if present[language] in ("", message, ours) and present[language] != wanted:
            await patiently(partial(bot.call, f"set{method}", {field: wanted, "language_code": code}))
