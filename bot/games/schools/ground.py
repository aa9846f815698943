"""Where a fight takes place, and what kind of fight it is."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import cache

from pydantic import Field, JsonValue

from bot.engine.content import Content
from bot.engine.fights import FightType
from bot.engine.hexes import ORIGIN, Hex, ring, within
from bot.engine.scenes import Shape
from bot.games.schools.sheet import SchoolBout

DUEL = FightType("duel", "Duel", "A practice bout, one against one")
TEAMS = FightType("teams", "Teams", "A practice bout between two to four teams", (2, 4), (1, 12), 24)
FREE_FOR_ALL = FightType("free-for-all", "Free-for-all", "A practice bout for up to 24", (3, 24), (1, 1), 24)
ARENA = FightType("arena", "Arena event", "With sharp steel, for the purse", (2, 24), (1, 12), 24, offered=False)
CLASH = FightType("clash", "Field clash", "Hostile schools meet", (2, 12), (1, 24), 48, offered=False)
RAID = FightType("raid", "Raid", "The first side storms the second's camp", (2, 2), (1, 24), 48, offered=False)
TYPES = (DUEL, TEAMS, FREE_FOR_ALL, ARENA, CLASH, RAID)

RAIDERS, DEFENDERS = 0, 1
WALL_HP = GATE_HP = 100
BUILDING_HP = 50
CAMP_RADIUS = 4
_PLOTS: tuple[Hex, ...] = ((2, 0), (0, 2), (2, -2), (0, -2), (-2, 2), (0, 0))


def for_real(bout: SchoolBout) -> bool:
    """Tell a campaign's fight, whose harm lasts, from a practice bout."""
    return bout.type in (ARENA.key, CLASH.key, RAID.key)


def in_the_wild(bout: SchoolBout) -> bool:
    """Tell a fight with no crowd and no judges from one in the arena."""
    return bout.type in (CLASH.key, RAID.key)


class Material(StrEnum):
    """What something is built of."""

    WOOD = "wood"
    STONE = "stone"


class Work(Content):
    """A wall section, a gate or a building. Stone has no `hp`, and never breaks."""

    shape: Shape
    name: str  # reads after "the"
    hexes: tuple[Hex, ...]
    hp: int | None = Field(None, ge=1)
    section: int | None = None  # which of a camp's six walls this is


class Ground(Content):
    """A field of every hex within `radius` of the origin, as `Bout.scene` carries it."""

    radius: int = Field(ge=3, le=30)
    works: tuple[Work, ...] = ()
    yard: tuple[Hex, ...] = ()  # where a raid's defenders start, and the only side from which walls have stairs
    raised: tuple[Hex, ...] = ()  # high ground that anyone can walk onto

    @property
    def scene(self) -> JsonValue:
        """The value for `Bout.scene`."""
        return self.model_dump(mode="json")


def camp(walls: Sequence[Material | None], buildings: Mapping[str, Material], *, gate: bool = True) -> Ground:
    """Lay out a camp from its six wall sections, None where unbuilt, and up to six buildings by name.

    The gateway is in section 0, which faces the raiders.
    """
    circuit = ring(ORIGIN, CAMP_RADIUS)
    circuit = circuit[-2:] + circuit[:-2]
    gateway = tuple(circuit[1:3])
    works = [Work(shape=Shape.GATE, name="gate", hexes=gateway, hp=GATE_HP)] if gate and walls[0] else []
    for section, material in enumerate(walls):
        stretch = circuit[section * CAMP_RADIUS : (section + 1) * CAMP_RADIUS]
        hexes = tuple(place for place in stretch if place not in gateway)
        if material:
            name, hp = ("palisade", WALL_HP) if material is Material.WOOD else ("wall", None)
            works.append(Work(shape=Shape.WALL, name=name, hexes=hexes, hp=hp, section=section))
    for plot, (name, material) in zip(_PLOTS[: len(buildings)], buildings.items(), strict=True):
        hp = BUILDING_HP if material is Material.WOOD else None
        works.append(Work(shape=Shape.BUILDING, name=name, hexes=(plot,), hp=hp))
    return Ground(radius=CAMP_RADIUS + 9, works=tuple(works), yard=tuple(within(ORIGIN, CAMP_RADIUS - 1)))


def ground_of(bout: SchoolBout) -> Ground:
    """Return the bout's own ground, or else an open field with room for everyone."""
    if bout.scene is None:
        return _open_field(bout.settings.start_distance, len(bout.entrants))
    return Ground.model_validate(bout.scene)


@cache
def _open_field(start_distance: int, fighters: int) -> Ground:
    return Ground(radius=max(start_distance // 2 + 3, min(fighters // 3 + 2, 10), 5))
