"""Gear on trial."""

from bot.engine.trials import Class, Trial
from bot.games.arena.gear import BASIC, TABLE, Item
from bot.games.arena.settings import Rules
from bot.games.arena.sheet import Gladiator


def _classed(item: Item, rules: Rules) -> Class:
    if item.price is None:
        return Class(f"beast's {item.slot}", item.damage + item.protection, "no price, so for beasts only")
    return Class(item.slot, item.price, rules.money(item.price))


def _pair(item: Item, sheet: Gladiator, rules: Rules) -> tuple[Gladiator, Gladiator]:
    """Both are made strong enough for it, and it displaces whatever it cannot be carried with."""
    without = sheet.model_copy(update={"strength": max(sheet.strength, item.strength)})
    displaced = {"shield": BASIC["shield"]} if item.two_handed else {}
    if item.slot == "shield" and sheet.item("weapon", rules.world).two_handed:
        without = without.model_copy(update={"weapon": BASIC["weapon"]})
    return without.model_copy(update={**displaced, item.slot: item.key}), without


TRIALS = {TABLE.name: Trial(_classed, _pair)}
