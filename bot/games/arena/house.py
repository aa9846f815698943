"""The House and Beasts tables."""

from functools import partial
from typing import Annotated, Any

from pydantic import Field

from bot.engine.game import opponents
from bot.engine.story import Pronouns
from bot.engine.tables import Cast, Name, Opponent, Refers, as_on
from bot.engine.world import World
from bot.games.arena.roster import HOUSE
from bot.games.arena.sheet import Faction, Gladiator, Style, experience_for
from bot.games.arena.weaponskill import FLOOR, UNTRAINED, Grade

GearKey = Annotated[str, Refers("Gear")]
_BANDS = [grade.word for grade in Grade]
_column = partial(as_on, Gladiator)


def _band(grade: Grade) -> Any:
    note = f"Percent of actions that are {'fumbles' if grade is Grade.FUMBLE else grade.word}. The five add up to 100"
    return Field(UNTRAINED[grade], ge=FLOOR, le=100 - 4 * FLOOR, description=note)


class Combatant(Opponent):
    """What gladiators and beasts both have."""

    level: int = Field(1, ge=1, le=446, description="Sets the experience that beating them gives, and nothing else")
    endurance: int = _column("endurance", "Keeps Wounds out, and tires slowly")
    strength: int = _column("strength", "Hits harder")
    tactics: int = _column("tactics", "Wins the initiative and slips blows")
    willpower: int = _column("willpower", "Surrenders later")
    wounds: int = _column("wounds", "Wounds at full health")
    fatigue: int = _column("fatigue", "Fatigue when rested")
    fumble: int = _band(Grade.FUMBLE)
    weak: int = _band(Grade.WEAK)
    medium: int = _band(Grade.MEDIUM)
    good: int = _band(Grade.GOOD)
    brilliant: int = _band(Grade.BRILLIANT)
    style: Style = _column("style", "How much they trade defence for attack")
    weapon: GearKey = _column("weapon", "What they strike with. One with no price makes them fight like an animal")
    armour: GearKey = _column("armour", "What they wear")
    shield: GearKey = _column("shield", "What they carry in the other hand")
    offensive_move: Name = _column("offensive_move", "The name of their special attack")
    defensive_move: Name = _column("defensive_move", "The name of their special defence")


class Beast(Combatant):
    """A row of Beasts."""

    pronouns: Pronouns = Field(default=Pronouns.IT, description="How the story refers to it")


class Regular(Combatant):
    """A row of House."""

    fans: int = _column("fans", "Their standing with the fans")
    faction: Faction = _column("faction", "Whose side they are on")


def _sheet(row: Combatant, world: World) -> Gladiator:
    build = row.build
    build |= {"weaponskill": [build.pop(band) for band in _BANDS], "experience": experience_for(build.pop("level"))}
    return Gladiator.model_validate(build, context=world)


def _cells(shape: type[Combatant], sheet: Gladiator) -> dict[str, Any]:
    plain = {key: value for key, value in sheet if key in shape.model_fields}
    return plain | dict(zip(_BANDS, sheet.weaponskill, strict=True)) | {"level": sheet.level}


REGULARS = opponents(
    "House",
    "The gladiators whom anyone can challenge.",
    Regular,
    (each for each in HOUSE if not each.beast),
    Cast(_sheet, partial(_cells, Regular)),
)
BEASTS = opponents(
    "Beasts",
    "Creatures, which the story calls “the” and their name. A fight with one goes on nobody's record.",
    Beast,
    (each for each in HOUSE if each.beast),
    Cast(_sheet, partial(_cells, Beast), lambda _row: True),
)
