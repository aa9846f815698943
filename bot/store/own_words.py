"""The entrances and victory lines that players have written."""

from pydantic import Field

from bot.engine.own_words import ENTRANCE_LIMIT, VICTORY_LIMIT
from bot.store.matches import Match
from bot.store.rows import Db, Row


class OwnWords(Row):
    """What one player last wrote for one fighter."""

    table = "own_words"
    league_id: int
    fighter_id: int
    author_id: int
    entrance: str = Field("", max_length=ENTRANCE_LIMIT)
    victory: str = Field("", max_length=VICTORY_LIMIT)


def of(db: Db, fighter_id: int) -> OwnWords | None:
    """Return the words that a fighter uses."""
    return db.one(OwnWords, "SELECT * FROM own_words WHERE fighter_id = ? ORDER BY id DESC LIMIT 1", fighter_id)


def put(db: Db, words: OwnWords) -> None:
    """Make some words a fighter's, in place of their author's last."""
    sql = "SELECT * FROM own_words WHERE fighter_id = ? AND author_id = ?"
    db.remove(*db.all(OwnWords, sql, words.fighter_id, words.author_id))
    db.add(words)


def fighters_voiced_by(db: Db, league_id: int, user_id: int) -> set[int]:
    """Return the fighters for whom a user has written, or may have before an undo."""
    sql = """SELECT fighter_id FROM own_words WHERE league_id = ?1 AND author_id = ?2
             UNION SELECT id FROM fighters WHERE league_id = ?1 AND owner_id = ?2"""
    return set(db.column(sql, league_id, user_id))


def bouts_of(db: Db, fighter_id: int) -> list[Match]:
    """Return a fighter's matches whose bell has rung."""
    sql = "SELECT * FROM matches WHERE bout IS NOT NULL AND id IN (SELECT match_id FROM entrants WHERE fighter_id = ?)"
    return db.all(Match, sql, fighter_id)
