"""The earlier matches that a story draws on."""

from bot.store.matches import Match
from bot.store.rows import Db

_LATEST_FIRST = "ended_at DESC, ended_nth DESC, matches.id DESC"
_OVERLAPPING = 20  # results among which the last match to begin is looked for


def last_begun(db: Db, league_id: int) -> Match | None:
    """Return the league's latest match to be played, whether or not it is over."""
    return db.one(
        Match,
        f"""SELECT * FROM matches WHERE id = (SELECT id FROM matches WHERE id IN (
               SELECT id FROM matches WHERE league_id = ?1 AND status = 'live' UNION ALL SELECT id FROM (
                   SELECT id FROM matches INDEXED BY matches_by_day
                   WHERE league_id = ?1 AND status = 'done' AND origin = 'played'
                   ORDER BY ended_on DESC, {_LATEST_FIRST} LIMIT {_OVERLAPPING}))
           AND step IS NOT NULL ORDER BY began_at DESC, status = 'done', {_LATEST_FIRST} LIMIT 1)""",
        league_id,
    )


def last_of(db: Db, fighter_id: int) -> Match | None:
    """Return a fighter's latest finished match."""
    sql = f"""SELECT matches.id FROM entrants CROSS JOIN matches ON matches.id = match_id
              WHERE fighter_id = ? AND status = 'done' AND NOT rumble ORDER BY {_LATEST_FIRST} LIMIT 1"""
    return db.find(Match, db.value(sql, fighter_id))


def last_together(db: Db, one: int, other: int) -> Match | None:
    """Return the latest finished match in which two fighters were on different sides."""
    sql = f"""SELECT matches.id FROM entrants AS mine
              CROSS JOIN entrants AS theirs ON theirs.fighter_id = ?2 AND theirs.match_id = mine.match_id
              CROSS JOIN matches ON matches.id = mine.match_id
              WHERE mine.fighter_id = ?1 AND mine.side != theirs.side AND status = 'done' AND NOT rumble
              ORDER BY {_LATEST_FIRST} LIMIT 1"""
    return db.find(Match, db.value(sql, one, other))
