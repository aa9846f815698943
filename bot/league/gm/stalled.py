"""The timers of a league that fail whenever they fire."""

from collections.abc import Iterator

from bot.league.core.context import Stall
from bot.league.core.feature import WIRING
from bot.league.core.scheduler import BATCH
from bot.league.core.session import Session
from bot.store.campaign import Week
from bot.store.fighters import Fighter
from bot.store.leagues import LeagueRow
from bot.store.matches import Match
from bot.store.petitions import PetitionRow
from bot.store.rows import Row
from bot.store.shows import Show
from bot.store.tournaments import Pairing, Tournament


def _subject(s: Session, row: Row) -> str:
    match row:
        case Match():
            return f"Match #{row.id}"
        case Fighter():
            return f"The upkeep of {row.name}"
        case Show() | Tournament():
            return row.name
        case Pairing():
            return f"Round {row.round} of {s.db.get(Tournament, row.tournament_id).name}"
        case Week():
            return f"Week {row.number}"
        case PetitionRow():
            return "The default answer to a question"
        case LeagueRow():
            return "The weekly digest"
    return f"A timer of {row.table}"


def in_league(s: Session) -> Iterator[tuple[str, Stall]]:
    """Yield what is held up and why, leaving out what a ruling or an undo has dealt with since."""
    stalls = s.visit.office.stalls.copy()
    for (name, row_id), stall in stalls.items():
        timer = WIRING.timers[name]
        row = s.db.find(timer.shape, row_id) if timer.shape else None
        ours = row and getattr(row, "league_id", row.id) == s.league.id
        if row and ours and row_id in timer.due(s.db, s.now, BATCH + len(stalls)):
            yield _subject(s, row), stall
