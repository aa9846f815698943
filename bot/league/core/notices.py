"""What the outbox can hold. A notice that names a record is drawn from that record as it is when sent."""

from datetime import datetime
from typing import ClassVar

from pydantic import BaseModel

from bot.engine.story import Line


class Notice(BaseModel):
    """Something to post. It is stored under its class's name, so a renamed class needs a migration."""

    kinds: ClassVar[dict[str, type["Notice"]]] = {}

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        Notice.kinds[cls.__name__] = cls


class Welcome(Notice):
    """The first post of a league in a channel."""

    league_id: int


class Announcement(Notice):
    """News in plain text, for the players in `pings` above all."""

    text: str
    title: str = ""
    pings: tuple[int, ...] = ()
    until: datetime | None = None


class Ruling(Notice):
    """What a GM did, and why."""

    gm: str
    text: str
    reason: str
    interested: bool  # the GM has a fighter in it
    details: tuple[str, ...] = ()


class Direct(Notice):
    """A private notice, for a player who wants them by DM."""

    league: str
    text: str


class MatchCard(Notice):
    """The challenge, lobby or billing of a match. Later ones edit the first."""

    match_id: int
    told: bool = False  # its result has been posted


class Story(Notice):
    """One post of a fight. `prose` is in a player's or the GM's own words; `scene` numbers a step to picture."""

    match_id: int
    lines: tuple[Line, ...] = ()
    speaker_id: int | None = None
    prose: str = ""
    scene: int | None = None


class TurnCall(Notice):
    """Whose turn it is. It replaces the last one, and only removes it if nobody is being waited for."""

    match_id: int
    step_id: int
    reminder: bool = False
    interrupts: bool = True  # a player may be writing a post for the last one
    quiet: bool = False  # only brings the last one up to date


class DrawOffer(Notice):
    """A proposal to call a fight even."""

    match_id: int
    by: str
    pings: tuple[int, ...]


class ResultCard(Notice):
    """How a match ended and what it changed."""

    match_id: int


class PetitionCard(Notice):
    """A question for the GM or a player. Later ones edit the first."""

    petition_id: int
    ruled: bool = False  # a ruling has been posted, so the card can go


class RoleplayPost(Notice):
    """A post in character."""

    roleplay_id: int


class Memorial(Notice):
    """A fighter has died."""

    fighter_id: int
    text: str
