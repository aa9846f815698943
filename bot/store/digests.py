"""When each league's digest is next due, and what it reads."""

from datetime import date, datetime

from bot.store.matches import Result
from bot.store.rows import Db, Row
from bot.store.titles import Reign

NOTICE = "WeeklyDigest"

_LONGEST_WEEK = 8 * 86400


class Bookmark(Row):
    """Where the next digest begins. `next_at` is on the league's clock."""

    table = "digests"
    league_id: int
    since_day: date
    since_at: datetime
    next_at: datetime


def bookmark(db: Db, league_id: int) -> Bookmark | None:
    """Return a league's bookmark, once it has one."""
    return db.one(Bookmark, "SELECT * FROM digests WHERE league_id = ?", league_id)


def due(db: Db, now: datetime, limit: int) -> list[int]:
    """Return the leagues whose week has turned, that have no bookmark, or whose calendar an undo has put back."""
    return db.column(
        """SELECT leagues.id FROM leagues LEFT JOIN digests ON league_id = leagues.id WHERE paused_at IS NULL
           AND coalesce(next_at - day_offset * 86400 - ?, 0) NOT BETWEEN 1 AND ? LIMIT ?""",
        *(now, _LONGEST_WEEK, limit),
    )


def outdate(db: Db, league_id: int, kind: str) -> None:
    """Have a league's posted digests looked at again. No trigger follows a bookmark."""
    db.run("UPDATE posts SET stale = stale + 1 WHERE league_id = ? AND kind = ?", league_id, kind)


def any_match(db: Db, league_id: int, since: date, until: date) -> bool:
    """Say whether a match ended from one date up to, but not on, another."""
    sql = "SELECT 1 FROM matches WHERE league_id = ? AND status = 'done' AND ended_on >= ? AND ended_on < ? LIMIT 1"
    return bool(db.value(sql, league_id, since, until))


def reigns_begun_or_ended(db: Db, league_id: int, since: date) -> list[Reign]:
    """Return the reigns that began or ended on a date or later, in order."""
    sql = "SELECT * FROM reigns WHERE league_id = ?1 AND (began_on >= ?2 OR ended_on >= ?2) ORDER BY id"
    return db.all(Reign, sql, league_id, since)


def results_before(db: Db, fighter_id: int, until: date) -> list[Result]:
    """Return a fighter's results from before a date, the latest first."""
    sql = """SELECT result FROM entrants JOIN matches ON matches.id = match_id
             WHERE fighter_id = ? AND result IS NOT NULL AND ended_on < ?
             ORDER BY ended_at DESC, ended_nth DESC, matches.id DESC"""
    return [Result(result) for result in db.column(sql, fighter_id, until)]


def last_roleplay(db: Db) -> int:
    """Return the id of the newest roleplay."""
    return int(db.value("SELECT coalesce(max(id), 0) FROM roleplays"))


def last_words(db: Db, match_id: int) -> list[tuple[int, str]]:
    """Return the last post that a player wrote in a match, with their fighter, if there is one."""
    sql = """SELECT speaker_id, prose FROM steps WHERE match_id = ? AND speaker_id IS NOT NULL AND prose != ''
             AND NOT struck ORDER BY number DESC LIMIT 1"""
    return db.run(sql, match_id).fetchall()
