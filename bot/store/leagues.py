"""Leagues and their settings."""

import json
from datetime import datetime

from bot.store import journal, schema
from bot.store.rows import Db, Row


class LeagueRow(Row):
    """A league. Play never writes this row, or every action would depend on every other."""

    table = "leagues"
    guild_id: int
    channel_id: int
    name: str
    key: str
    game: str
    seed: str
    day_offset: int = 0
    paused_at: datetime | None = None
    created_at: datetime
    predates_seasons: bool = False  # so it has one only when its GM says


class SettingRow(Row):
    """A setting that a GM has changed, as JSON."""

    table = "settings"
    league_id: int
    key: str
    value: str


def in_guild(db: Db, guild_id: int) -> list[LeagueRow]:
    """Return a guild's leagues, by name."""
    return db.all(LeagueRow, "SELECT * FROM leagues WHERE guild_id = ? ORDER BY key", guild_id)


def all_have_fighter(db: Db, guild_id: int, key: str) -> bool:
    """Say whether a guild has leagues, each of them with a fighter of a folded name."""
    sql = """SELECT min(EXISTS (SELECT 1 FROM fighters WHERE league_id = leagues.id AND fighters.key = ?))
             FROM leagues WHERE guild_id = ?"""
    return bool(db.value(sql, key, guild_id))


def of_player(db: Db, user_id: int) -> list[LeagueRow]:
    """Return the leagues in which a user has a fighter or a school."""
    return db.all(
        LeagueRow,
        """SELECT * FROM leagues WHERE id IN (
               SELECT league_id FROM fighters WHERE owner_id = ?1 AND status != 'retired'
               UNION SELECT league_id FROM schools WHERE owner_id = ?1 AND NOT closed) ORDER BY key, id""",
        user_id,
    )


def settings(db: Db, league_id: int) -> str:
    """Return the settings that differ from their defaults, as a JSON object."""
    return settings_and_world(db, league_id)[0]


def settings_and_world(db: Db, league_id: int) -> tuple[str, str | None]:
    """Return `settings`, and the digest of the last world that was kept, in the one statement that every visit pays."""
    sql = """SELECT (SELECT json_group_object(key, json(value)) FROM settings WHERE league_id = ?1),
                    (SELECT digest FROM worlds WHERE league_id = ?1 ORDER BY id DESC LIMIT 1)"""
    found: tuple[str, str | None] = db.run(sql, league_id).fetchall()[0]
    return found


def put_setting(db: Db, league_id: int, key: str, value: object) -> None:
    """Store one setting."""
    if row := db.one(SettingRow, "SELECT * FROM settings WHERE league_id = ? AND key = ?", league_id, key):
        row.value = json.dumps(value)
        db.save(row)
    else:
        db.add(SettingRow(league_id=league_id, key=key, value=json.dumps(value)))


def size(db: Db, league_id: int) -> tuple[int, int]:
    """Count a league's player fighters and its matches."""
    fighters = db.value("SELECT count(*) FROM fighters WHERE league_id = ? AND kind = 'player'", league_id)
    return fighters, db.value("SELECT count(*) FROM matches WHERE league_id = ?", league_id)


def erase(db: Db, league_id: int) -> None:
    """Delete a league and everything in it, for good."""
    journal.stop(db)
    journal.forget_league(db, league_id)
    db.run("PRAGMA defer_foreign_keys = ON")
    for table, columns in reversed(schema.tables(db).items()):
        if "league_id" in columns:
            db.rewrite(f"DELETE FROM {table} WHERE league_id = ?", league_id)
    db.rewrite("DELETE FROM leagues WHERE id = ?", league_id)
