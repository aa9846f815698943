"""A gladiator, or a beast, between fights."""

from collections.abc import Mapping, Sequence
from typing import Annotated, NamedTuple, TypeAlias

from pydantic import Field, ValidationInfo, field_validator

from bot.engine.careers import Career
from bot.engine.content import Sheet
from bot.engine.errors import Refusal
from bot.engine.fights import Bout
from bot.engine.markers import BOOKKEEPING, SECRET, Marker, Typed
from bot.engine.names import find
from bot.engine.world import world_in
from bot.games.schools.gear import RACES, UNPROTECTED, Protection, Race, Weapon
from bot.games.schools.land import TOWN
from bot.games.schools.orders import Disposition, Fallback, Orders, Target, Wish
from bot.games.schools.settings import SchoolSettings
from bot.games.schools.tables import AS_SHIPPED, Armoury, armoury
from bot.games.schools.tasks import REST, Task

LOST_LEG_PENALTY = 2
SLOWEST = 2  # so that half a move is always a hex


def _spelled(typed: str, table: Mapping[str, Weapon | Protection | Race], what: str) -> str:
    if typed in table:
        return typed
    try:
        return find(
            typed, {row.label: key for key, row in sorted(table.items(), key=lambda each: -each[1].withdrawn)}, what
        )
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None


def _gear(info: ValidationInfo) -> Armoury:
    return armoury(world_in(info.context))


_RACE = Typed(called=lambda key, rules: rules.gear.races[key].label)
_ITEM = Typed(called=lambda key, rules: rules.gear.item(key).label if key else "none")


class Body(NamedTuple):
    """What race, armour and lost limbs make of a gladiator."""

    worn: Protection
    dexterity: int
    movement: int
    hands: int


class Gladiator(Sheet):
    """Attributes, gear, standing orders and lasting harm."""

    race: Annotated[str, _RACE] = "Human"
    strength: int = Field(8, ge=1, le=60)
    dexterity: int = Field(8, ge=1, le=30)
    weapons: list[str] = Field(default_factory=list)  # the first is in hand at the bell
    armour: Annotated[str, _ITEM] = ""
    shield: Annotated[str, _ITEM] = ""

    disposition: Annotated[Disposition, SECRET] = Disposition.STANDARD
    target: Annotated[Target, SECRET] = Target.NEAREST
    wish: Annotated[Wish, SECRET] = Wish.JUDGEMENT
    fallback: Annotated[Fallback, SECRET] = Fallback.FIGHT_ON

    wounds: int = Field(0, ge=0, le=60)  # ordinary damage, carried until the week ends
    weeks_out: int = Field(0, ge=0, le=52)
    arms_lost: int = Field(0, ge=0, le=2)
    legs_lost: int = Field(0, ge=0, le=2)

    at: Annotated[str, BOOKKEEPING] = TOWN  # a hex of the campaign's map
    successes: Annotated[dict[str, int], BOOKKEEPING] = Field(default_factory=dict)  # by skill, ever
    # Last week's work, which goes on when no order comes.
    routine: Annotated[Task, SECRET | Marker.NOT_EXPORTED_IN_BOUTS] = REST
    hired: Annotated[bool, BOOKKEEPING] = False  # came as a recruit, with no gear

    @field_validator("race")
    @classmethod
    def _known_race(cls, typed: str, info: ValidationInfo) -> str:
        return _spelled(typed, _gear(info).races, "race")

    @field_validator("weapons")
    @classmethod
    def _known_weapons(cls, typed: list[str], info: ValidationInfo) -> list[str]:
        return [_spelled(name, _gear(info).weapons, "weapon") for name in typed]

    @field_validator("armour")
    @classmethod
    def _known_armour(cls, typed: str, info: ValidationInfo) -> str:
        return "" if typed.strip().lower() in ("", "none") else _spelled(typed, _gear(info).armours, "armour")

    @field_validator("shield")
    @classmethod
    def _known_shield(cls, typed: str, info: ValidationInfo) -> str:
        return "" if typed.strip().lower() in ("", "none") else _spelled(typed, _gear(info).shields, "shield")

    @property
    def trademark(self) -> str:
        """The key of the first weapon."""
        return next(iter(self.weapons), "")

    @property
    def orders(self) -> Orders:
        """The standing orders."""
        return Orders(self.disposition, self.target.value, self.wish, self.fallback)

    def body(self, gear: Armoury) -> Body:
        """Work out what this gladiator can do. Each lost leg halves Movement, and a beast has no hands."""
        race, worn = gear.races[self.race], gear.armours.get(self.armour, UNPROTECTED)
        dexterity = self.dexterity - worn.burden - LOST_LEG_PENALTY * self.legs_lost
        movement = max((race.movement - worn.burden) >> self.legs_lost, SLOWEST)
        return Body(worn, dexterity, movement, 0 if race.natural else 2 - self.arms_lost)

    @property
    def worn(self) -> Protection:
        """The armour's row, as shipped."""
        return self.body(AS_SHIPPED).worn

    @property
    def armoured_dexterity(self) -> int:
        """Dexterity after armour and lost legs, as shipped."""
        return self.body(AS_SHIPPED).dexterity

    @property
    def movement(self) -> int:
        """Hexes a turn, as shipped."""
        return self.body(AS_SHIPPED).movement

    @property
    def hands(self) -> int:
        """How many can hold something, as shipped."""
        return self.body(AS_SHIPPED).hands

    @property
    def crippled(self) -> bool:
        """Whether both arms or both legs are gone, which ends a fighting life."""
        return 2 in (self.arms_lost, self.legs_lost)


SchoolBout: TypeAlias = Bout[Gladiator, SchoolSettings]
SchoolCareer: TypeAlias = Career[Gladiator, SchoolSettings]


def beast(race: str) -> Gladiator:
    """Make the sheet of a beast such as "Wolf"."""
    return Gladiator(race=race, strength=RACES[race].strength, dexterity=RACES[race].dexterity)


def kit_problems(sheet: Gladiator, gear: Armoury = AS_SHIPPED) -> Sequence[str]:
    """Say what is wrong with what a fighter carries."""
    weapons = [gear.weapons[name] for name in sheet.weapons]
    if gear.races[sheet.race].natural:
        return ["A beast carries no weapons, armour or shield."] if weapons or sheet.armour or sheet.shield else []
    problems = [
        f"The {weapon.label} needs Strength {weapon.strength}, and this fighter has {sheet.strength}."
        for weapon in weapons
        if weapon.strength > sheet.strength
    ]
    if len(weapons) > 3 or sum(weapon.family != "dagger" for weapon in weapons) > 2:
        problems.append("A fighter carries two weapons and a dagger at most.")
    return problems
