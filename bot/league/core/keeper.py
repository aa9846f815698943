"""Who keeps a game's fighters and their money: each player, unless a feature puts a group between them."""

from dataclasses import dataclass

from bot.engine.errors import Refusal
from bot.engine.fights import Banner
from bot.engine.names import counted
from bot.league.core.session import Action, Session
from bot.store import fighters
from bot.store.actions import Entry
from bot.store.fighters import Fighter
from bot.store.ledger import Account


@dataclass(frozen=True, slots=True)
class Founding:
    """The first thing that a newcomer does. `control` names a form that takes the league's id and a ticket."""

    control: str
    label: str
    steps: str  # Markdown, for the welcome


class Keeper:
    """Players keep their own fighters, each with a purse. A feature overrides what its groups change."""

    noun = ""  # what a group is called
    own_money = True  # whether each fighter has a balance
    own_fights = False  # whether the groups' play makes the week's fights, so that no show need
    counters: tuple[str, ...] = ()  # the commands to try in place of a shop that the game lacks
    founding: Founding | None = None
    head_start: Founding | None = None  # what a GM is offered on creating a league
    undo_warning = ""  # what an undo may take that its preview cannot list
    replacement = "/fighter create"  # the command for a player whose fighter is gone
    left_behind = ""  # what does not move with an export

    def limit(self, s: Session, _user_id: int) -> tuple[int, str]:
        """Return how many fighters a player may claim, and the setting that says so."""
        return s.league.settings.fighters_per_player, "fighters_per_player"

    def admit(self, s: Session) -> None:
        """Refuse a visitor who may not make another fighter."""
        league, limit = s.league, s.league.settings.fighters_per_player
        if len(fighters.owned(s.db, league.id, s.user_id)) >= limit:
            raise Refusal(f"A player can have {counted(limit, 'fighter')} in {league.name}. Try /fighter retire first.")

    def way_back(self, _s: Session) -> str:
        """Say how a visitor with no fighter gets one, if it is not by making one."""
        return ""

    def can_keep(self, _s: Session, _user_id: int) -> bool:
        """Say whether a player has somewhere to put a fighter."""
        return True

    def take_in(self, _act: Action, _fighter: Fighter) -> None:
        """Put a fighter who has just got a player in that player's group."""

    def let_go(self, _act: Action, _fighter: Fighter) -> None:
        """See to the group of a fighter who has just retired or died."""

    def require_transferable(self, _fighter: Fighter) -> None:
        """Refuse to part a fighter from their group."""

    def banner(self, _s: Session, _fighter: Fighter) -> Banner | None:
        """Return the group that a fighter represents."""
        return None

    def account_of(self, _s: Session, fighter: Fighter) -> Account:
        """Return where a fighter's money is."""
        return fighter

    def shared_account(self, _s: Session) -> Account | None:
        """Return the account of the visitor's group, where money is a group's."""
        return None

    def in_use(self, _s: Session, _league_id: int) -> bool:
        """Say whether a league has any group."""
        return False

    def whole_of(self, _s: Session, entry: Entry) -> Entry:
        """Return what a bare undo offers when this is the latest action: itself, or the start of what it is part of."""
        return entry

    def goes_with(self, _s: Session, _fighter: Fighter) -> list[str]:
        """List what a fighter's retirement would cost their group."""
        return []

    def losses(self, _s: Session, _user_id: int) -> list[str]:
        """List what a player's leaving would end, besides their fighters' careers."""
        return []

    def see_out(self, _act: Action, _user_id: int) -> None:
        """End it."""
