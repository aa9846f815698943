"""Posts in character."""

from datetime import datetime

from bot.store.rows import Db, Row


class Roleplay(Row):
    """A post, which may call out another fighter."""

    table = "roleplays"
    league_id: int
    fighter_id: int
    target_id: int | None = None
    kind: str
    at: datetime
    author_id: int | None = None
    prose: str


def since(db: Db, league_id: int, moment: datetime) -> list[Roleplay]:
    """Return a league's posts from a moment on, oldest first."""
    return db.all(Roleplay, "SELECT * FROM roleplays WHERE league_id = ? AND at >= ? ORDER BY id", league_id, moment)
