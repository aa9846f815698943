"""Who has stopped fighting, and so holds no place in the rankings."""

from collections.abc import Iterable
from datetime import date, timedelta

from bot.league.core.session import Session
from bot.store import standings
from bot.store.fighters import Fighter


def _joined(s: Session, fighter: Fighter) -> date:
    """Date a fighter's arrival. If the calendar has skipped since, only their first past standing shows it."""
    made = s.league.clock_at(fighter.created_at).astimezone(s.league.zone).date()
    return min(made, standings.first_change(s.db, fighter.id))


def idle(s: Session, fighter_ids: Iterable[int], day: date) -> set[int]:
    """Return those who had neither fought nor joined in the `idle_days` up to a date.

    Where nobody has fought in that time, nobody has been overtaken, and the table stands.
    """
    since = day - timedelta(s.league.settings.idle_days)
    active = standings.fought_between(s.db, s.league.id, since, day)
    resting = (each for each in fighter_ids if active and each not in active)
    return {each for each in resting if _joined(s, s.db.get(Fighter, each)) <= since}
