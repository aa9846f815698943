"""What happens in a match. `seat` is the wrestler who acts or rolls."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias, TypeVar

from pydantic import Field

from bot.engine.figures import clock  # noqa: F401 (released here)
from bot.games.wrestling.cards import Chart, Column, Effect, Move
from bot.games.wrestling.sheet import Stratagem, WrestlingBout

E = TypeVar("E")

SECONDS_AN_EXCHANGE = 18

Faces: TypeAlias = tuple[int, ...]
Peril: TypeAlias = Literal["pin", "finisher", "count-out"]
Attempt: TypeAlias = Literal["made", "declined", "no partner", "outmatched", "cage"]
Ending: TypeAlias = Literal[
    "pinfall",
    "submission",
    "count-out",
    "disqualification",
    "double count-out",
    "double disqualification",
    "time limit",
    "no contest",
    "climbing the ladder",
    "elimination",
]
Entry: TypeAlias = Literal["steal", "jump", "wipe-out", "rescue"]
SpotName: TypeAlias = Literal["rally", "cradle", "hold", "floor", "chair", "riot", "last gasp"]
Meddling: TypeAlias = Literal["blindside", "backfire", "caught", "riot"]


@dataclass(slots=True)
class Bell:
    """The roll-off, by side, which `seat` won; lots have no faces. There is no Stamina under Fatigue tokens."""

    seat: int
    target: int
    faces: Faces
    stamina: tuple[int, ...] | None
    kind: Literal["bell"] = "bell"


@dataclass(slots=True)
class Edge:
    """The side with more Stamina takes control, whoever won the roll-off."""

    seat: int
    target: int
    squash: bool
    kind: Literal["edge"] = "edge"


@dataclass(slots=True)
class Plot:
    """A stratagem sprung at the bell."""

    seat: int
    target: int
    stratagem: Stratagem
    kind: Literal["plot"] = "plot"


@dataclass(slots=True)
class Attack:
    """A roll on offense. `second` picks the other half of a choice."""

    seat: int
    target: int
    level: int
    face: int
    second: bool
    attempt: Attempt
    kind: Literal["attack"] = "attack"

    def move(self, bout: WrestlingBout) -> Move:
        """Look the move up on the card as it was at the bell."""
        move = bout.entrants[self.seat].sheet.offense[self.level - 1][self.face - 1]
        return move.other if self.second and move.other else move


@dataclass(slots=True)
class Weapon:
    """A hidden object comes out."""

    seat: int
    target: int
    kind: Literal["weapon"] = "weapon"


@dataclass(slots=True)
class Tag:
    """A tag made while in control."""

    seat: int
    partner: int
    target: int
    kind: Literal["tag"] = "tag"


@dataclass(slots=True)
class CutIn:
    """A third wrestler takes on one of a pair, in place of the other. `top` had been in control."""

    seat: int
    target: int
    ousted: int
    entry: Entry
    top: int
    kind: Literal["cut-in"] = "cut-in"


@dataclass(slots=True)
class Spot:
    """A step towards a booked finish that is on no card. `top` had been in control."""

    seat: int
    target: int
    spot: SpotName
    top: int
    kind: Literal["spot"] = "spot"


@dataclass(slots=True)
class RunIn:
    """The plan's intruder strikes `target`, who is wrestling `seat`. `top` had been in control."""

    seat: int
    target: int
    how: Meddling
    top: int
    kind: Literal["run-in"] = "run-in"


@dataclass(slots=True)
class Defense:
    """A roll on defense, and whether the wrestler got out of its result."""

    seat: int
    level: int
    face: int
    effect: Effect
    way_out: Literal["reversal", "leave"] | None = None
    kind: Literal["defense"] = "defense"


@dataclass(slots=True)
class HotTag:
    """A try for a defensive tag."""

    seat: int
    partner: int
    faces: Faces
    need: int
    made: bool
    kind: Literal["hot-tag"] = "hot-tag"


@dataclass(slots=True)
class Wear:
    """Stamina lost and Fatigue gained, with the totals afterwards."""

    seat: int
    lost: int
    gained: int
    stamina: int
    fatigue: int
    kind: Literal["wear"] = "wear"


@dataclass(slots=True)
class Throw:
    """A roll on a chart, from which `top` comes out on top."""

    seat: int
    by: int
    chart: Chart
    column: Column
    faces: Faces
    row: str
    top: int
    kind: Literal["throw"] = "throw"


@dataclass(slots=True)
class Gamble:
    """The roll for a finisher with a range."""

    seat: int
    face: int
    made: bool
    kind: Literal["gamble"] = "gamble"


@dataclass(slots=True)
class Distraction:
    """A manager's try at spoiling a finisher on `seat`."""

    seat: int
    face: int
    made: bool
    kind: Literal["distraction"] = "distraction"


@dataclass(slots=True)
class Rescue:
    """A second chance after a lost roll: a partner's or a rival's, or with none the wrestler's own Save."""

    partner: int | None
    faces: Faces
    made: bool


@dataclass(slots=True)
class Fall:
    """A pin roll, lost at or under `target`."""

    seat: int
    by: int
    peril: Peril
    faces: Faces
    target: int
    rescues: tuple[Rescue, ...]
    lost: bool
    kind: Literal["fall"] = "fall"


@dataclass(slots=True)
class Foul:
    """A disqualification roll, with no faces where anything goes."""

    seat: int
    faces: Faces
    rating: int
    caught: bool
    kind: Literal["foul"] = "foul"


@dataclass(slots=True)
class Blood:
    """A wrestler is bloodied."""

    seat: int
    kind: Literal["blood"] = "blood"


@dataclass(slots=True)
class Result:
    """The final bell. In a draw, `seat` and `target` are simply the two legal wrestlers."""

    seat: int
    target: int
    ending: Ending
    drawn: bool
    seconds: int
    kind: Literal["result"] = "result"


Opener: TypeAlias = Attack | Weapon | Tag | CutIn | Spot | RunIn
Sequel: TypeAlias = Defense | HotTag | Wear | Throw | Gamble | Distraction | Fall | Foul | Blood
Event: TypeAlias = Bell | Edge | Plot | Opener | Sequel | Result
StoredEvent = Annotated[Event, Field(discriminator="kind")]


@dataclass(slots=True)
class Exchange:
    """One turn of a match. `events` starts with the opener."""

    opener: Opener
    events: list[Event]

    @property
    def leader(self) -> int:
        """The seat that was in control when it began."""
        return self.opener.top if isinstance(self.opener, CutIn | Spot | RunIn) else self.opener.seat

    def all(self, kind: type[E]) -> list[E]:
        """Return the events of one kind."""
        return [event for event in self.events if isinstance(event, kind)]


def exchanges(events: Sequence[Event]) -> tuple[list[Event], list[Exchange]]:
    """Split a match into what happened at the bell and its exchanges."""
    opening: list[Event] = []
    action: list[Exchange] = []
    for event in events:
        if isinstance(event, Opener):
            action.append(Exchange(event, []))
        (action[-1].events if action else opening).append(event)
    return opening, action
