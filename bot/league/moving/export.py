"""Moving out: spreadsheets to read, and one file to restore."""

import re
from dataclasses import dataclass

from bot.league.core.context import Visit
from bot.league.core.league import League
from bot.league.core.session import Action
from bot.league.core.usecase import on_a_copy
from bot.league.moving import archive, secrecy, spreadsheets
from bot.league.moving.fitting import Fitting


@dataclass(frozen=True, slots=True)
class Export:
    """The two files, named by `stem`. One that is too large for Discord is left out."""

    league: League
    stem: str
    workbook: bytes | None
    complete: bytes | None
    has_portraits: bool
    left_out: tuple[str, ...] = ()  # of the complete file, a sentence for each thing


@on_a_copy
def _files(act: Action) -> Export:
    league, sheets, rewound = act.league, spreadsheets.public_sheets(act), secrecy.rewound(act)
    rows, complete = (fitting := Fitting(act)).pack()
    workbook = spreadsheets.workbook(sheets | ({"Ledger": spreadsheets.ledger(rows.tables)} if rows else {}))
    name = re.sub(r"[^a-z0-9]+", "-", league.name.lower()).strip("-") or "league"
    left_out = (*rewound, *fitting.left_out) if complete else ()
    carried = workbook if len(workbook) <= archive.MOST_BYTES else None
    return Export(league, f"{name}-{act.today}", carried, complete, bool(complete) and fitting.has_portraits, left_out)


async def export(visit: Visit) -> Export:
    """Make a league's files. Nothing changes, so it is no action."""
    return await _files(visit)
