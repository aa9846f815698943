"""When each league's digest is next due, and what it reads."""

from collections import defaultdict
from datetime import date, datetime
from typing import NamedTuple

from bot.store.matches import RESULTS, Result
from bot.store.rows import Db, Row
from bot.store.titles import Reign

NOTICE = "WeeklyDigest"

_LONGEST_WEEK = (7 * 24 + 3) * 3600  # seconds, with room for a change of the clocks
_IN_THE_WEEK = "matches.league_id = ? AND status = 'done' AND ended_on >= ? AND ended_on < ?"


class Bookmark(Row):
    """Where the next digest begins. `next_at` is on the league's clock."""

    table = "digests"
    league_id: int
    since_day: date
    since_at: datetime
    next_at: datetime


class Outing(NamedTuple):
    """What a digest needs of a seat."""

    fighter_id: int
    side: int
    counted: bool
    score_before: float


def bookmark(db: Db, league_id: int) -> Bookmark | None:
    """Return a league's bookmark, once it has one."""
    return db.one(Bookmark, "SELECT * FROM digests WHERE league_id = ?", league_id)


def due(db: Db, now: datetime, limit: int) -> list[int]:
    """Return the leagues whose week has turned, that have no bookmark, or whose calendar an undo has put back."""
    # Few leagues are off the real date or lack a bookmark, and a scan of one table is far cheaper than a join of two.
    return db.column(
        """SELECT league_id FROM digests CROSS JOIN leagues ON leagues.id = league_id
           WHERE next_at NOT BETWEEN ?1 + 1 AND ?1 + ?2 AND NOT day_offset AND paused_at IS NULL
           UNION ALL
           SELECT league_id FROM leagues CROSS JOIN digests ON league_id = leagues.id
           WHERE day_offset AND paused_at IS NULL AND next_at - day_offset * 86400 NOT BETWEEN ?1 + 1 AND ?1 + ?2
           UNION ALL
           SELECT id FROM leagues WHERE (SELECT count(*) FROM leagues) != (SELECT count(*) FROM digests)
           AND paused_at IS NULL AND NOT EXISTS (SELECT 1 FROM digests WHERE league_id = leagues.id)
           LIMIT ?3""",
        *(now, _LONGEST_WEEK, limit),
    )


def outdate(db: Db, league_id: int, kind: str) -> None:
    """Have a league's posted digests looked at again. No trigger follows a bookmark."""
    db.run("UPDATE posts SET stale = stale + 1 WHERE league_id = ? AND kind = ?", league_id, kind)


def any_match(db: Db, league_id: int, since: date, until: date) -> bool:
    """Say whether a match ended from one date up to, but not on, another."""
    return bool(db.value(f"SELECT 1 FROM matches WHERE {_IN_THE_WEEK} LIMIT 1", league_id, since, until))


def outings(db: Db, league_id: int, since: date, until: date) -> dict[int, list[Outing]]:
    """Return the seats of each of those matches, in order."""
    sql = f"""SELECT match_id, fighter_id, side, result IS NOT NULL, coalesce(score_before, 0)
              FROM matches CROSS JOIN entrants ON match_id = matches.id WHERE {_IN_THE_WEEK} ORDER BY entrants.id"""
    found = defaultdict(list)
    for match_id, *seat in db.run(sql, league_id, since, until):
        found[match_id].append(Outing(*seat))
    return found


def latest_seats(db: Db, league_id: int, since: date, until: date, matches: int) -> list[int]:
    """Return the ids of the seats in the last so many of those matches."""
    latest = f"SELECT id FROM matches WHERE {_IN_THE_WEEK} ORDER BY ended_at DESC, ended_nth DESC, id DESC LIMIT ?"
    return db.column(f"SELECT id FROM entrants WHERE match_id IN ({latest})", league_id, since, until, matches)


def reigns_begun_or_ended(db: Db, league_id: int, since: date) -> list[Reign]:
    """Return the reigns that began or ended on a date or later, in order."""
    sql = "SELECT * FROM reigns WHERE league_id = ?1 AND (began_on >= ?2 OR ended_on >= ?2) ORDER BY id"
    return db.all(Reign, sql, league_id, since)


def results_before(db: Db, fighter_id: int, until: date) -> list[Result]:
    """Return a fighter's results from before a date, the latest first."""
    sql = """SELECT result FROM entrants JOIN matches ON matches.id = match_id
             WHERE fighter_id = ? AND result IS NOT NULL AND ended_on < ?
             ORDER BY ended_at DESC, ended_nth DESC, matches.id DESC"""
    return [RESULTS[result] for result in db.column(sql, fighter_id, until)]


def last_roleplay(db: Db) -> int:
    """Return the id of the newest roleplay."""
    return int(db.value("SELECT coalesce(max(id), 0) FROM roleplays"))


def last_words(db: Db, match_id: int) -> list[tuple[int, str]]:
    """Return the last post that a player wrote in a match, with their fighter, if there is one."""
    sql = """SELECT speaker_id, prose FROM steps WHERE match_id = ? AND speaker_id IS NOT NULL AND prose != ''
             AND NOT struck ORDER BY number DESC LIMIT 1"""
    return db.run(sql, match_id).fetchall()
