"""Making old matches small. One that no undo can reopen is read from its events, and needs no states or prompts."""

from datetime import datetime

from bot.store import packing, schema
from bot.store.rows import Db

_MOMENT, _MATCH = "tidied_until", "tidied_match"


def _tidy(db: Db, match_id: int) -> int:
    """Drop what only play needs, and pack what format 4 stored. Return how many rows that took."""
    if isinstance(bout := db.value("SELECT bout FROM matches WHERE id = ?", match_id), str):
        db.rewrite("UPDATE matches SET bout = ? WHERE id = ?", packing.packed(bout, packing.SHEETS), match_id)
    steps = db.run("SELECT id, events FROM steps WHERE match_id = ?", match_id).fetchall()
    for step_id, events in steps:
        small = events and packing.primed(events)
        db.rewrite("UPDATE steps SET prompts = NULL, state = NULL, events = ? WHERE id = ?", small, step_id)
    return 1 + len(steps)


def sweep(db: Db, before: datetime, rows: int) -> None:
    """Tidy about so many more rows of the matches that ended before a moment, and before all that is journalled."""
    journalled = db.value("SELECT at FROM actions WHERE id = (SELECT min(action_id) FROM journal)")
    until = min(int(before.timestamp()), journalled or 2**62)
    reached = (schema.recall(db, _MOMENT) or 0, schema.recall(db, _MATCH) or 0)
    sql = """SELECT ended_at, id FROM matches WHERE (ended_at, id) > (?, ?) AND ended_at < ?
             AND status IN ('done', 'cancelled') ORDER BY ended_at, id LIMIT ?"""
    for ended_at, match_id in db.run(sql, *reached, until, rows).fetchall():
        rows -= _tidy(db, match_id)
        schema.remember(db, _MOMENT, ended_at)
        schema.remember(db, _MATCH, match_id)
        if rows <= 0:
            return


def strip_finished(db: Db, league_id: int) -> None:
    """Drop the states and prompts of all of a league's matches that are over, as an export can, having no undo."""
    over = "SELECT id FROM matches WHERE league_id = ? AND status IN ('done', 'cancelled')"
    db.rewrite(
        f"UPDATE steps SET prompts = NULL, state = NULL WHERE prompts IS NOT NULL AND match_id IN ({over})", league_id
    )
