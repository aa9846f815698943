"""Moving out: spreadsheets to read, and one file to restore."""

import re
from dataclasses import dataclass, replace

from bot.league.core.context import Visit
from bot.league.core.league import League
from bot.league.core.session import Action
from bot.league.core.usecase import rehearsal
from bot.league.core.worker import Heavy
from bot.league.moving import archive, secrecy, spreadsheets
from bot.league.moving.archive import Archive
from bot.store import transfer

WRITING_SECONDS = 60


@dataclass(frozen=True, slots=True)
class Export:
    """The two files, named by `stem`. One that is too large for Discord is left out."""

    league: League
    stem: str
    workbook: bytes | None
    complete: bytes | None
    has_portraits: bool


@rehearsal
def _snapshot(act: Action) -> tuple[League, Archive]:
    act.require_gm()
    return act.league, Archive(secrecy.disclosable(act), transfer.version(act.db), act.now)


async def export(visit: Visit) -> Export:
    """Make a league's files. Nothing changes, so it is no action."""
    league, rows = await _snapshot(visit)
    run, pack = visit.office.worker.run, Heavy(archive.pack, league.row.guild_id, WRITING_SECONDS)
    write = Heavy(spreadsheets.workbook, league.row.guild_id, WRITING_SECONDS)
    sheets = await spreadsheets.standings(visit, league.id)
    workbook = await run(write, sheets | {"Ledger": spreadsheets.ledger(rows.tables)})
    complete = await run(pack, rows)
    lean = complete or await run(pack, replace(rows, tables=rows.tables | {"portraits": []}))
    name = re.sub(r"[^a-z0-9]+", "-", league.name.lower()).strip("-") or "league"
    stem = f"{name}-{league.date_at(rows.exported_at)}"
    return Export(league, stem, workbook if len(workbook) <= archive.MOST_BYTES else None, lean, bool(complete))
