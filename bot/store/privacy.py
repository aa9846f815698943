"""Finding and erasing what is kept about a user. It goes by the names of columns, so new tables are covered."""

from collections.abc import Callable, Collection, Container, Iterator

from bot.store import schema, sentences, transfer
from bot.store.rows import Db
from bot.store.sentences import BESIDE, About
from bot.store.transfer import Tables

USER_COLUMNS = ("owner_id", "user_id", "maker_id", "judge_id", "author_id")
OUR_WORDS = ("summary", "ruling", "outcome", "remark", "undos", "text")
"""Columns of sentences that the bot wrote. Where one has its mentions beside it, it may name a user or a number."""

ERASED = "[Erased at the writer's request.]"
NOBODY = "a former member"

_FORMERLY = "overwritten WHERE old = ? AND col IN ('owner_id', 'author_id')"
_NAME_BESIDE = {"owner_id": "owner_name", "user_id": "user_name"}
_PERSONAL = ("absences", "drafts", "inbox", "outbox", "portraits", "regulars", "own_words", "namesakes")  # theirs alone
_ONLOOKING = ("picks", "laurels")  # no undo could bring back what these hold of a user
_NAMING_ONLOOKERS = "kind IN ('WeeklyDigest', 'SeasonFinale')"
_THEIRS_THROUGH = {"fighter_id": "fighters", "school_id": "schools"}
_NOT_THEIRS_TO_SEE = {
    "matches": (
        "booked_winner",
        "booked_finish",
        "run_in_id",
        "secret",
        "stamina_a",
        "stamina_b",
        "scene",
        "bout",
        "lane",
    ),
    "steps": ("deed", "prompts", "events", "state"),
    "actions": ("key",),
}


def _user_columns(db: Db) -> Iterator[tuple[str, str, list[str]]]:
    for table, columns in schema.tables(db).items():
        yield from ((table, column, columns) for column in USER_COLUMNS if column in columns)


def _sentence_columns(db: Db) -> Iterator[tuple[str, str]]:
    for table, columns in schema.tables(db).items():
        yield from ((table, column) for column in sentences.columns_among(columns) if column in OUR_WORDS)


def leagues_of(db: Db, user_id: int, *, onlooking: bool = True) -> list[int]:
    """Return the leagues that know of a user, if only in what an undo could bring back, or only by their picks."""
    found = set(db.column(f"SELECT league_id FROM actions WHERE id IN (SELECT action_id FROM {_FORMERLY})", user_id))
    for table, column, columns in _user_columns(db):
        if "league_id" in columns and (onlooking or table not in _ONLOOKING):
            found.update(db.column(f"SELECT DISTINCT league_id FROM {table} WHERE {column} = ?", user_id))
    # A name can outlast every row of its bearer's: one who was given a fighter, and lost it, may never have acted.
    naming = f"""SELECT league_id FROM actions WHERE instr(summary_mentions, '"{About.MEMBER}"')
                 AND instr(summary_mentions, ?)"""
    found.update(db.column(naming, f'"{About.MEMBER}",{user_id},'))
    return sorted(found - {None})


def users_in(db: Db, league_id: int) -> set[int]:
    """Return everyone whom a league knows of."""
    sql = "SELECT DISTINCT {1} FROM {0} WHERE league_id = ? AND {1} IS NOT NULL"
    places = ((table, column) for table, column, columns in _user_columns(db) if "league_id" in columns)
    return {user_id for place in places for user_id in db.column(sql.format(*place), league_id)}


def latest_name(db: Db, league_id: int, user_id: int | None) -> str:
    """Return the name under which a user last did something in a league."""
    sql = "SELECT user_name FROM actions WHERE league_id = ? AND user_id = ? ORDER BY id DESC LIMIT 1"
    return str(db.value(sql, league_id, user_id) or NOBODY)


def names_of(db: Db, user_id: int) -> set[str]:
    """Return every name that a user is stored under, or would be after an undo."""
    found = db.column(
        f"""SELECT name.old FROM (SELECT * FROM {_FORMERLY}) AS owner
            CROSS JOIN journal AS lost USING (action_id, line)
            CROSS JOIN journal AS same INDEXED BY journal_by_row USING (action_id, tbl, row_id)
            CROSS JOIN overwritten AS name ON (name.action_id, name.line) = (same.action_id, same.line)
            WHERE owner.col = 'owner_id' AND name.col = 'owner_name'""",
        user_id,
    )
    for table, column, columns in _user_columns(db):
        if (name := _NAME_BESIDE.get(column)) in columns:
            found += db.column(f"SELECT DISTINCT {name} FROM {table} WHERE {column} = ?", user_id)
    return set(filter(None, found))


def holdings(db: Db, user_id: int) -> Tables:
    """Return the rows that name a user or belong to their fighters and schools, without what is kept from them."""
    found: Tables = {"users": transfer.records(db, "SELECT * FROM users WHERE id = ?", user_id)}
    owned = "IN (SELECT id FROM {} WHERE owner_id = ?1)".format
    for table, columns in schema.tables(db).items():
        tests = [f"{column} = ?1" for column in USER_COLUMNS if column in columns and column != "judge_id"]
        if table == "ledger":
            tests = [f"holder = '{each}' AND holder_id {owned(each)}" for each in _THEIRS_THROUGH.values()]
        elif not tests:
            tests = [f"{column} {owned(parent)}" for column, parent in _THEIRS_THROUGH.items() if column in columns]
        if tests and table != "outbox":
            hidden = ("seed", *_NOT_THEIRS_TO_SEE.get(table, ()))
            shown = [each for each in columns if each not in hidden and not each.endswith(BESIDE)]
            sql = f"SELECT {', '.join(shown)} FROM {table} WHERE {' OR '.join(tests)}"
            found[table] = transfer.records(db, sql, user_id)
    # Having written a fighter's story gives no right to their sheet, which may hold standing orders.
    found["fighters"] = [
        row if row["owner_id"] == user_id else {"name": row["name"], "story": row["story"]} for row in found["fighters"]
    ]
    return {table: rows for table, rows in found.items() if rows}


def deeds_of(db: Db, user_id: int) -> set[int]:
    """Return the ids of a user's actions."""
    return set(db.column("SELECT id FROM actions WHERE user_id = ?", user_id))


def prose_of(db: Db, user_id: int) -> set[str]:
    """Return the posts that a user has written."""
    places = (table for table, column, columns in _user_columns(db) if column == "author_id" and "prose" in columns)
    return {prose for table in places for prose in db.column(f"SELECT prose FROM {table} WHERE author_id = ?", user_id)}


def reword(
    db: Db, league_id: int, change: Callable[[str], str], but: Callable[[str], Container[int]] = lambda _table: ()
) -> None:
    """Pass every sentence that the bot has stored for a league through a function, with its mentions.

    `but` gives the ids of the rows to leave in a table.
    """
    for table, column in _sentence_columns(db):
        left = but(table)
        sql = f"SELECT id, {column}, {column}{BESIDE} FROM {table} WHERE league_id = ? AND {column} != ''"
        for row_id, text, stored in db.run(sql, league_id).fetchall():
            if row_id in left:
                continue
            old = sentences.unpacked(text, stored)
            if (new := change(old)) != old or sentences.mentions_in(new) != old.mentions:
                update = f"UPDATE {table} SET {column} = ?, {column}{BESIDE} = ? WHERE id = ?"
                db.rewrite(update, new, sentences.packed(new), row_id)


def erase(db: Db, user_id: int) -> None:
    """Take a user's id, names, reasons, prose and pictures out of every table but the journal."""
    # A move that a GM takes back becomes a draft of whoever has the fighter by then.
    for prose in prose_of(db, user_id) & set(db.column("SELECT value FROM drafts, json_each(body)")):
        db.rewrite("DELETE FROM drafts WHERE ? IN (SELECT value FROM json_each(body))", prose)
    theirs = "SELECT id FROM actions WHERE user_id = ?1"
    reasoned = f"{theirs} AND reason != '' UNION SELECT undone_by FROM actions WHERE user_id = ?1 AND reason != ''"
    near = "league_id IN (SELECT league_id FROM actions WHERE user_id = ?1)"
    statements = [
        f"UPDATE ledger SET memo = '' WHERE action_id IN ({reasoned})",
        f"DELETE FROM inbox WHERE {near} AND action_id IN ({theirs} AND reason != '')",
        f"DELETE FROM outbox WHERE place = 'dm' AND action_id IN ({theirs} AND reason != '')",
        f"UPDATE actions SET reason = '', key = NULL, user_name = '{NOBODY.capitalize()}' WHERE user_id = ?1",
        f"""UPDATE fighters SET portrait_id = NULL
            WHERE {near} AND portrait_id IN (SELECT id FROM portraits WHERE user_id = ?1)""",
        "UPDATE fighters SET story = '' WHERE author_id = ?1",
        "UPDATE steps SET deed = json_remove(deed, '$.quote') WHERE author_id = ?1",
        "UPDATE petitions SET body = '{}' WHERE user_id = ?1 AND due_at IS NULL",
        "DELETE FROM users WHERE id = ?1",
        f"""UPDATE posts SET stale = stale + 1
            WHERE {_NAMING_ONLOOKERS} AND league_id IN (SELECT league_id FROM picks WHERE owner_id = ?1)""",
    ]
    for table, column, columns in _user_columns(db):
        if column == "author_id" and "prose" in columns:
            db.rewrite(f"UPDATE {table} SET prose = ? WHERE author_id = ?", ERASED, user_id)
        nameless = ", owner_name = ''" if column == "owner_id" and "owner_name" in columns else ""
        change = "DELETE FROM {}" if table in _PERSONAL else f"UPDATE {{}} SET {column} = NULL{nameless}"
        statements.append(f"{change.format(table)} WHERE {column} = ?1")
    for statement in statements:
        db.rewrite(statement, user_id)


def forget_strangers(db: Db, user_ids: Collection[int]) -> None:
    """Drop the preferences, absences and drafts of those among some users who play in no league."""
    for user_id in user_ids:
        known = "SELECT 1 FROM fighters WHERE owner_id = ?1 UNION ALL SELECT 1 FROM schools WHERE owner_id = ?1 LIMIT 1"
        if not db.value(known, user_id):
            for table, column in (("users", "id"), ("absences", "user_id"), ("drafts", "user_id")):
                db.rewrite(f"DELETE FROM {table} WHERE {column} = ?", user_id)


def overwrite(db: Db) -> None:
    """Empty the write-ahead log, which keeps old copies of pages. It takes a transaction of its own."""
    db.run("COMMIT")
    db.run("PRAGMA wal_checkpoint(TRUNCATE)")
