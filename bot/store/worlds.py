"""The versions of a league's world. One is never changed or undone, since matches were fought in it."""

from bot.engine.world import SHIPPED, World, from_text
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
    return db.value("SELECT digest FROM worlds WHERE league_id = ? ORDER BY id DESC LIMIT 1", league_id) or ""


def keep(db: Db, league_id: int, world: World) -> str:
    """Store a version, unless the league has it. Return its digest."""
    sql = "SELECT 1 FROM worlds WHERE league_id = ? AND digest = ?"
    if world.digest and not db.value(sql, league_id, world.digest):
        db.add(WorldRow(league_id=league_id, digest=world.digest, body=world.text))
    return world.digest
