"""What picks score, and who is best at them."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.league.core.league import League
from bot.league.core.session import Session
from bot.league.core.usecase import lookup
from bot.store import picks, seasons
from bot.store.seasons import Season, Span

SURE_THING, LONG_SHOT = 10, 20
RULES = f"A right pick scores {SURE_THING}, and up to {LONG_SHOT} more the fewer who made it."


def worth(made: int, right: int) -> int:
    """Return what a right pick scores, given how many were made and how many of them were right."""
    return SURE_THING + LONG_SHOT * (made - right) // made


@dataclass(slots=True)
class Tipster:
    """How one member's picks have gone."""

    user_id: int
    name: str = ""
    points: int = 0
    right: int = 0
    made: int = 0

    @property
    def record(self) -> str:
        """How many were right."""
        return f"{self.right} of {self.made} right"


def table(s: Session, span: Span) -> list[Tipster]:
    """Return everyone who has had a pick settled in a span: by points, then fewest misses, then who began first."""
    found: dict[int, Tipster] = {}
    for each in picks.settled(s.db, s.league.id, span):
        if each.owner_id:
            row = found.setdefault(each.owner_id, Tipster(each.owner_id))
            row.name, row.made, row.right = each.owner_name, row.made + 1, row.right + each.right
            row.points += worth(each.made, each.made_right) if each.right else 0
    return sorted(found.values(), key=lambda row: (-row.points, row.made - row.right))


@dataclass(frozen=True, slots=True)
class Leaders:
    """The table of picks: for the `season` that is running, unless there is none or `all_time` was asked for."""

    league: League
    season: Season | None
    all_time: bool
    rows: Sequence[Tipster]
    own_place: int | None


@lookup
def leaders(s: Session, league_id: int | None = None, *, all_time: bool = False) -> Leaders:
    """Show the table of picks."""
    league = s.enter(league_id) if league_id else s.league
    season = seasons.running(s.db, league.id)
    rows = table(s, season.span if season and not all_time else Span())
    own = next((place for place, row in enumerate(rows, 1) if row.user_id == s.user_id), None)
    return Leaders(league, season, all_time or not season, rows, own)
