"""What belongs to a user rather than to a league: preferences, absences, private notices and drafts."""

from datetime import datetime

from bot.store.rows import Db, Row
from bot.store.sentences import Worded


class Absence(Row):
    """A spell away, in progress while it has no end."""

    table = "absences"
    user_id: int
    since: datetime
    until: datetime | None = None


class Note(Worded, Row):
    """A private notice, shown in /me."""

    table = "inbox"
    league_id: int
    action_id: int
    user_id: int
    text: str
    text_mentions: str | None = ""
    at: datetime


class Draft(Row):
    """Something half written, as JSON. A user has one for each topic."""

    table = "drafts"
    user_id: int
    topic: str
    body: str
    at: datetime


def wants_dms(db: Db, user_id: int) -> bool:
    """Say whether a user has turned DM notifications on."""
    return bool(db.value("SELECT wants_dms FROM users WHERE id = ?", user_id))


def set_dms(db: Db, user_id: int, *, wanted: bool) -> None:
    """Turn DM notifications on or off."""
    db.run("INSERT OR REPLACE INTO users VALUES (?, ?)", user_id, wanted)


def absences(db: Db, user_id: int, after: datetime) -> list[Absence]:
    """Return a user's spells away that had not ended by a moment, oldest first."""
    sql = "SELECT * FROM absences WHERE user_id = ? AND (until IS NULL OR until > ?) ORDER BY id"
    return db.all(Absence, sql, user_id, after)


def notes(db: Db, user_id: int, guild_id: int | None, skip: int, limit: int) -> list[Note]:
    """Return a user's private notices from one guild or from all, newest first."""
    return db.all(
        Note,
        """SELECT inbox.* FROM inbox JOIN leagues ON leagues.id = league_id
           WHERE user_id = ?1 AND (?2 IS NULL OR guild_id = ?2) ORDER BY inbox.id DESC LIMIT ?3 OFFSET ?4""",
        *(user_id, guild_id, limit, skip),
    )


def draft(db: Db, user_id: int, topic: str) -> Draft | None:
    """Return a user's draft on a topic."""
    return db.one(Draft, "SELECT * FROM drafts WHERE user_id = ? AND topic = ?", user_id, topic)


def drafts_under(db: Db, user_id: int, prefix: str) -> list[Draft]:
    """Return a user's drafts whose topics begin alike, newest first."""
    return db.all(
        Draft, "SELECT * FROM drafts WHERE user_id = ? AND instr(topic, ?) = 1 ORDER BY id DESC", user_id, prefix
    )


def drop_draft(db: Db, user_id: int, topic: str) -> None:
    """Throw a draft away."""
    db.run("DELETE FROM drafts WHERE user_id = ? AND topic = ?", user_id, topic)


def prune(db: Db, before: datetime, limit: int = -1) -> int:
    """Drop old drafts and absences, and up to so many old notices. Return how many of those went."""
    db.run("DELETE FROM drafts WHERE at < ?", before)
    db.run("DELETE FROM absences WHERE until < ?", before)
    return db.run("DELETE FROM inbox WHERE id IN (SELECT id FROM inbox WHERE at < ? LIMIT ?)", before, limit).rowcount
