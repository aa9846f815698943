"""Camps, and what is built in them."""

from collections.abc import Mapping
from dataclasses import dataclass

from pydantic import BaseModel, Field

from bot.engine.names import counted
from bot.engine.scenes import Shape
from bot.games.schools import ground
from bot.games.schools.campaign.goods import BOWYER, BURNER, DUMMY, RANGE, SMITHY, STONE, WOOD
from bot.games.schools.ground import Ground, Material, Work

SECTIONS = 6
CAMP, WALL, GATE = "camp", "wall", "gate"


@dataclass(frozen=True, slots=True)
class Project:
    """Something to build: the camp itself, a wall section, the gate or a building."""

    what: str
    material: Material
    cost: Mapping[str, int]


PROJECTS = {
    "Camp": Project(CAMP, Material.WOOD, {}),
    "Wooden wall": Project(WALL, Material.WOOD, {WOOD: 1}),
    "Stone wall": Project(WALL, Material.STONE, {STONE: 3}),
    "Gate": Project(GATE, Material.WOOD, {WOOD: 1}),
    **{
        f"{adjective} {building}": Project(building, material, {stuff: 2})
        for building in (BOWYER, DUMMY, RANGE, SMITHY)
        for adjective, material, stuff in (("Wooden", Material.WOOD, WOOD), ("Stone", Material.STONE, STONE))
    },
    "Wood burner": Project(BURNER, Material.STONE, {STONE: 2}),
}


class Camp(BaseModel):
    """A school's ground on one hex of open land."""

    walls: list[Material | None] = Field(default=[None] * SECTIONS)
    gate: bool = False
    buildings: dict[str, Material] = Field(default_factory=dict)

    def _section_for(self, material: Material) -> int | None:
        """Find a gap or, for stone, a wooden section to replace."""
        replaceable = (None, Material.WOOD) if material is Material.STONE else (None,)
        return next((self.walls.index(old) for old in replaceable if old in self.walls), None)

    def obstacle(self, project: Project) -> str:
        """Say why something cannot be built here, or nothing."""
        if project.what == WALL:
            return "The wall is complete." if self._section_for(project.material) is None else ""
        if project.what == GATE:
            return "The camp has a gate." if self.gate else "" if self.walls[0] else "A gate needs a wall to hang in."
        if project.what == CAMP:
            return "The camp is pitched already."
        built = self.buildings.get(project.what)
        return f"The camp has its {project.what}." if built in (project.material, Material.STONE) else ""

    def build(self, project: Project) -> None:
        """Add something that has no obstacle."""
        if project.what == GATE:
            self.gate = True
        elif project.what != WALL:
            self.buildings[project.what] = project.material
        elif (section := self._section_for(project.material)) is not None:
            self.walls[section] = project.material

    def lose(self, work: Work) -> None:
        """Take away what raiders broke."""
        if work.shape is Shape.GATE:
            self.gate = False
        elif work.section is not None:
            self.walls[work.section] = None
        else:
            self.buildings.pop(work.name, None)

    @property
    def ground(self) -> Ground:
        """The battle map of a raid."""
        return ground.camp(self.walls, self.buildings, gate=self.gate)

    def __str__(self) -> str:
        walls = [counted(n, f"{kind} wall section") for kind in Material if (n := self.walls.count(kind))]
        return ", ".join([*self.buildings, *walls, *([GATE] if self.gate else [])]) or "tents"
