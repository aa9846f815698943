"""Weapons, armour and shields. A sheet stores an item by its key, which is the name that it first had."""

from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

from pydantic import Field

from bot.engine.content import load
from bot.engine.figures import signed
from bot.engine.tables import SHORT_LIMIT, Named, Problems, Table, Words
from bot.engine.world import SHIPPED, World, per_world

Slot: TypeAlias = Literal["weapon", "armour", "shield"]
Family: TypeAlias = Literal["", "blade", "axe", "blunt", "point", "chain", "jaws", "claws", "horns", "coils"]


class Item(Named):
    """Something carried into the arena. What has no price belongs to a beast."""

    slot: Slot = Field("weapon", description="What it is. This cannot change later")
    price: int | None = Field(None, ge=0, le=100_000, description="0 is free to all. Blank is part of a beast")
    strength: int = Field(0, ge=0, le=20, description="The least Strength that can use it")
    damage: int = Field(0, ge=0, le=30, description="A weapon's force. Each 4 that are not stopped cost a Wound")
    shock: int = Field(0, ge=0, le=30, description="A weapon's extra force against Fatigue, which nothing stops")
    protection: int = Field(0, ge=0, le=30, description="Force that armour or a shield stops")
    attack: int = Field(0, ge=-3, le=3, description="Added to attacks. One point is worth a great deal")
    parry: int = Field(0, ge=-3, le=3, description="Added to parries. One point is worth a great deal")
    load: int = Field(0, ge=0, le=20, description="How fast it tires whoever carries it")
    piercing: bool = Field(False, description="A weapon that halves protection")
    two_handed: bool = Field(False, description="A weapon that leaves no hand for a shield")
    noun: Words = Field("", max_length=SHORT_LIMIT, description="What the commentary calls it, as in “her sword”")
    family: Family = Field("", description="Which topics of Lines tell of a weapon's blows")
    note: Words = Field("", max_length=100, description="What the shop says of it")

    @property
    def called(self) -> str:
        """Its noun or, for want of one, its name. Bare skin and an empty hand have neither."""
        return self.noun or ("" if self.key == BASIC[self.slot] and self.slot != "weapon" else self.name)

    @property
    def resale(self) -> int:
        """What the shop pays for it."""
        return (self.price or 0) // 2

    @property
    def figures(self) -> dict[str, int]:
        """Its numbers, by the names that players see."""
        return {
            "damage": self.damage,
            "shock": self.shock,
            "protection": self.protection,
            "attack": self.attack,
            "parry": self.parry,
            "load": self.load,
        }

    @property
    def traits(self) -> list[str]:
        """What sets it apart, numbers aside."""
        traits = {"piercing": self.piercing, "two-handed": self.two_handed, f"Strength {self.strength}": self.strength}
        return [trait for trait, present in traits.items() if present]

    @property
    def summary(self) -> str:
        """Its numbers and traits in one line."""
        figures = [
            f"{label} {signed(value) if label in ('attack', 'parry') else value}"
            for label, value in self.figures.items()
            if value
        ]
        return ", ".join(figures + self.traits)


Racks: TypeAlias = Mapping[Slot, Mapping[str, Item]]
"""Items by slot, and then by key."""

BASIC: Mapping[Slot, str] = {"weapon": "Club", "armour": "No armour", "shield": "No shield"}
"""What everybody has for nothing."""
MOST_A_SLOT = 25  # for sale, which is what one list can hold


def _row_problem(item: Item) -> str:
    if item.key == BASIC[item.slot] and (item.withdrawn or item.price != 0 or item.strength or item.two_handed):
        return "Everybody falls back on this. Change it if you like, but keep it, free and fit for any one hand."
    if item.slot != "weapon":
        wrong = item.damage or item.shock or item.piercing or item.two_handed or item.family
        return "Only a weapon has Damage, Shock, Piercing, Two handed or a Family." if wrong else ""
    if item.protection:
        return "Only armour and shields have Protection."
    return "" if item.family else "A weapon needs a Family, so that the commentary can tell of its blows."


def _check(world: World) -> Problems:
    yield from ((key, problem) for key, item in TABLE.rows(world).items() if (problem := _row_problem(item)))
    for slot, items in for_sale(world).items():
        if len(items) > MOST_A_SLOT:
            yield "", f"Up to {MOST_A_SLOT} can be for sale in each slot, and {slot} has {len(items)}."


def _fixed(was: Item, now: Item) -> str:
    if was.slot != now.slot:
        return f"Its Slot must stay {was.slot}, since somebody may have it. Add a new row instead."
    if (was.price is None) != (now.price is None):
        return "A beast's gear cannot gain a Price, nor other gear lose one. Add a new row instead."
    return ""


_SHIPPED = load("arena/gear.toml", dict[Slot, list[dict[str, Any]]])
TABLE = Table(
    "Gear",
    "Weapons, armour and shields. Whoever owns a piece keeps it when it is renamed or withdrawn.",
    Item,
    [Item(slot=slot, **cells) for slot, rows in _SHIPPED.items() for cells in rows],
    most=150,
    check=_check,
    held=True,
    fixed=_fixed,
)


@per_world
def racks(world: World) -> Racks:
    """Return all the gear that a world has ever had."""
    return {slot: {key: item for key, item in TABLE.rows(world).items() if item.slot == slot} for slot in BASIC}


@per_world
def for_sale(world: World) -> Racks:
    """Return the gear that can be had in a world today."""
    return {
        slot: {key: item for key, item in items.items() if item.price is not None and not item.withdrawn}
        for slot, items in racks(world).items()
    }


GEAR, FOR_SALE = racks(SHIPPED), for_sale(SHIPPED)


def too_heavy(item: Item, strength: int) -> str:
    """Say why an item is beyond this Strength, or nothing if it is not."""
    return f"{item.name} needs Strength {item.strength}, not {strength}." if strength < item.strength else ""


def misfits(weapon: Item, armour: Item, shield: Item, strength: int) -> list[str]:
    """List what stops a gladiator of this Strength from carrying these together."""
    problems = [
        f"{problem} Raise Strength or choose something lighter."
        for item in (weapon, armour, shield)
        if (problem := too_heavy(item, strength))
    ]
    if weapon.two_handed and shield.key != BASIC["shield"]:
        problems.append(f"{weapon.name} takes both hands. Drop the shield or choose another weapon.")
    return problems
