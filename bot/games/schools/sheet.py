"""A gladiator, or a beast, between fights."""

from collections.abc import Mapping, Sequence
from typing import Annotated, TypeAlias

from pydantic import Field, field_validator

from bot.engine.careers import Career
from bot.engine.content import Sheet
from bot.engine.errors import Refusal
from bot.engine.fights import Bout
from bot.engine.markers import BOOKKEEPING, SECRET, Marker
from bot.engine.names import find
from bot.games.schools.gear import ARMOURS, RACES, SHIELDS, UNPROTECTED, WEAPONS, Protection
from bot.games.schools.land import TOWN
from bot.games.schools.orders import Disposition, Fallback, Orders, Target, Wish
from bot.games.schools.settings import SchoolSettings
from bot.games.schools.tasks import REST, Task

LOST_LEG_PENALTY = 2
SLOWEST = 2  # so that half a move is always a hex


def _spelled(typed: str, table: Mapping[str, object], what: str) -> str:
    if typed in table:
        return typed
    try:
        return find(typed, {name: name for name in table}, what)
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None


class Gladiator(Sheet):
    """Attributes, gear, standing orders and lasting harm."""

    race: str = "Human"
    strength: int = Field(8, ge=1, le=60)
    dexterity: int = Field(8, ge=1, le=30)
    weapons: list[str] = Field(default_factory=list)  # the first is in hand at the bell
    armour: str = ""
    shield: str = ""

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
    def _known_race(cls, typed: str) -> str:
        return _spelled(typed, RACES, "race")

    @field_validator("weapons")
    @classmethod
    def _known_weapons(cls, typed: list[str]) -> list[str]:
        return [_spelled(name, WEAPONS, "weapon") for name in typed]

    @field_validator("armour")
    @classmethod
    def _known_armour(cls, typed: str) -> str:
        return "" if typed.strip().lower() in ("", "none") else _spelled(typed, ARMOURS, "armour")

    @field_validator("shield")
    @classmethod
    def _known_shield(cls, typed: str) -> str:
        return "" if typed.strip().lower() in ("", "none") else _spelled(typed, SHIELDS, "shield")

    @property
    def orders(self) -> Orders:
        """The standing orders."""
        return Orders(self.disposition, self.target.value, self.wish, self.fallback)

    @property
    def worn(self) -> Protection:
        """The armour's row."""
        return ARMOURS.get(self.armour, UNPROTECTED)

    @property
    def armoured_dexterity(self) -> int:
        """Dexterity after armour and lost legs."""
        return self.dexterity - self.worn.burden - LOST_LEG_PENALTY * self.legs_lost

    @property
    def movement(self) -> int:
        """Hexes a turn, after armour. Each lost leg halves it."""
        return max((RACES[self.race].movement - self.worn.burden) >> self.legs_lost, SLOWEST)

    @property
    def hands(self) -> int:
        """How many can hold something: a beast has none."""
        return 0 if RACES[self.race].natural else 2 - self.arms_lost

    @property
    def crippled(self) -> bool:
        """Whether both arms or both legs are gone, which ends a fighting life."""
        return 2 in (self.arms_lost, self.legs_lost)


SchoolBout: TypeAlias = Bout[Gladiator, SchoolSettings]
SchoolCareer: TypeAlias = Career[Gladiator, SchoolSettings]


def beast(race: str) -> Gladiator:
    """Make the sheet of a beast such as "Wolf"."""
    return Gladiator(race=race, strength=RACES[race].strength, dexterity=RACES[race].dexterity)


def kit_problems(sheet: Gladiator) -> Sequence[str]:
    """Say what is wrong with what a fighter carries."""
    weapons = [WEAPONS[name] for name in sheet.weapons]
    if RACES[sheet.race].natural:
        return ["A beast carries no weapons, armour or shield."] if weapons or sheet.armour or sheet.shield else []
    problems = [
        f"The {weapon.name} needs Strength {weapon.strength}, and this fighter has {sheet.strength}."
        for weapon in weapons
        if weapon.strength > sheet.strength
    ]
    if len(weapons) > 3 or sum(weapon.family != "dagger" for weapon in weapons) > 2:
        problems.append("A fighter carries two weapons and a dagger at most.")
    return problems
