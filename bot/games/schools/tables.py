"""The Gear and Species tables, and the armoury that the rules are handed."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any, Literal, Self, TypeVar, get_args

from pydantic import Field

from bot.engine.names import fold
from bot.engine.tables import SHORT_LIMIT, Named, Problems, Table, Words
from bot.engine.world import SHIPPED, World, per_world
from bot.games.schools import gear
from bot.games.schools.gear import BARE_HANDS, Protection, Race, Weapon

R = TypeVar("R", Weapon, Protection, Race)

Slot = Literal["weapon", "armour", "shield"]
Made = Literal["dagger", "sword", "axe", "hammer", "club", "pole", "bow"]
MOST_A_SLOT = MOST_PEOPLES = 24  # with None, they fill a list
_LIKE_A_LIST = re.compile(r"[,;×]|^[-−]?[0-9]+(\s|x\s)")
_RESERVED = re.compile(
    r"(?i)^wooden\b| of (ore|leather)$|^stone (wall|bowyer|blacksmith|training dummy|archery range)$"
)
_TAKEN = ("none", "nothing", "ore", "stone", "wood", "fuel", "horses", "leather armour", "camp", "gate", "wood burner")
_WEAPONS_OWN = ("family", "dice", "bonus", "strength", "two_handed", "thrown", "reload", "quick")


class Piece(Named):
    """A row of Gear."""

    slot: Slot = Field("weapon", description="What it is. This cannot change later")
    price: int = Field(ge=5, le=10_000, description="What it is worth to a first kit, the caravan and the house")
    family: Literal["", Made] = Field("", description="How a weapon is used. All but bows also come in wood")
    dice: int = Field(0, ge=0, le=5, description="A weapon's damage, in d6")
    bonus: int = Field(0, ge=-3, le=6, description="Added to a weapon's damage")
    strength: int = Field(0, ge=0, le=30, description="The least Strength for a weapon. Forging takes half in ore")
    two_handed: bool = Field(False, description="A weapon that leaves no hand for a shield")
    thrown: bool = Field(False, description="A weapon that can be thrown")
    reload: int = Field(0, ge=0, le=3, description="Turns between a bow's shots")
    quick: int = Field(0, ge=0, le=30, description="The Dexterity that makes a bow faster; 0 is never")
    stops: int = Field(0, ge=0, le=10, description="Damage that armour or a shield stops, and what it takes to forge")
    burden: int = Field(0, ge=0, le=10, description="Taken off Dexterity by armour or a shield")
    noun: Words = Field(
        "", max_length=SHORT_LIMIT, description="What the story calls it: “axe”, but for armour “a coat of mail”"
    )


class Kind(Named):
    """A row of Species."""

    strength: int = Field(8, ge=1, le=40, description="A recruit's Strength, before any points")
    dexterity: int = Field(8, ge=1, le=20, description="A recruit's Dexterity, before any points")
    movement: int = Field(10, ge=2, le=16, description="Hexes a turn")
    favours: tuple[Made, ...] = Field((), description="The families of weapon that do 1 more damage")
    hide: int = Field(0, ge=0, le=6, description="Damage that the skin stops")
    natural_weapon: Words = Field(
        "", max_length=SHORT_LIMIT, description="A beast's fangs or claws. Blank is a people, who carry gear"
    )
    dice: int = Field(1, ge=1, le=5, description="That weapon's damage, in d6")
    bonus: int = Field(0, ge=-3, le=6, description="Added to that weapon's damage")


def _piece(item: Weapon | Protection) -> Piece:
    cells = {key: getattr(item, key) for key in Piece.model_fields if hasattr(item, key)}
    if isinstance(item, Weapon):
        return Piece(**cells, two_handed=item.hands == 2)
    return Piece(**cells, slot="armour" if item.worn else "shield")


def _kind(race: Race) -> Kind:
    cells = {key: getattr(race, key) for key in Kind.model_fields if hasattr(race, key)}
    own = race.natural
    return Kind.model_validate(
        cells | ({"natural_weapon": own.name, "dice": own.dice, "bonus": own.bonus} if own else {})
    )


def _known_as(row: Named) -> dict[str, Any]:
    return {"name": row.key, "renamed": "" if row.name == row.key else row.name, "withdrawn": row.withdrawn}


def _weapon(row: Piece) -> Weapon:
    figures = {key: getattr(row, key) for key in (*_WEAPONS_OWN, "price") if key != "two_handed"}
    return Weapon(**_known_as(row), **figures, noun=row.noun or row.name, hands=1 + row.two_handed)


def _wooden(steel: Weapon) -> Weapon:
    """Return a practice copy. That of a league's own weapon has the original's key in its own, letter for letter."""
    copy = gear.wooden(steel)
    return copy if steel.name in gear.WEAPONS else replace(copy, name=f"Wooden {steel.name}", renamed=copy.label)


def original(key: str) -> str:
    """Return the row of Gear behind a weapon, which may be a wooden copy."""
    ours = (weapon.name for weapon in gear.LISTED_WEAPONS if gear.wooden(weapon).name == key)
    return next(ours, key.removeprefix("Wooden "))


def _protection(row: Piece) -> Protection:
    figures = {key: getattr(row, key) for key in ("stops", "burden", "price", "noun")}
    return Protection(**_known_as(row), **figures, worn=row.slot == "armour")


def _race(row: Kind) -> Race:
    natural = None
    if called := row.natural_weapon:
        ours = gear.BEASTS[row.key].natural if row.key in gear.BEASTS else None
        name = ours.name if ours else f"{row.key}:natural"  # no key of gear has a colon
        noun = ours.noun if ours and ours.name == called else called.lower()
        natural = Weapon(name, noun, "natural", row.dice, row.bonus, renamed="" if called == name else called)
    figures = {key: getattr(row, key) for key in ("strength", "dexterity", "movement", "favours", "hide")}
    return Race(**_known_as(row), **figures, natural=natural)


def offered(rows: Mapping[str, R]) -> list[R]:
    """Leave out what has been withdrawn."""
    return [row for row in rows.values() if not row.withdrawn]


class Armoury:
    """All the gear and races that a world has ever had, by key."""

    def __init__(self, world: World) -> None:
        self.world, pieces = world, GEAR.rows(world).values()
        self.steel = {row.key: _weapon(row) for row in pieces if row.slot == "weapon"}
        copies = (_wooden(weapon) for weapon in self.steel.values() if weapon.family != "bow")
        self.weapons = self.steel | {weapon.name: weapon for weapon in copies}
        self.armours = {row.key: _protection(row) for row in pieces if row.slot == "armour"}
        self.shields = {row.key: _protection(row) for row in pieces if row.slot == "shield"}
        self.races = {key: _race(row) for key, row in SPECIES.rows(world).items()}
        self.peoples = {key: race for key, race in self.races.items() if not race.natural}
        natural = {race.natural.name: race.natural for race in self.races.values() if race.natural}
        self.arms = self.weapons | {"": BARE_HANDS} | natural
        """Everything that can strike a blow."""

    def item(self, key: str) -> Weapon | Protection:
        """Return a weapon, armour or shield."""
        return self.weapons.get(key) or self.armours.get(key) or self.shields[key]

    def __deepcopy__(self, _memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Callable[[World], "Armoury"], tuple[World]]:
        return armoury, (self.world,)


@per_world
def armoury(world: World) -> Armoury:
    """Return a world's gear and races."""
    return Armoury(world)


def _piece_problem(row: Piece) -> str:
    for name in (row.name, row.key):
        if _LIKE_A_LIST.search(name):
            return "Goods are typed as lists, so a name has no comma, semicolon or ×, and starts with no amount."
        if _RESERVED.search(name) or fold(name) in map(fold, _TAKEN) or (fold(name) == "leather" != fold(row.key)):
            return f"The campaign has a use of its own for {name}. Choose another name."
    if row.slot != "weapon":
        if any(getattr(row, key) for key in _WEAPONS_OWN):
            return "Armour and shields have only Price, Stops, Burden and Noun."
        return "" if row.stops else "Armour or a shield must stop at least 1."
    if row.stops or row.burden:
        return "Only armour and shields have Stops or Burden."
    if not (row.family and row.dice):
        return "A weapon needs a Family and at least 1 in Dice."
    if row.family == "bow":
        return "A bow is Two handed, and is not Thrown." if row.thrown or not row.two_handed else ""
    return "Only a bow has Reload or Quick." if row.reload or row.quick else ""


def _check_gear(world: World) -> Problems:
    yield from ((key, problem) for key, row in GEAR.rows(world).items() if (problem := _piece_problem(row)))
    natural = {fold(race.natural.name) for race in gear.BEASTS.values() if race.natural}
    yield from ((key, "A beast's weapon has that name.") for key in GEAR.rows(world) if fold(key) in natural)
    for slot in get_args(Slot):
        if (count := sum(row.slot == slot for row in GEAR.offered(world))) > MOST_A_SLOT:
            yield "", f"Each slot can have up to {MOST_A_SLOT}, and {slot} has {count}."


def _fixed_gear(was: Piece, now: Piece) -> str:
    if was.slot != now.slot:
        return f"Its Slot must stay {was.slot}, since somebody may have it. Add a new row instead."
    changed = (was.family == "bow") != (now.family == "bow")
    return "A bow cannot become another weapon, nor another a bow. Add a new row instead." if changed else ""


def _check_species(world: World) -> Problems:
    if not 1 <= (peoples := sum(not row.natural_weapon for row in SPECIES.offered(world))) <= MOST_PEOPLES:
        yield "", f"From 1 to {MOST_PEOPLES} must be peoples, with no Natural weapon, and {peoples} are."


def _fixed_species(was: Kind, now: Kind) -> str:
    changed = bool(was.natural_weapon) != bool(now.natural_weapon)
    return "A people cannot become a beast, nor a beast a people. Add a new row instead." if changed else ""


_PIECES: Iterable[Weapon | Protection] = (*gear.LISTED_WEAPONS, *gear.ARMOURS.values(), *gear.SHIELDS.values())
GEAR: Table[Piece] = Table(
    "Gear",
    "Weapons, armour and shields. A withdrawn piece is kept and traded, but no longer made or brought by the caravan.",
    Piece,
    list(map(_piece, _PIECES)),
    most=3 * MOST_A_SLOT,
    check=_check_gear,
    held=True,
    fixed=_fixed_gear,
)
SPECIES: Table[Kind] = Table(
    "Species",
    "The peoples that gladiators come from, and the kinds of beast.",
    Kind,
    list(map(_kind, gear.RACES.values())),
    most=50,
    check=_check_species,
    held=True,
    fixed=_fixed_species,
)
AS_SHIPPED = armoury(SHIPPED)
