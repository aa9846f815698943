"""Who is in which stable. A stable is no more than a name that its members share."""

from bot.engine.names import fold
from bot.league.core.session import Session
from bot.store import fighters
from bot.store.fighters import Fighter


def members(s: Session, name: str) -> list[Fighter]:
    """Return a stable's members, by name. There are none if there is no such stable."""
    key = fold(name)
    return [row for row in fighters.roster(s.db, s.league.id) if row.stable and fold(row.stable) == key]


def mates(s: Session, fighter: Fighter) -> list[Fighter]:
    """Return the others in a fighter's stable, who are the first to run in for them."""
    return [row for row in members(s, fighter.stable) if row.id != fighter.id] if fighter.stable else []


def spelled(s: Session, name: str) -> str:
    """Return a stable's name as its members have it or, if it is new, as it is given."""
    return next((row.stable for row in members(s, name)), name)
