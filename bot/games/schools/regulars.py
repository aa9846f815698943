"""The House and Beasts tables."""

from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from pydantic import Field

from bot.engine.game import opponents
from bot.engine.story import Pronouns
from bot.engine.tables import AnyTable, Cast, Opponent, Problems, Refers, as_on
from bot.engine.world import World
from bot.games.schools.builder import BUILDER
from bot.games.schools.orders import Disposition, Fallback, Target, Wish
from bot.games.schools.sheet import Gladiator
from bot.games.schools.tables import armoury, original

GearKey = Annotated[str, Refers("Gear")]
RaceKey = Annotated[str, Refers("Species")]
_HANDS = ("weapon", "second_weapon", "third_weapon")
_column = partial(as_on, Gladiator)


class Regular(Opponent):
    """A row of House."""

    species: RaceKey = _column("race", "One of the peoples")
    strength: int = _column("strength", "Health, and how heavy a weapon they can use")
    dexterity: int = _column("dexterity", "They hit on this or less with 3d6")
    weapon: GearKey = Field("", description="In hand at the bell, if they are strong enough")
    second_weapon: GearKey = Field("", description="A spare")
    third_weapon: GearKey = Field("", description="Another spare, usually a dagger")
    armour: GearKey = _column("armour", "What they wear")
    shield: GearKey = _column("shield", "What they carry in the other hand")
    disposition: Disposition = _column("disposition", "How boldly they fight")
    target: Target = _column("target", "Whom they go for")
    wish: Wish = _column("wish", "What they try to do")
    fallback: Fallback = _column("fallback", "What they do when hurt")


class Beast(Opponent):
    """A row of Beasts."""

    pronouns: Pronouns = Field(default=Pronouns.IT, description="How the story refers to it")
    species: RaceKey = Field(description="One with a natural weapon")
    strength: int | None = Field(None, ge=1, le=60, description="Blank is that of its species")
    dexterity: int | None = Field(None, ge=1, le=30, description="Blank is that of its species")


def _sheet(row: Regular | Beast, world: World) -> Gladiator:
    build = row.build
    values = {"race": build.pop("species"), "weapons": list(filter(None, [build.pop(key, "") for key in _HANDS]))}
    if race := armoury(world).races.get(row.species):
        build |= {"strength": row.strength or race.strength, "dexterity": row.dexterity or race.dexterity}
    return Gladiator.model_validate(build | values, context=world)


def _cells(shape: type[Opponent], sheet: Gladiator) -> dict[str, Any]:
    """Describe a sheet. Gear has no row for a wooden copy, which is written as its original."""
    cells = dict(sheet) | {"species": sheet.race} | dict(zip(_HANDS, map(original, sheet.weapons), strict=False))
    return {key: value for key, value in cells.items() if key in shape.model_fields}


def _table(name: str, about: str, shape: type[Opponent], *, beasts: bool) -> AnyTable:
    def check(world: World) -> Problems:
        for row in table.offered(world):
            if (race := armoury(world).races.get(row.species)) and bool(race.natural) != beasts:
                yield row.key, f"{race.label} is {'a people: see House' if beasts else 'a beast: see Beasts'}."

    shipped = (each for each in BUILDER.house if each.beast == beasts)
    cast = Cast(_sheet, partial(_cells, shape), lambda _row: beasts)
    table: AnyTable = replace(opponents(name, about, shape, shipped, cast), check=check)
    return table


REGULARS = _table("House", "The arena's own gladiators, whom anyone can challenge.", Regular, beasts=False)
BEASTS = _table("Beasts", "The arena's beasts. A larger team is sent a stronger one.", Beast, beasts=True)
