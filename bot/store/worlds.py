"""The versions of a league's world. One is never changed or undone, and stays for good once a match is fought in it."""

import json

from bot.engine.world import SHIPPED, World, from_text
from bot.store import leagues
from bot.store.rows import Db, Row

SETTING = "world"
"""The setting that holds the digest of the version in force, which undo can put back."""
MOST_CACHED = 64

_by_digest: dict[str, World] = {}


class WorldRow(Row):
    """One version."""

    table = "worlds"
    league_id: int
    digest: str
    body: str
    fought: bool = False
    action_id: int = 0  # the last to replace it


def version(db: Db, league_id: int, digest: str) -> World:
    """Return one of a league's versions."""
    if not digest:
        return SHIPPED
    row_id = db.value("SELECT id FROM worlds WHERE league_id = ? AND digest = ?", league_id, digest)
    if row_id and (known := _by_digest.get(digest)):
        return known
    world = from_text(db.get(WorldRow, row_id).body)
    if len(_by_digest) >= MOST_CACHED:
        _by_digest.clear()
    _by_digest[world.digest] = world  # by its content, whatever the row claims
    return world


def latest(db: Db, league_id: int) -> str:
    """Return the digest of the version that was last kept."""
    return leagues.settings_and_world(db, league_id)[1] or ""


def _store(db: Db, league_id: int, world: World) -> None:
    sql = "SELECT 1 FROM worlds WHERE league_id = ? AND digest = ?"
    if world.digest and not db.value(sql, league_id, world.digest):
        db.add(WorldRow(league_id=league_id, digest=world.digest, body=world.text))


def keep(db: Db, league_id: int, world: World) -> str:
    """Store for good a version that a match is fought in. Return its digest."""
    _store(db, league_id, world)
    db.run("UPDATE worlds SET fought = 1 WHERE league_id = ? AND digest = ? AND NOT fought", league_id, world.digest)
    return world.digest


def put_in_force(db: Db, league_id: int, world: World, action_id: int) -> None:
    """Choose a version, and drop those that no match was fought in and no undo can bring back."""
    before = json.loads(leagues.settings(db, league_id)).get(SETTING)
    db.run("UPDATE worlds SET action_id = ? WHERE league_id = ? AND digest = ?", action_id, league_id, before)
    _store(db, league_id, world)
    leagues.put_setting(db, league_id, SETTING, world.digest)
    db.run(
        """DELETE FROM worlds WHERE league_id = ? AND NOT fought AND digest NOT IN (?, ?)
           AND action_id < (SELECT min(action_id) FROM journal)""",
        *(league_id, world.digest, latest(db, league_id)),
    )
