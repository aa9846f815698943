"""Cutting the oldest history out of a scratch copy of one league. Never for the real database."""

from datetime import date, datetime

from bot.store import transfer
from bot.store.rows import Db

BROUGHT_FORWARD = "brought forward"

# An export must still find each sealed purchase and its undo, in order to take them out.
_SECRET = "SELECT id FROM actions WHERE weight = 'sealed' UNION SELECT undone_by FROM actions WHERE weight = 'sealed'"
_OPEN_TO_ALL = f"NOT IN (SELECT id FROM ({_SECRET}) WHERE id IS NOT NULL)"


def load(db: Db) -> int:
    """Estimate the work of checking and restoring a league, in plain rows. A match counts as four, and so does 2 KB."""
    rows = sum(db.value(f"SELECT count(*) FROM {table}") for table in transfer.carried(db))
    stories = db.value("SELECT total(length(events)) + total(length(prose)) FROM steps")
    return int(rows + 3 * db.value("SELECT count(*) FROM matches") + stories // 500)


def first_day(db: Db) -> date:
    """Return the date of the oldest line of the log."""
    return date.fromisoformat(db.value("SELECT date(min(at), 'unixepoch') FROM actions"))


def portrait_bytes(db: Db) -> int:
    """Measure the portraits that fighters wear."""
    return int(db.value("SELECT total(length(image)) FROM portraits WHERE id IN (SELECT portrait_id FROM fighters)"))


def cut_portraits(db: Db) -> int:
    """Drop the portraits that fighters wear. Return how many."""
    return db.rewrite("DELETE FROM portraits WHERE id IN (SELECT portrait_id FROM fighters)").rowcount


def cut_log(db: Db, before: datetime) -> int:
    """Drop the log's lines from before a moment. Return how many."""
    return db.rewrite(f"DELETE FROM actions WHERE at < ? AND id {_OPEN_TO_ALL}", before).rowcount


def cut_ledger(db: Db, before: date) -> int:
    """Put one line for each account in the place of its lines from before a date. Return how many those were."""
    old = f"FROM ledger WHERE day < ? AND action_id {_OPEN_TO_ALL}"
    lines = int(db.value(f"SELECT count(*) {old} AND cause != ?", before, BROUGHT_FORWARD))
    sums = db.run(
        f"SELECT min(id), league_id, holder, holder_id, sum(amount) {old} GROUP BY 2, 3, 4", before
    ).fetchall()
    db.rewrite(f"DELETE {old}", before)
    db.run_many(
        """INSERT INTO ledger (id, league_id, holder, holder_id, amount, action_id, cause, memo, day)
           VALUES (?, ?, ?, ?, ?, 0, ?, '', ?)""",
        [(*each, BROUGHT_FORWARD, before) for each in sums],
    )
    return lines


def cut_stories(db: Db, before: date) -> tuple[int, int]:
    """Drop the steps of the matches that ended before a date. Return how many matches, and how many posts."""
    old = "FROM steps WHERE match_id IN (SELECT id FROM matches WHERE ended_on < ? AND step IS NOT NULL)"
    matches, posts = db.run(f"SELECT count(DISTINCT match_id), total(prose != '') {old}", before).fetchone()
    db.rewrite(f"DELETE {old}", before)
    return matches, int(posts)
