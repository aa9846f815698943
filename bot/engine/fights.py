"""A fight as a step machine: it runs until someone must choose, or until it ends.

A fighter is known by seat, the index into `Bout.entrants`, so that nothing stored here holds a database id.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Generic, TypeVar

from pydantic import JsonValue

from bot.engine.content import Settings, Sheet
from bot.engine.dealing import Deal
from bot.engine.forms import PickField
from bot.engine.lore import Lore
from bot.engine.names import listed
from bot.engine.story import EDITION as EDITION
from bot.engine.story import Person, Pronouns

S = TypeVar("S", bound=Sheet)
C = TypeVar("C", bound=Settings)
State = TypeVar("State")
Event = TypeVar("Event")


class Kind(StrEnum):
    """Who plays a fighter. House fighters and beasts take every default and never change."""

    PLAYER = "player"
    HOUSE = "house"
    BEAST = "beast"


class Belt(StrEnum):
    """The rank of a title."""

    WORLD = "world"
    LESSER = "lesser"
    TAG = "tag"


class Stage(StrEnum):
    """Who gets to see a show."""

    HOUSE = "house"
    TV = "tv"
    PPV = "ppv"


@dataclass(frozen=True, slots=True)
class Record:
    """Results that counted."""

    wins: int = 0
    losses: int = 0
    draws: int = 0

    @property
    def fights(self) -> int:
        """How many there were."""
        return self.wins + self.losses + self.draws

    def __str__(self) -> str:
        return f"{self.wins}–{self.losses}" + (f"–{self.draws}" if self.draws else "")


@dataclass(frozen=True, slots=True)
class Finish:
    """An ending that a GM can book."""

    name: str  # as `Outcome.ending`
    drawn: bool = False
    timed: bool = False  # needs a time limit
    takes_title: bool = True


@dataclass(frozen=True, slots=True)
class FightType:
    """A kind of fight, and who and what it takes. Ranges include both ends."""

    key: str
    label: str
    note: str
    sides: tuple[int, int] = (2, 2)
    per_side: tuple[int, int] = (1, 1)
    most: int = 2  # fighters in all
    minutes: tuple[int, int] | None = None  # the range of a time limit, where one can be set
    stamina: tuple[int, int] | None = None  # the range of a side's Stamina, where a GM can set it
    offered: bool = True  # false for a type that only a campaign starts
    worked: bool = False  # the rules follow `Bout.plan`
    finishes: tuple[Finish, ...] = ()  # that a plan can name
    uneven: bool = False  # one side must be outnumbered
    all_comers: bool = False  # to enter is to agree to meet whoever else does

    @property
    def free_for_all(self) -> bool:
        """Whether it can take more than two, each on a side of their own."""
        return self.sides[1] > 2 and self.per_side[1] == 1


@dataclass(frozen=True, slots=True)
class Banner:
    """The school that a fighter represents."""

    name: str
    colour: str  # as #rrggbb


@dataclass(frozen=True, slots=True)
class Entrant(Generic[S]):
    """A fighter as they were at the bell. A fight never changes the sheet."""

    name: str
    side: int
    sheet: S
    pronouns: Pronouns = Pronouns.THEY
    kind: Kind = Kind.PLAYER
    record: Record = Record()
    streak: int = 0  # wins in a row, or losses if negative
    team: str = ""  # set when entering beside their regular partner
    belt: Belt | None = None  # the best title that they hold
    manager: str = ""  # the name of another player's fighter who manages them
    banner: Banner | None = None
    meetings: int | None = None  # in the last two weeks, with the foe whom they have met most; read by `rematches`
    short: str = ""  # what their player would have the commentary call them
    entrance: str = ""  # in their player's own words; see `own_words`
    victory: str = ""
    stable: str = ""

    @property
    def person(self) -> Person:
        """The fighter as phrases need them."""
        return Person(self.name, self.pronouns)


@dataclass(frozen=True, slots=True)
class History:
    """Earlier meetings of the first fighters of two sides. One that both lost is in `recent` alone."""

    record: Record = Record()  # from the view of the first of `sides`
    last_winner: int | None = None  # a side
    recent: int = 0  # meetings in the last two weeks, of whichever pair of their fighters has had the most
    sides: tuple[int, int] = (0, 1)


@dataclass(frozen=True, slots=True)
class Stake:
    """A title on the line."""

    name: str
    belt: Belt
    holder: int | None = None  # a side


@dataclass(frozen=True, slots=True)
class Intruder:
    """A fighter who is not in a match, and interferes."""

    name: str
    pronouns: Pronouns = Pronouns.THEY
    friend: int | None = None  # the side that they have reason to help


@dataclass(frozen=True, slots=True)
class Plan:
    """How a GM booked a match to go. The dice decide what it leaves open."""

    winner: int | None = None  # a side
    finish: str = ""
    run_in: Intruder | None = None


@dataclass(frozen=True, slots=True)
class Bout(Generic[S, C]):
    """Everything that is fixed at the bell. Sides are numbered from 0, with no gaps."""

    type: str
    entrants: tuple[Entrant[S], ...]
    settings: C
    minutes: int | None = None
    stamina: tuple[int | None, int | None] = (None, None)  # by side, where a GM set it
    history: History = History()  # of sides 0 and 1; `history_of` tells of any two
    title: Stake | None = None
    stage: Stage | None = None
    booked: bool = False  # made by the GM, not by a challenge
    exhibition: bool = False  # one owner on both sides
    scene: JsonValue = None  # what a campaign adds about the place, in the game's own terms
    edition: int | None = None  # of the words that it is told in; None is today's
    rivalries: tuple[History, ...] = ()  # of the other pairs of sides that have met
    awarded: int | None = None  # the side that was booked to win and did not: the story ends in a ruling for it
    plan: Plan | None = None  # only in a type that is `worked`
    world: str = ""  # the digest under which its league keeps `settings.world`
    written: bool = False  # judged or written by hand: it has no events, yet it was fought
    rumble: bool = False  # an exhibition that everyone enters rested, and that is never settled
    lore: Lore | None = None
    deal: Deal | None = None  # with none, its phrases are shuffled afresh

    def told_before(self, edition: int) -> bool:
        """Say whether this bout must still be told in words older than an edition."""
        return self.edition is not None and self.edition < edition

    @property
    def sides(self) -> range:
        """The side numbers."""
        return range(max(entrant.side for entrant in self.entrants) + 1)

    def seats(self, side: int) -> list[int]:
        """Return the seats of one side."""
        return [seat for seat, entrant in enumerate(self.entrants) if entrant.side == side]

    def foes(self, side: int) -> list[int]:
        """Return the seats of everyone whom a side fights."""
        return [seat for seat, entrant in enumerate(self.entrants) if entrant.side != side]

    def foe_sides(self, side: int) -> list[int]:
        """Return the sides that a side fights."""
        return [other for other in self.sides if other != side]

    def history_of(self, side: int, other: int) -> History:
        """Return what lies between two sides, from the view of the first."""
        for known in (self.history, *self.rivalries):
            if known.sides == (side, other):
                return known
            if known.sides == (other, side):
                record = Record(known.record.losses, known.record.wins, known.record.draws)
                return replace(known, record=record, sides=(side, other))
        return History(sides=(side, other))

    def repeats_a_house_win(self, side: int) -> bool:
        """Say whether a side has challenged only house fighters whom it has beaten before, which proves nothing."""
        house = all(self.entrants[seat].kind is Kind.HOUSE for seat in self.foes(side))
        beaten = (self.history_of(side, other).record.wins for other in self.foe_sides(side))
        return house and not self.booked and all(beaten)

    def rematches(self, seat: int) -> int:
        """Count a fighter's meetings in the last two weeks with the foe whom they have met most."""
        own = self.entrants[seat].meetings
        return self.history.recent if own is None else own

    def side_name(self, side: int) -> str:
        """Name a side by its regular team, or by its fighters."""
        return side_name(self.entrants, side)


@dataclass(frozen=True, slots=True)
class Billed:
    """As much of a stored entrant as it takes to name them."""

    name: str
    side: int
    team: str = ""
    banner: Banner | None = None


def side_name(entrants: Iterable[Entrant[S] | Billed], side: int) -> str:
    """Name a side by its regular team, or by its fighters."""
    members = [each for each in entrants if each.side == side]
    return members[0].team if len(members) == 2 and members[0].team else listed(m.name for m in members)


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a fight ended. The league makes its own for a forfeit, an agreed draw and a GM's ruling."""

    winner: int | None  # a side; None is a draw
    ending: str  # a lower-case noun that reads after "by": "knock-out", "pinfall", "time limit"
    turns: int
    length: str = ""  # reads after "in": "2:45", "7 rounds"
    contest: bool = True  # false when nobody's record changes
    takes_title: bool = True  # false for a win that leaves a belt with its champion
    placings: tuple[int, ...] = field(default=(), compare=False)  # by side, if the game ranks them; read by `places`

    def places(self, sides: Iterable[int]) -> tuple[int, ...]:
        """Return each side's place, from 1, given `Bout.sides`. With no placings, all but a winner are level."""
        return self.placings or placed([side == self.winner for side in sides])

    def lost(self, side: int) -> bool:
        """Say whether a side lost. Where nobody won, those in first place drew, and any below them lost."""
        if self.winner is None:
            return bool(self.placings) and self.placings[side] > 1
        return side != self.winner


def placed(scores: Sequence[Any]) -> tuple[int, ...]:
    """Turn scores into places, the highest first. Equals share a place and use up the next: 1, 2, 2, 4."""
    return tuple(1 + sum(other > score for other in scores) for score in scores)


@dataclass(frozen=True, slots=True)
class Move:
    """A legal option: a button, and the lists to pick from after pressing it (four at most)."""

    key: str
    label: str
    note: str = ""
    fields: tuple[PickField, ...] = ()
    free: bool = False  # leaves the turn with the same fighter, so it takes no post
    warning: str = ""  # shown for a Confirm before the move is made


@dataclass(frozen=True, slots=True)
class Choice:
    """A move, with an answer for each of its fields."""

    move: str
    answers: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Prompt:
    """A question to one seat. A sealed prompt's moves and answer are shown to its owner alone."""

    seat: int
    text: str
    moves: tuple[Move, ...]
    default: Choice
    sealed: bool = False


@dataclass(slots=True)
class Step(Generic[State, Event]):
    """What happened, and then either the prompts that must all be answered or the outcome."""

    state: State
    events: Sequence[Event]
    prompts: Sequence[Prompt] = ()
    outcome: Outcome | None = None
