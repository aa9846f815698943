"""What a workbook would do to a league, beyond what it does to the world."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from bot.engine.names import fold, listed
from bot.engine.world import World
from bot.league.core.league import League
from bot.league.core.session import Action, Session
from bot.league.core.usecase import lookup, rehearsal
from bot.league.gm import house, worlds
from bot.league.moving import world_file
from bot.league.moving.world_file import Reading
from bot.store import fighters
from bot.store.fighters import Status


@dataclass(slots=True)
class Proposal:
    """With `faults` it does nothing. `changes` are by sheet."""

    faults: list[str]
    changes: dict[str, list[str]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


@lookup
def standing(s: Session, league_id: int | None = None) -> tuple[League, World]:
    """Return the league that a GM would change, and its world as it stands."""
    league = s.enter(league_id) if league_id else s.league
    s.require_gm()
    return league, worlds.standing(s)


def _taken_names(s: Session, reading: Reading) -> Iterator[str]:
    for table in (each.name for each in s.league.game.tables if each.cast and each.name in reading.draft):
        for number, row in zip(reading.rows[table], reading.draft[table], strict=True):
            other = fighters.named(s.db, s.league.id, fold(row["name"]))
            if other and not (other.of_the_house or other.status is Status.RETIRED or row.get("withdrawn")):
                advice = "Choose another name" + (", or hand them over with /gm house." if other.unclaimed else ".")
                yield world_file.at(table, number, f"The league already has a fighter called {other.name}. {advice}")


@rehearsal
def preview(act: Action, league_id: int, reading: Reading) -> Proposal:
    """Show what a file would do, by doing it and rolling it back."""
    tables = act.enter(league_id).game.tables
    act.require_gm()
    if faults := reading.faults or list(_taken_names(act, reading)):
        return Proposal(faults)
    losses = {each.id: house.losses(act, each) for each in house.members(act)}
    worlds.install(act, reading.world)
    staying = {each.id for each in house.members(act)}
    notes = [loss for fighter_id, lost in losses.items() if fighter_id not in staying for loss in lost]
    notes += [f"Not read: {listed(reading.ignored)}."] if reading.ignored else []
    return Proposal([], world_file.described(tables, reading.before, reading.world), notes)
