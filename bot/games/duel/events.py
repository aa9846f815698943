"""What happens in a duel. `stamina` is what is left afterwards, out of `full`."""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from bot.games.duel.bonuses import Bonus
from bot.games.duel.sheet import Form
from bot.games.duel.state import Action, Blow, Exit


@dataclass(slots=True)
class Tossed:
    """The order of posts is drawn."""

    order: tuple[int, ...]
    kind: Literal["tossed"] = "tossed"


@dataclass(slots=True)
class SizedUp:
    """A fighter's bonuses against a foe come into play, or change."""

    seat: int
    foe: int
    bonuses: dict[Bonus, int]
    kind: Literal["sized_up"] = "sized_up"


@dataclass(slots=True)
class Moved:
    """A fighter chooses a move, facing `foe`. Here `stamina` is what they had before it."""

    seat: int
    action: Action
    foe: int
    stamina: int
    full: int
    kind: Literal["moved"] = "moved"


@dataclass(slots=True)
class Struck:
    """A blow is thrown, and hangs."""

    blow: Blow
    pulled: bool
    finishing: bool  # it would subdue its target
    kind: Literal["struck"] = "struck"


@dataclass(slots=True)
class Dodged:
    """A blow misses."""

    blow: Blow
    reflexes: bool
    kind: Literal["dodged"] = "dodged"


@dataclass(slots=True)
class Landed:
    """A blow hits."""

    blow: Blow
    crushed: int  # Dodges drained by a hyena
    stamina: int
    full: int
    kind: Literal["landed"] = "landed"


@dataclass(slots=True)
class Breathed:
    """A Recover, a Rest or a Quick Recovery changes a fighter's Stamina."""

    seat: int
    action: Action
    change: int
    stamina: int
    full: int
    kind: Literal["breathed"] = "breathed"


@dataclass(slots=True)
class Rallied:
    """A fighter finds their Second Wind."""

    seat: int
    kind: Literal["rallied"] = "rallied"


@dataclass(slots=True)
class Transformed:
    """A wolf changes form."""

    seat: int
    form: Form
    kind: Literal["transformed"] = "transformed"


@dataclass(slots=True)
class Called:
    """A fighter asks for an ally."""

    seat: int
    howl: bool
    kind: Literal["called"] = "called"


@dataclass(slots=True)
class Answered:
    """An ally agrees to come next round."""

    seat: int
    caller: int
    kind: Literal["answered"] = "answered"


@dataclass(slots=True)
class Arrived:
    """An ally enters the fight."""

    seat: int
    kind: Literal["arrived"] = "arrived"


@dataclass(slots=True)
class Tired:
    """A post leaves its maker without Attacks, or else without Dodges."""

    seat: int
    attacks: bool
    kind: Literal["tired"] = "tired"


@dataclass(slots=True)
class Adjusted:
    """A GM sets a gauge."""

    seat: int
    gauge: str
    value: int
    full: int
    kind: Literal["adjusted"] = "adjusted"


@dataclass(slots=True)
class Left:
    """A fighter is out."""

    seat: int
    how: Exit
    kind: Literal["left"] = "left"


@dataclass(slots=True)
class Ended:
    """The duel is over. At the round cap, `shares` has each side's percentage of Stamina left."""

    winner: int | None
    shares: tuple[int, ...] = ()
    kind: Literal["ended"] = "ended"


Event: TypeAlias = Annotated[
    Tossed
    | SizedUp
    | Moved
    | Struck
    | Dodged
    | Landed
    | Breathed
    | Rallied
    | Transformed
    | Called
    | Answered
    | Arrived
    | Tired
    | Adjusted
    | Left
    | Ended,
    Field(discriminator="kind"),
]
