"""A fight between steps."""

from dataclasses import dataclass, field

from bot.engine.hexes import Hex, bearing
from bot.games.schools.events import Exit, Paused, Seen
from bot.games.schools.gear import UNPROTECTED, Protection, Weapon
from bot.games.schools.orders import Disposition, Orders, Wish
from bot.games.schools.tables import AS_SHIPPED, Armoury

REELING_PENALTY = 2
PATIENCE = 3  # turns without attacking, before a fighter is forced to
DEXTERITY_BONUS = {Disposition.AGGRESSIVE: 1, Disposition.BERZERKER: -2}


class _Handed:
    """Holds the bout's gear, which is no part of the stored state. A `Field` hands it over at each step."""

    __slots__ = ("gear",)
    gear: Armoury

    def __post_init__(self) -> None:
        self.gear = AS_SHIPPED

    def hand(self, gear: Armoury) -> None:
        """Say whose gear the keys of weapons and shields mean."""
        self.gear = gear


@dataclass(slots=True)
class Fighter(_Handed):
    """One fighter on the field."""

    seat: int
    side: int
    at: Hex
    facing: int
    race: str
    strength: int
    left: int  # Strength not yet lost
    dexterity: int  # after armour
    movement: int
    armour: int
    hands: int
    weapon: str  # in hand
    spares: list[str]
    shield: str
    orders: Orders
    disposition: Disposition  # as the orders and their fallback make it this turn
    wish: Wish

    out: Exit | None = None
    down: bool = False
    grappling: int | None = None
    reeling: bool = False
    counter: bool = False  # has earned an attack by defending
    off_balance: int = 0
    reloading: int = 0
    stalled: int = 0  # turns spent avoiding a fight since the last attack
    dealt: int = 0

    # The rest lasts a turn.
    moved: int = 0
    run: int = 0  # hexes of straight line that brought the fighter to a foe
    pinned: bool = False  # was engaged when the turn began
    guarding: bool = False
    stooping: bool = False
    floored: bool = False
    taken: int = 0
    was_hit: bool = False
    struck: int | None = None  # the foe hit in close combat
    quarry: int | None = None  # the foe being sought
    obstacle: int | None = None  # the work to batter

    @property
    def held(self) -> Weapon:
        """The weapon in hand, or bare hands."""
        return self.gear.arms[self.weapon]

    @property
    def guard(self) -> Protection:
        """The shield, unless it is slung for a two-handed weapon."""
        return self.gear.shields[self.shield] if self.shield and self.held.hands == 1 else UNPROTECTED

    @property
    def adjusted(self) -> int:
        """Dexterity after everything that does not depend on the target."""
        dexterity = self.dexterity + DEXTERITY_BONUS.get(self.disposition, 0) - self.guard.burden - self.off_balance
        return dexterity - REELING_PENALTY if self.reeling else dexterity

    @property
    def goaded(self) -> bool:
        """Whether this fighter has held back too long, and must attack."""
        return self.stalled >= PATIENCE

    def can_wield(self, weapon: Weapon) -> bool:
        """Check a weapon against Strength and hands."""
        return weapon.strength <= self.strength and weapon.hands <= self.hands

    def arc(self, place: Hex) -> int:
        """Count the hex sides between straight ahead and a place: 0 and 1 are front, 2 side, 3 rear."""
        turn = (bearing(self.at, place) - self.facing) % 6
        return turn if turn <= 3 else 6 - turn

    def face(self, place: Hex) -> None:
        """Turn toward a place."""
        self.facing = bearing(self.at, place)


@dataclass(slots=True)
class Litter:
    """A weapon or a shield on the ground, and the seat that let it fall."""

    at: Hex
    weapon: str
    source: int


@dataclass(slots=True)
class Melee:
    """The state of a fight."""

    fighters: list[Fighter]
    works: list[int | None]  # HP left; None is stone
    litter: list[Litter] = field(default_factory=list)
    turn: int = 0
    out_on: dict[int, int] = field(default_factory=dict)  # the turn on which each seat left

    def active(self) -> list[int]:
        """List the seats that are still in the fight."""
        return [fighter.seat for fighter in self.fighters if not fighter.out]

    def seen(self) -> Paused:
        """Record what is public, which leaves out all orders."""
        fighters = [
            Seen(f.at, f.facing, f.left, f.weapon, f.down, f.grappling is not None, f.out) for f in self.fighters
        ]
        return Paused(self.turn, fighters, list(self.works), [lying.at for lying in self.litter])
