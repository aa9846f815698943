"""Planning ahead: the times that a GM types, and the league as it will be then."""

from copy import copy
from datetime import datetime

from bot.league.core import times
from bot.league.core.context import Visit
from bot.league.core.session import Session
from bot.league.core.usecase import lookup


@lookup
def _local_time(s: Session) -> datetime:
    s.require_gm()
    return s.now.astimezone(s.league.zone)


async def read_time(visit: Visit, typed: str) -> datetime:
    """Read a GM's words as a coming instant, in the league's zone."""
    return await visit.office.worker.run(times.parse, typed, await _local_time(visit))


def spelled(s: Session, moment: datetime) -> str:
    """Write an instant in the league's zone."""
    return times.spelled(moment.astimezone(s.league.zone))


def as_of(s: Session, moment: datetime) -> Session:
    """Return a session for reading the league by another date, such as to see who will have healed by then."""
    shifted = copy(s)
    shifted.now = moment
    return shifted
