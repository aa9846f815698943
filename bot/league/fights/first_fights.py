"""A newcomer's first fight, which takes one message in the channel: their arrival, then its card, then its result."""

from datetime import timedelta

from bot.engine.fights import Kind
from bot.league.core.notices import Announcement, Notice, Standing
from bot.league.core.session import Action, Session
from bot.store import fighters, outbox
from bot.store.fighters import Fighter
from bot.store.matches import Match
from bot.store.outbox import Placement
from bot.store.rows import Db

TURNS = (0, 1, 0, 2, 0, 1)  # places in the house, which runs from easy to hard: most newcomers should win
STILL_IN_SIGHT = timedelta(minutes=30)  # an older arrival has scrolled away, and would hide the fight


def arrival_key(fighter_id: int) -> str:
    """Name the placement of the news of a fighter."""
    return f"arrival:{fighter_id}"


class Arrival(Announcement):
    """News of a new fighter."""

    fighter_id: int

    def standing(self, db: Db, /) -> Standing:
        return Standing([(Fighter, self.fighter_id)], void="" if db.find(Fighter, self.fighter_id) else self.undone)


class DebutResult(Notice):
    """The result of a first fight, in place of its card."""

    match_id: int


def opponent(s: Session, newcomer: Fighter) -> int | None:
    """Give the gentler of the house their turns with newcomers. With the house off, the challenge is open."""
    everyone = fighters.roster(s.db, s.league.id)
    house = sorted(row.id for row in everyone if row.kind is Kind.HOUSE)
    # The dead keep their turn, or who comes up would tell of a death that is still untold.
    came = (*everyone, *fighters.fallen(s.db, s.league.id))
    earlier = sum(row.kind is Kind.PLAYER and row.id < newcomer.id for row in came)
    return house[TURNS[earlier % len(TURNS)] % len(house)] if house and s.league.settings.house_fighters else None


def mark(act: Action, match: Match, newcomer: Fighter) -> None:
    """Make a match a first fight, whose card takes the place of the news of its fighter."""
    match.debut = True
    news = outbox.placement(act.db, arrival_key(newcomer.id))
    outbox.unplace(act.db, arrival_key(newcomer.id))
    if news and news.channel_id == act.league.row.channel_id and act.now - newcomer.created_at < STILL_IN_SIGHT:
        outbox.place(
            act.db,
            Placement(
                league_id=news.league_id,
                key=outbox.card_key(match.id),
                channel_id=news.channel_id,
                message_id=news.message_id,
            ),
        )
