"""Bringing a league's past into it. It moves no money, and nothing in it is counted twice."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from typing import Any

from bot.engine.errors import Refusal
from bot.engine.fights import Outcome, placed
from bot.engine.names import counted, fold
from bot.league.core import past_dates
from bot.league.core.session import Action
from bot.league.core.standings import arrived_on
from bot.league.fights import results
from bot.league.moving.past_file import RESULTS, TITLES, Past, PastResult, fault
from bot.league.moving.past_names import Names, Side
from bot.league.moving.past_titles import Cabinet
from bot.store import digests
from bot.store import past as stored
from bot.store.fighters import Fighter
from bot.store.matches import Match, Origin, Phase, Result, Seat

MOST_SEATS = 7500  # in one file
MOST_IMPORTED = 20_000  # reigns and results in one league


@dataclass(slots=True)
class Taken:
    """How many reigns and results a file adds or amends, and the fighters whom those are about."""

    reigns: int = 0
    results: int = 0
    faults: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    about: dict[int, Fighter] = field(default_factory=dict)

    @contextmanager
    def row(self, sheet: str, number: int) -> Iterator[None]:
        """Make a refusal a fault of one row."""
        try:
            yield
        except Refusal as refusal:
            self.faults.append(fault(sheet, number, str(refusal)))


@dataclass(frozen=True, slots=True)
class _Bout:
    """A result with its names looked up."""

    row: PastResult
    sides: Sequence[Side]
    outcome: Outcome
    title_id: int | None

    @property
    def seated(self) -> list[tuple[int, Fighter]]:
        return [(side, fighter) for side, members in enumerate(self.sides) for fighter in members]

    @property
    def meeting(self) -> stored.Meeting:
        winners = () if self.outcome.winner is None else self.sides[self.outcome.winner]
        everyone = frozenset(each.id for side in self.sides for each in side)
        return self.row.day, everyone, frozenset(each.id for each in winners)


def _bout(row: PastResult, names: Names, cabinet: Cabinet) -> _Bout:
    """Read a row. Several sides under Winner drew, and with none there, all those under Loser did."""
    ahead = names.sides(row.winners) if row.winners else []
    behind = names.sides(row.losers, len(ahead[0]) if ahead else 0)
    sides, ending = [*ahead, *behind], row.ending
    everyone = [each.name for side in sides for each in side]
    if len(set(everyone)) < len(everyone):
        raise Refusal(f"{max(everyone, key=everyone.count)} can only be in the match once.")
    if len(sides) < 2:
        raise Refusal("It has only one side. Put one under Winner, and the other under Loser.")
    places = placed([side < len(ahead) for side in range(len(sides))]) if ahead[1:] else ()
    winner = 0 if len(ahead) == 1 and not ending.drawn else None
    title = cabinet.at_stake(row.title, pairs=min(map(len, sides)) > 1) if row.title else None
    return _Bout(
        row,
        sides,
        Outcome(winner, ending.words, 0, contest=ending.contest, placings=places),
        title.id if title else None,
    )


def _entrant(side: int, fighter: Fighter) -> dict[str, object]:
    """Keep a fighter's names, by which the file is known again. Under `team`, their team's would bill the side."""
    return {"name": fighter.name, "side": side} | ({"member_of": fighter.team} if fighter.team else {})


def _store(act: Action, bouts: Sequence[_Bout]) -> Iterator[tuple[date, Fighter, Result | None]]:
    """Add finished matches, of which only the names are known, and list what each was for its fighters."""
    league, seats = act.league, []
    dawns = {day: int(league.moment_of(day).timestamp()) for day in {bout.row.day for bout in bouts}}
    moments = stored.places_in_time(act.db, league.id, dawns, int(act.now.timestamp()))
    shared = {"league_id": league.id, "type": league.game.fights.types[0].key, "status": Phase.DONE}
    shared |= {"origin": Origin.IMPORTED, "seed": Origin.IMPORTED, "created_at": act.now}
    rows = [
        {
            "title_id": bout.title_id,
            "billing": bout.row.show,
            "ended_at": moments[bout.row.day],
            "ended_on": str(bout.row.day),
            "ended_nth": nth,
            "winner": bout.outcome.winner,
            "ending": bout.outcome.ending,
            "counted": bout.outcome.contest,
            "bout": json.dumps({"entrants": [_entrant(side, each) for side, each in bout.seated]}),
        }
        for nth, bout in enumerate(bouts, -len(bouts))
    ]
    for match_id, bout in zip(stored.add_all(act.db, Match, shared, rows), bouts, strict=True):
        places = bout.outcome.places(range(len(bout.sides)))
        for side, fighter in bout.seated:
            result = results.result_of(bout.outcome, side) if bout.outcome.contest else None
            seats.append(
                {"match_id": match_id, "fighter_id": fighter.id, "side": side, "result": result, "place": places[side]}
            )
            yield bout.row.day, fighter, result
    stored.add_all(act.db, Seat, {"league_id": league.id, "agreed": True}, seats)


def _lacking(act: Action, bouts: Sequence[_Bout], heirs: Mapping[int, int]) -> Sequence[_Bout]:
    """Return the results that the league has neither under today's names, nor under those that have changed hands."""

    def as_heirs(meeting: stored.Meeting) -> stored.Meeting:
        day, everyone, winners = meeting
        return day, frozenset(map(heirs.get, everyone, everyone)), frozenset(map(heirs.get, winners, winners))

    def take(known: Counter[stored.Meeting], meeting: stored.Meeting) -> bool:
        known[meeting] -= 1
        return known[meeting] >= 0

    met = stored.meetings(act.db, act.league.id, bouts[0].row.day, bouts[-1].row.day)
    fresh = [bout for bout in bouts if not take(met, bout.meeting)]
    rest = Counter(map(as_heirs, met.elements())) if heirs else None
    return [bout for bout in fresh if not take(rest, as_heirs(bout.meeting))] if rest else fresh


def _add_results(act: Action, bouts: Sequence[_Bout], heirs: Mapping[int, int], taken: Taken) -> None:
    """Add those that the league lacks. A record that came with no matches behind it already counts the older ones."""
    league, fresh = act.league, _lacking(act, bouts, heirs)
    itemised = stored.itemised(act.db, league.id)
    fought: dict[int, Fighter] = {}
    before, since = Counter[tuple[int, Result]](), Counter[tuple[int, Result]]()
    arrival = cache(lambda fighter_id: arrived_on(act.db, league, fought[fighter_id]))
    taken.results = len(fresh)
    for day, fighter, result in _store(act, fresh) if fresh else ():
        fought[fighter.id] = fighter
        if result:
            (before if day <= arrival(fighter.id) else since)[fighter.id, result] += 1
    for fighter in (each for each in fought.values() if not each.of_the_house):
        totals = zip(Result, (fighter.wins, fighter.losses, fighter.draws), strict=True)
        fighter.wins, fighter.losses, fighter.draws = (
            max(total, itemised[fighter.id, result] + before[fighter.id, result]) + since[fighter.id, result]
            for result, total in totals
        )
        fighter.streak = results.streak_of(act, fighter)
    taken.about |= fought
    if left := len(bouts) - taken.results:
        taken.notes.append(f"Already in the league, and not added again: {counted(left, 'result')}.")


def take_in(act: Action, past: Past, sheet: Any) -> Taken:
    """Add a file's reigns and results. Those who have gone get `sheet`. With faults, the caller must roll back."""
    taken = Taken(notes=list(past.notes))
    names, today = Names(act, sheet), act.today
    cabinet = Cabinet(act, taken.notes, names.heirs)
    reigns = []
    for reign in sorted(past.reigns, key=lambda reign: "world" not in fold(reign.title)):
        with taken.row(TITLES, reign.row):
            past_dates.over(reign.lost or reign.won, today)
            reigns.append((reign, names.side(reign.champions)))
    paired = {fold(reign.title) for reign, side in reigns if side[1:]}
    for reign, side in reigns:
        with taken.row(TITLES, reign.row):
            if cabinet.add(reign, side, pairs=fold(reign.title) in paired):
                taken.reigns += 1
                taken.about |= {each.id: each for each in side}
    bouts, seats = [], 0
    for result in past.results:
        with taken.row(RESULTS, result.row):
            past_dates.over(result.day, today)
            bouts.append(_bout(result, names, cabinet))
            seats += sum(map(len, bouts[-1].sides))
        if seats > MOST_SEATS:
            raise Refusal(f"A file's results can hold up to {MOST_SEATS:,} names in all. Split it into several files.")
    if taken.faults:
        return taken
    if bouts:
        _add_results(act, bouts, names.heirs, taken)
    if stored.imported(act.db, act.league.id) > MOST_IMPORTED:
        raise Refusal(f"A league can import up to {MOST_IMPORTED:,} reigns and results in all.")
    cabinet.count_defences()
    digests.outdate(act.db, act.league.id, digests.NOTICE)
    act.db.save(*(each for each in taken.about.values() if each.bygone))
    act.touch(*(each for each in taken.about.values() if not each.bygone))
    taken.notes += names.notes()
    return taken
