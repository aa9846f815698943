"""A campaign's weeks, and what schools own, order and bid."""

from collections.abc import Collection
from datetime import datetime
from enum import StrEnum
from typing import TypeVar

from bot.store.rows import Db, Row, slots
from bot.store.timers import RUNNING

R = TypeVar("R", bound=Row)


class WeekPhase(StrEnum):
    """How far a week has come."""

    MUSTER = "muster"  # the first week, before it opens
    OPEN = "open"
    CLOSED = "closed"  # its orders are final, and its fights under way
    DONE = "done"


class Week(Row):
    """A week. `deadline` ends its present phase, and `day_offset` is the league's when that was last set."""

    table = "weeks"
    league_id: int
    number: int
    phase: WeekPhase = WeekPhase.MUSTER
    held: bool = False
    theme: str
    purse: int = 0
    seed: str
    day_offset: int
    deadline: datetime
    due_at: datetime | None
    land: str


class Chronicle(Row):
    """The public news of a week, as JSON."""

    table = "chronicles"
    league_id: int
    week_id: int
    news: str = "{}"


class Report(Row):
    """What a week did to one school, a line each."""

    table = "reports"
    league_id: int
    week_id: int
    school_id: int
    lines: str


class EstateRow(Row):
    """A school's holdings, as JSON, and the numbers of the weeks in which it was founded, last heard and ready."""

    table = "estates"
    league_id: int
    school_id: int
    founded: int
    heard: int = 0
    ready: int = 0
    holdings: str = "{}"


class Enmity(Row):
    """One school's hostility to another."""

    table = "enmities"
    league_id: int
    school_id: int
    foe_id: int


class Order(Row):
    """A gladiator's sealed task. `remark` says why it is not the one that was wanted."""

    table = "orders"
    league_id: int
    fighter_id: int
    task: str
    remark: str = ""


class LotRow(Row):
    """Goods in escrow. With no school they are the caravan's."""

    table = "lots"
    league_id: int
    school_id: int | None
    item: str
    quantity: int
    reserve: int


class BidRow(Row):
    """Money in escrow, for a lot or for a gladiator's place with the trainer."""

    table = "bids"
    league_id: int
    school_id: int
    lot_id: int | None
    fighter_id: int | None
    stat: str
    amount: int


class FixtureRow(Row):
    """A match of a week."""

    table = "fixtures"
    league_id: int
    week_id: int
    match_id: int
    hex: str
    round: int


def every(db: Db, shape: type[R], league_id: int) -> list[R]:
    """Return a league's rows of one table, oldest first."""
    return db.all(shape, f"SELECT * FROM {shape.table} WHERE league_id = ? ORDER BY id", league_id)


def of_week(db: Db, shape: type[R], week_id: int) -> list[R]:
    """Return a week's chronicle, reports or fixtures."""
    return db.all(shape, f"SELECT * FROM {shape.table} WHERE week_id = ? ORDER BY id", week_id)


def estate_of(db: Db, school_id: int) -> EstateRow:
    """Return a school's estate."""
    return db.get(EstateRow, db.value("SELECT id FROM estates WHERE school_id = ?", school_id))


def current(db: Db, league_id: int) -> Week | None:
    """Return a league's latest week."""
    return db.one(Week, "SELECT * FROM weeks WHERE league_id = ? ORDER BY number DESC LIMIT 1", league_id)


def numbered(db: Db, league_id: int, number: int) -> Week | None:
    """Return one of a league's weeks."""
    return db.one(Week, "SELECT * FROM weeks WHERE league_id = ? AND number = ?", league_id, number)


_FIGHTS = "SELECT 1 FROM fixtures JOIN matches ON matches.id = match_id WHERE week_id = weeks.id"
_DUE = f"""SELECT id FROM weeks WHERE due_at <= ?1 AND NOT held AND {RUNNING}
           UNION SELECT id FROM weeks WHERE phase = 'closed' AND NOT held AND {RUNNING} AND (
               NOT EXISTS ({_FIGHTS} AND status IN ('ready', 'live'))
               OR EXISTS ({_FIGHTS} AND status IN ('ready', 'live') AND matches.due_at IS NULL AND NOT paused))"""


def due(db: Db, now: datetime, limit: int) -> list[int]:
    """Return the weeks whose time has come, whose fights are all over, or that have a fight to run unwatched."""
    return db.column(f"{_DUE} LIMIT ?2", now, limit)


def is_due(db: Db, week_id: int, now: datetime) -> bool:
    """Say whether a week is one of those."""
    return bool(db.value(f"SELECT 1 FROM ({_DUE}) WHERE id = ?2", now, week_id))


def hush(db: Db, league_id: int, action_id: int, kinds: Collection[str], match_id: int | None = None) -> None:
    """Drop an action's posts of these kinds: all, or those of one match."""
    sql = f"""DELETE FROM outbox WHERE league_id = ? AND action_id = ? AND match_id IS coalesce(?, match_id)
              AND kind IN ({slots(kinds)})"""
    db.run(sql, league_id, action_id, match_id, *kinds)


def erase_escrow(db: Db, league_id: int, cause: str) -> None:
    """Strike every line of one cause from the ledger, with its undoing, in a transaction that will be rolled back."""
    db.run(
        """DELETE FROM ledger WHERE league_id = ?1 AND holder = 'schools'
           AND ?2 IN (cause, reverses)""",
        *(league_id, cause),
    )


def remarks(db: Db, league_id: int) -> dict[int, str]:
    """Return why each order that was dropped could not be followed, by gladiator."""
    return dict(db.run(f"SELECT fighter_id, remark FROM {Order.table} WHERE league_id = ? AND remark != ''", league_id))


def latest_action(db: Db, league_id: int) -> int:
    """Return a number that rises with any change to a league."""
    return int(db.value("SELECT max(id) FROM actions WHERE league_id = ?", league_id))


def clear(db: Db, league_id: int, *shapes: type[Row]) -> None:
    """Delete a league's rows of some tables."""
    for shape in shapes:
        db.run(f"DELETE FROM {shape.table} WHERE league_id = ?", league_id)
