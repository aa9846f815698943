"""Running a use case in the worker, on a copy of its league that is then thrown away."""

import copyreg
from collections.abc import Callable
from dataclasses import dataclass, fields
from datetime import datetime
from inspect import unwrap
from itertools import count
from pathlib import Path
from typing import Any

from bot.engine.game import AnyGame, Game
from bot.league.core import rates
from bot.league.core.catalogue import GAMES
from bot.league.core.context import Office, Visit
from bot.league.core.session import Action
from bot.league.core.worker import Heavy, Worker
from bot.store import scratch
from bot.store.database import Database

SECONDS = 60  # of processor time


def _game(key: str) -> AnyGame:
    return GAMES[key]


copyreg.pickle(Game, lambda game: (_game, (game.key,)))  # so that an answer can hold a league


@dataclass(frozen=True, slots=True)
class _Errand:
    """A visit and its office, as far as they can be sent to another process."""

    path: Path
    league_id: int
    now: datetime
    secret: str
    visitor: dict[str, Any]


def _carry_out(errand: _Errand, case: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    serial = count()
    # A session needs an office only for its clock and its secrets, so this database and worker are never started.
    office = Office(Database(Path()), Worker(), lambda: errand.now, lambda: f"{errand.secret}-{next(serial)}")
    with scratch.copy_of(errand.path, errand.league_id) as db:
        return unwrap(case)(Action(db, Visit(office, **errand.visitor)), *args, **kwargs)


async def run(visit: Visit, league_id: int, case: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    """Run a module-level use case, or the function of an action that it wraps."""
    office, owner = visit.office, visit.guild_id or visit.user_id
    office.meters.spend(rates.LONG_JOBS, owner, office.now())
    visitor = {each.name: getattr(visit, each.name) for each in fields(visit) if each.name not in ("office", "belongs")}
    errand = _Errand(office.database.path.resolve(), league_id, office.now(), office.secret(), visitor)
    return await office.worker.run(Heavy(_carry_out, owner, SECONDS), errand, case, args, kwargs)
