"""What the outbox can hold. A notice that names a record is drawn from that record as it is when sent."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar

from pydantic import BaseModel, ValidatorFunctionWrapHandler, field_validator

from bot.engine.game import AnyGame
from bot.engine.story import Line
from bot.league.core.catalogue import GAMES
from bot.store import matches
from bot.store.fighters import Fighter, Status
from bot.store.leagues import LeagueRow, SettingRow
from bot.store.matches import Match, Origin, Phase, Seat, StepRow
from bot.store.petitions import PetitionRow
from bot.store.posts import Subject
from bot.store.rows import Db
from bot.store.sentences import within
from bot.store.shows import Show
from bot.store.titles import Title


@dataclass(frozen=True, slots=True)
class Standing:
    """How a delivered post stands at present. By default it tells of a moment, and only an undo takes it back."""

    subjects: Sequence[Subject] = ()
    """The rows whose change has it looked at again."""
    redraw: "Notice | None" = None
    """What to draw in its place, if it shows the present."""
    void: str = ""
    """The note that replaces it, if it no longer holds. With no subjects, that is for good."""
    waiting: bool = False
    """It is about something still to come, so it is kept true however long that takes."""
    daily: bool = False
    """It also changes with the date, so it is looked at as each of the league's days begins."""


class Notice(BaseModel):
    """Something to post. It is stored under its class's name, so a renamed class needs a migration."""

    kinds: ClassVar[dict[str, type["Notice"]]] = {}

    undone: ClassVar[str] = "↩️ This was undone by a GM."

    tells_a_result: ClassVar[bool] = False
    """Until it has been sent, its action is hidden from everyone, with all that rests on that."""

    pinned: ClassVar[bool] = False
    """Its post is pinned, where the bot may do that."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        Notice.kinds[cls.__name__] = cls

    @field_validator("*", mode="wrap")
    @classmethod
    def _keep_mentions(cls, given: object, check: ValidatorFunctionWrapHandler) -> object:
        """Keep a sentence whole, which validation alone would turn into plain text."""
        checked = check(given)
        return given if any(within(given)) else checked

    def standing(self, _db: Db, /) -> Standing:
        """Say what its post depends on, and what that should show now."""
        return Standing()


class Welcome(Notice):
    """The first post of a league in a channel. It offers to start fight night, or else a match on it."""

    pinned = True

    league_id: int

    def standing(self, _db: Db, /) -> Standing:
        return Standing([(Show, None), (SettingRow, None)], self, waiting=True)


class Announcement(Notice):
    """News in plain text, for the players in `pings` above all."""

    text: str
    title: str = ""
    pings: tuple[int, ...] = ()
    until: datetime | None = None


class Ruling(Notice):
    """What a GM did, and why."""

    undone = "↩️ This ruling was undone."

    gm: str
    text: str
    reason: str
    interested: bool  # the GM has a fighter in it
    details: tuple[str, ...] = ()


class Direct(Notice):
    """A private notice, for a player who wants them by DM."""

    league: str
    text: str


def settled_at_the_bell(game: AnyGame, match: Match) -> bool:
    """Say whether a match was fought in one go. Its card is then the same while it is told and afterwards."""
    return not game.turns and match.origin is Origin.PLAYED and match.status is Phase.DONE and bool(match.began_at)


class MatchCard(Notice):
    """The challenge, lobby or billing of a match. Later ones edit the first."""

    match_id: int
    told: bool = False  # its result has been posted

    def standing(self, db: Db, /) -> Standing:
        subjects: list[Subject] = [(Match, self.match_id)]
        if not (match := db.find(Match, self.match_id)):
            return Standing(subjects, self)
        subjects += [(Title, match.title_id)] if match.title_id else []
        subjects += [] if match.bout or match.over else [(SettingRow, None)]  # they decide its buttons and warnings
        seats = [] if match.bout or match.over else matches.seats(db, match.id)
        dated = bool(seats)  # a suspension, or the cut for a rematch, ends with no write
        subjects += [(LeagueRow, match.league_id)] if dated else []
        for seat in seats:
            subjects += [(Seat, seat.id), (Fighter, seat.fighter_id)]
        ringing = match.status is Phase.READY and match.due_at  # the bell is about to post the card itself
        game = GAMES[db.get(LeagueRow, match.league_id).game]
        now = MatchCard(match_id=match.id, told=match.status is Phase.DONE and not settled_at_the_bell(game, match))
        return Standing(subjects, None if ringing else now, waiting=not match.over, daily=dated)


class Story(Notice):
    """One post of a fight. `prose` is in a player's or the GM's own words; `scene` numbers a step to picture."""

    undone = "↩️ This part of the fight was undone."

    match_id: int
    lines: tuple[Line, ...] = ()
    speaker_id: int | None = None
    prose: str = ""
    scene: int | None = None
    step_id: int | None = None  # what it tells, if a GM could take that back
    reply_to: tuple[int, int] | None = None  # the channel and the message of a post that is there already
    boxed: bool = False  # narration goes in an embed, which holds three times as much as a plain message

    def standing(self, db: Db, /) -> Standing:
        if not (step := db.find(StepRow, self.step_id)):
            return Standing()
        return Standing([(StepRow, step.id)], void="↩️ A GM took this move back." if step.struck else "")


class TurnCall(Notice):
    """Whose turn it is. It replaces the last one, and only removes it if nobody is being waited for."""

    undone = "This call has been replaced."

    match_id: int
    step_id: int
    reminder: bool = False
    interrupts: bool = True  # a player may be writing a post for the last one
    quiet: bool = False  # only brings the last one up to date

    def standing(self, db: Db, /) -> Standing:
        match, step = db.find(Match, self.match_id), db.find(StepRow, self.step_id)
        if not (match and step and match.status is Phase.LIVE and match.step == step.number):
            return Standing(void=self.undone)
        seats = [(Seat, seat.id) for seat in matches.seats(db, match.id)]
        return Standing([(Match, match.id), (LeagueRow, match.league_id), *seats], self, waiting=True)


class DrawOffer(Notice):
    """A proposal to call a fight even."""

    match_id: int
    by: str
    pings: tuple[int, ...]

    def standing(self, db: Db, /) -> Standing:
        match = db.find(Match, self.match_id)
        offering = [(Seat, seat.id) for seat in matches.seats(db, self.match_id) if seat.offers_draw]
        if match and match.status is Phase.LIVE and offering:
            return Standing([(Match, match.id), *offering], waiting=True)
        return Standing(void="This offer of a draw is closed.")


class ResultCard(Notice):
    """How a match ended and what it changed."""

    undone = "↩️ This result was undone by a GM, and does not count."
    tells_a_result = True

    match_id: int


class PetitionCard(Notice):
    """A question for the GM or a player. Later ones edit the first."""

    petition_id: int
    ruled: bool = False  # a ruling has been posted, so the card can go

    def standing(self, db: Db, /) -> Standing:
        subjects: list[Subject] = [(PetitionRow, self.petition_id)]
        row = db.find(PetitionRow, self.petition_id)
        if row and row.due_at:
            subjects += [(Fighter, each) for each in (row.fighter_id, row.other_id) if each]
            subjects += [(LeagueRow, row.league_id)]  # which may be paused
        return Standing(subjects, PetitionCard(petition_id=self.petition_id), waiting=bool(row and row.due_at))


class RoleplayPost(Notice):
    """A post in character."""

    roleplay_id: int


class Memorial(Notice):
    """A fighter has died."""

    undone = "↩️ This death was undone by a GM."

    fighter_id: int
    text: str

    def standing(self, db: Db, /) -> Standing:
        fighter = db.find(Fighter, self.fighter_id)
        dead = fighter and fighter.status is Status.DEAD
        return Standing([(Fighter, self.fighter_id)], void="" if dead else self.undone)
