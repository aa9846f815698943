"""Matches, from the challenge to the result: who is in them and what happened."""

import json
from collections.abc import Collection, Sequence
from datetime import UTC, date, datetime
from enum import StrEnum
from typing import NamedTuple

from bot.engine.fights import Record, Stage
from bot.store.rows import Db, Row, slots
from bot.store.sentences import Worded


class Phase(StrEnum):
    """How far a match has come."""

    PROPOSED = "proposed"  # awaits its fighters
    REVIEW = "review"  # awaits the GM
    BOOKED = "booked"  # awaits a show
    READY = "ready"  # awaits the bell, at `due_at`
    LIVE = "live"
    DONE = "done"
    CANCELLED = "cancelled"


OPEN = "('proposed', 'review', 'booked', 'ready', 'live')"
_AS_FOUGHT = "ended_at, ended_nth, matches.id"
_LATEST_FIRST = "ended_at DESC, ended_nth DESC, matches.id DESC"


class Result(StrEnum):
    """What a match added to one fighter's record."""

    WIN = "win"
    LOSS = "loss"
    DRAW = "draw"


RESULTS = {result.value: result for result in Result}  # far quicker than calling the enum
_FORM = f"""SELECT result FROM entrants JOIN matches ON matches.id = match_id
            WHERE fighter_id = {{}} AND result IS NOT NULL ORDER BY {_LATEST_FIRST} LIMIT ?"""


class Origin(StrEnum):
    """Where a match's result comes from."""

    PLAYED = "played"
    WRITTEN = "written"  # by a GM
    IMPORTED = "imported"  # with the league's past, so its `bout` holds only names


class Match(Worded, Row):
    """A match. `bout` is everything as it was at the bell, and `step` numbers the step that holds its state."""

    table = "matches"
    league_id: int
    type: str
    status: Phase = Phase.PROPOSED
    origin: Origin = Origin.PLAYED
    paused: bool = False
    maker_id: int | None = None
    booked: bool = False
    lobby: bool = False
    debut: bool = False  # a newcomer's first fight, whose card becomes its result
    rumble: bool = False  # everyone enters rested, and it changes no career
    minutes: int | None = None
    stamina_a: int | None = None
    stamina_b: int | None = None
    secret: bool = False  # the Stamina is hidden until the bell
    booked_winner: int | None = None
    booked_finish: str = ""
    run_in_id: int | None = None
    unmarked: bool = False  # only its proof tells what was booked; set at the bell
    title_id: int | None = None
    stage: Stage | None = None
    billing: str = ""  # what it is part of, such as a show
    lane: str | None = None  # the outbox lane that it shares with others, to be told in turn
    seed: str
    rules: int | None = None
    step: int | None = None
    created_at: datetime
    began_at: datetime | None = None
    asked_at: datetime | None = None
    deadline: datetime | None = None
    due_at: datetime | None = None
    ended_at: datetime | None = None
    ended_on: date | None = None
    ended_nth: int = 0  # among the league's results of the same second
    winner: int | None = None
    ending: str = ""
    length: str = ""
    counted: bool = False
    remark: str = ""  # why it was cancelled, or what it did to a title
    remark_mentions: str | None = ""
    undos: str = ""  # a line for each time that its dice were set aside; written off the journal
    undos_mentions: str | None = ""
    scene: str | None = None
    bout: str | None = None

    @property
    def over(self) -> bool:
        """Whether nothing more will happen in it."""
        return self.status in (Phase.DONE, Phase.CANCELLED)

    @property
    def seems_played(self) -> bool:
        """Whether its cards treat it as played, as they do a written result that is not marked."""
        return self.origin is Origin.PLAYED or self.unmarked


class Seat(Row):
    """One fighter's place in a match."""

    table = "entrants"
    league_id: int
    match_id: int
    fighter_id: int
    side: int
    agreed: bool = False
    named: bool = False  # in the challenge as it was typed, and not one who joined it
    shown: str = ""  # their condition on entering a challenge
    choice: str | None = None  # sealed, until the others have chosen
    misses: int = 0
    on_defaults: bool = False
    offers_draw: bool = False
    had_last_word: bool = False
    result: Result | None = None
    place: int | None = None  # of the side, from 1, once the match is over
    score_before: float | None = None
    trainable: bool = False
    changes: str = ""  # a line each


class StepRow(Worded, Row):
    """One thing that happened in a match. `ruling` says who intervened and why; a `struck` step was taken back."""

    table = "steps"
    league_id: int
    match_id: int
    number: int
    struck: bool = False
    seed: str
    deed: str
    ruling: str = ""
    ruling_mentions: str | None = ""
    speaker_id: int | None = None
    author_id: int | None = None
    prose: str = ""
    prompts: str | None = None
    events: bytes | None = None
    state: bytes | None = None


class Happening(NamedTuple):
    """As much of a step as its story is told from."""

    number: int
    seed: str
    events: bytes


def seats(db: Db, match_id: int) -> list[Seat]:
    """Return a match's seats, in order."""
    return db.all(Seat, "SELECT * FROM entrants WHERE match_id = ? ORDER BY id", match_id)


def of_the_same_event(db: Db, match_id: int) -> set[int]:
    """Return a match and the others of its show, its campaign week or its round of a tournament."""
    events = (("segments", "show_id"), ("fixtures", "week_id"), ("pairings", "tournament_id, round"))
    sql = "SELECT others.match_id FROM {} AS this JOIN {} AS others USING ({}) WHERE this.match_id = ?"
    found = (each for table, key in events for each in db.column(sql.format(table, table, key), match_id))
    return {match_id, *filter(None, found)}


def steps(db: Db, match_id: int) -> list[StepRow]:
    """Return a match's steps, in order."""
    return db.all(StepRow, "SELECT * FROM steps WHERE match_id = ? ORDER BY number", match_id)


def happenings(db: Db, match_id: int) -> list[Happening]:
    """Return the steps in which something happened that still stands, in order."""
    sql = "SELECT number, seed, events FROM steps WHERE match_id = ? AND length(events) AND NOT struck ORDER BY number"
    return [Happening(*row) for row in db.run(sql, match_id)]


def step(db: Db, match_id: int, number: int | None) -> StepRow | None:
    """Return one step."""
    return db.one(StepRow, "SELECT * FROM steps WHERE match_id = ? AND number = ?", match_id, number)


def next_number(db: Db, match_id: int) -> int:
    """Return the number of a match's next step."""
    return int(db.value("SELECT coalesce(max(number) + 1, 0) FROM steps WHERE match_id = ?", match_id))


def unfinished(db: Db, league_id: int) -> list[Match]:
    """Return the matches that are not over, oldest first."""
    return db.all(Match, f"SELECT * FROM matches WHERE league_id = ? AND status IN {OPEN} ORDER BY id", league_id)


def open_challenges(db: Db, league_id: int, maker_id: int) -> int:
    """Count a user's challenges that are not over."""
    sql = f"SELECT count(*) FROM matches WHERE league_id = ? AND status IN {OPEN} AND maker_id = ? AND NOT booked"
    return int(db.value(sql, league_id, maker_id))


def challenges_of(db: Db, league_id: int, fighter_id: int) -> list[Match]:
    """Return the challenges that a fighter is in and that are not over, oldest first."""
    sql = f"""SELECT * FROM matches WHERE league_id = ? AND status IN {OPEN} AND NOT booked
              AND ? IN (SELECT fighter_id FROM entrants WHERE match_id = matches.id) ORDER BY id"""
    return db.all(Match, sql, league_id, fighter_id)


def unfinished_seats(db: Db, league_id: int) -> list[Seat]:
    """Return the seats of the matches that are not over."""
    sql = f"""SELECT entrants.* FROM matches JOIN entrants ON match_id = matches.id
              WHERE matches.league_id = ? AND status IN {OPEN} ORDER BY entrants.id"""
    return db.all(Seat, sql, league_id)


def listing(db: Db, league_id: int, fighter_id: int | None, skip: int, limit: int) -> list[Match]:
    """Return the matches that were not cancelled: unfinished ones first, then the latest to be fought."""
    return db.all(
        Match,
        f"""SELECT * FROM matches WHERE id IN (
               SELECT id FROM matches WHERE league_id = ?1 AND status != 'cancelled'
               AND (?2 IS NULL OR id IN (SELECT match_id FROM entrants WHERE fighter_id = ?2))
               ORDER BY status = 'done', {_LATEST_FIRST} LIMIT ?3 OFFSET ?4)
           ORDER BY status = 'done', {_LATEST_FIRST}""",
        *(league_id, fighter_id, limit, skip),
    )


def finished_since(db: Db, league_id: int, day: date) -> list[Match]:
    """Return the matches that ended on a date or later, in order."""
    sql = f"SELECT * FROM matches WHERE league_id = ? AND status = 'done' AND ended_on >= ? ORDER BY {_AS_FOUGHT}"
    return db.all(Match, sql, league_id, day)


def next_nth(db: Db, match: Match) -> int:
    """Return the `ended_nth` of a match that is ending. One second can span two dates, if the calendar skips in it."""
    sql = """SELECT coalesce(max(ended_nth) + 1, 0) FROM matches
             WHERE league_id = ?1 AND status = 'done' AND ended_at = ?3 AND ended_on >= coalesce(
                 (SELECT max(ended_on) FROM matches WHERE league_id = ?1 AND status = 'done' AND ended_on < ?2), ?2)"""
    return int(db.value(sql, match.league_id, match.ended_on, match.ended_at))


def place_in_time(db: Db, league_id: int, day: date, usual: datetime) -> datetime:
    """Return an `ended_at` that puts a match last on an earlier day, though the calendar may have skipped since."""
    sql = "SELECT {}(ended_at) FROM matches WHERE league_id = ? AND status = 'done' AND ended_on {} ?"
    before, after = (db.value(sql.format(*each), league_id, day) for each in (("max", "<="), ("min", ">")))
    moment = before or int(usual.timestamp())
    return datetime.fromtimestamp(min(moment, after - 1) if after else moment, UTC)


def record_between(db: Db, fighter_id: int, since: date, until: date) -> Record:
    """Count a fighter's results from one date up to, but not on, another."""
    sql = """SELECT result FROM entrants JOIN matches ON matches.id = match_id
             WHERE fighter_id = ? AND ended_on >= ? AND ended_on < ?"""
    return Record(*map(db.column(sql, fighter_id, since, until).count, (Result.WIN, Result.LOSS, Result.DRAW)))


def form(db: Db, fighter_id: int, limit: int = 5) -> list[Result]:
    """Return a fighter's latest results, oldest first."""
    return [RESULTS[result] for result in reversed(db.column(_FORM.format("?"), fighter_id, limit))]


def forms(db: Db, fighter_ids: Sequence[int], limit: int = 5) -> list[list[Result]]:
    """Return the form of each of some fighters, in one statement."""
    sql = f"SELECT (SELECT group_concat(result) FROM ({_FORM.format('value')})) FROM json_each(?) ORDER BY key"
    latest = db.column(sql, limit, json.dumps(fighter_ids))
    return [[RESULTS[result] for result in reversed(each.split(","))] if each else [] for each in latest]


def scores_before(db: Db, league_id: int, day: date) -> dict[int, float]:
    """Return, for each fighter who has fought since a date, their score going into the first such fight."""
    sql = f"""SELECT fighter_id, score_before FROM matches JOIN entrants ON match_id = matches.id
             WHERE matches.league_id = ? AND status = 'done' AND ended_on >= ? AND score_before IS NOT NULL
             ORDER BY {_LATEST_FIRST}"""
    return dict(db.run(sql, league_id, day).fetchall())


def encounters(db: Db, fighter_ids: Collection[int]) -> dict[tuple[int, int], list[tuple[Result | None, date]]]:
    """Return how these fighters have done against each other, oldest first. None is a match that both lost."""
    among = slots(fighter_ids)
    rows = db.run(
        f"""SELECT mine.fighter_id, theirs.fighter_id, ended_on, CASE
                WHEN theirs.result != 'loss' THEN mine.result WHEN mine.result != 'loss' THEN 'win' END
            FROM entrants AS mine
            CROSS JOIN entrants AS theirs ON theirs.match_id = mine.match_id AND +theirs.fighter_id IN ({among})
            JOIN matches ON matches.id = mine.match_id
            WHERE mine.fighter_id IN ({among}) AND mine.side != theirs.side AND mine.result IS NOT NULL
            ORDER BY {_AS_FOUGHT}""",
        *(*fighter_ids, *fighter_ids),
    )
    found: dict[tuple[int, int], list[tuple[Result | None, date]]] = {}
    for one, other, day, result in rows:
        found.setdefault((one, other), []).append((result and Result(result), date.fromisoformat(day)))
    return found


def meetings(db: Db, one: int, other: int) -> list[tuple[Result, date]]:
    """Return the results of one fighter against another, oldest first. A match that both lost counts for neither."""
    return [(result, day) for result, day in encounters(db, (one, other)).get((one, other), ()) if result]


def committed(db: Db, league_id: int) -> set[int]:
    """Return the fighters who have agreed to a match that has not begun."""
    sql = """SELECT fighter_id FROM matches JOIN entrants ON match_id = matches.id
             WHERE matches.league_id = ? AND status IN ('proposed', 'review', 'booked', 'ready') AND agreed"""
    return set(db.column(sql, league_id))


def rulings(db: Db, match_id: int) -> int:
    """Count the times that a GM stepped in."""
    return int(db.value("SELECT count(*) FROM steps WHERE match_id = ? AND ruling != ''", match_id))
