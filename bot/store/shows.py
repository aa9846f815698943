"""Shows and what is on their cards."""

from datetime import datetime
from enum import StrEnum

from bot.engine.fights import Stage
from bot.store.matches import Match
from bot.store.rows import Db, Row
from bot.store.timers import RUNNING

# Besides agreed challenges, these are the bookings that an undo brought back after their show had gone.
_FOR_A_SHOW = "status = 'booked' AND (NOT booked OR EXISTS (SELECT 1 FROM segments WHERE match_id = matches.id))"
_ON_A_PLANNED_CARD = """SELECT 1 FROM segments JOIN shows ON shows.id = show_id
                        WHERE match_id = matches.id AND segments.status = 'listed' AND shows.status = 'planned'"""


class Airing(StrEnum):
    """How far a show has come."""

    PLANNED = "planned"
    ON_AIR = "on air"
    OVER = "over"
    CANCELLED = "cancelled"


class Cue(StrEnum):
    """Where a segment stands with its show."""

    LISTED = "listed"
    AIRED = "aired"
    DROPPED = "dropped"  # remembered, so that a match which waits for the next show does not rejoin this one


class Show(Row):
    """A card. Nothing that happens on it writes this row, so undoing one match leaves the others."""

    table = "shows"
    league_id: int
    name: str
    stage: Stage
    status: Airing = Airing.PLANNED
    due_at: datetime | None = None
    aired_at: datetime | None = None

    @property
    def lane(self) -> str:
        """The outbox lane that keeps its posts in order."""
        return lane_of(self.id)


class Segment(Row):
    """A match or a roleplay on a card. Positions are fractions, so that placing one moves no other."""

    table = "segments"
    league_id: int
    show_id: int
    match_id: int | None = None
    roleplay_id: int | None = None
    position: float
    status: Cue = Cue.LISTED


def lane_of(show_id: int) -> str:
    """Name a show's lane, which is also the key of its card."""
    return f"show:{show_id}"


def unfinished(db: Db, league_id: int) -> list[Show]:
    """Return the shows that are planned or on air, the soonest first."""
    sql = """SELECT * FROM shows WHERE league_id = ? AND status IN ('planned', 'on air')
             ORDER BY status = 'planned', due_at IS NULL, due_at, id"""
    return db.all(Show, sql, league_id)


def segments(db: Db, show_id: int) -> list[Segment]:
    """Return a card in running order, without the matches that were called off before their turn."""
    return db.all(
        Segment,
        """SELECT segments.* FROM segments LEFT JOIN matches ON matches.id = match_id
           WHERE show_id = ? AND segments.status != 'dropped'
           AND NOT (segments.status = 'listed' AND matches.status IS 'cancelled') ORDER BY position, segments.id""",
        show_id,
    )


def listing_of(db: Db, match_id: int) -> Segment | None:
    """Return a match's place on a card that has yet to air it."""
    sql = "SELECT * FROM segments WHERE match_id = ? AND status = 'listed' ORDER BY id DESC"
    return db.one(Segment, sql, match_id)


def roleplays_used(db: Db, league_id: int) -> set[int]:
    """Return the roleplays that have been put on any card."""
    return set(db.column("SELECT roleplay_id FROM segments WHERE league_id = ? AND roleplay_id IS NOT NULL", league_id))


def waiting(db: Db, show: Show) -> list[Match]:
    """Return the matches that wait for a show and are on no planned card, unless they were taken off this one."""
    return db.all(
        Match,
        f"""SELECT * FROM matches WHERE league_id = ? AND {_FOR_A_SHOW} AND NOT EXISTS ({_ON_A_PLANNED_CARD})
            AND id NOT IN (SELECT match_id FROM segments WHERE show_id = ? AND match_id IS NOT NULL) ORDER BY id""",
        *(show.league_id, show.id),
    )


def overdue(db: Db, made_before: datetime) -> list[int]:
    """Return old matches that still wait for a show. One that players agreed is not held by a card with no date."""
    return db.column(
        f"""SELECT id FROM matches WHERE {_FOR_A_SHOW} AND created_at <= ? AND {RUNNING}
            AND NOT EXISTS ({_ON_A_PLANNED_CARD} AND (booked OR shows.due_at IS NOT NULL))""",
        made_before,
    )


def able_to_go_on(db: Db, aired_before: datetime) -> list[int]:
    """Return the shows on air that have a segment to start, or no match left to wait for.

    A paused match is waited for only by a show that has not been on air since `aired_before`.
    """
    return db.column(
        f"""SELECT id FROM shows WHERE status = 'on air' AND {RUNNING} AND (
                EXISTS (SELECT 1 FROM segments LEFT JOIN matches ON matches.id = match_id
                        WHERE show_id = shows.id AND segments.status = 'listed' AND matches.status IS NOT 'cancelled')
                OR NOT EXISTS (SELECT 1 FROM segments JOIN matches ON matches.id = match_id
                               WHERE show_id = shows.id AND segments.status = 'aired'
                               AND matches.status IN ('ready', 'live') AND NOT (paused AND aired_at <= ?)))""",
        aired_before,
    )
