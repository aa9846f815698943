"""All that a match's result card shows, read at once."""

from dataclasses import dataclass

from bot.engine.display import Picture
from bot.league.core.session import Session
from bot.league.core.usecase import lookup
from bot.league.crowd import picks
from bot.league.crowd.picks import Split
from bot.league.fights import locating, records
from bot.league.fights.records import MatchView
from bot.league.rumbles.lobby import Prospect, prospect_of


@dataclass(frozen=True, slots=True)
class Aftermath:
    """A match that is over, how its picks fell, its picture, and the rumble that could follow."""

    view: MatchView
    split: Split | None
    picture: Picture | None
    prospect: Prospect | None


@lookup
def of(s: Session, match_id: int) -> Aftermath:
    """Show a match that has been fought."""
    fight = records.require_begun(locating.named(s, match_id))
    prospect = prospect_of(s) if fight.match.seems_played else None
    return Aftermath(records.view_of(fight), picks.split_of(s, fight.match), records.picture_of(fight), prospect)
