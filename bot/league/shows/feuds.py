"""The matches that a league's own story is asking for: call-outs and rematches."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import timedelta

from bot.engine.fights import Belt
from bot.league.core.session import Session
from bot.store import matches, roleplays, shows, titles
from bot.store.fighters import Fighter
from bot.store.matches import Result

FRESH = timedelta(days=21)


@dataclass(frozen=True, slots=True)
class Pairing:
    """Two fighters, and `why` they meet, which reads after "Booked A vs B for Havoc,"."""

    one: Fighter
    other: Fighter
    why: str


def among(s: Session, free: Mapping[int, Fighter]) -> Iterator[Pairing]:
    """Yield the unsettled business among some fighters: call-outs, the oldest first, and then rematches."""
    for post in roleplays.since(s.db, s.league.id, s.now - FRESH):
        one, other = free.get(post.fighter_id), free.get(post.target_id or 0)
        if one and other and not shows.met_since(s.db, one.id, other.id, post.at):
            yield Pairing(one, other, "to answer a call-out")
    met = matches.encounters(s.db, list(free))
    lately = {pair: series for pair, series in met.items() if s.today - series[-1][1] <= FRESH}
    for title in titles.in_league(s.db, s.league.id):
        reigns = titles.lineage(s.db, title.id)[:2]
        if title.belt is not Belt.TAG and len(reigns) == 2 and not reigns[0].ended_on:
            loser, winner = reigns[1].holder_id, reigns[0].holder_id
            if lately.get((loser, winner), [None])[-1] == (Result.LOSS, reigns[0].began_on):
                yield Pairing(free[loser], free[winner], "as a rematch after a title changed hands")
    for (first, second), series in sorted(lately.items()):
        results = [result for result, _ in series]
        if first < second and results[-1] is Result.DRAW:
            yield Pairing(free[first], free[second], "as a rematch after a draw")
        elif first < second and results.count(Result.WIN) == results.count(Result.LOSS) > 0:
            yield Pairing(free[first], free[second], "as a rematch to break a level series")
