"""What a season is played for, where a game has its own table and its own way to win."""

from abc import ABC, abstractmethod
from datetime import date

from bot.league.core.session import Session
from bot.store.seasons import Laurel, Season


class Competition(ABC):
    """The table and the champion of a league's seasons. Awards, the picture and the hall of fame need nothing of it."""

    rules: str
    """How the table is scored, in a sentence or two."""
    managed: str = ""
    """Why a GM cannot start or end a season, if its feature does that itself."""
    keeps_time: bool = False
    """Whether its feature counts a season's weeks, and ends it after the last, in place of the calendar."""

    @abstractmethod
    def table(self, s: Session, season: Season, until: date = date.max) -> list[Laurel]:
        """Return the table as a date began, best first: each line's `holder`, `points` and a short `detail`."""

    def first_season(self, _s: Session) -> str:
        """Say when a league's first season begins, if it will do so by itself."""
        return ""

    def time_left(self, _s: Session, _season: Season) -> str:
        """Say how long a running season has to go, where its dates do not."""
        return ""

    def champion(self, _s: Session, _season: Season, table: list[Laurel]) -> Laurel | None:
        """Return the winner of a season that is ending, whose `detail` says how. By default the leader is."""
        return table[0] if table and table[0].points > 0 else None
