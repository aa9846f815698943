"""Finding the fighter that a command or a button means."""

from bot.engine.errors import Refusal
from bot.engine.names import fold, listed, unknown
from bot.league.core.session import Session
from bot.store import fighters
from bot.store.fighters import Fighter, Status

FighterRef = str | int | None
"""A typed name, a button's id, or nothing for the visitor's only fighter."""


def fighter(s: Session, ref: FighterRef) -> Fighter:
    """Find any fighter of the league."""
    if isinstance(ref, int):
        return s.record(Fighter, ref)
    if not ref:
        return only_fighter(s)
    if found := fighters.named(s.db, s.league.id, fold(ref)):
        return found
    names = (name for name, *_ in fighters.labels(s.db, s.league.id))
    raise unknown(ref, names, f"fighter in {s.league.name}", "See /roster.")


def only_fighter(s: Session) -> Fighter:
    """Return the visitor's fighter, if they have exactly one."""
    mine = fighters.owned(s.db, s.league.id, s.user_id)
    if not mine:
        raise Refusal(f"You have no fighter in {s.league.name}. Make one with /fighter create.")
    if len(mine) > 1:
        raise Refusal(f"You have {listed(each.name for each in mine)}. Say which with the fighter option.")
    return mine[0]


def own(s: Session, ref: FighterRef, *, even_gone: bool = False) -> Fighter:
    """Find one of the visitor's own fighters."""
    found = fighter(s, ref)
    if found.owner_id != s.user_id:
        raise Refusal(f"{found.name} is not your fighter. /me lists yours.")
    if found.gone and not even_gone:
        raise Refusal(f"{found.name} is {found.status}. Start again with /fighter create.")
    return found


def absence(found: Fighter) -> str:
    """Say why a fighter is not in play at all, or nothing if they are."""
    reasons = {Status.PENDING: "is waiting for a GM's approval", Status.IN_DOUBT: "lies between life and death"}
    return "" if found.status is Status.ACTIVE else f"{found.name} {reasons.get(found.status, f'is {found.status}')}."


def in_play(found: Fighter) -> Fighter:
    """Refuse a fighter who is pending, dying or gone."""
    if reason := absence(found):
        raise Refusal(reason)
    return found
