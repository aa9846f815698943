"""Schools: the houses to which the fighters of a campaign belong."""

from bot.store.fighters import Fighter
from bot.store.ledger import Account
from bot.store.rows import Db


class School(Account):
    """A school. One with no owner is played by the house."""

    table = "schools"
    key: str
    colour: str
    owner_id: int | None = None
    owner_name: str = ""
    closed: bool = False


def in_league(db: Db, league_id: int) -> list[School]:
    """Return a league's open schools, oldest first."""
    return db.all(School, "SELECT * FROM schools WHERE league_id = ? AND NOT closed ORDER BY id", league_id)


def owned(db: Db, league_id: int, user_id: int) -> School | None:
    """Return a player's school."""
    sql = "SELECT * FROM schools WHERE owner_id = ? AND league_id = ? AND NOT closed"
    return db.one(School, sql, user_id, league_id)


def members(db: Db, school_id: int) -> list[Fighter]:
    """Return all who have ever belonged to a school, oldest first."""
    return db.all(Fighter, "SELECT * FROM fighters WHERE school_id = ? ORDER BY id", school_id)


def dead(db: Db, school_id: int) -> list[Fighter]:
    """Return a school's dead, oldest first."""
    return db.all(Fighter, "SELECT * FROM fighters WHERE school_id = ? AND status = 'dead' ORDER BY id", school_id)


def ever(db: Db, league_id: int) -> list[School]:
    """Return every school that a league has had, oldest first."""
    return db.all(School, "SELECT * FROM schools WHERE league_id = ? ORDER BY id", league_id)
