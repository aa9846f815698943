"""What an imported history is compared with."""

from collections import Counter
from datetime import date

from bot.store.matches import Result
from bot.store.rows import Db

Meeting = tuple[date, frozenset[int], frozenset[int]]
"""What tells one result from another: its day, everyone in it, and those of them who won."""


def meetings(db: Db, league_id: int, first: date, last: date) -> Counter[Meeting]:
    """Count the matches that ended from one date to another, both included."""
    rows = db.run(
        """SELECT ended_on, group_concat(fighter_id), coalesce(group_concat(iif(side = winner, fighter_id, NULL)), '')
           FROM matches JOIN entrants ON match_id = matches.id
           WHERE matches.league_id = ? AND status = 'done' AND ended_on BETWEEN ? AND ? GROUP BY matches.id""",
        *(league_id, first, last),
    )
    return Counter((date.fromisoformat(day), _ids(everyone), _ids(winners)) for day, everyone, winners in rows)


def _ids(joined: str) -> frozenset[int]:
    return frozenset(int(each) for each in joined.split(",") if each)


def itemised(db: Db, league_id: int) -> Counter[tuple[int, Result]]:
    """Count the wins, losses and draws of each fighter that have a match behind them."""
    sql = "SELECT fighter_id, result, count(*) FROM entrants WHERE league_id = ? AND result IS NOT NULL GROUP BY 1, 2"
    return Counter({(fighter_id, Result(result)): count for fighter_id, result, count in db.run(sql, league_id)})


def imported(db: Db, league_id: int) -> int:
    """Count the reigns and results that a league has imported."""
    sql = """SELECT (SELECT count(*) FROM matches WHERE league_id = ?1 AND origin = 'imported')
                  + (SELECT count(*) FROM reigns WHERE league_id = ?1 AND imported_on IS NOT NULL)"""
    return int(db.value(sql, league_id))


def title_matches(db: Db, title_id: int) -> dict[int, list[date]]:
    """Return the days on which each fighter fought for a title, in a match that counted."""
    sql = (
        "SELECT fighter_id, ended_on FROM matches JOIN entrants ON match_id = matches.id WHERE title_id = ? AND counted"
    )
    found: dict[int, list[date]] = {}
    for fighter_id, day in db.run(sql, title_id):
        found.setdefault(fighter_id, []).append(date.fromisoformat(day))
    return found
