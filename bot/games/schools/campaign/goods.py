"""Everything that can be stored, carried, made or sold."""

import re
from collections import Counter
from collections.abc import Container, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from bot.engine.errors import Refusal
from bot.engine.names import find
from bot.engine.world import SHIPPED, World, per_world
from bot.games.schools.gear import SILVER, Protection, Weapon
from bot.games.schools.land import Terrain
from bot.games.schools.tables import armoury

Goods: TypeAlias = Counter[str]

MONEY = SILVER
ORE, STONE, WOOD, LEATHER, FUEL, HORSES = "Ore", "Stone", "Wood", "Leather", "Fuel", "Horses"
MATERIALS = {ORE: 10, STONE: 10, WOOD: 5, LEATHER: 15, FUEL: 10}

GATHERED = {
    WOOD: (Terrain.WOODS, "woodcutting"),
    LEATHER: (Terrain.WOODS, "hunting"),
    ORE: (Terrain.MINE, "mining"),
    STONE: (Terrain.QUARRY, "quarrying"),
}
"""Where each material is found, and the skill that it takes."""

RANGE, DUMMY, BURNER, SMITHY, BOWYER = "archery range", "training dummy", "wood burner", "blacksmith", "bowyer"
WORKSHOP_SKILLS = {SMITHY: "smithing", BOWYER: "bowmaking", BURNER: "charring"}
DRILLS = {"strength": DUMMY, "dexterity": RANGE}

_THOUSANDS = re.compile(r"(?<=[0-9]),(?=[0-9]{3})")


@dataclass(frozen=True, slots=True)
class Recipe:
    """What one success at a workshop makes, and what it uses up."""

    product: str
    workshop: str
    cost: Mapping[str, int]


def _weapon_recipe(weapon: Weapon) -> Recipe:
    if weapon.wooden or weapon.family == "bow":
        return Recipe(weapon.name, BOWYER, {WOOD: 1 if weapon.wooden else 2})
    return Recipe(weapon.name, SMITHY, {ORE: max(-(-weapon.strength // 2), 1), WOOD: 1, FUEL: 1})


class Wares:
    """All the goods that a world has ever had. Stores, lots and orders hold their keys."""

    def __init__(self, world: World) -> None:
        self.armoury = known = armoury(world)
        self.armours = {f"{key} armour" if key == LEATHER else key: item for key, item in known.armours.items()}
        """By their keys as goods, where plain leather is the material."""
        items: dict[str, Weapon | Protection] = {**known.weapons, **self.armours, **known.shields}
        self.gear = {key: item.price for key, item in items.items()}
        self.worth = MATERIALS | {HORSES: 150} | self.gear
        self.labels = {key: item.renamed for key, item in items.items() if item.renamed}
        self.withdrawn = {key for key, item in items.items() if item.withdrawn}
        self.recipes = {FUEL: Recipe(FUEL, BURNER, {WOOD: 1})}
        self.recipes |= {key: _weapon_recipe(weapon) for key, weapon in known.weapons.items()}
        for key, armour in self.armours.items():
            self.recipes[key] = Recipe(key, SMITHY, {LEATHER if armour.name == LEATHER else ORE: armour.stops, FUEL: 1})
        for key, shield in known.shields.items():
            for stuff in (ORE, LEATHER):
                self.recipes[f"{key} of {stuff.lower()}"] = Recipe(key, SMITHY, {stuff: shield.stops, FUEL: 1})
                self.labels[f"{key} of {stuff.lower()}"] = f"{shield.label} of {stuff.lower()}"

    def label(self, key: str) -> str:
        """Return what people call goods or a recipe."""
        return self.labels.get(key, key)

    def made_at(self, workshop: str) -> dict[str, Recipe]:
        """Return what a workshop can make today."""
        return {k: r for k, r in self.recipes.items() if r.workshop == workshop and r.product not in self.withdrawn}

    def amount(self, item: str, count: int) -> str:
        """Write a quantity of one thing: 3 wood, or a Longsword by its name alone."""
        name = self.label(item)
        return f"{count:,} {name.lower()}" if item in MATERIALS else name if count == 1 else f"{count:,} × {name}"

    def inventory(self, goods: Mapping[str, int]) -> str:
        """Write goods out, materials first, or nothing if there are none."""
        return ", ".join(self.amount(item, goods[item]) for item in self.worth if goods.get(item, 0) > 0)

    def named(self, typed: str, among: Container[str] = ()) -> str:
        """Find goods by name. Of two that share one, take those that are `among` some, or else still made."""
        keys = sorted(self.worth, key=lambda key: (key in among, key not in self.withdrawn))
        return find(typed, {self.label(key): key for key in keys}, "kind of goods")

    def read(self, typed: str, among: Container[str] = ()) -> Goods:
        """Read a list such as `inventory` writes."""
        goods: Goods = Counter()
        for part in filter(None, map(str.strip, re.split(r"[,;]", _THOUSANDS.sub("", typed)))):
            found = re.fullmatch(r"([-−]?)([0-9]{1,9})(?:\s*×|\s*x\s|\s)\s*(.+)", part)
            if found and found[1]:
                raise Refusal("Amounts cannot be negative. Write them as: 3 wood, 2 ore, Longsword.")
            goods[self.named(found[3] if found else part, among)] += int(found[2]) if found else 1
        return +goods


@per_world
def wares_of(world: World) -> Wares:
    """Return a world's goods."""
    return Wares(world)


WARES = wares_of(SHIPPED)
ARMOUR_GOODS, GEAR, WORTH, RECIPES = WARES.armours, WARES.gear, WARES.worth, WARES.recipes
amount, inventory, named, read = WARES.amount, WARES.inventory, WARES.named, WARES.read


def transfer(source: Goods, target: Goods, wanted: Mapping[str, int]) -> Goods:
    """Move as much of what is wanted as there is, and return it."""
    moved = source & Counter(wanted)
    source -= moved
    target += moved
    return moved
