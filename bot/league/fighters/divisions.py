"""Divisions: a title may belong to one, and a fighter to several."""

from collections.abc import Iterable

from bot.engine.errors import Refusal
from bot.engine.names import fold, tidy
from bot.league.core.session import Session
from bot.store import titles
from bot.store.fighters import Fighter
from bot.store.titles import Title

OPEN = "none"  # what a GM types for no division


def of(fighter: Fighter) -> list[str]:
    """Return a fighter's divisions."""
    return fighter.divisions.split(",") if fighter.divisions else []


def in_league(s: Session) -> list[str]:
    """Return the divisions that have a title."""
    return list(dict.fromkeys(title.division for title in titles.in_league(s.db, s.league.id) if title.division))


def read(s: Session, typed: str) -> str:
    """Return a division's name, as the league spells it if it has one like it."""
    name = tidy(typed, "A division's name")
    if "," in name:
        raise Refusal("A division's name cannot have a comma in it, and a title has only one division.")
    return next((known for known in in_league(s) if fold(known) == fold(name)), name)


def belongs(fighter: Fighter, division: str) -> bool:
    """Say whether a fighter is in a division."""
    return fold(division) in map(fold, of(fighter))


def put(fighter: Fighter, names: Iterable[str]) -> None:
    """Set all of a fighter's divisions. The caller saves the fighter."""
    fighter.divisions = ",".join({fold(name): name for name in names}.values())


def admits(title: Title, fighter: Fighter) -> bool:
    """Say whether a fighter may challenge for a title."""
    return not title.division or belongs(fighter, title.division)


def require_member(title: Title, fighter: Fighter) -> None:
    """Refuse a fighter who may not challenge for a title."""
    if not admits(title, fighter):
        raise Refusal(
            f"{fighter.name} is not in the {title.division} division, to which {title.name} belongs. "
            "A player joins it in /fighter edit, and a GM adds fighters with /gm title edit."
        )


def apart(one: Fighter, other: Fighter) -> bool:
    """Say whether two fighters have no division in common, unless neither has any."""
    return bool(one.divisions or other.divisions) and not any(belongs(other, name) for name in of(one))
