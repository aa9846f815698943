"""What all use cases share, and who is calling."""

import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from datetime import datetime
from importlib import import_module

from bot.league.core.rates import Meters
from bot.league.core.worker import Worker
from bot.store.database import Database


@dataclass(slots=True)
class Stall:
    """A timer that fails. After a restart it fires at once, and so is found again."""

    cause: str
    reference: str
    retry_at: datetime
    attempts: int = 0


@dataclass(slots=True)
class Office:
    """The database, the clock and the source of secrets. `listeners` hear of every commit."""

    database: Database
    worker: Worker
    clock: Callable[[], datetime]
    secret: Callable[[], str] = lambda: secrets.token_hex(16)
    listeners: list[Callable[[], None]] = field(default_factory=list)
    stalls: dict[tuple[str, int], Stall] = field(default_factory=dict)  # by the timer's name and the row's id
    check_clock: Callable[[], Awaitable[None]] | None = None  # awaited before each action
    meters: Meters = field(default_factory=Meters)
    has_audience: bool = False  # its posts are being delivered, so a result is hidden until it has been told
    gap: float = 0  # the least seconds between two looks for what is due, when they come thick and fast

    def __post_init__(self) -> None:
        import_module("bot.league.features")  # an office runs them all, whatever its program has imported

    def now(self) -> datetime:
        """Return the time, to the second, as it is stored."""
        return self.clock().replace(microsecond=0)


@dataclass(frozen=True, slots=True)
class Visit:
    """Who asks, and from where. With no user it is the bot itself, acting on a timer or delivering a post."""

    office: Office
    user_id: int = 0
    user_name: str = ""
    key: str | None = None  # the interaction, which is applied once at most
    guild_id: int | None = None
    channel_id: int | None = None
    parent_id: int | None = None  # set in a thread
    role_ids: frozenset[int] = frozenset()
    manages_guild: bool = False
    league: str | None = None  # the command's `league` option
    belongs: Callable[[int], Awaitable[bool]] | None = None  # set in a DM: asks whether the user is in a guild
    showing: int | None = None  # the league for whose members the bot is drawing something
    telling: int | None = None  # the action whose post that is, which is not hidden from itself
