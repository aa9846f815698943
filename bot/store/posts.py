"""Messages that are on screen, and the rows that each shows. A trigger marks a post stale when one of those changes."""

from collections.abc import Collection, Iterable
from datetime import datetime
from typing import TypeAlias

from bot.store import schema
from bot.store.rows import Db, Row, slots

Subject: TypeAlias = tuple[type[Row], int | None]
"""A row by its id or, with none, all that the league has or will have in that table. For the log: any undo."""
UNKNOWN = 0
"""The digest of a post that may show anything, and so is edited when it is next looked at."""


class Posted(Row):
    """A delivered notice. It is `message_id`, after the messages in `leading` if it took several."""

    table = "posts"
    league_id: int
    action_id: int | None  # undoing this takes the post back; a card that later notices revise has none
    lane: str
    match_id: int | None
    kind: str
    body: str = ""  # kept only if it may have to be drawn again
    body_mentions: str | None = "{}"
    channel_id: int
    message_id: int
    leading: str = ""
    digest: int  # of what it shows now
    void: bool = False  # a note stands in its place
    stale: int = 0  # changes since it was last looked at
    veiled: int = 0  # stands for the untold results that it was drawn without
    again_at: datetime | None = None  # when the date will have changed it
    retry_at: datetime | None = None
    settled_at: datetime | None = None  # since when only an undo could change it

    @property
    def message_ids(self) -> list[int]:
        """All its messages, in order."""
        return [*map(int, self.leading.split()), self.message_id]


def install(db: Db) -> None:
    """Create this connection's triggers, which see every change: play, an undo, a shift of deadlines, an erasure.

    Note, too, the letters that the last process may have been sending.
    """
    db.run("CREATE TEMP TABLE interrupted (id INTEGER PRIMARY KEY)")
    db.run("INSERT INTO interrupted SELECT min(id) FROM outbox GROUP BY lane")
    for table, columns in schema.tables(db).items():
        if table in schema.BOOKKEEPING:
            continue
        changed = " OR ".join(f"old.{name} IS NOT new.{name}" for name in columns if name != "last_action")
        for op, row, when in (("insert", "new", "1"), ("update", "new", changed), ("delete", "old", "1")):
            league = f"{row}.league_id" if "league_id" in columns else f"{row}.id"
            watchers = " UNION ALL ".join(  # a list after IN would be built as a table, at every write
                f"SELECT post_id FROM subjects WHERE tbl = '{table}' AND row_id = {key}"
                for key in (f"{row}.id", f"-{league}")
            )
            db.run(
                f"""CREATE TEMP TRIGGER stale_{table}_{op} AFTER {op} ON main.{table}
                    WHEN EXISTS ({watchers}) AND ({when})
                    BEGIN UPDATE posts SET stale = stale + 1 WHERE id IN ({watchers}); END"""
            )
    db.run(
        """CREATE TEMP TRIGGER stale_when_undone AFTER UPDATE OF undone_by ON main.actions
           BEGIN UPDATE posts SET stale = stale + 1 WHERE league_id = new.league_id AND action_id = new.id;
                 UPDATE posts SET stale = stale + 1
                 WHERE id IN (SELECT post_id FROM subjects WHERE tbl = 'actions' AND row_id = -new.league_id); END"""
    )


def interrupted(db: Db, letter_id: int) -> bool:
    """Return whether a letter was at the head of its lane when this process began. Only the writer knows."""
    return bool(db.value("SELECT count(*) FROM temp.interrupted WHERE id = ?", letter_id))


def follow(db: Db, post: Posted, subjects: Iterable[Subject], *, new: bool = False) -> None:
    """Set the rows that a post shows, or a `new` post's first. A whole table is stored as the league's id, negated."""
    wanted = {(shape.table, row_id or -post.league_id) for shape, row_id in subjects}
    stored = set() if new else set(db.run("SELECT tbl, row_id FROM subjects WHERE post_id = ?", post.id))
    for table, row_id in stored - wanted:
        db.run("DELETE FROM subjects WHERE tbl = ? AND row_id = ? AND post_id = ?", table, row_id, post.id)
    for table, row_id in wanted - stored:
        db.run("INSERT INTO subjects (post_id, tbl, row_id) VALUES (?, ?, ?)", post.id, table, row_id)


def at(db: Db, message_id: int | None) -> Posted | None:
    """Return the post that ends with a message."""
    return db.one(Posted, "SELECT * FROM posts WHERE message_id = ?", message_id)


def follows_undone(db: Db, post: Posted, undo_id: int) -> bool:
    """Say whether an earlier post of the same kind and match is still to be marked as taken back by the same undo."""
    sql = """SELECT 1 FROM posts INDEXED BY posts_stale CROSS JOIN actions ON actions.id = action_id
             WHERE stale > 0 AND posts.league_id = ? AND match_id = ? AND channel_id = ? AND kind = ? AND posts.id < ?
             AND undone_by = ? LIMIT 1"""
    return bool(db.value(sql, post.league_id, post.match_id, post.channel_id, post.kind, post.id, undo_id))


_DUE = """stale > 0 AND coalesce(retry_at, 0) <= ?
          AND NOT EXISTS (SELECT 1 FROM outbox WHERE lane = posts.lane)
          AND NOT EXISTS (SELECT 1 FROM outbox WHERE league_id = posts.league_id AND match_id = posts.match_id)"""
"""An edit waits for the letters of its lane and its match: they may make it needless, and it must not spoil them."""
_LOTS = 20  # leagues in a draw from each side of a random cut, since listing thousands would take milliseconds


def leagues_due(db: Db, now: datetime, besides: Collection[int], limit: int) -> list[int]:
    """Draw lots among the leagues that have a post to look at, so that a few busy ones cannot take every turn."""
    cut = db.value("SELECT abs(random() % max(league_id)) FROM posts")
    above, below = (
        f"""SELECT * FROM (SELECT DISTINCT league_id FROM posts INDEXED BY posts_stale
            WHERE {_DUE} AND league_id {side} ? AND league_id NOT IN ({slots(besides)}) LIMIT {_LOTS})"""
        for side in (">", "<=")
    )
    sql = f"SELECT league_id FROM ({above} UNION ALL {below}) ORDER BY random() LIMIT ?"
    return db.column(sql, *(now, cut, *besides) * 2, limit)


def due(db: Db, now: datetime, league_id: int, limit: int) -> list[Posted]:
    """Return a league's posts to look at: first the cards that wait for a press, then the newest."""
    sql = f"""SELECT * FROM posts INDEXED BY posts_stale WHERE {_DUE} AND league_id = ?
              ORDER BY settled_at IS NOT NULL, id DESC LIMIT ?"""
    return db.all(Posted, sql, now, league_id, limit)


def waiting(db: Db, league_id: int) -> list[Posted]:
    """Return a league's posts about something still to come."""
    return db.all(Posted, "SELECT * FROM posts WHERE league_id = ? AND settled_at IS NULL ORDER BY id", league_id)


def veiled(db: Db) -> list[tuple[int, int]]:
    """Return each league with posts that were drawn without some results, and what stands for those."""
    return db.run("SELECT DISTINCT league_id, veiled FROM posts INDEXED BY posts_veiled WHERE veiled > 0").fetchall()


def unveil(db: Db, league_id: int, still: int) -> None:
    """Mark the posts that were drawn without other results than those which are `still` untold."""
    sql = "UPDATE posts SET stale = stale + 1, veiled = 0 WHERE league_id = ? AND veiled > 0 AND veiled != ?"
    db.rewrite(sql, league_id, still)


def dated(db: Db, now: datetime, limit: int) -> list[int]:
    """Return the posts that the date has changed."""
    return db.column("SELECT id FROM posts WHERE again_at <= ? LIMIT ?", now, limit)


def latest_action(db: Db, league_id: int) -> int:
    """Return the id of a league's last action."""
    return int(db.value("SELECT max(id) FROM main.actions WHERE league_id = ?", league_id) or 0)


def prune(db: Db, before: datetime, limit: int) -> None:
    """Forget posts that were settled before a moment."""
    db.rewrite("DELETE FROM posts WHERE id IN (SELECT id FROM posts WHERE settled_at < ? LIMIT ?)", before, limit)


def look_again_at_turns(db: Db, user_id: int) -> None:
    """Mark the posts that show a player's seats. No trigger sees their going away, which belongs to no league."""
    db.rewrite(
        """UPDATE posts SET stale = stale + 1 WHERE id IN (
               SELECT post_id FROM fighters CROSS JOIN entrants ON fighter_id = fighters.id
               CROSS JOIN subjects ON tbl = 'entrants' AND row_id = entrants.id WHERE owner_id = ?)""",
        user_id,
    )
