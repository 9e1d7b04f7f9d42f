"""The ways into editing, from /manage and from a trial, and the ways between a trial and its report."""

from dataclasses import replace

from bot.chat.screen import Screen
from bot.consult.buttons import to_screen
from bot.consult.sitting import Sitting, load
from bot.editing import screens
from bot.editing.things import Thing
from bot.operate import revising
from bot.operate.managing import entry_of
from bot.operate.revising import draft_of, kb_of
from bot.store import consultations, drafts
from bot.store.database import new_id
from bot.store.drafts import Draft
from bot.turns.routes import Routes
from bot.turns.turn import Refused, Turn, found
from engine.consultation import Consultation
from engine.moves import Try
from kb.knowledge import KnowledgeBase
from kb.language import _

routes = Routes(operators_only=True)

MOST_RESULTS = 4  # that a result's screen may name


@routes.tap("edit")
async def begin(turn: Turn, kb: int) -> Screen:
    """Open the operator's one draft of edits to a KB."""
    entry = await entry_of(turn, kb)
    old = next((d for d in await drafts.of_user(turn.db, turn.user.id) if d.target == kb and not d.has_file), None)
    if old and old.edits:
        return await revising.show(turn, old, _("You have edits that aren't published yet."))
    if old and old.version == entry.version:
        return screens.menu(old)
    draft = drafts.of_edits(new_id(), entry)
    turn.changes += [*([drafts.delete(old.id)] if old else []), drafts.add(draft, turn.user.id, b"")]
    return screens.menu(draft)


@routes.tap("edit_here")
async def from_trial(turn: Turn, consultation: int) -> Screen:
    """Offer what a trial's screen shows."""
    s = await Sitting.of(turn, await load(turn, consultation))
    draft = await _draft_on_trial(turn, s.c)
    kb = await kb_of(turn, draft)
    things = [thing for thing in _shown(s) if thing.key in getattr(kb, thing.part)]
    back = to_screen(s.c, _("Back"))
    if len(things) == 1:
        return screens.card(draft, kb, things[0], 0, back)
    return screens.choosing(draft, kb, things, _("What would you like to edit?"), back=back)


@routes.tap("trial_report")
async def to_report(turn: Turn, consultation: int) -> Screen:
    draft = await _draft_on_trial(turn, await load(turn, consultation))
    turn.message = 0  # the trial stays above, with its buttons
    return await revising.show(turn, draft)


@routes.tap("edit_resume")
async def resume(turn: Turn, draft: int, revision: int) -> Screen:
    """Take the trial up where it was, now with the edits. If causes have come or gone, it begins again."""
    stored, old = await draft_of(turn, draft, revision), found(turn.user.consultation)
    before = (await Sitting.of(turn, old)).step.engine.kb
    c = Consultation(new_id(), turn.user.id, None, await revising.trial_version(turn, stored))
    if old.version in stored.trials and _keys(before) == _keys(await kb_of(turn, stored)):
        c = replace(c, moves=old.moves, ask_until=old.ask_until, ended=old.ended)
        c = replace(c, prompt=old.prompt, picked=True) if old.picked else c
    new = await Sitting.of(turn, c)
    sitting = replace(new, c=c.prompted(new.step))
    turn.changes += consultations.add(sitting.c, sitting.step, None)
    sitting.make_current()
    turn.message = 0  # the report stays above, with its buttons
    return sitting.screen()


async def _draft_on_trial(turn: Turn, c: Consultation) -> Draft:
    for draft in await drafts.of_user(turn.db, turn.user.id):
        if c.version in draft.trials:
            return draft
    raise Refused(_("This trial's draft has been published or discarded. Send /manage to edit."))


def _shown(s: Sitting) -> list[Thing]:
    prompt, engine = s.c.prompt, s.step.engine
    if isinstance(prompt, Try):
        return [Thing("hypotheses", prompt.hypothesis)]
    if prompt:
        return [Thing("questions", key) for key in prompt.questions]
    return [Thing("hypotheses", engine.hypotheses[h]) for h in s.step.ranking.order()[:MOST_RESULTS]]


def _keys(kb: KnowledgeBase) -> object:
    return list(kb.hypotheses), [(key, question.states) for key, question in kb.questions.items()]
