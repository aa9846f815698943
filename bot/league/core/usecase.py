"""Decorators that turn a plain function of a session into one transaction, awaited with a visit."""

from collections.abc import Callable, Coroutine
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeAlias, TypeVar

from bot.engine.errors import Refusal
from bot.league.core import apart, rates, spoilers
from bot.league.core.context import Visit
from bot.league.core.session import Action, Session
from bot.store.database import name_of
from bot.store.leagues import LeagueRow
from bot.store.rows import Db, RationSpent

P = ParamSpec("P")
T = TypeVar("T")

UseCase: TypeAlias = Callable[Concatenate[Visit, P], Coroutine[Any, Any, T]]

REHEARSAL_STATEMENTS = 1200  # about 40 ms. They are counted, not timed, so that a rehearsal always goes the same way


def lookup(case: Callable[Concatenate[Session, P], T]) -> UseCase[P, T]:
    """Read from one snapshot, which leaves out the results that are still to be told."""
    return _reading(case, brief=True)


def long_lookup(case: Callable[Concatenate[Session, P], T]) -> UseCase[P, T]:
    """Do a lookup on a thread from the start. The event loop can stop one that is long in SQL, but not in Python."""
    return _reading(case, brief=False)


def forewarning(case: Callable[Concatenate[Session, P], T]) -> UseCase[P, T]:
    """Read what a GM's Confirm would do. Untold results count, as they will for the action, so it must require a GM."""
    return _reading(case, brief=True, begin=Session)


def _reading(
    case: Callable[Concatenate[Session, P], T],
    *,
    brief: bool,
    begin: Callable[[Db, Visit], Session] = spoilers.as_told,
) -> UseCase[P, T]:
    @wraps(case)
    async def run(visit: Visit, /, *args: P.args, **kwargs: P.kwargs) -> T:
        database, urgent = visit.office.database, bool(visit.user_id)
        return await database.read(lambda db: case(begin(db, visit), *args, **kwargs), urgent=urgent, brief=brief)

    return run


def chore(case: Callable[Concatenate[Session, P], T]) -> UseCase[P, T]:
    """Write bookkeeping that is no part of any game, such as a draft or a delivery, off the record."""

    @wraps(case)
    async def run(visit: Visit, /, *args: P.args, **kwargs: P.kwargs) -> T:
        def work(db: Db) -> T:
            return spoilers.guarded(db, visit, Session, lambda s: case(s, *args, **kwargs))

        return await visit.office.database.write(work, durable=False, name=name_of(case))

    return run


def jotting(case: Callable[Concatenate[Session, P], T]) -> UseCase[P, T]:
    """Do a chore that reads nothing of any game, and so can give no result away."""

    @wraps(case)
    async def run(visit: Visit, /, *args: P.args, **kwargs: P.kwargs) -> T:
        write = visit.office.database.write
        return await write(lambda db: case(Session(db, visit), *args, **kwargs), durable=False, name=name_of(case))

    return run


def action(case: Callable[Concatenate[Action, P], T]) -> UseCase[P, T]:
    """Change game state, on the record and undoably."""

    @wraps(case)
    async def run(visit: Visit, /, *args: P.args, **kwargs: P.kwargs) -> T:
        _count(visit)
        return await _as_a_member(visit, lambda act: case(act, *args, **kwargs), name_of(case))

    return run


def _count(visit: Visit) -> None:
    """Refuse a user, or else their guild, who takes too many turns on the writer."""
    for rate, who in ((rates.USER_ACTIONS, visit.user_id), (rates.GUILD_ACTIONS, visit.guild_id)):
        if who and visit.user_id:
            visit.office.meters.spend(rate, who, visit.office.now())


class _Unproven(Exception):
    """An action from a DM has reached a league, so it is rolled back until Discord has vouched for the user."""

    def __init__(self, league: LeagueRow) -> None:
        super().__init__(league.id)
        self.league = league


async def _as_a_member(visit: Visit, work: Callable[[Action], T], name: str, proven: frozenset[int] = frozenset()) -> T:
    """Commit an action. One that comes by DM is kept only if the user is still in the league's guild."""

    def checked(act: Action) -> T:
        result = work(act)
        if visit.belongs and (league := act.db.find(LeagueRow, act.entry.league_id)) and league.guild_id not in proven:
            raise _Unproven(league)
        act.close()
        return result

    try:
        return await commit(visit, lambda db: spoilers.guarded(db, visit, Action, checked), name)
    except _Unproven as doubt:
        league = doubt.league
    if not (visit.belongs and await visit.belongs(league.guild_id)):
        raise Refusal(f"You are no longer in the server of {league.name}, so you cannot play in it.")
    return await _as_a_member(visit, work, name, proven | {league.guild_id})


def rehearsal(case: Callable[Concatenate[Action, P], T]) -> UseCase[P, T]:
    """Really do it, to show what it would do, and then roll it back. If it proves long, it is done `on_a_copy`."""

    @wraps(case)
    async def run(visit: Visit, /, *args: P.args, **kwargs: P.kwargs) -> T:
        def attempt(db: Db) -> T:
            act = Action(db.rationed(REHEARSAL_STATEMENTS), visit)
            try:
                return case(act, *args, **kwargs)
            except RationSpent:
                act.db = db
                raise _Long(act.league.id) from None

        _count(visit)
        try:
            return await visit.office.database.write(attempt, keep=False, name=name_of(case))
        except _Long as long:
            league_id = long.args[0]
        result: T = await apart.run(visit, league_id, run, *args, **kwargs)
        return result

    return run


class _Long(Exception):
    """A rehearsal in a league, whose id this holds, is too long for the writer."""


@lookup
def _moderated(s: Session) -> int:
    s.require_gm()
    return s.league.id


def on_a_copy(case: Callable[Concatenate[Action, P], T]) -> UseCase[P, T]:
    """Do a GM's long rehearsal in the worker, on a copy of the league. Its arguments and its answer are pickled."""

    @wraps(case)
    async def run(visit: Visit, /, *args: P.args, **kwargs: P.kwargs) -> T:
        result: T = await apart.run(visit, await _moderated(visit), run, *args, **kwargs)
        return result

    return run


def perform(db: Db, visit: Visit, work: Callable[[Action], T]) -> T:
    """Run work as one action of an open transaction."""
    act = Action(db, visit)
    result = work(act)
    act.close()
    return result


async def commit(visit: Visit, work: Callable[[Db], T], name: str = "", *, durable: bool = True) -> T:
    """Write, by default waiting for the disk, then wake whatever delivers posts and fires timers."""
    if visit.office.check_clock:
        await visit.office.check_clock()
    result = await visit.office.database.write(work, durable=durable, name=name)
    for listener in visit.office.listeners:
        listener()
    return result
