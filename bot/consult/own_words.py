"""What the user types in their own words. It only ever brings up things to confirm."""

import asyncio
import re

from bot.chat.screen import Screen, clip
from bot.consult import person, question, starting, wording
from bot.consult.frame import View
from bot.consult.sitting import Sitting
from bot.turns.routes import Routes
from bot.turns.turn import Turn
from engine import suggestions
from engine.moves import Result, Sign, Tick
from engine.suggestions import MOST_QUESTIONS, SURE_PLACES, Suggestions
from kb.language import _
from kb.questions import NO_WORDS, UNKNOWN_WORDS, YES_WORDS, in_english
from kb.text import fold

routes = Routes()

_NONE_WORDS = NO_WORDS | {"none", "none of these", "nothing", "ничего", "ничего из этого", "都没有", "都不是"}


@routes.event("text")
async def words(turn: Turn) -> Screen:
    """Take text that no prompt was waiting for."""
    if not turn.user.consultation:
        return await at_catalogue(turn)
    s = await Sitting.of(turn, turn.user.consultation)
    if s.ticks:
        return await at_ticks(s, s.ticks)
    if s.asking:
        return await offer(s) or s.screen(_("I wasn't sure which question that was for. Please answer this one."))
    note = _("I found no question about that. Use the buttons, or send /start for a new consultation.")
    return await offer(s) or await starting.search(turn, besides=s.c.kb) or s.screen(note)


@routes.typed(starting.SEARCH)
async def at_catalogue(turn: Turn) -> Screen:
    if found := await starting.search(turn):
        return found
    if await starting.unfinished(turn):
        return await words(turn)
    return await starting.offer(turn, 0, _("I found no consultation about that."))


async def at_ticks(s: Sitting, screen: Tick) -> Screen:
    if _bare(s.turn.event.text) in _NONE_WORDS:
        done = _("Done") if screen.ticked else _("None of these")
        return s.screen(_("If there is nothing to add, tap “{button}”.").format(button=done))
    if _bare(s.turn.event.text) in YES_WORDS | UNKNOWN_WORDS:
        return s.screen(_("Please answer this one with the buttons."))
    return await offer(s) or s.screen(_("I found nothing like that. Try other words, or use the buttons."))


async def offer(s: Sitting) -> Screen | None:
    """Show what the text may mean, if anything."""
    text = s.turn.event.text
    if _bare(text) in YES_WORDS | _NONE_WORDS | UNKNOWN_WORDS:
        return None
    if person.is_wanted(text):
        return person.offer(s.c, s.step) if s.offers_person else s.screen(person.nobody(s.step))
    index = await s.turn.services.library.index(s.c.version)
    found = await asyncio.to_thread(suggestions.suggest, s.step, index, text)
    return await _to_tick(s, found, found.screen) if found.screen else _to_pick(s, found)


async def _to_tick(s: Sitting, found: Suggestions, offered: Tick) -> Screen:
    """Put the offered signs under those already ticked, or where there is no room, note those as answers."""
    c, most, note = s.c, s.step.engine.policy.ticks, _("I looked for what you wrote. Nothing counts until you tap it.")
    kept = [sign for sign in s.ticks.signs if sign in s.ticks.ticked] if s.ticks else []
    new = [sign for sign in offered.signs if sign not in kept]
    if kept and len(kept) + len(new[:SURE_PLACES]) > most:
        noted = clip(", ".join(wording.sign(s.step, sign) for sign in kept), 200)
        c, kept, note = c.keep_ticks(s.step), [], _("I noted: {answer}").format(answer=noted)
    signs: tuple[Sign, ...] = (*kept, *new)[:most]
    screen = Tick(signs, offered.ticked.intersection(signs).union(kept))
    also = tuple(s.step.engine.question_index[key] for key in found.questions if key not in screen.questions)
    return (await s.stored(c.pick(screen))).show(View(note, also=also))


def _to_pick(s: Sitting, found: Suggestions) -> Screen | None:
    asked = s.question.question if s.question else None
    choices = [sign.choice for sign in found.matches if sign.choice and sign.question == asked]
    keys = dict.fromkeys([*(sign.question for sign in found.matches), *found.questions])
    others = [key for key in keys if not (choices and key == asked)][:MOST_QUESTIONS]
    return s.dressed(question.matches(s.c, s.step, choices, others)) if keys else None


def result_of_fix(text: str) -> Result | None:
    """Read what is typed at a fix: a button's label, a yes or a no."""
    said: dict[Result, set[str]] = {
        "worked": {_("It worked"), "worked", "works", "helped", "fixed", "fixed it", *YES_WORDS},
        "failed": {_("Didn't help"), "didn't help", "didn't work", "did not help", "did not work", *NO_WORDS},
        "cannot": {_("Can't try it"), "can't try it", "can't", "cannot", "skip"},
    }

    def gist(words: str) -> str:
        return re.sub(r"^(?:it|that|i) |['’]", "", _bare(words))

    return next((result for result, ways in said.items() if gist(text) in map(gist, ways)), None)


def _bare(text: str) -> str:
    return fold(in_english(text)).rstrip(".!。")
