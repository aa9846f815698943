"""The facts of the campaign's map. All of them are public."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from bot.engine.display import Picture
from bot.games.schools.campaign.world import World
from bot.games.schools.land import TOWN, Land, Terrain

ALT_LIMIT = 1024


@dataclass(frozen=True, slots=True)
class Fort:
    """A camp. Each wall section is "wood", "stone" or empty."""

    at: str
    walls: tuple[str, ...]
    buildings: int
    threatened: bool


@dataclass(frozen=True, slots=True)
class Presence:
    """Where one school is: its camps, and how many gladiators stand on each hex."""

    name: str
    colour: str
    units: Mapping[str, int]
    forts: tuple[Fort, ...]

    @property
    def whereabouts(self) -> str:
        """The same in words."""
        units = [f"{count} {'in town' if at == TOWN else f'at {at}'}" for at, count in self.units.items()]
        return ", ".join([*(f"camp at {fort.at}" for fort in self.forts), *units]) or "nobody yet"


@dataclass(frozen=True, slots=True)
class Atlas(Picture):
    """The land, and everyone on it."""

    painter: ClassVar[str] = "atlas"
    title: str
    town: str
    land: Land
    schools: tuple[Presence, ...]


def atlas(world: World, colours: Mapping[int, str]) -> Atlas:
    """Describe the map as the week began."""
    threatened = {school.estate.raid.at for school in world.schools.values() if school.estate.raid}
    schools = tuple(
        Presence(
            school.name,
            colours[school.key],
            dict(sorted(Counter(member.sheet.at for member in world.roster(school)).items())),
            tuple(
                Fort(at, tuple(wall or "" for wall in camp.walls), len(camp.buildings), at in threatened)
                for at, camp in school.estate.camps.items()
            ),
        )
        for school in world.schools.values()
    )
    title, town = f"The lands of {world.settings.town}, week {world.week}", world.settings.town
    parts = [f"{title}: a map of hexes with the town in the middle."]
    parts += [
        f"{terrain.title()}: {', '.join(at for at in world.land if world.land[at] is terrain)}."
        for terrain in (Terrain.WOODS, Terrain.MINE, Terrain.QUARRY)
    ]
    parts += [f"{school.name}: {school.whereabouts}." for school in schools]
    while len(" ".join(parts)) > ALT_LIMIT:
        parts.pop()
    return Atlas(" ".join(parts), title, town, world.land, schools)
