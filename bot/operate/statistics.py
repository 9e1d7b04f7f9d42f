"""How a KB is used, and its consultations as tables. Neither shows who the users were."""

from collections import Counter
from collections.abc import Mapping

from bot.chat.screen import Html, Screen, bold, button, clip, lines, screen
from bot.files import exporting
from bot.operate.managing import back_to, entry_of
from bot.operate.waiting import in_worker
from bot.store import audit, catalogue, statistics
from bot.turns.routes import Routes
from bot.turns.turn import Refused, Turn
from engine.moves import Answer
from kb import limits
from kb.language import _

routes = Routes(operators_only=True)

SAMPLED = 5_000  # the latest consultations, whose answers are searched for "don't know"


@routes.tap("statistics")
async def show(turn: Turn, kb: int) -> Screen:
    entry = await entry_of(turn, kb)
    totals = await statistics.totals(turn.db, kb)
    unknown: Counter[str] = Counter()
    async for record in statistics.latest(turn.db, kb, SAMPLED):
        unknown.update(move.question for move in record.moves if isinstance(move, Answer) and move.value is None)
    questions = (await turn.services.library.engine(entry.version)).kb.questions
    labels = {key: question.label for key, question in questions.items()}
    figures = [_("Started: {started}. Finished: {finished}.").format(started=totals.started, finished=totals.finished)]
    if totals.finished:
        figures.append(
            _("Questions until a result: {mean:.1f} on average.").format(mean=totals.answers / totals.finished)
        )
    if totals.confirmed:
        text = _("Outcomes confirmed by users: {count}. The result was right in {accuracy:.0%}.")
        figures.append(text.format(accuracy=totals.right / totals.confirmed, count=totals.confirmed))
    return screen(
        bold(clip(entry.title, 200)),
        lines(*figures),
        _top(_("Commonest results:"), totals.results, {}),
        _top(_("Left unfinished at:"), totals.left_at, labels),
        _top(_("Most often “don't know”:"), unknown, labels),
        buttons=[
            [button(_("Export consultations"), "export", kb, 0)] if totals.started else [],
            [button(_("Export confirmed cases"), "export", kb, 1)] if totals.confirmed else [],
            [back_to(entry)],
        ],
    )


@routes.tap("export")
async def export(turn: Turn, kb: int, confirmed: int) -> None:
    entry = await entry_of(turn, kb)
    records = [record async for record in statistics.latest(turn.db, kb, limits.CASES, bool(confirmed))]
    if not records:
        raise Refused(_("There is nothing to export yet."))
    bodies = {v: await catalogue.body(turn.db, v) for v in {entry.version, *(record.version for record in records)}}
    if confirmed:
        name, table = f"{entry.slug}-cases.xlsx", exporting.cases
        caption = _(
            "Confirmed cases: {count}. Send this file back to me, and I will learn from cases in place of written "
            "numbers. That takes some ten of each result to do well. Nothing changes until you publish it."
        ).format(count=len(records))
    else:
        name, table = f"{entry.slug}-consultations.xlsx", exporting.consultations
        caption = _("The latest consultations ({count}), without user ids.").format(count=len(records))
    await turn.send_file(name, await in_worker(turn, table, bodies, entry.version, records), caption)
    turn.changes.append(audit.record(turn.user.id, "export", entry.title))


def _top(title: str, counts: Counter[str], labels: Mapping[str, str]) -> Html:
    rows = [f"{count} · {clip(labels.get(key, key), 80)}" for key, count in counts.most_common(5)]
    return lines(bold(title), *rows) if rows else lines()
