"""Who would win: the real rules, run many times on what anyone can see."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from bot.engine.errors import Refusal
from bot.engine.fights import Bout, FightType, Outcome
from bot.engine.markers import Marker, marked
from bot.engine.names import counted
from bot.engine.simulation import Tally
from bot.league.core import drafts
from bot.league.core.context import Visit
from bot.league.core.league import League
from bot.league.core.session import Session
from bot.league.core.usecase import chore, lookup
from bot.league.core.worker import Worker
from bot.league.fighters import careers
from bot.league.fighters.careers import AnyCareer
from bot.league.fights import booking, matches, sparring
from bot.league.fights.matches import AnyBout

T = TypeVar("T")

MOST_BOUTS = 4000
SECONDS = 1.4

_TURNSTILES: WeakKeyDictionary[Worker, asyncio.Lock] = WeakKeyDictionary()


@dataclass(slots=True)
class Odds:
    """A forecast. A game without dice has no chances, only what is `foregone` by the side that moves first."""

    league: League
    kind: FightType
    bout: AnyBout
    hindrances: Sequence[str]
    tally: Tally = field(default_factory=Tally)
    endings: sparring.Endings = field(default_factory=Counter)
    foregone: list[Outcome] = field(default_factory=list)


def _public(s: Session, career: AnyCareer) -> AnyCareer:
    """Forget whatever a fighter's public sheet does not give away, such as standing orders or a dirty trick."""
    describe, shape = s.league.game.describe, type(career.sheet)
    for name in marked(shape, Marker.HIDDEN_FROM_ODDS):
        sheet = career.sheet.model_copy(update={name: shape.model_fields[name].get_default(call_default_factory=True)})
        if sheet != career.sheet and describe(plain := replace(career, sheet=sheet)) == describe(career):
            career = plain
    return career


@lookup
def _question(s: Session, fighter: str, opponent: str, kind_name: str, others: str) -> Odds:
    if not s.league.settings.odds:
        raise Refusal(f"{s.league.name} has odds turned off. Size a fighter up with /stats.")
    wanted, sides = booking.line_up(s, booking.Booking(fighter, opponent, kind_name, others=others))
    matches.require_eligible(s, sides, today=False)
    kind, busy = wanted.kind, {row.id for side in sides for row in side}
    entrants = tuple(
        matches.entrant(s, row, _public(s, careers.view(s, row)), number, side, busy)
        for number, side in enumerate(sides)
        for row in side
    )
    bout = Bout(kind.key, entrants, s.league.rules, history=matches.history(s, sides[0][0], sides[1][0]))
    return Odds(s.league, kind, bout, [why for side in sides for row in side if (why := booking.hindrance(s, row))])


@chore
def _take_a_turn(s: Session, league: League) -> None:
    """Refuse a player who asked a moment ago. The time is kept as a draft, so a restart does not clear it."""
    topic, now = f"odds:{league.id}", int(s.now.timestamp())
    if (left := int(drafts.read(s, topic).get("at", 0)) + league.settings.odds_cooldown - now) > 0:
        raise Refusal(f"You asked for odds a moment ago. Ask again in {counted(left, 'second')}.")
    drafts.write(s, topic, {"at": str(now)})


async def _in_turn(worker: Worker, job: Callable[..., T], *args: Any) -> T:
    """Keep one slice in the worker's queue at most, however many are asking, so that a picture is always next."""
    async with _TURNSTILES.setdefault(worker, asyncio.Lock()):
        return await worker.run(job, *args)


async def forecast(visit: Visit, fighter: str, opponent: str, kind: str = "", others: str = "") -> Odds:
    """Work out the odds of a match."""
    odds = await _question(visit, fighter, opponent, kind, others)
    await _take_a_turn(visit, odds.league)
    worker, game = visit.office.worker, odds.league.game.key
    tossed = odds.bout.sides if odds.league.game.turns else ()
    fixed = [await _in_turn(worker, sparring.foregone, game, odds.bout, side) for side in tossed]
    if fixed and all(fixed):
        odds.foregone = list(filter(None, fixed))
        return odds
    until = time.perf_counter() + SECONDS
    while not odds.tally.bouts or (odds.tally.bouts < MOST_BOUTS and time.perf_counter() < until):
        tally, endings = await _in_turn(worker, sparring.count_slice, game, odds.bout, odds.tally.bouts, MOST_BOUTS)
        odds.tally.include(tally)
        odds.endings.update(endings)
    return odds
