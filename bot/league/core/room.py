"""How much one guild may keep. Each limit is far above real play."""

from bot.engine.errors import Refusal
from bot.league.core.session import Session
from bot.store import sizes

MOST_LEAGUES = 25
MOST_FIGHTERS = 1000  # of a league, who have neither retired nor died
MOST_PORTRAITS = 500  # of a league
FORMER_PORTRAITS = 10  # of one player's retired and dead fighters in a league


def for_a_league(s: Session) -> None:
    """Refuse one league too many."""
    if len(s.reachable()) >= MOST_LEAGUES:
        raise Refusal(f"A server can have {MOST_LEAGUES} leagues. Try again after /league delete has made room.")


def fighters_to_come(s: Session) -> int:
    """Count the fighters that a league still has room for."""
    return max(MOST_FIGHTERS - sizes.fighters_in_play(s.db, s.league.id), 0)


def for_fighters(s: Session, more: int = 1) -> None:
    """Refuse to take a league past its number of fighters."""
    if (present := sizes.fighters_in_play(s.db, s.league.id)) + more > MOST_FIGHTERS:
        limit = f"A league can have {MOST_FIGHTERS:,} fighters at a time, and {s.league.name} has {present:,}."
        raise Refusal(f"{limit} Try again when some have retired.")


def for_portraits(s: Session) -> None:
    """Having added a portrait, drop the visitor's surplus of former fighters', and refuse if there are too many."""
    sizes.drop_former_portraits(s.db, s.league.id, s.user_id, FORMER_PORTRAITS)
    if sizes.portraits_in_play(s.db, s.league.id) > MOST_PORTRAITS:
        limit = f"{MOST_PORTRAITS} fighters of a league can have a portrait at a time."
        raise Refusal(f"{limit} Try again when one of them has retired.")
