"""What lies between the fighters of a match: their series, and how often they have met lately."""

from collections.abc import Sequence
from itertools import combinations

from bot.engine.fights import History, Record
from bot.league.core.session import Session
from bot.store import matches
from bot.store.fighters import Fighter
from bot.store.matches import Result

RECENT_DAYS = 14


class Rivalries:
    """The earlier meetings among any number of sides, read at once."""

    def __init__(self, s: Session, sides: Sequence[Sequence[Fighter]]) -> None:
        self._sides, self._today = sides, s.today
        self._met = matches.encounters(s.db, [fighter.id for side in sides for fighter in side])

    def _recent(self, one: Fighter, other: Fighter) -> int:
        return sum((self._today - day).days < RECENT_DAYS for _, day in self._met.get((one.id, other.id), ()))

    def rematches(self, fighter: Fighter, side: int) -> int:
        """Count a fighter's recent meetings with the foe whom they have met most."""
        foes = (foe for number, others in enumerate(self._sides) if number != side for foe in others)
        return max((self._recent(fighter, foe) for foe in foes), default=0)

    def between(self, side: int, other: int) -> History:
        """Tell of two sides' first fighters, but count the rematches of whichever pair has had the most."""
        ours, theirs = self._sides[side], self._sides[other]
        results = [result for result, _ in self._met.get((ours[0].id, theirs[0].id), ()) if result]
        return History(
            record=Record(*(results.count(result) for result in Result)),
            last_winner={Result.WIN: side, Result.LOSS: other}.get(results[-1]) if results else None,
            recent=max(self._recent(one, foe) for one in ours for foe in theirs),
            sides=(side, other),
        )

    def further(self) -> tuple[History, ...]:
        """Tell of each pair of sides that has a series, besides the first two."""
        pairs = (pair for pair in combinations(range(len(self._sides)), 2) if pair != (0, 1))
        return tuple(each for pair in pairs if (each := self.between(*pair)).record.fights)
