"""The roles that titles carry, and who has been given them."""

from collections.abc import Collection
from datetime import datetime

from bot.store.rows import Db, Row, slots


class Worn(Row):
    """A role that the bot has given to a member, or is about to."""

    table = "worn_roles"
    guild_id: int
    role_id: int
    wearer_id: int
    given_at: datetime | None = None  # when Discord was last asked to
    lost_at: datetime | None = None  # since when it should have been taken back


class RoleRound(Row):
    """When a guild's roles are next looked at. Its id is the guild's, and triggers count the `changes`."""

    table = "role_rounds"
    due_at: datetime
    changes: int
    problem: str


def carried(db: Db, guild_id: int) -> dict[int, str]:
    """Return the roles that a guild's titles carry, each with the name of its title."""
    sql = """SELECT role_id, titles.name FROM leagues CROSS JOIN titles ON league_id = leagues.id
             WHERE guild_id = ? AND role_id IS NOT NULL"""
    return dict(db.run(sql, guild_id).fetchall())


def earned(db: Db, guild_id: int) -> set[tuple[int, int]]:
    """Return each role with each member whose fighter holds its title."""
    sql = """SELECT role_id, owner_id FROM leagues CROSS JOIN titles ON titles.league_id = leagues.id
             CROSS JOIN reigns ON title_id = titles.id
             CROSS JOIN fighters ON fighters.id IN (holder_id, reigns.partner_id)
             WHERE guild_id = ? AND role_id IS NOT NULL AND ended_on IS NULL AND owner_id IS NOT NULL"""
    return set(db.run(sql, guild_id))


def worn(db: Db, guild_id: int) -> list[Worn]:
    """Return the roles that have been given in a guild."""
    return db.all(Worn, "SELECT * FROM worn_roles WHERE guild_id = ? ORDER BY id", guild_id)


def due(db: Db, now: datetime, besides: Collection[int], limit: int) -> list[int]:
    """Return the guilds whose round is due, leaving some out."""
    sql = f"SELECT id FROM role_rounds WHERE due_at <= ? AND id NOT IN ({slots(besides)}) ORDER BY due_at LIMIT ?"
    return db.column(sql, now, *besides, limit)


def look_again(db: Db, guild_id: int) -> None:
    """Make a guild's round due, if it has one."""
    db.rewrite("UPDATE role_rounds SET due_at = 0, changes = changes + 1 WHERE id = ?", guild_id)
