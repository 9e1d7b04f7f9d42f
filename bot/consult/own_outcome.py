"""A typed outcome: one of the hypotheses, or else one that the KB lacks, which is held until it is confirmed."""

import asyncio

from bot.chat.screen import Row, button, length
from bot.store import held
from bot.store.database import new_id
from bot.store.held import Held
from bot.turns.turn import Refused, Turn, found
from kb.language import _
from kb.text import fold, one_line

LENGTH = 200


async def matches(turn: Turn, version: int) -> list[int]:
    """Find the hypotheses that what was just typed may name, the best first."""
    matcher = await turn.services.library.hypotheses(version)
    return [match.item for match in await asyncio.to_thread(matcher.find, turn.event.text)]


async def choices(turn: Turn, version: int, action: str, *numbers: int) -> tuple[list[int], Row]:
    """Give the matches, and a button that records the words themselves, unless they are a match's very name."""
    engine, alike = await turn.services.library.engine(version), await matches(turn, version)
    named = [h for h in alike if fold(engine.kb.vocabulary.name_of(engine.hypotheses[h])) == fold(turn.event.text)]
    return list(dict.fromkeys([*named, *alike])), [] if named else _offer(turn, action, *numbers)


def _offer(turn: Turn, action: str, *numbers: int) -> Row:
    """Hold what was just typed, and make the button that confirms it. The held text's id comes last in its data."""
    typed = Held(new_id(), one_line(turn.event.text))
    if length(typed.text) > LENGTH:
        raise Refused(_("That is too long for a name. Please keep to {count} characters.").format(count=LENGTH))
    turn.changes += held.add(typed, turn.user.id)
    return [button(_("Record “{text}”").format(text=typed.text), action, *numbers, typed.id)]


async def confirmed(turn: Turn, typed: int) -> str:
    turn.changes.append(held.drop(typed, turn.user.id))
    return found(await held.get(turn.db, typed, turn.user.id)).text
