"""Tournaments, who is in them and who meets whom."""

from datetime import date, datetime
from enum import StrEnum

from bot.engine.brackets import Format
from bot.store.rows import Db, Row
from bot.store.timers import ALL, Among


class Progress(StrEnum):
    """How far a tournament has come."""

    SIGN_UP = "sign-up"
    RUNNING = "running"
    OVER = "over"
    CANCELLED = "cancelled"


class Seeding(StrEnum):
    """What decides the seeds."""

    RANKINGS = "rankings"
    RANDOM = "random"


class Decision(StrEnum):
    """How a pairing was settled."""

    FOUGHT = "fought"
    DRAW = "draw"
    BYE = "bye"
    WALKOVER = "walkover"
    SEED = "seed"  # the better seed went through, after two matches with no winner
    VOID = "void"


class Tournament(Row):
    """A tournament. `due_at` is when its sign-up closes."""

    table = "tournaments"
    league_id: int
    name: str
    format: Format
    seeding: Seeding
    type: str
    teams: bool = False  # of two
    prize: int
    title_id: int | None
    rest_days: int
    status: Progress = Progress.SIGN_UP
    due_at: datetime | None
    ended_on: date | None = None

    @property
    def lane(self) -> str:
        """The outbox lane that keeps its posts in order."""
        return lane_of(self.id)


class Contestant(Row):
    """A fighter or a pair in a tournament. Seeds count from 1, and are 0 until it starts."""

    table = "contestants"
    league_id: int
    tournament_id: int
    fighter_id: int
    partner_id: int | None = None
    team: str = ""  # the name of a regular team, as it entered
    seed: int = 0
    withdrawn: bool = False
    place: int | None = None
    prize: int = 0

    @property
    def fighter_ids(self) -> list[int]:
        """The one or two fighters."""
        return [self.fighter_id, *([self.partner_id] if self.partner_id else [])]


class Pairing(Row):
    """Two seeds who meet in a round, counted from 1. `next_at`, on the league's clock, is when it is next seen to."""

    table = "pairings"
    league_id: int
    tournament_id: int
    round: int
    one: int | None
    other: int | None
    match_id: int | None = None
    next_at: datetime | None
    days_waited: int = 0
    replay: bool = False
    decision: Decision | None = None
    winner: int | None = None

    @property
    def seeds(self) -> list[int]:
        """Those who are in it."""
        return [seed for seed in (self.one, self.other) if seed]


def lane_of(tournament_id: int) -> str:
    """Name a tournament's lane, which is also the key of its card."""
    return f"tournament:{tournament_id}"


def unfinished(db: Db, league_id: int) -> list[Tournament]:
    """Return the tournaments that are open for sign-up or running, oldest first."""
    sql = "SELECT * FROM tournaments WHERE league_id = ? AND status IN ('sign-up', 'running') ORDER BY id"
    return db.all(Tournament, sql, league_id)


def finished_since(db: Db, league_id: int, day: date) -> list[Tournament]:
    """Return the tournaments that were played to their end on a date or later."""
    sql = "SELECT * FROM tournaments WHERE league_id = ? AND status = 'over' AND ended_on >= ? ORDER BY id"
    return db.all(Tournament, sql, league_id, day)


def contestants(db: Db, tournament_id: int) -> list[Contestant]:
    """Return the field, by seed or else in order of signing up."""
    return db.all(Contestant, "SELECT * FROM contestants WHERE tournament_id = ? ORDER BY seed, id", tournament_id)


def pairings(db: Db, tournament_id: int) -> list[Pairing]:
    """Return the pairings that have been drawn, round by round and from the top of the bracket."""
    return db.all(Pairing, "SELECT * FROM pairings WHERE tournament_id = ? ORDER BY id", tournament_id)


def pairing_of(db: Db, match_id: int) -> Pairing | None:
    """Return the pairing that a match is to decide, if it is a tournament's."""
    return db.one(Pairing, "SELECT * FROM pairings WHERE match_id = ?", match_id)


def pairings_due(db: Db, now: datetime, among: Among = ALL) -> list[int]:
    """Return the undecided pairings whose time has come, or whose match is over."""
    return among.ids(
        db,
        """SELECT pairings.id FROM pairings JOIN leagues ON leagues.id = pairings.league_id
           LEFT JOIN matches ON matches.id = match_id WHERE decision IS NULL AND paused_at IS NULL
           AND (next_at <= ? + day_offset * 86400 OR matches.status IN ('done', 'cancelled')) ORDER BY pairings.id""",
        now,
    )
