"""Seasons, the results that fall in them, and how the finished ones were won."""

import json
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum
from typing import NamedTuple

from bot.engine.fights import Kind
from bot.store.matches import RESULTS, Match, Result
from bot.store.rows import Db, Row
from bot.store.timers import ALL, Among


class Span(NamedTuple):
    """The results from one up to but not including another, each placed by its second and its turn in that.

    It can be narrowed by the league's dates, again from one up to but not on another.
    """

    began_at: datetime | int = 0
    began_nth: int = 0
    ended_at: datetime | int = 2**62
    ended_nth: int = 0
    since: date = date.min
    until: date = date.max


WITHIN = """m.league_id = ? AND m.status = 'done' AND m.origin != 'imported' AND (m.ended_at, m.ended_nth) >= (?, ?)
            AND (m.ended_at, m.ended_nth) < (?, ?) AND m.ended_on >= ? AND m.ended_on < ?"""
"""The condition on matches `m` that takes a league's id and a `Span`."""


class Season(Row):
    """A season. No match refers to it, so that neither is undone with the other."""

    table = "seasons"
    league_id: int
    number: int
    name: str
    weeks: int | None = None  # with a length it ends by itself, and the next begins
    began_on: date
    began_at: datetime
    began_nth: int = 0
    last_day: date | None = None
    next_at: datetime | None = None  # when that day is over, on the league's clock
    ended_on: date | None = None
    ended_at: datetime | None = None
    ended_nth: int = 0
    results: int = 0  # how many its laurels were drawn from

    @property
    def span(self) -> Span:
        """The results that belong to it."""
        span = Span(self.began_at, self.began_nth, since=self.began_on)
        return span._replace(ended_at=self.ended_at, ended_nth=self.ended_nth) if self.ended_at else span


class Honour(StrEnum):
    """What a laurel is for."""

    PLACE = "place"  # in the final table
    CHAMPION = "champion"
    FIGHT = "fight"
    UPSET = "upset"
    STREAK = "streak"
    NEWCOMER = "newcomer"
    TIPSTER = "tipster"


class Laurel(Row):
    """A line of a season's table, or an award, under the name of the day. A member's has an owner and no `holder`."""

    table = "laurels"
    league_id: int = 0
    season_id: int = 0
    kind: Honour = Honour.PLACE
    holder: str = ""
    detail: str = ""
    points: int = 0
    match_id: int | None = None
    owner_id: int | None = None
    owner_name: str = ""
    fighter_id: int | None = None
    school_id: int | None = None


class Showing(NamedTuple):
    """How one fighter did in a match that counted."""

    fighter_id: int
    side: int
    result: Result
    score_before: float
    of_the_house: bool  # at the bell


@dataclass(frozen=True, slots=True)
class Fought:
    """A match that counted."""

    match_id: int
    day: date
    for_a_title: bool
    showings: list[Showing]


def running(db: Db, league_id: int) -> Season | None:
    """Return the season that is being played."""
    return db.one(Season, "SELECT * FROM seasons WHERE league_id = ? AND ended_at IS NULL", league_id)


def in_league(db: Db, league_id: int) -> list[Season]:
    """Return a league's seasons, oldest first."""
    return db.all(Season, "SELECT * FROM seasons WHERE league_id = ? ORDER BY number", league_id)


def due(db: Db, now: datetime, among: Among = ALL) -> list[int]:
    """Return the seasons whose last day is over."""
    # Few leagues are ahead of the real date, and a scan of each table is far cheaper than a join of the two.
    over = "paused_at IS NULL AND next_at - day_offset * 86400 <= ?1"
    sql = f"""SELECT seasons.id FROM seasons CROSS JOIN leagues ON leagues.id = league_id
              WHERE +ended_at IS NULL AND next_at <= ?1 AND {over}
              UNION ALL SELECT seasons.id FROM leagues CROSS JOIN seasons ON league_id = leagues.id
              WHERE day_offset > 0 AND ended_at IS NULL AND next_at > ?1 AND {over}"""
    return among.ids(db, sql, now)


def next_nth(db: Db, league_id: int, today: date, now: datetime) -> int:
    """Return the turn that a result would take in this second."""
    sql = """SELECT coalesce(max(ended_nth) + 1, 0) FROM matches
             WHERE league_id = ? AND status = 'done' AND ended_on >= date(?, '-1 year') AND ended_at = ?"""
    return int(db.value(sql, league_id, today, now))


def count(db: Db, league_id: int, span: Span) -> int:
    """Count the matches that ended in a span."""
    return int(db.value(f"SELECT count(*) FROM matches AS m WHERE {WITHIN}", league_id, *span))


def being_told(db: Db, league_id: int) -> list[Match]:
    """Return the finished matches that still have posts to come."""
    sql = "SELECT * FROM matches WHERE id IN (SELECT match_id FROM outbox WHERE league_id = ?) AND status = 'done'"
    return db.all(Match, sql, league_id)


def _was_a_players(db: Db, match_id: int, seat: int) -> bool:
    """Say whether one who is the house's now was not yet so at a match's bell."""
    entrant = json.loads(db.get(Match, match_id).bout or "")["entrants"][seat]
    return Kind(entrant.get("kind", Kind.PLAYER)) is Kind.PLAYER


def fought(db: Db, league_id: int, span: Span) -> list[Fought]:
    """Return the matches that counted in a span, in order."""
    rows = db.run(
        f"""SELECT m.id, m.ended_on, m.title_id IS NOT NULL, fighter_id, side, result, coalesce(score_before, 0),
                fighters.kind != 'player', m.ended_on <= fighters.last_fought
            FROM matches AS m CROSS JOIN entrants ON match_id = m.id CROSS JOIN fighters ON fighters.id = fighter_id
            WHERE {WITHIN} AND result IS NOT NULL ORDER BY m.ended_at, m.ended_nth, m.id, entrants.id""",
        *(league_id, *span),
    )
    found: list[Fought] = []
    for match_id, day, title, who, side, result, score, house, had_a_career in rows:
        if not found or found[-1].match_id != match_id:
            found.append(Fought(match_id, date.fromisoformat(day), bool(title), []))
        showings = found[-1].showings
        handed_over = house and had_a_career and _was_a_players(db, match_id, len(showings))
        showings.append(Showing(who, side, RESULTS[result], score, house and not handed_over))
    return found


def results_since(db: Db, fighter_id: int, season: Season) -> int:
    """Count a fighter's results from a season's start to this day."""
    sql = """SELECT count(*) FROM entrants CROSS JOIN matches AS m ON m.id = match_id WHERE fighter_id = ?
             AND result IS NOT NULL AND origin != 'imported' AND (ended_at, ended_nth) >= (?, ?)"""
    return int(db.value(sql, fighter_id, season.began_at, season.began_nth))


def first_result(db: Db, league_id: int) -> date:
    """Return the date of the first result of a league that has one."""
    sql = "SELECT min(ended_on) FROM matches WHERE league_id = ? AND status = 'done' AND NOT rumble"
    return date.fromisoformat(db.value(sql, league_id))


def laurels(db: Db, season: Season) -> list[Laurel]:
    """Return what is kept of a season, its table in order."""
    sql = "SELECT * FROM laurels WHERE league_id = ? AND season_id = ? ORDER BY id"
    return db.all(Laurel, sql, season.league_id, season.id)


def awards(db: Db, league_id: int) -> list[Laurel]:
    """Return the champions and awards of a league's finished seasons, oldest first."""
    sql = """SELECT laurels.* FROM laurels JOIN seasons ON seasons.id = season_id
             WHERE laurels.league_id = ? AND kind != 'place' AND ended_at IS NOT NULL ORDER BY number, laurels.id"""
    return db.all(Laurel, sql, league_id)


def strip(db: Db, league_id: int, season_id: int) -> None:
    """Drop a season's laurels."""
    db.run("DELETE FROM laurels WHERE league_id = ? AND season_id = ?", league_id, season_id)
