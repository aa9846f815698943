"""Rumbles, who has joined one, and the fighters who were dealt in a member's own name."""

from collections.abc import Callable, Collection, Container
from datetime import datetime

from bot.store import schema
from bot.store.matches import Match
from bot.store.rows import Db, Row, slots

_NAMING_FIGHTERS = (("ledger", "memo"), ("entrants", "changes"), ("laurels", "holder"), ("laurels", "detail"))
"""The bot's own words that have no mentions beside them."""

_LINK_TO = {"actions": "action_id", "matches": "match_id"}
_TEAMS = (
    ("fighters", "team", "team = ?", "id, partner_id"),
    ("contestants", "team", "team = ?", "fighter_id, partner_id"),
    ("petitions", "json_extract(body, '$.name')", "body = json_set(body, '$.name', ?)", "fighter_id, other_id"),
)


class Rumble(Row):
    """A rumble is open until `due_at`. One that closed with no match was called off."""

    table = "rumbles"
    league_id: int
    maker_id: int | None = None
    due_at: datetime | None = None
    closed_at: datetime | None = None
    match_id: int | None = None
    last_action: int = 0


class Rumbler(Row):
    """A fighter who waits for a rumble to start."""

    table = "rumblers"
    league_id: int
    rumble_id: int
    fighter_id: int


class Namesake(Row):
    """A member's display name, as it was given to a fighter."""

    table = "namesakes"
    league_id: int
    user_id: int
    dealt_id: int | None  # the fighter, whom an undo may have removed
    name: str
    at: datetime


def open_in(db: Db, league_id: int) -> Rumble | None:
    """Return the rumble that can be joined."""
    sql = "SELECT * FROM rumbles WHERE league_id = ? AND due_at IS NOT NULL ORDER BY id DESC LIMIT 1"
    return db.one(Rumble, sql, league_id)


def last_closed(db: Db, league_id: int, user_id: int) -> Rumble | None:
    """Return the latest rumble that was fought, or that one user opened in vain."""
    sql = """SELECT * FROM rumbles WHERE league_id = ? AND due_at IS NULL AND (match_id IS NOT NULL OR maker_id = ?)
             ORDER BY id DESC LIMIT 1"""
    return db.one(Rumble, sql, league_id, user_id)


def rumblers(db: Db, rumble_id: int) -> list[Rumbler]:
    """Return who has joined, in order."""
    return db.all(Rumbler, "SELECT * FROM rumblers WHERE rumble_id = ? ORDER BY id", rumble_id)


def of_match(db: Db, match_id: int) -> Rumble | None:
    """Return the rumble that became a match."""
    return db.one(Rumble, "SELECT * FROM rumbles WHERE match_id = ?", match_id)


def namesakes(db: Db, league_id: int, user_id: int) -> list[Namesake]:
    """Return a user's names that were given to fighters, the latest first."""
    sql = "SELECT * FROM namesakes WHERE user_id = ? AND +league_id = ? ORDER BY id DESC"
    return db.all(Namesake, sql, user_id, league_id)


def fought_since(db: Db, league_id: int, since: datetime) -> list[Match]:
    """Return the matches whose bout may have been fixed after some time."""
    sql = """SELECT * FROM matches WHERE league_id = ?1 AND bout IS NOT NULL
             AND (ended_at IS NULL OR ended_at >= ?2 OR created_at >= ?2 OR origin != 'played')"""
    return db.all(Match, sql, league_id, since)


def proper_names(db: Db, league_id: int) -> list[str]:
    """Return what a league, and all in it but its fighters, are called."""
    named = [(table, "name") for table in ("titles", "shows", "tournaments", "seasons")]
    named += [("fighters", "team"), ("fighters", "stable")]
    parts = [f"SELECT {column} FROM {table} WHERE league_id = ?1" for table, column in named]
    return db.column(" UNION ".join(["SELECT name FROM leagues WHERE id = ?1", *parts]), league_id)


def rekey(db: Db, given: Namesake, old: str, new: str) -> None:
    """Replace the name by which a fighter's past standings are sorted."""
    db.rewrite("UPDATE past_standings SET key = ? WHERE fighter_id = ? AND key = ?", new, given.dealt_id, old)


def about_others(db: Db, given: Namesake) -> Callable[[str], set[int]]:
    """Return what finds a table's rows in which a dealt name is somebody else's.

    They are of an action from before it was dealt, or are about a fighter who has that name now and not about the one
    who was dealt it.
    """
    league_id, dealt_id = given.league_id, given.dealt_id
    sql = "SELECT id FROM fighters WHERE league_id = ? AND name = ? AND id IS NOT ?"
    others = db.column(sql, league_id, given.name, dealt_id)
    earlier = set(db.column("SELECT id FROM actions WHERE league_id = ? AND at < ?", league_id, given.at))

    def concerning(ids: Collection[int]) -> dict[str, set[int]]:
        in_action = "SELECT id FROM actions WHERE league_id = ? AND instr(' ' || fighter_ids || ' ', ?)"
        return {
            "action_id": {action_id for each in ids for action_id in db.column(in_action, league_id, f" {each} ")},
            "match_id": set(db.column(f"SELECT match_id FROM entrants WHERE fighter_id IN ({slots(ids)})", *ids)),
            "fighter_id": set(ids),
            "other_id": set(ids),
        }

    theirs, ours = concerning(others), concerning([dealt_id] if dealt_id and others else [])
    theirs["action_id"] |= earlier

    def rows(table: str) -> set[int]:
        links = {_LINK_TO[table]: "id"} if table in _LINK_TO else {}
        links |= {column: column for column in schema.columns_of(db, table) if column in theirs}
        sql = f"SELECT {', '.join(['id', *links.values()])} FROM {table} WHERE league_id = ?"
        return {
            row_id
            for row_id, *ids in db.run(sql, league_id)
            if any(each in theirs[link] for link, each in zip(links, ids, strict=True))
            and not any(each in ours[link] for link, each in zip(links, ids, strict=True))
        }

    return rows


def rename_teams(db: Db, given: Namesake, change: Callable[[str], str]) -> None:
    """Pass the name of each team that a dealt fighter is in, was entered in or was asked into through a function."""
    for table, name, setting, members in _TEAMS:
        sql = f"SELECT id, {name} FROM {table} WHERE league_id = ? AND ? IN ({members}) AND {name} != ''"
        for row_id, team in db.run(sql, given.league_id, given.dealt_id).fetchall():
            db.rewrite(f"UPDATE {table} SET {setting} WHERE id = ?", change(team), row_id)


def reword(
    db: Db, league_id: int, name: str, change: Callable[[str], str], but: Callable[[str], Container[int]]
) -> None:
    """Pass the memos, lists of changes and awards that hold a name through a function, `but` for some rows."""
    for table, column in _NAMING_FIGHTERS:
        sql, left = f"SELECT id, {column} FROM {table} WHERE league_id = ? AND instr({column}, ?)", but(table)
        for row_id, text in db.run(sql, league_id, name).fetchall():
            if row_id not in left:
                db.rewrite(f"UPDATE {table} SET {column} = ? WHERE id = ?", change(text), row_id)
