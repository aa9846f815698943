"""The league's date: advancing it, pausing it, and what it brings next."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from bot.engine.errors import Refusal
from bot.engine.names import counted
from bot.league.core import timers
from bot.league.core.feature import WIRING, Duty
from bot.league.core.league import League
from bot.league.core.session import Action, Session
from bot.league.core.usecase import action, lookup
from bot.league.fighters import careers
from bot.league.fighters.roster import suspension_label
from bot.league.fights import turns
from bot.league.players.home import duties
from bot.store import fighters, journal

MOST_DAYS = 90


@dataclass(frozen=True, slots=True)
class Week:
    """What is due and what is ahead. `coming` is by the name of each of the visitor's fighters."""

    league: League
    today: date
    next_day: datetime
    duties: Sequence[Duty]
    fixtures: Sequence[tuple[str, datetime | None]]
    coming: dict[str, list[str]]


def _redate(act: Action) -> None:
    """Store the new date, and set the timers off the journal, or undoing any one fight would undo the date too."""
    act.db.save(act.league.row)
    journal.stop(act.db)
    timers.redate(act)


@action
def advance(act: Action, days: int, reason: str = "") -> str:
    """Skip days of the league's calendar. Return what was done."""
    act.require_gm()
    act.require_running()
    if not 1 <= days <= MOST_DAYS:
        raise Refusal(f"The calendar advances by 1 to {MOST_DAYS} days at a time. To go back, use /gm undo.")
    act.league.row.day_offset += days
    summary = f"Advanced the calendar by {counted(days, 'day')}, to {act.today:%A %d %B %Y}."
    act.rule(summary, reason)
    _redate(act)
    return summary


@action
def pause(act: Action, reason: str = "") -> str:
    """Stop the calendar and every deadline. Return what was done."""
    act.require_gm()
    act.require_running()
    act.league.row.paused_at = act.now
    act.db.save(act.league.row)
    summary = f"Paused {act.league.name}. Its calendar, fights and deadlines stand still."
    act.rule(summary, reason)
    return summary


@action
def resume(act: Action, reason: str = "") -> str:
    """Go on from the date of the pause, with the time that was left on each deadline. Return what was done."""
    act.require_gm()
    row, stopped_on = act.league.row, act.today
    if not row.paused_at:
        raise Refusal(f"{row.name} is not paused.")
    gap, row.paused_at = act.now - row.paused_at, None
    row.day_offset -= (act.today - stopped_on).days
    summary = f"Resumed {row.name}, on {act.today:%A %d %B %Y} by its calendar."
    act.rule(summary, reason)
    _redate(act)
    timers.postpone(act.db, gap, row.id)
    turns.call_everyone(act)
    return summary


def fixtures(s: Session) -> list[tuple[str, datetime | None]]:
    """List the league's coming events, each as a line and its time."""
    return [fixture for source in WIRING.fixtures for fixture in source(s)]


@lookup
def week(s: Session) -> Week:
    """Show the date, and what the calendar holds for the visitor's fighters."""
    calendar, mine = s.league.game.calendar, fighters.owned(s.db, s.league.id, s.user_id)
    coming = {career.name: list(calendar.coming(career)) for career in careers.view_all(s, mine)} if calendar else {}
    for row in mine:
        if suspended := suspension_label(row, s.today):
            coming.setdefault(row.name, []).insert(0, suspended)
    return Week(s.league, s.today, s.league.moment_of(s.today + timedelta(1)), duties(s), fixtures(s), coming)
