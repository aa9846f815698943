"""All that a match's result card shows, read at once."""

from dataclasses import dataclass

from bot.engine.display import Picture
from bot.league.core.session import Session
from bot.league.core.usecase import lookup
from bot.league.crowd import picks
from bot.league.crowd.picks import Split
from bot.league.fights import locating, records
from bot.league.fights.fight import Fight
from bot.league.fights.records import MatchView
from bot.league.rumbles.lobby import Prospect, prospect_of
from bot.store.matches import Phase


@dataclass(frozen=True, slots=True)
class Aftermath:
    """A match that is over, how its picks fell, its picture, and the rumble that could follow."""

    view: MatchView
    split: Split | None
    picture: Picture | None
    prospect: Prospect | None


def _of(s: Session, fight: Fight) -> Aftermath:
    records.require_begun(fight)
    prospect = prospect_of(s) if fight.match.seems_played else None
    return Aftermath(records.view_of(fight), picks.split_of(s, fight.match), records.picture_of(fight), prospect)


@lookup
def of(s: Session, match_id: int) -> Aftermath:
    """Show a match that has been fought."""
    return _of(s, locating.named(s, match_id))


@lookup
def or_view(s: Session, ref: str | int) -> Aftermath | MatchView:
    """Find a match, and show its aftermath if it has a result, or else how it stands."""
    fight = locating.named(s, ref)
    return _of(s, fight) if fight.match.status is Phase.DONE else records.view_of(fight)
