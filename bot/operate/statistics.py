"""How a KB is used, and its consultations as tables. Neither shows who the users were."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from bot.chat.screen import Html, Screen, bold, button, clip, lines, screen
from bot.files import exporting
from bot.operate.managing import back_to, entry_of
from bot.operate.waiting import in_worker
from bot.store import audit, catalogue, statistics
from bot.turns.routes import Routes
from bot.turns.turn import Refused, Turn
from engine.moves import Tried, answers_in
from kb import limits
from kb.language import _
from kb.lineage import Ids

routes = Routes(operators_only=True)

LISTED = 5
SAMPLED = 5_000  # the latest consultations, which are searched for "don't know" and for fixes that failed


@routes.tap("statistics")
async def show(turn: Turn, kb: int) -> Screen:
    entry = await entry_of(turn, kb)
    totals = await statistics.totals(turn.db, kb)
    unknown: Counter[tuple[int, str]] = Counter()
    failed: Counter[tuple[int, str]] = Counter()
    async for record in statistics.latest(turn.db, kb, SAMPLED):
        version, moves = record.version, record.moves
        unknown.update((version, key) for key, value in answers_in(moves).items() if value is None)
        failed.update((version, m.hypothesis) for m in moves if isinstance(m, Tried) and m.result == "failed")
    used = [version for version, _key in (*totals.results, *totals.left_at, *unknown, *failed)]
    ids = await catalogue.all_ids(turn.db, [entry.version, *used])
    ids = {version: ids[version] for version in (*sorted(ids.keys() - {entry.version}), entry.version)}
    typed = await statistics.typed_outcomes(turn.db, kb)
    figures = [_("Started: {started}. Finished: {finished}.").format(started=totals.started, finished=totals.finished)]
    if totals.finished:
        figures.append(
            _("Screens until a result: {mean:.1f} on average.").format(mean=totals.screens / totals.finished)
        )
    if totals.judged:
        text = _("Outcomes confirmed by users: {count}. The result was right in {accuracy:.0%}.")
        figures.append(text.format(accuracy=totals.right / totals.judged, count=totals.judged))
    counts = {
        _("Solved by a fix that I suggested: {count}."): totals.fixed,
        _("Ended with no winner: {count}."): totals.undecided,
        _("The outcome was “none of these”: {count}."): totals.unlisted,
        _("Left unfinished at a fix: {count}."): totals.left_at_fix,
    }
    figures += [text.format(count=count) for text, count in counts.items() if count]
    return screen(
        bold(clip(entry.title, 200)),
        lines(*figures),
        _top(_("Commonest results:"), totals.results, ids, lambda known: known.hypotheses),
        _list(_("Outcomes that were typed:"), typed[:LISTED]),
        _top(_("Results whose fix didn't help:"), failed, ids, lambda known: known.hypotheses),
        _top(_("Left unfinished at:"), totals.left_at, ids, lambda known: known.questions),
        _top(_("Most often “don't know”:"), unknown, ids, lambda known: known.questions),
        buttons=[
            [button(_("Export consultations"), "export", kb, 0)] if totals.started else [],
            [button(_("Export confirmed cases"), "export", kb, 1)] if totals.confirmed else [],
            [back_to(entry)],
        ],
    )


@routes.tap("export")
async def export(turn: Turn, kb: int, confirmed: int) -> None:
    entry = await entry_of(turn, kb)
    records = await statistics.packed(turn.db, kb, limits.CASES, bool(confirmed))
    if not records.count:
        raise Refused(_("There is nothing to export yet."))
    current = await catalogue.edition(turn.db, entry.version)
    ids = await catalogue.all_ids(turn.db, records.versions)
    if confirmed:
        name, table = f"{entry.slug}-cases.xlsx", exporting.cases
        caption = _(
            "Confirmed cases: {count}. To add them to this consultation's numbers, you don't need the file: "
            "open it in /manage and tap Improve from outcomes."
        ).format(count=records.count)
    else:
        name, table = f"{entry.slug}-consultations.xlsx", exporting.consultations
        caption = _("The latest consultations ({count}), without user ids.").format(count=records.count)
    await turn.send_file(name, await in_worker(turn, table, current, ids, records), caption)
    turn.changes.append(audit.record(turn.user.id, "export", entry.title))


def _top(
    title: str, counts: Counter[tuple[int, str]], ids: Mapping[int, Ids], things: Callable[[Ids], dict[str, str]]
) -> Html:
    """List the commonest things over all versions. Each is called as in the last of `ids` that has it."""
    by_id: Counter[str] = Counter()
    for (version, key), count in counts.items():
        by_id[things(ids[version])[key]] += count
    top = dict(by_id.most_common(LISTED))
    names = {i: known.names.get(i, key) for known in ids.values() for key, i in things(known).items() if i in top}
    return _list(title, ((names[id_], count) for id_, count in top.items()))


def _list(title: str, counts: Iterable[tuple[str, int]]) -> Html:
    rows = [f"{count} · {clip(name, 80)}" for name, count in counts]
    return lines(bold(title), *rows) if rows else lines()
