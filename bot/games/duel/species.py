"""The Species table. A sheet stores a species by its key."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any

from pydantic import Field

from bot.engine.content import Content, load
from bot.engine.tables import Named, Problems, Table, Words
from bot.engine.world import World

MOST_SPECIES = 24  # with one that has been withdrawn, they fill a list
TALLEST, HEAVIEST = 120, 1000
_GIFTS = {
    "howl": "Howls for an ally without using a post",
    "forms": "Changes form without using a post",
    "bone_crusher": "Hits also drain Dodge",
    "reflexes": "Dodges once a post for free",
}


class Species(StrEnum):
    """The keys of the shipped species. All but the last bring abilities of their own."""

    WOLF = "wolf"
    HYENA = "hyena"
    CAT = "cat"
    OTHER = "other"


class Span(Content):
    """The range of a measurement, and its usual value."""

    low: int
    usual: int
    high: int


class Breed(Content):
    """What a species brings, and its measurements by sheet key."""

    note: str
    sizes: dict[str, Span]


BREEDS = load("duel/species.toml", dict[Species, Breed])
_ENDS = {"least": "low", "usual": "usual", "most": "high"}


def grown(natural: int, key: str) -> int:
    """Scale a natural measurement to one of another form, by sheet key, as a usual wolf's is."""
    wolf, measure = BREEDS[Species.WOLF].sizes, key.rpartition("_")[2]
    return min(natural * wolf[key].usual // wolf[measure].usual, TALLEST if measure == "height" else HEAVIEST)


def _measure(default: int, most: int, note: str) -> Any:
    return Field(default, ge=1, le=most, description=note)


class Kin(Named):
    """A row of Species."""

    howl: bool = Field(False, description="Calls an ally without using a post")
    forms: bool = Field(False, description="Has a dire and an upright form, each in proportion to its natural size")
    shifts: bool = Field(False, description="Without Forms, can still take those forms, at the cost of a post")
    bone_crusher: bool = Field(False, description="Each hit also drains 1 Dodge, a counter 2 and a feint 3")
    reflexes: bool = Field(False, description="Dodges once a post without using the post")
    least_height: int = _measure(6, TALLEST, "The shortest that a player can build, in inches")
    usual_height: int = _measure(30, TALLEST, "What the builder suggests, in inches")
    most_height: int = _measure(90, TALLEST, "The tallest that a player can build, in inches")
    least_weight: int = _measure(5, HEAVIEST, "The lightest that a player can build, in pounds")
    usual_weight: int = _measure(110, HEAVIEST, "What the builder suggests, in pounds")
    most_weight: int = _measure(400, HEAVIEST, "The heaviest that a player can build, in pounds")
    note: Words = Field("", max_length=100, description="What the builder says of it. Blank lists its abilities")

    @property
    def gifts(self) -> list[str]:
        """The keys of its abilities."""
        return [key for key in _GIFTS if getattr(self, key)]

    @property
    def about(self) -> str:
        """Its note. A shipped one is dropped with the abilities that it tells of."""
        shipped = TABLE.ours.get(self.key)
        if self.note and not (shipped and shipped.note == self.note and shipped.gifts != self.gifts):
            return self.note
        if len(self.gifts) > 2:
            return ", ".join(key.replace("_", " ").title() for key in self.gifts)
        return ". ".join(_GIFTS[key] for key in self.gifts) or "No ability of its own"

    @property
    def sizes(self) -> Mapping[str, Span]:
        """Its measurements, by sheet key."""
        wolf, sizes = BREEDS[Species.WOLF].sizes, {}
        for key, span in wolf.items():
            form, _, measure = key.rpartition("_")
            own = {end: getattr(self, f"{column}_{measure}") for column, end in _ENDS.items()}
            if form:
                most = TALLEST if measure == "height" else HEAVIEST
                own = {end: min(max(n * own["usual"] // wolf[measure].usual, 1), most) for end, n in span}
            if self.forms or not form:
                sizes[key] = Span(**own)
        return sizes


def _shipped(species: Species, breed: Breed) -> Kin:
    sizes = {
        f"{column}_{key}": getattr(breed.sizes[key], end)
        for key in ("height", "weight")
        for column, end in _ENDS.items()
    }
    gifts = {Species.WOLF: ("howl", "forms"), Species.HYENA: ("bone_crusher",), Species.CAT: ("reflexes",)}
    cells = {"key": species.value, "name": species.capitalize(), "note": breed.note, "shifts": True}
    return Kin.model_validate(cells | sizes | dict.fromkeys(gifts.get(species, ()), True))


def _check(world: World) -> Problems:
    if not TABLE.offered(world):
        yield "", "Keep at least one species, or nobody could be built."
    for key, kin in TABLE.rows(world).items():
        for measure in ("height", "weight"):
            span = kin.sizes[measure]
            if not span.low <= span.usual <= span.high:
                yield key, f"Usual {measure} must be from Least {measure} to Most {measure}."


TABLE: Table[Kin] = Table(
    "Species",
    "What a duellist can be. Whoever is of a species stays so when it is renamed or withdrawn.",
    Kin,
    [_shipped(*each) for each in BREEDS.items()],
    MOST_SPECIES,
    _check,
    held=True,
)
