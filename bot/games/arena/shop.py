"""Buying, selling and choosing gear."""

from functools import partial

from bot.engine.careers import Offer, Stall
from bot.engine.figures import signed
from bot.engine.forms import Answers
from bot.games.arena.gear import BASIC, FOR_SALE, Item, Slot, too_heavy
from bot.games.arena.sheet import ArenaCareer, Gladiator

SHELVES: dict[Slot, str] = {"weapon": "Weapons", "armour": "Armour", "shield": "Shields"}


def stow(sheet: Gladiator, slot: Slot) -> None:
    """Put an item in the locker, and fall back on the basic one."""
    if sheet.item(slot).price:
        sheet.locker.append(sheet.item(slot).name)
    setattr(sheet, slot, BASIC[slot])


def _owns(sheet: Gladiator, slot: Slot, item: Item) -> bool:
    return not item.price or item.name in sheet.locker or item == sheet.item(slot)


def _hands_full(sheet: Gladiator, slot: Slot, item: Item) -> str:
    weapon = sheet.item("weapon")
    if slot == "shield" and item.price and weapon.two_handed:
        return f"{weapon.name} takes both hands. Change weapons first with /fighter equip."
    return ""


def _weak(sheet: Gladiator, item: Item) -> str:
    problem = too_heavy(item, sheet.strength)
    return problem and f"{problem} Try /fighter train."


def compared(item: Item, held: Item) -> str:
    """Describe an item by how it differs from the one in use."""
    if item == held:
        return item.summary or item.note
    changes = [f"{signed(gap)} {name}" for name, value in item.figures.items() if (gap := value - held.figures[name])]
    return f"{', '.join(changes + item.traits)} (against {held.name}). {item.note}"


def _equip(career: ArenaCareer, slot: Slot, item: Item, _: Answers) -> None:
    sheet = career.sheet
    stow(sheet, slot)
    if item.name in sheet.locker:
        sheet.locker.remove(item.name)
    setattr(sheet, slot, item.name)
    career.note(f"{slot.capitalize()}: {item.name}")
    if item.two_handed and sheet.item("shield").price:
        career.note(f"{sheet.shield} goes into the locker, since {item.name} takes both hands")
        stow(sheet, "shield")


def _buy(career: ArenaCareer, slot: Slot, item: Item, answers: Answers) -> None:
    if _hands_full(career.sheet, slot, item):
        career.sheet.locker.append(item.name)
        career.note(f"{item.name} goes into the locker, since {career.sheet.weapon} takes both hands")
    else:
        _equip(career, slot, item, answers)


def _sell(career: ArenaCareer, slot: Slot, item: Item, _: Answers) -> None:
    sheet = career.sheet
    career.note(f"{item.name} sold")
    if item == sheet.item(slot):
        stow(sheet, slot)
        career.note(f"{slot.capitalize()}: {BASIC[slot]}")
    sheet.locker.remove(item.name)


def _carrying(sheet: Gladiator) -> str:
    return "In use: " + ", ".join(item.name for item in sheet.kit)


def shop(career: ArenaCareer) -> Stall:
    """Offer all gear that has a price, and half of that price for what the gladiator owns."""
    sheet = career.sheet
    priced = [(slot, item) for slot, items in FOR_SALE.items() for item in items.values() if item.price]
    buying = [
        Offer(
            f"buy {item.name}",
            SHELVES[slot],
            item.name,
            compared(item, sheet.item(slot)),
            partial(_buy, career, slot, item),
            price=item.price or 0,
            closed=f"{career.name} already owns this." if _owns(sheet, slot, item) else _weak(sheet, item),
        )
        for slot, item in priced
    ]
    selling = [
        Offer(
            f"sell {item.name}",
            "Sell",
            f"Sell {item.name}",
            f"{'In use' if item == sheet.item(slot) else 'In the locker'}. Gear sells for half its price.",
            partial(_sell, career, slot, item),
            price=-item.resale,
            cause="sale",
        )
        for slot, item in priced
        if _owns(sheet, slot, item)
    ]
    return Stall(_carrying(sheet), buying + selling)


def locker(career: ArenaCareer) -> Stall:
    """Offer everything that the gladiator owns."""
    sheet = career.sheet
    offers = [
        Offer(
            f"use {item.name}",
            SHELVES[slot],
            item.name,
            compared(item, sheet.item(slot)),
            partial(_equip, career, slot, item),
            closed="In use." if item == sheet.item(slot) else _weak(sheet, item) or _hands_full(sheet, slot, item),
        )
        for slot, items in FOR_SALE.items()
        for item in items.values()
        if _owns(sheet, slot, item)
    ]
    return Stall(_carrying(sheet), offers)
