"""Everything that can be stored, carried, made or sold."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

from bot.engine.errors import Refusal
from bot.engine.names import find
from bot.games.schools.gear import ARMOURS, SHIELDS, SILVER, WEAPONS, Weapon
from bot.games.schools.land import Terrain

Goods: TypeAlias = Counter[str]

MONEY = SILVER
ORE, STONE, WOOD, LEATHER, FUEL, HORSES = "Ore", "Stone", "Wood", "Leather", "Fuel", "Horses"
MATERIALS = {ORE: 10, STONE: 10, WOOD: 5, LEATHER: 15, FUEL: 10}

ARMOUR_GOODS = {f"{name} armour" if name == LEATHER else name: armour for name, armour in ARMOURS.items()}
"""Armour by its name as goods, where plain leather is the material."""
GEAR = {name: item.price for table in (WEAPONS, ARMOUR_GOODS, SHIELDS) for name, item in table.items()}
WORTH = MATERIALS | {HORSES: 150} | GEAR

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


RECIPES = {
    FUEL: Recipe(FUEL, BURNER, {WOOD: 1}),
    **{name: _weapon_recipe(weapon) for name, weapon in WEAPONS.items()},
    **{
        name: Recipe(name, SMITHY, {LEATHER if armour.name == LEATHER else ORE: armour.stops, FUEL: 1})
        for name, armour in ARMOUR_GOODS.items()
    },
    **{
        f"{name} of {stuff.lower()}": Recipe(name, SMITHY, {stuff: shield.stops, FUEL: 1})
        for name, shield in SHIELDS.items()
        for stuff in (ORE, LEATHER)
    },
}


def amount(item: str, count: int) -> str:
    """Write a quantity of one thing: 3 wood, or a Longsword by its name alone."""
    return f"{count:,} {item.lower()}" if item in MATERIALS else item if count == 1 else f"{count:,} × {item}"


def inventory(goods: Mapping[str, int]) -> str:
    """Write goods out, materials first, or nothing if there are none."""
    return ", ".join(amount(item, goods[item]) for item in WORTH if goods.get(item, 0) > 0)


def named(typed: str) -> str:
    """Find goods by name."""
    return find(typed, {name: name for name in WORTH}, "kind of goods")


def read(typed: str) -> Goods:
    """Read a list such as `inventory` writes."""
    goods: Goods = Counter()
    for part in filter(None, map(str.strip, re.split(r"[,;]", _THOUSANDS.sub("", typed)))):
        found = re.fullmatch(r"([-−]?)([0-9]{1,9})(?:\s*×|\s*x\s|\s)\s*(.+)", part)
        if found and found[1]:
            raise Refusal("Amounts cannot be negative. Write them as: 3 wood, 2 ore, Longsword.")
        goods[named(found[3] if found else part)] += int(found[2]) if found else 1
    return +goods


def transfer(source: Goods, target: Goods, wanted: Mapping[str, int]) -> Goods:
    """Move as much of what is wanted as there is, and return it."""
    moved = source & Counter(wanted)
    source -= moved
    target += moved
    return moved
