"""The record of every action, for a GM."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.engine.names import fold
from bot.league.core.league import League
from bot.league.core.session import Session
from bot.league.core.usecase import lookup
from bot.store import actions
from bot.store.actions import Entry, Weight

PAGE = 10
KINDS = {
    "all": (Weight.PLAY, Weight.RESULT, Weight.RULING, Weight.TIMER, Weight.FINAL),
    "results": (Weight.RESULT,),
    "rulings": (Weight.RULING, Weight.FINAL),
    "play": (Weight.PLAY,),
    "timers": (Weight.TIMER,),
    "upkeep": (Weight.UPKEEP,),
}


@dataclass(frozen=True, slots=True)
class Filter:
    """Which actions to list. `text` is a fighter's name or any other words."""

    kind: str = "all"
    user_id: int = 0
    text: str = ""


@dataclass(frozen=True, slots=True)
class LogPage:
    """Actions, newest first."""

    league: League
    entries: Sequence[Entry]
    more: bool


@lookup
def page(s: Session, wanted: Filter, number: int = 0, league_id: int | None = None, size: int = PAGE) -> LogPage:
    """List actions. Sealed ones are never among them."""
    league = s.enter(league_id) if league_id else s.league
    s.require_gm()
    found = actions.page(
        s.db,
        league.id,
        KINDS[wanted.kind],
        user_id=wanted.user_id or None,
        text=fold(wanted.text),
        skip=number * size,
        limit=size + 1,
    )
    return LogPage(league, found[:size], more=len(found) > size)
