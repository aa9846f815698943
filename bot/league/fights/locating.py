"""Finding the match that a command or a button means."""

from collections.abc import Callable

from bot.engine.errors import Refusal
from bot.engine.names import listed
from bot.league.core.session import Session
from bot.league.fighters import finding
from bot.league.fights import places
from bot.league.fights.fight import Fight
from bot.store import matches
from bot.store.matches import Match, Phase
from bot.store.sentences import say

MatchRef = str | int | None
"""A typed number or fighter's name, a button's id, or nothing for the obvious match."""


def number_in(typed: str) -> int | None:
    """Read "12", "#12" or "#12 and a label" as a number."""
    digits = typed.split()[0].removeprefix("#") if typed.strip().startswith("#") else typed.strip()
    return int(digits) if digits.isascii() and digits.isdigit() and len(digits) < 16 else None


def named(s: Session, ref: str | int) -> Fight:
    """Find a match by its number, or the latest of a fighter by their name."""
    if isinstance(ref, int):
        return Fight(s, s.record(Match, ref))
    if (number := number_in(ref)) is not None:
        match = s.db.find(Match, number)
        if not match or match.league_id not in (row.id for row in s.reachable()):
            raise Refusal(f"There is no match #{number} here. See /match list.")
        return named(s, number)
    fighter = finding.fighter(s, ref.partition(" vs ")[0])
    for match in matches.listing(s.db, s.league.id, fighter.id, 0, 1):
        return Fight(s, match)
    raise Refusal(f"{fighter.name} has had no match yet. See /match list.")


def unfinished(s: Session) -> list[Fight]:
    """Return the league's matches that are not over."""
    return [Fight(s, match) for match in matches.unfinished(s.db, s.league.id)]


def obvious(s: Session, ref: MatchRef, wanted: Callable[[Fight], object], otherwise: str) -> Fight:
    """Find the match that is named, or else the one in this place, or else the only one that is `wanted`."""
    if ref:
        return named(s, ref)
    going = [match.id for match in places.going_on(s)]
    found = [fight for each in going if wanted(fight := named(s, each))]
    if not found and all(places.chosen(s, each) for each in going):  # a scene is there for more than its fights
        found = [fight for fight in unfinished(s) if wanted(fight)]
    if going and len(found) < 2:
        return named(s, found[0].match.id if found else going[0])
    if len(found) > 1:
        names = listed((say("#{match} ({})", fight.headline, match=fight.match.id) for fight in found[:8]), "or")
        raise Refusal(
            f"Which match do you mean: {names}? Name it{'' if going else ', or use the command in its thread'}."
        )
    if not found:
        raise Refusal(otherwise)
    return found[0]


def require_live(fight: Fight) -> Fight:
    """Refuse a match that is not being fought turn by turn at this moment."""
    match = fight.match
    if match.over:
        raise Refusal(f"Match #{match.id} is over. See /match view {match.id}.")
    if fight.turns and match.status is not Phase.LIVE:
        raise Refusal(f"Match #{match.id} has not begun.")
    return fight
