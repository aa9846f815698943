"""Guilds that have removed the bot."""

from datetime import datetime

from bot.store.rows import Db


def guilds_with_leagues(db: Db) -> set[int]:
    """Return every guild of which something is kept."""
    return set(db.column("SELECT DISTINCT guild_id FROM leagues"))


def listed(db: Db) -> set[int]:
    """Return the guilds that are waiting to be purged."""
    return set(db.column("SELECT guild_id FROM departures"))


def add(db: Db, guild_id: int, due_at: datetime) -> None:
    """Start a guild's wait, unless it has begun."""
    db.run("INSERT OR IGNORE INTO departures VALUES (?, ?)", guild_id, due_at)


def remove(db: Db, guild_id: int) -> None:
    """End a guild's wait."""
    db.run("DELETE FROM departures WHERE guild_id = ?", guild_id)


def delay(db: Db, until: datetime) -> None:
    """Let no wait end before a moment."""
    db.run("UPDATE departures SET due_at = ?1 WHERE due_at < ?1", until)


def due(db: Db, now: datetime, limit: int = -1) -> list[int]:
    """Return the guilds whose wait is over."""
    return db.column("SELECT guild_id FROM departures WHERE due_at <= ? ORDER BY due_at LIMIT ?", now, limit)
