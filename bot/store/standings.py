"""How fighters stood before each change, from which the rankings of an earlier day are rebuilt."""

import json
from collections.abc import Sequence
from datetime import date

from bot.store.rows import Db, Row


class PastStanding(Row):
    """All that placed a fighter in the rankings, until something changed it on `day`."""

    table = "past_standings"
    league_id: int
    fighter_id: int
    day: date
    ranked: bool = False
    fought: bool = False
    score: float = 0
    wins: int = 0
    key: str = ""

    @property
    def merit(self) -> tuple[bool, float, int]:
        """What the rankings are sorted by. Ties go by `key`."""
        return self.fought, self.score, self.wins


def as_day_began(db: Db, league_id: int, day: date) -> dict[int, PastStanding]:
    """Return how each fighter who has changed on a date or later stood as it began."""
    sql = """SELECT * FROM past_standings AS this WHERE league_id = ?1 AND day >= ?2 AND id = (
                 SELECT id FROM past_standings WHERE fighter_id = this.fighter_id AND day >= ?2
                 ORDER BY day, id LIMIT 1)"""
    return {row.fighter_id: row for row in db.all(PastStanding, sql, league_id, day)}


def last_change(db: Db, fighter_id: int) -> date:
    """Return the date on which a fighter's standing last changed."""
    day = db.value("SELECT max(day) FROM past_standings WHERE fighter_id = ?", fighter_id)
    return date.fromisoformat(day) if day else date.min


def first_change(db: Db, fighter_id: int) -> date:
    """Return the date of a fighter's oldest past standing."""
    day = db.value("SELECT min(day) FROM past_standings WHERE fighter_id = ?", fighter_id)
    return date.fromisoformat(day) if day else date.max


def arrival(db: Db, fighter_id: int) -> date | None:
    """Return the date on which a fighter arrived, unless that was before standings were kept."""
    sql = "SELECT CASE WHEN NOT ranked THEN day END FROM past_standings WHERE fighter_id = ? ORDER BY day, id LIMIT 1"
    day = db.value(sql, fighter_id)
    return date.fromisoformat(day) if day else None


def fought_between(db: Db, league_id: int, after: date, until: date) -> set[int]:
    """Return the fighters who finished a match after one date, up to and on another."""
    sql = """SELECT DISTINCT fighter_id FROM matches CROSS JOIN entrants ON match_id = matches.id
             WHERE matches.league_id = ? AND status = 'done' AND NOT rumble AND ended_on > ? AND ended_on <= ?"""
    return set(db.column(sql, league_id, after, until))


def rested_between(db: Db, fighter_ids: Sequence[int], after: date, until: date) -> list[int]:
    """Return those of some fighters who finished no match after one date, up to and on another."""
    sql = """SELECT value FROM json_each(?) WHERE (
                 SELECT match_id FROM entrants CROSS JOIN matches ON matches.id = match_id WHERE fighter_id = value
                 AND status = 'done' AND NOT rumble AND ended_on > ? AND ended_on <= ? ORDER BY match_id DESC LIMIT 1
             ) IS NULL"""
    return db.column(sql, json.dumps(fighter_ids), after, until)
