"""Shows and what is on their cards."""

from datetime import datetime
from enum import StrEnum

from bot.engine.fights import Stage
from bot.store.matches import Match
from bot.store.rows import Db, Row
from bot.store.timers import ALL, RUNNING, Among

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


class Repeat(StrEnum):
    """How often a show comes round."""

    WEEKLY = "weekly"
    MONTHLY = "monthly"


class Part(StrEnum):
    """The two places on a card that nothing can come before or after."""

    OPENING = "opening"
    CLOSE = "close"


class Show(Row):
    """A card. Nothing that happens on it writes this row, so undoing one match leaves the others."""

    table = "shows"
    league_id: int
    name: str
    stage: Stage
    status: Airing = Airing.PLANNED
    repeat: Repeat | None = None
    anchor_at: datetime | None = None  # the time that a GM last chose, from which a repeating show counts
    books_itself: bool = False  # it is the league's fight night
    drawn: bool = False  # and has drawn up its card
    headlined: bool = False  # and has had its chance of a main event, a week ahead
    trailed: bool = False  # and has put one up
    due_at: datetime | None = None
    aired_at: datetime | None = None

    @property
    def announced(self) -> bool:
        """Whether its card belongs in the channel by now."""
        return bool(self.due_at) and (self.drawn or self.trailed or not self.books_itself)

    @property
    def lane(self) -> str:
        """The outbox lane that keeps its posts in order."""
        return lane_of(self.id)


class Segment(Row):
    """A match, a roleplay or a GM's words on a card. Positions are fractions, so that placing one moves no other."""

    table = "segments"
    league_id: int
    show_id: int
    match_id: int | None = None
    roleplay_id: int | None = None
    part: Part | None = None
    billing: str = ""  # what the card calls a GM's words
    author_id: int | None = None
    prose: str = ""
    position: float
    status: Cue = Cue.LISTED


class Regular(Row):
    """Whether a player wants to be booked on fight night."""

    table = "regulars"
    league_id: int
    user_id: int | None
    wanted: bool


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
           AND NOT (segments.status = 'listed' AND matches.status IS 'cancelled')
           ORDER BY part IS 'close', part IS NOT 'opening', position, segments.id""",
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


def overdue(db: Db, made_before: datetime, among: Among = ALL) -> list[int]:
    """Return old matches that still wait for a show. One that players agreed is not held by a card with no date."""
    return among.ids(
        db,
        f"""SELECT id FROM matches WHERE {_FOR_A_SHOW} AND created_at <= ? AND {RUNNING}
            AND NOT EXISTS ({_ON_A_PLANNED_CARD} AND (booked OR shows.due_at IS NOT NULL))""",
        made_before,
    )


def able_to_go_on(db: Db, aired_before: datetime, among: Among = ALL) -> list[int]:
    """Return the shows on air that have a segment to start, or no match left to wait for.

    A paused match is waited for only by a show that has not been on air since `aired_before`.
    """
    return among.ids(
        db,
        f"""SELECT id FROM shows WHERE status = 'on air' AND {RUNNING} AND (
                EXISTS (SELECT 1 FROM segments LEFT JOIN matches ON matches.id = match_id
                        WHERE show_id = shows.id AND segments.status = 'listed' AND matches.status IS NOT 'cancelled')
                OR NOT EXISTS (SELECT 1 FROM segments JOIN matches ON matches.id = match_id
                               WHERE show_id = shows.id AND segments.status = 'aired'
                               AND matches.status IN ('ready', 'live') AND NOT (paused AND aired_at <= ?)))""",
        aired_before,
    )


def last_turns(db: Db, league_id: int) -> dict[int, int]:
    """Return the latest show on which each fighter has had a match, or is to have one."""
    sql = """SELECT fighter_id, max(show_id) FROM segments JOIN matches ON matches.id = segments.match_id
             JOIN entrants ON entrants.match_id = matches.id
             WHERE segments.league_id = ? AND segments.status != 'dropped' AND matches.status != 'cancelled'
             GROUP BY fighter_id"""
    return dict(db.run(sql, league_id).fetchall())


def met_since(db: Db, one: int, other: int, since: datetime) -> bool:
    """Say whether two fighters have finished a match against each other after an instant."""
    sql = """SELECT 1 FROM entrants AS mine JOIN matches ON matches.id = mine.match_id
             CROSS JOIN entrants AS theirs ON theirs.match_id = mine.match_id AND +theirs.fighter_id = ?2
             WHERE mine.fighter_id = ?1 AND mine.side != theirs.side AND status = 'done' AND NOT rumble
             AND ended_at > ?3"""
    return bool(db.value(sql, one, other, since))


def fight_night(db: Db, league_id: int) -> Show | None:
    """Return a league's next fight night, unless it has none."""
    return db.one(Show, "SELECT * FROM shows WHERE league_id = ? AND status = 'planned' AND books_itself", league_id)


def undrawn(db: Db, due_by: datetime, among: Among = ALL) -> list[int]:
    """Return the fight nights that air by some time and have yet to draw up their cards."""
    sql = f"SELECT id FROM shows WHERE due_at <= ? AND books_itself AND NOT drawn AND {RUNNING}"
    return among.ids(db, sql, due_by)


def without_a_main_event(db: Db, _now: datetime, among: Among = ALL) -> list[int]:
    """Return the fight nights of running seasons that have yet to name one, once the last has gone off the air."""
    return among.ids(
        db,
        f"""SELECT id FROM shows WHERE due_at IS NOT NULL AND books_itself AND NOT drawn AND NOT headlined AND {RUNNING}
            AND EXISTS (SELECT 1 FROM seasons WHERE league_id = shows.league_id AND ended_at IS NULL)
            AND (SELECT status FROM shows AS last WHERE league_id = shows.league_id AND books_itself AND id < shows.id
                 ORDER BY id DESC LIMIT 1) = 'over'""",
    )


def night_before(db: Db, show: Show) -> int:
    """Return the id of the fight night that came before one."""
    return int(
        db.value("SELECT max(id) FROM shows WHERE league_id = ? AND books_itself AND id < ?", show.league_id, show.id)
    )


def regular(db: Db, league_id: int, user_id: int) -> Regular | None:
    """Return what a player has said about being booked, if anything."""
    return db.one(Regular, "SELECT * FROM regulars WHERE league_id = ? AND user_id = ?", league_id, user_id)


def is_booking(db: Db, league_id: int, user_id: int) -> bool | None:
    """Say whether fight night books a player. It is None where there is no fight night."""
    return user_id in regulars(db, league_id) if fight_night(db, league_id) else None


def regulars(db: Db, league_id: int) -> set[int]:
    """Return the players who want to be booked."""
    sql = "SELECT user_id FROM regulars WHERE league_id = ? AND wanted AND user_id IS NOT NULL"
    return set(db.column(sql, league_id))


def active_since(db: Db, league_id: int, since: datetime) -> set[int]:
    """Return the members who have done anything in a league lately, if only to pick a winner."""
    sql = """SELECT user_id FROM actions WHERE league_id = ?1 AND user_id IS NOT NULL AND at >= ?2
             UNION SELECT owner_id FROM picks WHERE league_id = ?1 AND owner_id IS NOT NULL AND at >= ?2"""
    return set(db.column(sql, league_id, since))
