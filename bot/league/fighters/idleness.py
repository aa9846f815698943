"""Who has stopped fighting, and so holds no place in the rankings."""

from collections.abc import Iterable
from datetime import date, timedelta

from bot.league.core.session import Session
from bot.league.core.standings import arrived_on
from bot.store import standings
from bot.store.fighters import Fighter


def idle(s: Session, fighter_ids: Iterable[int], day: date) -> set[int]:
    """Return those who had neither fought nor joined in the `idle_days` up to a date.

    Where nobody has fought in that time, nobody has been overtaken, and the table stands.
    """
    since, everyone = day - timedelta(s.league.settings.idle_days), list(fighter_ids)
    resting = standings.rested_between(s.db, everyone, since, day)
    if len(resting) == len(everyone) and not standings.fought_between(s.db, s.league.id, since, day):
        return set()
    return {each for each in resting if arrived_on(s.db, s.league, s.db.get(Fighter, each)) <= since}
