"""Buying, selling and choosing gear."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.engine.careers import Offer, Stall
from bot.engine.figures import signed
from bot.engine.forms import MOST_LISTED, Answers
from bot.engine.world import SHIPPED, World
from bot.games.arena.gear import BASIC, TABLE, Item, Slot, too_heavy
from bot.games.arena.sheet import ArenaCareer, Gladiator

SHELVES: dict[Slot, str] = {"weapon": "Weapons", "armour": "Armour", "shield": "Shields"}
GLOSSARY = {
    "shock": "Shock drains Fatigue through any armour.",
    "piercing": "Piercing halves protection.",
    "protection": "Protection stops force: each 4 save a Wound.",
    "load": "Load tires whoever carries it.",
}


def _is_free(item: Item) -> bool:
    return not item.price and not item.withdrawn


def stow(sheet: Gladiator, slot: Slot, world: World = SHIPPED) -> None:
    """Put an item in the locker, and fall back on the basic one."""
    item = sheet.item(slot, world)
    if not _is_free(item) and item.key not in sheet.locker:
        sheet.locker.append(item.key)
    setattr(sheet, slot, BASIC[slot])


def _held(career: ArenaCareer, slot: Slot) -> Item:
    return career.sheet.item(slot, career.settings.world)


def _in_use(career: ArenaCareer, item: Item) -> bool:
    return item.key == _held(career, item.slot).key


def _owns(career: ArenaCareer, item: Item) -> bool:
    return _is_free(item) or item.key in career.sheet.locker or _in_use(career, item)


def _hands_full(career: ArenaCareer, item: Item) -> str:
    weapon = _held(career, "weapon")
    if item.slot == "shield" and item.key != BASIC["shield"] and weapon.two_handed:
        return f"{weapon.name} takes both hands. Change weapons first with /fighter equip."
    return ""


def _weak(sheet: Gladiator, item: Item) -> str:
    problem = too_heavy(item, sheet.strength)
    return problem and f"{problem} Try /fighter train."


def compared(item: Item, held: Item) -> str:
    """Describe an item by how it differs from the one in use."""
    return _Comparison.of(item, held).detail


class _Comparison(NamedTuple):
    """An item beside the one in use: in full, in short, and by the terms that those use."""

    detail: str
    brief: str
    terms: Sequence[str]

    @classmethod
    def of(cls, item: Item, held: Item) -> "_Comparison":
        figures, traits = item.figures, item.traits
        if item.key == held.key and item == held:
            summary, named = item.summary, [name for name, value in figures.items() if value]
            return cls(summary or item.note, f"In use, {summary}" if summary else "In use", named + traits)
        gaps = {name: gap for name, value in held.figures.items() if (gap := figures[name] - value)}
        brief = ", ".join([f"{signed(gap)} {name}" for name, gap in gaps.items()] + traits)
        return cls(f"{brief} (against {held.name}). {item.note}", brief or f"As good as {held.name}", [*gaps, *traits])


def _offer(
    career: ArenaCareer, verb: str, item: Item, take: Callable[[Answers], None], closed: str, price: int = 0
) -> Offer:
    """Offer an item, with a short form for lists and the meaning of each term that is used."""
    held = _held(career, item.slot)
    detail, brief, terms = _Comparison.of(item, held)
    owned = "Owned. " if price and item.key != held.key and item.key in career.sheet.locker else ""
    glossary = (f"Figures are against {held.name}.", *[meaning for term, meaning in GLOSSARY.items() if term in terms])
    key, shelf = f"{verb} {item.key}", SHELVES[item.slot]
    return Offer(
        key, shelf, item.name, detail, take, price=price, closed=closed, brief=owned + brief, glossary=glossary
    )


def _equip(career: ArenaCareer, item: Item, _: Answers) -> None:
    sheet, world = career.sheet, career.settings.world
    stow(sheet, item.slot, world)
    if item.key in sheet.locker:
        sheet.locker.remove(item.key)
    setattr(sheet, item.slot, item.key)
    career.note(f"{item.slot.capitalize()}: {item.name}")
    if item.two_handed and sheet.shield != BASIC["shield"]:
        career.note(f"{_held(career, 'shield').name} goes into the locker, since {item.name} takes both hands")
        stow(sheet, "shield", world)


def _buy(career: ArenaCareer, item: Item, answers: Answers) -> None:
    if _hands_full(career, item):
        career.sheet.locker.append(item.key)
        career.note(f"{item.name} goes into the locker, since {_held(career, 'weapon').name} takes both hands")
    else:
        _equip(career, item, answers)


def _sell(career: ArenaCareer, item: Item, _: Answers) -> None:
    career.note(f"{item.name} sold")
    if _in_use(career, item):
        stow(career.sheet, item.slot, career.settings.world)
        career.note(f"{item.slot.capitalize()}: {_held(career, item.slot).name}")
    career.sheet.locker.remove(item.key)


def _gear(career: ArenaCareer) -> list[Item]:
    """List all that is not part of a beast, by slot."""
    items = TABLE.rows(career.settings.world).values()
    return [item for slot in SHELVES for item in items if item.slot == slot and item.price is not None]


def _stall(career: ArenaCareer, offers: Iterable[Offer]) -> Stall:
    """Lay offers out, going on to another shelf when one is full."""
    shelved, seen = [], Counter[str]()
    for offer in offers:
        further = seen[offer.group] // MOST_LISTED
        seen[offer.group] += 1
        shelved.append(replace(offer, group=f"{offer.group} {further + 1}") if further else offer)
    return Stall("In use: " + ", ".join(item.name for item in career.sheet.kit_in(career.settings.world)), shelved)


def shop(career: ArenaCareer) -> Stall:
    """Offer all gear that has a price, and half of that price for what the gladiator owns."""
    priced = [item for item in _gear(career) if item.price]
    owned = {item.key for item in priced if _owns(career, item)}
    buying = [
        _offer(
            career,
            "buy",
            item,
            partial(_buy, career, item),
            f"{career.name} already owns this." if item.key in owned else _weak(career.sheet, item),
            item.price or 0,
        )
        for item in priced
        if not item.withdrawn
    ]
    selling = [
        Offer(
            f"sell {item.key}",
            "Sell",
            f"Sell {item.name}",
            f"{'In use' if _in_use(career, item) else 'In the locker'}. Gear sells for half its price."
            + (" This can no longer be bought." if item.withdrawn else ""),
            partial(_sell, career, item),
            price=-item.resale,
            cause="sale",
        )
        for item in priced
        if item.key in owned
    ]
    return _stall(career, buying + selling)


def locker(career: ArenaCareer) -> Stall:
    """Offer everything that the gladiator owns."""
    offers = [
        _offer(
            career,
            "use",
            item,
            partial(_equip, career, item),
            "In use." if _in_use(career, item) else _weak(career.sheet, item) or _hands_full(career, item),
        )
        for item in _gear(career)
        if _owns(career, item)
    ]
    return _stall(career, offers)
