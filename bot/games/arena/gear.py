"""Weapons, armour and shields. A sheet stores an item by its name, so a name never changes."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from bot.engine.content import Content, load
from bot.engine.figures import signed

Slot: TypeAlias = Literal["weapon", "armour", "shield"]


class Item(Content):
    """Something carried into the arena. What has no price belongs to a beast."""

    name: str
    note: str = ""
    price: int | None = None
    strength: int = 0  # the least that can use it
    load: int = 0
    attack: int = 0
    parry: int = 0
    damage: int = 0
    shock: int = 0
    protection: int = 0
    piercing: bool = False
    two_handed: bool = False
    noun: str = ""  # what the commentary calls it
    family: str = ""  # which of its phrases fit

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


GEAR: Mapping[Slot, Mapping[str, Item]] = {
    slot: {item.name: item for item in items} for slot, items in load("arena/gear.toml", dict[Slot, list[Item]]).items()
}
FOR_SALE: Mapping[Slot, Mapping[str, Item]] = {
    slot: {name: item for name, item in items.items() if item.price is not None} for slot, items in GEAR.items()
}
BASIC: Mapping[Slot, str] = {"weapon": "Club", "armour": "No armour", "shield": "No shield"}
"""What everybody has for nothing."""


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
    if weapon.two_handed and shield.name != BASIC["shield"]:
        problems.append(f"{weapon.name} takes both hands. Drop the shield or choose another weapon.")
    return problems
