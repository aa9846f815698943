"""Weapons, armour, shields and races as they are shipped. A `name` is a key, which outlives any change of `label`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bot.engine.careers import Currency
from bot.engine.content import Content, load
from bot.engine.figures import signed

Family = Literal["dagger", "sword", "axe", "hammer", "club", "pole", "bow", "natural"]

SILVER = Currency("{:,} silver")


@dataclass(frozen=True, slots=True, kw_only=True)
class _Row:
    renamed: str = ""  # what a league calls it
    withdrawn: bool = False


@dataclass(frozen=True, slots=True)
class Weapon(_Row):
    """A row of the weapon table."""

    name: str
    noun: str  # as a story calls it
    family: Family
    dice: int
    bonus: int = 0
    strength: int = 0
    hands: int = 1
    thrown: bool = False
    reload: int = 0  # turns between shots
    quick: int = 0  # the Dexterity that saves a turn of reloading or, with none to save, gives a second shot
    price: int = 0
    wooden: bool = False

    @property
    def label(self) -> str:
        """What people call it."""
        return self.renamed or self.name

    @property
    def damage(self) -> str:
        """The damage as the rules write it."""
        bonus = signed(self.bonus) if self.bonus else ""
        return f"{self.dice}d6{bonus}" + (" halved" if self.wooden else "")

    @property
    def average(self) -> float:
        """The mean damage, for choosing between weapons."""
        return (self.dice * 3.5 + self.bonus) / (2 if self.wooden else 1)

    @property
    def bladed(self) -> bool:
        """Whether it can take off a limb."""
        return self.family in ("dagger", "sword", "axe") and not self.wooden


@dataclass(frozen=True, slots=True)
class Protection(_Row):
    """Armour or a shield. Its burden comes off Dexterity, and for armour off Movement too."""

    name: str
    stops: int
    burden: int
    price: int
    noun: str = ""  # as a story calls it
    worn: bool = False  # armour, not a shield

    @property
    def label(self) -> str:
        """What people call it."""
        return self.renamed or self.name


@dataclass(frozen=True, slots=True)
class Race(_Row):
    """A people or a kind of beast, with its base attributes."""

    name: str
    strength: int
    dexterity: int
    movement: int
    favours: tuple[Family, ...] = ()  # +1 damage with these
    hide: int = 0
    natural: Weapon | None = None  # only beasts have one

    @property
    def label(self) -> str:
        """What people call it."""
        return self.renamed or self.name


class _Tables(Content):
    weapons: Sequence[Weapon]
    armours: Sequence[Protection]
    shields: Sequence[Protection]
    races: Sequence[Race]


def _of_wood(name: str) -> str:
    return f"Wooden {name if name[0].isdigit() else name.lower()}"


def wooden(steel: Weapon) -> Weapon:
    """Return the practice copy of a weapon."""
    copy = replace(steel, noun=f"wooden {steel.noun}", price=steel.price // 5, wooden=True)
    return replace(copy, name=_of_wood(steel.name), renamed=steel.renamed and _of_wood(steel.renamed))


_TABLES = load("schools/gear.toml", _Tables)

LISTED_WEAPONS = tuple(_TABLES.weapons)
WEAPONS = {w.name: w for w in (*LISTED_WEAPONS, *(wooden(w) for w in LISTED_WEAPONS if w.family != "bow"))}
ARMOURS = {armour.name: armour for armour in _TABLES.armours}
SHIELDS = {shield.name: shield for shield in _TABLES.shields}
RACES = {race.name: race for race in _TABLES.races}
PEOPLES = {name: race for name, race in RACES.items() if not race.natural}
BEASTS = {name: race for name, race in RACES.items() if race.natural}

BARE_HANDS = Weapon("", "fists", "natural", dice=1, bonus=-3)
ARMS = WEAPONS | {"": BARE_HANDS} | {race.natural.name: race.natural for race in RACES.values() if race.natural}
"""Everything that can strike a blow, by name."""

UNPROTECTED = Protection("", stops=0, burden=0, price=0)


def price_of(item: str) -> int:
    """Return the list price of a weapon, armour or shield."""
    return (WEAPONS.get(item) or ARMOURS.get(item) or SHIELDS[item]).price
