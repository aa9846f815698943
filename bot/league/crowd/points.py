"""A season's usual table: points for results, which no amount of beating the same foe or the house can pile up."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, timedelta

from bot.engine.fights import Record
from bot.league.core.competition import Competition
from bot.league.core.feature import WIRING
from bot.league.core.league import League
from bot.league.core.session import Session
from bot.store import fighters, seasons
from bot.store.matches import Result
from bot.store.seasons import Fought, Laurel, Season, Showing

WIN, DRAW, HOUSE_WIN = 3, 1, 1
MOST_FROM_THE_HOUSE = 3
SAME_FOE = timedelta(days=7)  # within which a foe gives points only once


@dataclass(slots=True)
class Tally:
    """One fighter's season."""

    points: int = 0
    results: list[Result] = field(default_factory=list)
    run: int = 0  # of wins that scored
    best_run: int = 0
    reached: int = 0  # which of the season's matches gave them their last points
    debut: date = date.max
    scored_from: dict[int, date] = field(default_factory=dict)  # by each player's fighter, when they last did
    house_beaten: set[int] = field(default_factory=set)

    @property
    def record(self) -> Record:
        """Wins, losses and draws."""
        return Record(*map(self.results.count, (Result.WIN, Result.LOSS, Result.DRAW)))

    @property
    def merit(self) -> tuple[int, int, int, int]:
        """What the table is sorted by, lowest first."""
        return -self.points, len(self.house_beaten), self.results.count(Result.LOSS), self.reached

    def _earned(self, result: Result, foes: list[Showing], day: date) -> int:
        players = [foe.fighter_id for foe in foes if not foe.of_the_house]
        if players:
            fresh = False
            for each in players:
                if day - self.scored_from.get(each, date.min) >= SAME_FOE:
                    self.scored_from[each], fresh = day, True
            return (WIN if result is Result.WIN else DRAW) if fresh else 0
        unbeaten = [foe.fighter_id for foe in foes if foe.fighter_id not in self.house_beaten]
        if result is Result.WIN and unbeaten and len(self.house_beaten) < MOST_FROM_THE_HOUSE:
            self.house_beaten.add(unbeaten[0])
            return HOUSE_WIN
        return 0

    def add(self, number: int, match: Fought, own: Showing) -> None:
        """Take in the season's next match."""
        earned, result = 0, own.result
        if result is not Result.LOSS:
            earned = self._earned(result, [each for each in match.showings if each.side != own.side], match.day)
        self.results.append(result)
        if earned:
            self.points, self.reached = self.points + earned, number
        if result is not Result.WIN:
            self.run = 0
        elif earned:
            self.run += 1
            self.best_run = max(self.best_run, self.run)
        self.debut = min(self.debut, match.day)


def tallies(matches: Iterable[Fought]) -> dict[int, Tally]:
    """Return the season of each player's fighter who has had a result, by id and best first."""
    found: dict[int, Tally] = defaultdict(Tally)
    for number, match in enumerate(matches):
        for own in match.showings:
            if not own.of_the_house:
                found[own.fighter_id].add(number, match, own)
    return dict(sorted(found.items(), key=lambda pair: pair[1].merit))


class Points(Competition):
    """Fighters score for their results."""

    rules = (
        f"A win scores {WIN} and a draw {DRAW}, once a week against the same foe. "
        f"The first win over a house fighter scores {HOUSE_WIN}, for up to {MOST_FROM_THE_HOUSE} of them."
    )

    def table(self, s: Session, season: Season, until: date = date.max) -> list[Laurel]:
        """Return everyone who has had a result."""
        fought = seasons.fought(s.db, season.league_id, season.span._replace(until=until))
        names = fighters.names(s.db, season.league_id)
        return [
            Laurel(holder=names[fighter_id], fighter_id=fighter_id, detail=str(tally.record), points=tally.points)
            for fighter_id, tally in tallies(fought).items()
        ]


_POINTS = Points()


def competition_of(league: League) -> Competition:
    """Return what a league's seasons are played for."""
    return WIRING.competitions.get(league.game.key, _POINTS)
