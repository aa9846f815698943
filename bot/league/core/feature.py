"""What a feature adds to the league's general machinery. `bot.league.features` lists them all."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import TypeAlias

from pydantic import BaseModel

from bot.league.core.competition import Competition
from bot.league.core.context import Visit
from bot.league.core.keeper import Keeper
from bot.league.core.league import League
from bot.league.core.session import Action, Session
from bot.store.fighters import Fighter
from bot.store.matches import Match
from bot.store.rows import Db, Row
from bot.store.transfer import Tables


@dataclass(frozen=True, slots=True)
class Timer:
    """`due` lists up to a number of ids whose time has come, and `fire` deals with one, checking again as it does."""

    name: str
    due: Callable[[Db, datetime, int], list[int]]
    fire: Callable[[Visit, int], Awaitable[None]]
    shape: type[Row] | None = None  # whose ids they are, by which a failure finds its league's desk
    within: Callable[[Db, Visit, int], None] | None = None  # fires in an open transaction, which a backlog can share


@dataclass(frozen=True, slots=True)
class Duty:
    """Something that waits on the player: a turn in a match, a challenge, or another player's question."""

    text: str
    due_at: datetime | None
    match_id: int | None = None
    turn: bool = False


Work: TypeAlias = Callable[[Action], None]
RowWork: TypeAlias = Callable[[Action, int], None]
Fixtures: TypeAlias = Callable[[Session], Iterable[tuple[str, datetime | None]]]


@dataclass(frozen=True, kw_only=True)
class Feature:
    """A feature fills in only what it has."""

    stored: Sequence[type[BaseModel]] = ()
    """Its kinds of notice and petition, which must be loaded before a stored one can be read."""
    timers: Sequence[Timer] = ()
    deadlines: Mapping[type[Row], tuple[str, ...]] = field(default_factory=dict)
    """The instants that move by the length of a pause or of downtime, by the row that holds them."""
    standstills: Sequence[Callable[[Db, timedelta], None]] = ()
    """Move what follows the date in every running league, by the whole days for which long downtime stopped it."""
    redaters: Sequence[Work] = ()
    """Set the timers that follow the league's date again, after that date or its zone has been changed."""
    bells: Sequence[Callable[[Action, Match], None]] = ()
    """See to a match as its bell rings."""
    after_undo: Mapping[type[Row], RowWork] = field(default_factory=dict)
    """Make each row of a table that an undo restores or removes fit to go on."""
    fixtures: Sequence[Fixtures] = ()
    """List the league's coming events for /week and the digest, each as a line and its time."""
    duties: Sequence[Callable[[Session], list[Duty]]] = ()
    """List what waits on the visitor, for /me."""
    withdrawals: Sequence[Work] = ()
    """Take sealed things out of play before an export, leaving the league whole. All of it is rolled back."""
    redactions: Sequence[Callable[[Tables], None]] = ()
    """Take private rows out of an export."""
    checks: Mapping[str, Callable[[Session], None]] = field(default_factory=dict)
    """Raise if its part of a league that comes from an export cannot be played, by what to call that part."""
    keepers: Mapping[str, Keeper] = field(default_factory=dict)
    """Who keeps the fighters of a game, by its key, where that is not simply their players."""
    competitions: Mapping[str, Competition] = field(default_factory=dict)
    """The table and champion of a game's seasons, by its key, where those are not by its fighters' points."""
    after_restore: Sequence[Work] = ()
    """Post again what waits for a press, in a league that has come from an export."""
    stakes: Sequence[Callable[[Session, Fighter], Iterable[str]]] = ()
    """Say what a fighter would give up by retiring, for the card that asks."""
    comebacks: Sequence[Callable[[Action, Fighter], None]] = ()
    """Keep one of the house's fighters who is made again out of what they gave up by retiring."""
    absences: Sequence[Callable[[Session], None]] = ()
    """See to what waits for the visitor, in any league, after they have gone away or come back."""


class Wiring:
    """All that the features have declared, in their order."""

    def __init__(self) -> None:
        self.timers: dict[str, Timer] = {}
        self.deadlines: dict[type[Row], tuple[str, ...]] = {}
        self.standstills: list[Callable[[Db, timedelta], None]] = []
        self.redaters: list[Work] = []
        self.bells: list[Callable[[Action, Match], None]] = []
        self.after_undo: dict[str, list[RowWork]] = {}
        self.fixtures: list[Fixtures] = []
        self.duties: list[Callable[[Session], list[Duty]]] = []
        self.withdrawals: list[Work] = []
        self.redactions: list[Callable[[Tables], None]] = []
        self.checks: dict[str, Callable[[Session], None]] = {}
        self.keepers: dict[str, Keeper] = {}
        self.competitions: dict[str, Competition] = {}
        self.after_restore: list[Work] = []
        self.stakes: list[Callable[[Session, Fighter], Iterable[str]]] = []
        self.comebacks: list[Callable[[Action, Fighter], None]] = []
        self.absences: list[Callable[[Session], None]] = []

    def add(self, *features: Feature) -> None:
        """Wire features in."""
        for feature in features:
            self.timers |= {timer.name: timer for timer in feature.timers}
            self.deadlines |= feature.deadlines
            self.standstills += feature.standstills
            self.redaters += feature.redaters
            self.bells += feature.bells
            for shape, step in feature.after_undo.items():
                self.after_undo.setdefault(shape.table, []).append(step)
            self.fixtures += feature.fixtures
            self.duties += feature.duties
            self.withdrawals += feature.withdrawals
            self.redactions += feature.redactions
            self.checks |= feature.checks
            self.keepers |= feature.keepers
            self.competitions |= feature.competitions
            self.after_restore += feature.after_restore
            self.stakes += feature.stakes
            self.comebacks += feature.comebacks
            self.absences += feature.absences


WIRING = Wiring()
_PLAYERS = Keeper()


def keeper_of(league: League) -> Keeper:
    """Return who keeps a league's fighters."""
    return WIRING.keepers.get(league.game.key, _PLAYERS)
