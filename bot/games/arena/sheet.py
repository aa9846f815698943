"""A gladiator's sheet."""

from contextlib import suppress
from datetime import date
from enum import StrEnum
from math import isqrt
from typing import Annotated, Self, TypeAlias, cast

from pydantic import Field, StringConstraints, ValidationInfo, field_validator

from bot.engine.careers import Career
from bot.engine.content import Sheet
from bot.engine.errors import Refusal
from bot.engine.fights import Bout
from bot.engine.markers import BOOKKEEPING, SECRET, Marker, Typed
from bot.engine.names import fold, listed, nearest
from bot.engine.tables import key_named
from bot.engine.world import SHIPPED, World, world_in
from bot.games.arena.events import Draught, Trick
from bot.games.arena.gear import BASIC, TABLE, Item, Slot, for_sale, racks
from bot.games.arena.ratio import Results
from bot.games.arena.settings import Rules
from bot.games.arena.weaponskill import FLOOR, UNTRAINED, Bands

MOVE_LIMIT = 25
MOST_FATIGUE = 60
MOST_FANS = 100
MOST_SUSPICION = 10

MoveName = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MOVE_LIMIT)]
GearKey = Annotated[str, Typed(called=lambda key, rules: TABLE.rows(rules.world)[key].name)]


class Style(StrEnum):
    """How much a gladiator trades defence for attack."""

    DEFENSIVE = "defensive"
    NORMAL = "normal"
    AGGRESSIVE = "aggressive"

    @property
    def lean(self) -> int:
        """What it adds to attacks and takes from parries."""
        return (self is Style.AGGRESSIVE) - (self is Style.DEFENSIVE)


class Faction(StrEnum):
    """Whose side a gladiator is on."""

    NEWBIES = "newbies"
    GOOD_GUYS = "good_guys"
    BAD_BOYS = "bad_boys"
    NEUTRALS = "neutrals"
    LONERS = "loners"
    GOOD_INC = "good_inc"
    TRUE_EVIL = "true_evil"

    def called(self, rules: Rules) -> str:
        """Return the faction's name in one league."""
        return str(getattr(rules, f"faction_{self}"))


def experience_for(level: int) -> int:
    """Return the experience at which a level is reached: 25, 60, 105 and so on."""
    return 5 * (level - 1) * (level + 3)


def base_fatigue(endurance: int) -> int:
    """Return the Fatigue that costs no points: 25 and half of Endurance, rounded up."""
    return 25 + (endurance + 1) // 2


class Gladiator(Sheet):
    """`wounds` and `fatigue` are the full values. The level follows from `experience`."""

    endurance: int = Field(default=10, ge=5, le=20)
    strength: int = Field(default=10, ge=5, le=20)
    tactics: int = Field(default=10, ge=5, le=20)
    willpower: int = Field(default=10, ge=5, le=18)
    wounds: int = Field(default=15, ge=15, le=25)
    fatigue: int = Field(default=30, ge=25, le=MOST_FATIGUE)
    wounds_lost: int = Field(default=0, ge=0, le=50)
    fatigue_lost: int = Field(default=0, ge=0, le=MOST_FATIGUE)
    weaponskill: Bands = UNTRAINED
    style: Style = Style.NORMAL
    offensive_move: MoveName = "Crowd Pleaser"
    defensive_move: MoveName = "Closed Gate"
    weapon: GearKey = BASIC["weapon"]
    armour: GearKey = BASIC["armour"]
    shield: GearKey = BASIC["shield"]
    experience: Annotated[int, Typed(most=100_000)] = Field(default=0, ge=0, le=1_000_000)  # with room to earn more
    fans: int = Field(default=0, ge=0, le=MOST_FANS)
    faction: Annotated[Faction, Typed(called=lambda faction, rules: Faction(faction).called(rules))] = Faction.NEWBIES
    days_out: int = Field(default=0, ge=0, le=365)

    locker: Annotated[list[str], BOOKKEEPING] = Field(default_factory=list)  # bought, but not in use
    courses_taken: Annotated[int, BOOKKEEPING] = 0
    increases_spent: Annotated[int, BOOKKEEPING] = 0
    # Increases paid towards an attribute.
    banked: Annotated[dict[str, int], BOOKKEEPING] = Field(default_factory=dict)
    # The level at which Willpower last changed.
    willpower_level: Annotated[int, BOOKKEEPING] = 1
    style_wait: Annotated[int, BOOKKEEPING] = 0  # fights until the style may change again
    results: Annotated[Results, BOOKKEEPING] = Results()
    # Of the latest week that had any.
    beast_days: Annotated[list[date], BOOKKEEPING] = Field(default_factory=list)
    interview: Annotated[bool, BOOKKEEPING] = False  # invited, and not yet written
    choose_by: Annotated[date | None, BOOKKEEPING] = None  # when a Newbie's time to pick a faction runs out
    suspicion: int = Field(default=0, ge=0, le=MOST_SUSPICION)
    # The sealed plan for the next fight. With `habit`, the drug and the foul are for later ones too.
    draught: Annotated[Draught | None, SECRET] = None
    trick: Annotated[Trick | None, SECRET] = None
    no_quarter: Annotated[bool, SECRET] = False
    habit: Annotated[bool, SECRET | Marker.NOT_EXPORTED_IN_BOUTS] = False

    @field_validator("weaponskill")
    @classmethod
    def _whole_and_above_the_floor(cls, bands: Bands) -> Bands:
        if sum(bands) != 100 or min(bands) < FLOOR:
            raise ValueError(f"needs five percentages of at least {FLOOR} that add up to 100")
        return bands

    @field_validator("weapon", "armour", "shield")
    @classmethod
    def _known_item(cls, typed: str, info: ValidationInfo) -> str:
        slot, world = cast("Slot", info.field_name), world_in(info.context)
        items = racks(world)[slot]
        if typed in items:
            return typed
        if fold(typed) in ("", "none"):
            return BASIC[slot]
        with suppress(Refusal):
            return key_named(typed, items, slot)
        names = [item.name for item in for_sale(world)[slot].values()]
        raise ValueError(
            f"there is no {slot} called “{typed[:60]}”. Try {listed(nearest(typed, names) or names, 'or')}"
        )

    @field_validator("locker")
    @classmethod
    def _known_items(cls, keys: list[str], info: ValidationInfo) -> list[str]:
        for key in keys:
            if key not in TABLE.rows(world_in(info.context)):
                raise ValueError(f"there is no gear called “{key[:60]}”")
        return keys

    def item(self, slot: Slot, world: World = SHIPPED) -> Item:
        """Return what is in use in one slot."""
        return racks(world)[slot][getattr(self, slot)]

    @property
    def trademark(self) -> str:
        """The key of the weapon."""
        return self.weapon

    def kit_in(self, world: World) -> tuple[Item, Item, Item]:
        """Return the weapon, armour and shield in use."""
        gear = racks(world)
        return gear["weapon"][self.weapon], gear["armour"][self.armour], gear["shield"][self.shield]

    @property
    def kit(self) -> tuple[Item, Item, Item]:
        """The same, as they are shipped."""
        return self.kit_in(SHIPPED)

    def rested(self) -> Self:
        clean = {"draught": None, "trick": None, "no_quarter": False, "habit": False}
        return self.model_copy(update={"wounds_lost": 0, "fatigue_lost": 0, "days_out": 0, **clean})

    @property
    def wounds_left(self) -> int:
        """Wounds as they stand today."""
        return self.wounds - self.wounds_lost

    @property
    def fatigue_left(self) -> int:
        """Fatigue as it stands today."""
        return max(self.fatigue - self.fatigue_lost, 0)

    @property
    def level(self) -> int:
        """The highest level whose experience has been reached."""
        return isqrt(self.experience // 5 + 4) - 1


ArenaBout: TypeAlias = Bout[Gladiator, Rules]
ArenaCareer: TypeAlias = Career[Gladiator, Rules]
