"""Questions that wait for a GM or a player."""

from datetime import datetime

from bot.store.rows import Db, Row
from bot.store.sentences import Worded


class PetitionRow(Worded, Row):
    """A question, open while it has a `due_at`. `user_id` asked it; `judge_id` answers it, or else the GM."""

    table = "petitions"
    league_id: int
    kind: str
    fighter_id: int | None = None
    other_id: int | None = None
    match_id: int | None = None
    roleplay_id: int | None = None
    user_id: int | None = None
    judge_id: int | None = None
    due_at: datetime | None
    outcome: str = ""
    outcome_mentions: str | None = ""
    body: str


def waiting(db: Db, league_id: int) -> list[PetitionRow]:
    """Return a league's open questions, the most urgent first."""
    sql = "SELECT * FROM petitions WHERE league_id = ? AND due_at IS NOT NULL ORDER BY due_at, id"
    return db.all(PetitionRow, sql, league_id)


def about_match(db: Db, match_id: int) -> list[PetitionRow]:
    """Return the open questions about a match."""
    return db.all(PetitionRow, "SELECT * FROM petitions WHERE match_id = ? AND due_at IS NOT NULL", match_id)
