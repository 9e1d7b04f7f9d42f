"""What the user types in their own words. It only ever brings up things to confirm.

Words that can't all be put at once, such as a sign behind a gate, are held. Their id ends what each screen `expects`,
until nothing is left to put.

At a result, what the words may mean is only shown. The consultation stays as it ended until the user taps one of them.
"""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from bot.chat.screen import Screen, button, clip, italic, pack, screen, unpack
from bot.consult import finding, listing, person, question, short_replies, starting, wording
from bot.consult.buttons import tap, to_screen
from bot.consult.frame import View
from bot.consult.listing import BUTTON_WIDTH
from bot.consult.sitting import Sitting, at_revision
from bot.store import held
from bot.store.database import new_id
from bot.store.held import Held
from bot.turns.routes import Routes
from bot.turns.turn import Turn, item, out_of_date
from engine import suggestions
from engine.moves import Answer, Sign, Tick, Ticks, Try
from engine.suggestions import MOST_QUESTIONS, SURE_PLACES, Suggestions
from kb.language import _
from kb.problems import quote
from kb.questions import YES

routes = Routes()

WORDS = "words"  # the action that takes text typed at an offer with no question of its own
NO_NUMBER = -1  # in place of one of the numbers offered


@routes.event("text")
@routes.typed(WORDS)
async def words(turn: Turn, *_held: int) -> Screen:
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


@routes.tap("open_with")
async def open_with(turn: Turn, kb: int, words: int) -> Screen:
    """Open a KB that some words have found, and offer what they mean in it."""
    typed = await held.get(turn.db, words, turn.user.id)
    s = await starting.untouched(turn, kb) if typed else None
    if not (typed and s):
        return await starting.open_listed(turn, kb)
    found = await _suggested(s, typed.text)
    is_meant = found.matches or found.numbers or found.gated  # rather than the KB's title, say
    return (await _put(s, found, words) if is_meant else None) or s.screen()


@routes.tap("amount")
@at_revision
async def amount(s: Sitting, words: int, place: int) -> Screen:
    """Take one of the numbers offered, or none, and go on to the rest of the words."""
    if not (typed := await held.get(s.turn.db, words, s.turn.user.id)):
        return s.screen()
    found, note = await _suggested(s, typed.text), ""
    if place != NO_NUMBER:
        number, kept = item(found.numbers, place), await s.after(s.c.keep_ticks(s.step))
        s = await s.stored(kept.c.answer(kept.step, number))
        found, note = await _suggested(s, typed.text), noted(s, number)
        if found.numbers:
            return _to_confirm(s, found.numbers, words, note)
    is_more = not s.c.ended and any(sign.question not in s.step.answers for sign in found.matches)
    return (await _put(s, found._replace(numbers=[]), words) if is_more else None) or s.screen(note)


@routes.tap("noticed")
@at_revision
async def noticed(s: Sitting, words: int, place: int) -> Screen:
    """Take a sign that was offered at a result. A choice replaces its question's answer, and a sign gets its tick."""
    if not (typed := await held.get(s.turn.db, words, s.turn.user.id)):
        return s.screen()
    found = await _suggested(s, typed.text)
    if not (offered := found.screen):
        raise out_of_date()
    sign = item(offered.signs, place)
    if len(offered.signs) == 1 or wording.sole_question(offered):
        after = await s.stored(s.c.answer(s.step, Ticks(Tick((sign,), frozenset({sign})))))
        return await go_on(after, words=words)
    rivals = {other for other in offered.ticked if other.question == sign.question}
    shown = await _to_tick(s, found, replace(offered, ticked=offered.ticked - rivals | {sign}), "")
    return _holding(shown, words)


async def at_ticks(s: Sitting, prompt: Tick) -> Screen:
    if short_replies.is_none(s.turn.event.text):
        done = _("Done") if prompt.ticked else _("None of these")
        return s.screen(_("If there is nothing to add, tap “{button}”.").format(button=done))
    if short_replies.is_bare(s.turn.event.text):
        return s.screen(_("Please answer this one with the buttons."))
    return await offer(s) or s.screen(_("I found nothing like that. Try other words, or use the buttons."))


async def offer(s: Sitting) -> Screen | None:
    """Show what the text may mean, if anything."""
    text = s.turn.event.text
    if short_replies.is_bare(text):
        return None
    if person.is_wanted(text):
        return person.offer(s.c, s.step) if s.offers_person else s.screen(person.nobody(s.step))
    if short_replies.is_thanks(text):
        return s.screen(_("You're welcome."))
    if pointed := _to_button(s, text):
        return pointed
    found, words = await _suggested(s, text), Held(new_id(), text)
    if found.numbers or found.gated or (found.matches and not s.asking) or found.coded:
        s.turn.changes += held.add(words, s.turn.user.id)
    if s.c.outcome is not None and not s.asking:
        return _to_begin(s, words.id) if found.matches or found.numbers or found.gated else None
    return await _put(s, found, words.id)


def about_the_fix() -> str:
    return _("Did that fix it? Please tell me with the buttons.")


async def has_numbers(s: Sitting) -> bool:
    return bool((await _suggested(s, s.turn.event.text)).numbers)


async def go_on(s: Sitting, note: str = "", words: int = 0) -> Screen:
    """After a move, put what held words said of a gated question, or its next gate. After Finish, only a red flag."""
    words = words or _held_id(s.turn)
    if not (words and (typed := await held.get(s.turn.db, words, s.turn.user.id))):
        return s.screen(note)
    found, engine = await _suggested(s, typed.text), s.step.engine
    for told in found.gated:
        if s.c.ended and not engine.kb.questions[told.question].red_flags:
            continue
        if told in found.numbers:
            return _to_confirm(s, found.numbers, words, note)
        for key in told.question, *([] if s.c.ended else suggestions.unmet_gates(s.step, told.question)):
            if s.step.askable[engine.question_index[key]]:
                return _holding(await s.become(s.c.pick(await asyncio.to_thread(engine.ask, key)), note), words)
    return s.screen(note)


def still_holding(turn: Turn, shown: Screen) -> Screen:
    words = _held_id(turn)
    return _holding(shown, words) if words else shown


def noted(s: Sitting, answer: Answer) -> str:
    """Repeat a typed answer, and point out a far number at once. A result does that by itself."""
    if not (s.question or s.ticks) and finding.looked_up(s.step):  # the result or the fix names that very answer
        return ""
    far = wording.far_numbers(s.step).get(answer.question, "") if s.asking else ""
    return f"{_('I noted: {answer}').format(answer=wording.move(s.step, answer))}\n{far}".strip()


def _holding(shown: Screen, words: int) -> Screen:
    action, numbers = unpack(shown.expects or WORDS)
    return replace(shown, expects=pack(action, *numbers[:2], words))


def _held_id(turn: Turn) -> int:
    match unpack(turn.user.expects):
        case ("answer", [_, _, words]) | ("words", [words]):
            return words
    return 0


async def _suggested(s: Sitting, text: str) -> Suggestions:
    index = await s.turn.services.library.index(s.c.version)
    return await asyncio.to_thread(suggestions.suggest, s.step, index, text)


async def _put(s: Sitting, found: Suggestions, words: int) -> Screen | None:
    if found.numbers:
        return _to_confirm(s, found.numbers, words)
    later = {
        told.question: wording.sign(s.step, told) if isinstance(told, Sign) else wording.move(s.step, told)
        for told in reversed(found.gated)  # of two about one question, the earlier says more
        if suggestions.unmet_gates(s.step, told.question)
    }
    waiting = clip(", ".join(dict.fromkeys(later.values())), 200)
    then = _("Then I will ask about: {signs}").format(signs=waiting) if later else ""
    unlisted = " ".join(_("{answer} is not one of the choices.").format(answer=quote(c)) for c in found.unlisted[:3])
    then = f"{unlisted}\n{then}".strip()
    shown: Screen | None
    if unlisted and not found.screen:
        shown = _beside(s, found, unlisted)
    elif isinstance(s.c.prompt, Try):
        shown = await _at_a_fix(s, found, words, unlisted)
    elif _is_about_the_question(s, found):
        shown = _beside(s, found, _("Please answer this one with the buttons."))
    elif found.screen:
        offered = found.screen
        shown = await _to_tick(s, found, offered, then) if s.asking else _to_notice(s, offered, words, unlisted)
    elif later and s.asking and not found.matches:
        gate = await asyncio.to_thread(s.step.engine.ask, found.questions[0])
        shown = await s.become(s.c.keep_ticks(s.step).pick(gate), then)
    else:
        shown = _to_pick(s, found)
    return _holding(shown, words) if shown and later else shown


async def _at_a_fix(s: Sitting, found: Suggestions, words: int, note: str) -> Screen:
    """Keep the fix on the screen, unless the words would raise a red flag or name another code."""
    engine = s.step.engine
    for key, choice in found.matches[:SURE_PLACES]:
        asked = engine.kb.questions[key]
        if any(asked.meets(choice or YES, condition) for condition in asked.red_flags):
            return await s.become(s.c.pick(await asyncio.to_thread(engine.ask, key)))
    if found.screen and set(found.coded).intersection(found.screen.signs) - found.screen.ticked:
        return _to_notice(s, found.screen, words, note)
    return _beside(s, found, f"{note} {about_the_fix()}".strip())


def _to_button(s: Sitting, text: str) -> Screen | None:
    """Point to the button that a text names, and bring it out from behind More."""
    for view in View(), View(unfolded=True):
        buttons = (each for row in s.show(view).buttons for each in row)
        labels = [each.label for each in buttons if unpack(each.data)[0] not in ("tick", "answer")]
        if label := short_replies.button_named(text, labels):
            note = _("For that, tap “{button}”.").format(button=label)
            return still_holding(s.turn, s.show(view._replace(note=note)))
    if short_replies.button_named(text, [_("Back"), _("Finish"), _("Start again")]):  # this screen has no such button
        return still_holding(s.turn, s.screen(_("Send /start for a new consultation, or /cancel to leave this one.")))
    return None


def _is_about_the_question(s: Sitting, found: Suggestions) -> bool:
    """Tell whether the words affirm nothing, and speak of the yes/no question on the screen, as "no smell" does."""
    key = s.question.question if s.question else ""
    return not found.matches and key in found.questions and s.step.engine.kb.questions[key].kind == "yes_no"


def _beside(s: Sitting, found: Suggestions, note: str) -> Screen:
    """Keep the prompt, and add a button for each other question that the words brought up."""
    shown = s.c.prompt.questions if s.c.prompt else []
    keys = [key for key in _questions(found) if key not in shown][:MOST_QUESTIONS]
    return s.show(View(note, also=tuple(s.step.engine.question_index[key] for key in keys)))


def _questions(found: Suggestions) -> list[str]:
    return list(dict.fromkeys([*(sign.question for sign in found.matches), *found.questions]))


def _to_begin(s: Sitting, words: int) -> Screen:
    """Once the outcome is recorded, more words are about another problem."""
    label = _("Start again")
    again = button(label, "open_with", s.c.kb, words) if s.c.kb else button(label, "again", s.c.id)
    return screen(
        wording.heading(s.step),
        _("This consultation is over. Shall I start another with what you wrote?"),
        buttons=[[again, to_screen(s.c, _("Cancel"))]],
    )


def _to_notice(s: Sitting, offered: Tick, words: int, note: str) -> Screen:
    key = wording.sole_question(offered)
    asked = s.step.engine.kb.questions[key] if key else None
    worded = [asked.label_of(sign.choice) if asked else wording.sign(s.step, sign) for sign in offered.signs]
    legend, labels = listing.sign_labels([clip(text, 300) for text in worded])
    signs = [[tap(s.c, label, "noticed", words, place)] for place, label in enumerate(labels)]
    shown = screen(
        wording.red_flags(s.step),
        wording.heading(s.step),
        italic(note),
        _("I looked for what you wrote. Nothing counts until you tap it."),
        clip(asked.text, 300) if asked else "",
        legend,
        buttons=[*signs, [to_screen(s.c, _("None of these"))]],
    )
    return s.dressed(shown)


def _to_confirm(s: Sitting, numbers: Sequence[Answer], words: int, note: str = "") -> Screen:
    labels = {place: wording.move(s.step, number, BUTTON_WIDTH) for place, number in enumerate(numbers)}
    labels[NO_NUMBER] = _("None of these")
    shown = screen(
        wording.red_flags(s.step),
        wording.heading(s.step),
        italic(note),
        _("I looked for what you wrote. Nothing counts until you tap it."),
        buttons=[[tap(s.c, label, "amount", words, place)] for place, label in labels.items()],
    )
    return s.dressed(shown)


async def _to_tick(s: Sitting, found: Suggestions, offered: Tick, then: str) -> Screen:
    """Put the offered signs under those already ticked, or where there is no room, note those as answers."""
    c, most, note = s.c, s.step.engine.policy.ticks, _("I looked for what you wrote. Nothing counts until you tap it.")
    kept = [sign for sign in s.ticks.signs if sign in s.ticks.ticked] if s.ticks else []
    new = [sign for sign in offered.signs if sign not in kept]
    if kept and len(kept) + len(new[:SURE_PLACES]) > most:
        ticked = clip(", ".join(wording.sign(s.step, sign) for sign in kept), 200)
        c, kept, note = c.keep_ticks(s.step), [], _("I noted: {answer}").format(answer=ticked)
    signs: tuple[Sign, ...] = (*kept, *new)[:most]
    prompt = Tick(signs, offered.ticked.intersection(signs).union(kept))
    also = tuple(s.step.engine.question_index[key] for key in found.questions if key not in prompt.questions)
    return (await s.stored(c.pick(prompt))).show(View(f"{note}\n{then}".strip(), also=also))


def _to_pick(s: Sitting, found: Suggestions) -> Screen | None:
    asked = s.question.question if s.question else None
    choices = [sign.choice for sign in found.matches if sign.choice and sign.question == asked]
    keys = _questions(found)
    others = [key for key in keys if not (choices and key == asked)][:MOST_QUESTIONS]
    return s.dressed(question.matches(s.c, s.step, choices, others)) if keys else None
