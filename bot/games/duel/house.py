"""The House table."""

from functools import partial
from typing import Annotated, Any

from pydantic import Field, field_validator

from bot.engine.game import opponents
from bot.engine.tables import Cast, Opponent, Refers, as_on
from bot.engine.world import World
from bot.games.duel.builder import HOUSE, STATS
from bot.games.duel.sheet import BEST_RATING, FIRST_RATING, Ability, Duellist, Form

_column = partial(as_on, Duellist)


class Regular(Opponent):
    """A row of House."""

    species: Annotated[str, Refers("Species")] = _column("species", "What they are")
    attack: int = _column("attack", STATS["attack"])
    damage: int = _column("damage", STATS["damage"])
    dodge: int = _column("dodge", STATS["dodge"])
    stamina: int = _column("stamina", STATS["stamina"])
    abilities: tuple[Ability, ...] = _column("abilities", "Up to two, besides those of the species")
    age: int = _column("age", "In years")
    alpha: bool = _column("alpha", "Whether they lead a pack")
    height: int = _column("height", "In inches")
    weight: int = _column("weight", "In pounds")
    form: Form = _column("form", "In which they start, if their species has forms")
    dire_height: int = _column("dire_height", "In inches, if their species has forms")
    dire_weight: int = _column("dire_weight", "In pounds, if their species has forms")
    upright_height: int = _column("upright_height", "In inches, if their species has forms")
    upright_weight: int = _column("upright_weight", "In pounds, if their species has forms")
    rating: int = Field(FIRST_RATING, ge=0, le=BEST_RATING, description="What beating them is worth. It never moves")

    @field_validator("abilities")
    @classmethod
    def _two_at_most(cls, abilities: tuple[Ability, ...]) -> tuple[Ability, ...]:
        if len(set(abilities)) > 2:
            raise ValueError("can be two at most")
        return tuple(dict.fromkeys(abilities))


def _sheet(row: Regular, world: World) -> Duellist:
    return Duellist.model_validate(row.build, context=world)


def _cells(sheet: Duellist) -> dict[str, Any]:
    return {key: value for key, value in sheet if key in Regular.model_fields}


REGULARS = opponents("House", "The duellists whom anyone can challenge.", Regular, HOUSE, Cast(_sheet, _cells))
