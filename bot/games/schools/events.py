"""What happens in a fight. Fighters are seats, and works are indexes into `Ground.works`."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from bot.engine.hexes import Hex

Style: TypeAlias = Literal["blow", "shot", "throw", "wrestle", "bash", "rebuff"]
Edge: TypeAlias = Literal["", "charge", "set", "counter", "side", "rear", "fallen"]
Roll: TypeAlias = Literal["triple", "double", "hit", "miss", "drop", "break"]
Injury: TypeAlias = Literal["crushed", "arm", "leg", "head"]
Hold: TypeAlias = Literal["held", "dagger", "repelled", "struck"]
Deed: TypeAlias = Literal["guard", "set", "reload", "disengage", "goaded", "reel", "fall", "tumble", "stand"]


class Exit(StrEnum):
    """How a fighter left the fight."""

    KNOCKED_OUT = "knocked out"
    MAIMED = "maimed"
    KILLED = "killed"  # by the rules of the blow; whether it lasts depends on the bout and the `death` setting
    YIELDED = "yielded"
    WITHDRAWN = "withdrawn"


@dataclass(slots=True)
class TurnBegan:
    """A new turn, with the sides in the order that they move."""

    number: int
    order: list[int]
    kind: Literal["turn"] = "turn"


@dataclass(slots=True)
class Moved:
    """A move, and the foe that it ended beside, if any."""

    seat: int
    to: Hex
    hexes: int
    manner: Literal["advance", "retreat", "climb", "fetch"]
    met: int | None = None
    kind: Literal["moved"] = "moved"


@dataclass(slots=True)
class Attacked:
    """An attack roll and its damage. A rebuff, the free hit on a failed grappler, has no roll."""

    seat: int
    target: int
    weapon: str
    style: Style
    edge: Edge
    need: int
    faces: tuple[int, ...]
    roll: Roll
    damage_faces: tuple[int, ...] = ()
    damage: int = 0
    wound: int = 0  # what got through
    kind: Literal["attacked"] = "attacked"

    @property
    def landed(self) -> bool:
        """Whether it hit."""
        return self.roll in ("hit", "double", "triple")


@dataclass(slots=True)
class Fumbled:
    """A weapon dropped or broken on a bad roll."""

    seat: int
    weapon: str
    broke: bool
    kind: Literal["fumbled"] = "fumbled"


@dataclass(slots=True)
class Rammed:
    """The save against a shield bash that hit."""

    seat: int
    target: int
    need: int
    faces: tuple[int, ...]
    fell: bool
    kind: Literal["rammed"] = "rammed"


@dataclass(slots=True)
class Grappled:
    """An attempt to grapple, and the defender's die."""

    seat: int
    target: int
    face: int
    hold: Hold
    kind: Literal["grappled"] = "grappled"


@dataclass(slots=True)
class Struggled:
    """An attempt to get out of a grapple."""

    seat: int
    target: int
    face: int
    escaped: bool
    kind: Literal["struggled"] = "struggled"


@dataclass(slots=True)
class Injured:
    """A major crit."""

    seat: int
    by: int
    face: int
    injury: Injury
    weeks: int = 0
    kind: Literal["injured"] = "injured"


@dataclass(slots=True)
class Left:
    """A fighter is out of the fight."""

    seat: int
    how: Exit
    by: int | None = None
    kind: Literal["left"] = "left"


@dataclass(slots=True)
class Did:
    """Something that one fighter did or suffered, with no dice."""

    seat: int
    deed: Deed
    kind: Literal["did"] = "did"


@dataclass(slots=True)
class Armed:
    """A weapon drawn or, with the seat that let it fall, picked up."""

    seat: int
    weapon: str
    source: int | None = None
    kind: Literal["armed"] = "armed"


@dataclass(slots=True)
class Pushed:
    """A foe driven back a hex."""

    seat: int
    target: int
    followed: bool
    kind: Literal["pushed"] = "pushed"


@dataclass(slots=True)
class Battered:
    """A blow at a gate, wall or building."""

    seat: int
    work: int
    faces: tuple[int, ...]
    damage: int
    left: int
    kind: Literal["battered"] = "battered"


@dataclass(slots=True)
class Seen:
    """What a spectator can tell of one fighter."""

    at: Hex
    facing: int
    left: int  # Strength
    weapon: str
    down: bool
    grappling: bool
    out: Exit | None


@dataclass(slots=True)
class Paused:
    """The field as every step leaves it."""

    turn: int
    fighters: list[Seen]
    works: list[int | None]  # HP
    weapons: list[Hex]
    kind: Literal["paused"] = "paused"


@dataclass(slots=True)
class Ended:
    """The fight is over."""

    winner: int | None
    ending: str
    kind: Literal["ended"] = "ended"


Event: TypeAlias = (
    TurnBegan
    | Moved
    | Attacked
    | Fumbled
    | Rammed
    | Grappled
    | Struggled
    | Injured
    | Left
    | Did
    | Armed
    | Pushed
    | Battered
    | Paused
    | Ended
)
StoredEvent: TypeAlias = Annotated[Event, Field(discriminator="kind")]
