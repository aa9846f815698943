"""Everything that waits for a time: how it is declared, and moved after a stoppage."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import TypeAlias, TypeVar

from bot.league.core.context import Visit
from bot.league.core.feature import WIRING, Feature, Timer
from bot.league.core.session import Action, Session
from bot.league.core.usecase import chore, commit, jotting, perform
from bot.store import journal, outbox, people, posts, schema, tidying, timers
from bot.store.leagues import LeagueRow
from bot.store.rows import Db, Row
from bot.store.timers import Among

R = TypeVar("R", bound=Row)
T = TypeVar("T")
Handler: TypeAlias = Callable[[Action, R], None]
Listing: TypeAlias = Callable[[Db, datetime], list[int]]
Query: TypeAlias = Callable[[Db, datetime, Among], list[int]]

BRIEF_STOP = timedelta(minutes=2)
LONG_STOP = timedelta(days=3)  # beyond which the calendar stands still too, as in a pause
DOUBT = timedelta(days=1)  # in which an operator can put a wrong clock right, before anything is erased by it
_SLACK = timedelta(hours=1)  # so that a jump and its correction, measured a little apart, come to as many days
UNDO_REACH = timedelta(days=30)
KEEP_NOTES = timedelta(days=120)
_SWEPT = 1000  # rows in one job
_JOURNAL_SWEEPS = 5  # in one heartbeat


def _timer(
    name: str,
    shape: type[R],
    due: Callable[[Db, datetime, int], list[int]],
    is_due: Callable[[Db, int, datetime], bool],
    handle: Handler[R],
) -> Timer:
    def within(db: Db, visit: Visit, row_id: int) -> None:
        # Checking inside the transaction that acts is what makes a timer fire only once.
        if is_due(db, row_id, visit.office.now()):
            perform(db, visit, lambda act: handle(act, act.record(shape, row_id)))

    async def fire(visit: Visit, row_id: int) -> None:
        await commit(visit, lambda db: within(db, visit, row_id), f"the timer of {name}")

    return Timer(name, due, fire, shape, within)


def on_due(shape: type[R], handle: Handler[R]) -> Timer:
    """Make the timer that acts when a row's `due_at` comes. The action must move or clear `due_at`."""
    return _timer(
        shape.table,
        shape,
        lambda db, now, limit: timers.due(db, shape, now, limit),
        lambda db, row_id, now: timers.is_due(db, shape, row_id, now),
        handle,
    )


def on_listed(name: str, shape: type[R], listing: Listing, handle: Handler[R]) -> Timer:
    """Make a timer that acts on each row that a query lists, again and again until it no longer does.

    This waits for a state of affairs rather than for a time, and so needs no shared row to be written.
    """
    return _timer(
        name,
        shape,
        lambda db, now, limit: listing(db, now)[:limit],
        lambda db, row_id, now: row_id in listing(db, now),
        handle,
    )


def on_queried(name: str, shape: type[R], query: Query, handle: Handler[R]) -> Timer:
    """Make an `on_listed` timer whose listing can be narrowed, as one must be that many leagues join at once."""
    return _timer(
        name,
        shape,
        lambda db, now, limit: query(db, now, Among(limit=limit)),
        lambda db, row_id, now: bool(query(db, now, Among(row_id))),
        handle,
    )


def when_due(shape: type[R], *, deadlines: tuple[str, ...] = ()) -> Callable[[Handler[R]], Handler[R]]:
    """Wire in an outside program's own `on_due` timer. The project's are declared by their features."""

    def declare(handle: Handler[R]) -> Handler[R]:
        WIRING.add(Feature(timers=[on_due(shape, handle)], deadlines={shape: deadlines} if deadlines else {}))
        return handle

    return declare


def when_listed(name: str, shape: type[R], listing: Listing) -> Callable[[Handler[R]], Handler[R]]:
    """Wire in an outside program's own `on_listed` timer."""

    def declare(handle: Handler[R]) -> Handler[R]:
        WIRING.add(Feature(timers=[on_listed(name, shape, listing, handle)]))
        return handle

    return declare


def redate(act: Action) -> None:
    """Set every timer that follows the league's date again."""
    for each in WIRING.redaters:
        each(act)


def postpone(db: Db, gap: timedelta, league_id: int | None = None) -> None:
    """Move every deadline, in one league or in all that are running."""
    for shape, columns in WIRING.deadlines.items():
        timers.postpone(db, shape, columns, gap, league_id)


def _stand_still(db: Db, gap: timedelta) -> None:
    """Take the whole days of a gap out of the calendar of every running league."""
    days = timedelta(int((gap + _SLACK if gap > timedelta() else gap - _SLACK) / timedelta(1)))
    timers.take_days(db, LeagueRow, days)
    for each in WIRING.standstills:
        each(db, days)


def clock_in_doubt(db: Db, now: datetime) -> bool:
    """Say whether the clock has just leapt ahead. That looks like downtime, but may be a mistake."""
    return now.timestamp() < int(schema.recall(db, "doubted_until") or 0)


@chore
def wake_up(s: Session) -> timedelta:
    """Make up for the time since the last heartbeat, so that nobody loses by it. Return that time.

    It is negative if the clock has been set back, which then undoes what the leap ahead did.
    """
    last = schema.recall(s.db, "heartbeat")
    gap = timedelta(seconds=s.now.timestamp() - int(last) if last else 0)
    if abs(gap) > BRIEF_STOP:
        postpone(s.db, gap)
    if gap < -BRIEF_STOP:
        timers.bring_back(s.db, s.now, -gap)
    if abs(gap) > LONG_STOP:
        _stand_still(s.db, gap)
        schema.remember(s.db, "doubted_until", int((s.now + DOUBT).timestamp()) if gap > timedelta() else 0)
    outbox.retry(s.db, s.now, None)
    schema.remember(s.db, "heartbeat", int(s.now.timestamp()))
    return gap


@jotting
def _beat(s: Session) -> datetime | None:
    """Return the time, if it can be trusted."""
    schema.remember(s.db, "heartbeat", int(s.now.timestamp()))
    return None if clock_in_doubt(s.db, s.now) else s.now


@jotting
def _sweep(s: Session, broom: Callable[[Db], T]) -> T:
    return broom(s.db)


async def heartbeat(s: Visit) -> None:
    """Note that the bot is up, and sweep away a little of what has expired, in jobs of a few milliseconds."""
    if not (now := await _beat(s)):
        return
    out_of_reach = now - UNDO_REACH
    for _ in range(_JOURNAL_SWEEPS):
        if await _sweep(s, lambda db: journal.prune(db, out_of_reach, _SWEPT)) < _SWEPT:
            break
    await _sweep(s, lambda db: tidying.sweep(db, out_of_reach, rows=200))
    await _sweep(s, lambda db: posts.prune(db, out_of_reach, _SWEPT))
    while await _sweep(s, lambda db: people.prune(db, now - KEEP_NOTES, _SWEPT)) == _SWEPT:
        pass
