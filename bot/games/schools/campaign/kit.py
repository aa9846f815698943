"""Recruits, and taking gear from a school's goods."""

from collections import Counter
from collections.abc import Sequence

from bot.engine.errors import Refusal
from bot.engine.forms import Answers, Pick, PickField
from bot.engine.names import find
from bot.games.schools.builder import NOTHING, protection_note, weapon_note
from bot.games.schools.campaign.goods import LEATHER, WARES, Goods, Wares
from bot.games.schools.sheet import Gladiator, kit_problems
from bot.games.schools.tables import offered

_WEAPON_SLOTS = {"weapon": "Weapon in hand", "second": "Second weapon", "third": "Third weapon, if one is a dagger"}


def people(typed: str, wares: Wares = WARES) -> str:
    """Find a race that recruits come from. With nothing typed it is the first."""
    peoples = offered(wares.armoury.peoples)
    if not typed or typed in (keys := [race.name for race in peoples]):
        return typed or peoples[0].name
    return find(typed, dict(zip((race.label for race in peoples), keys, strict=True)), "race")


def races(wares: Wares = WARES) -> list[Pick]:
    """Offer the races that recruits come from."""
    return [
        Pick(race.name, race.label, f"Strength {race.strength}, Dexterity {race.dexterity}, Movement {race.movement}")
        for race in offered(wares.armoury.peoples)
    ]


def recruit(race: str, wares: Wares = WARES) -> Gladiator:
    """Make the sheet of a recruit, who has the race's base attributes and no gear."""
    people = wares.armoury.peoples[race]
    values = {"race": race, "strength": people.strength, "dexterity": people.dexterity, "hired": True}
    return Gladiator.model_validate(values, context=wares.armoury.world)


def _armour(sheet: Gladiator) -> str:
    return f"{LEATHER} armour" if sheet.armour == LEATHER else sheet.armour


def carried(sheet: Gladiator) -> Goods:
    """Return a gladiator's gear, as goods."""
    return Counter(filter(None, [*sheet.weapons, _armour(sheet), sheet.shield]))


SOURCES = (
    "Win gear under Auctions in /orders, make it at a camp's blacksmith or bowyer, "
    "or have another gladiator on the same hex hand theirs in."
)


def fields(sheet: Gladiator, stock: Goods, wares: Wares = WARES) -> tuple[PickField, ...]:
    """Ask what a gladiator carries, out of their own gear and what they can use of the goods at hand."""
    at_hand = carried(sheet) + stock
    usable = [
        w
        for w in wares.armoury.weapons.values()
        if at_hand[w.name] and (w.strength <= sheet.strength or w.name in sheet.weapons)
    ]
    usable.sort(key=lambda weapon: (weapon.name not in sheet.weapons, -weapon.average))
    weapons = [Pick(weapon.name, weapon.label, weapon_note(weapon)) for weapon in usable]
    armours, shields = (
        [Pick(name, wares.label(name), protection_note(item)) for name, item in table.items() if at_hand[name]]
        for table in (wares.armours, wares.armoury.shields)
    )

    def ask(key: str, label: str, picks: Sequence[Pick], value: str) -> PickField:
        late = [pick for pick in picks[24:] if pick.value == value]
        return PickField(key, label, (NOTHING, *picks[: 24 - len(late)], *late), value or NOTHING.value)

    held = [*sheet.weapons, "", "", ""]
    return (
        *(ask(key, label, weapons, name) for (key, label), name in zip(_WEAPON_SLOTS.items(), held, strict=False)),
        ask("armour", "Armour", armours, _armour(sheet)),
        ask("shield", "Shield", shields, sheet.shield),
    )


def equip(sheet: Gladiator, stock: Goods, answers: Answers, wares: Wares = WARES) -> Goods:
    """Swap gear with the goods at hand, by the answers to `fields`. Return what was handed in."""
    chosen, before = {key: name for key, name in answers.items() if name != NOTHING.value}, carried(sheet)
    sheet.weapons = [chosen[key] for key in _WEAPON_SLOTS if key in chosen]
    sheet.armour = wares.armours[chosen["armour"]].name if "armour" in chosen else ""
    sheet.shield = chosen.get("shield", "")
    if missing := carried(sheet) - before - stock:
        raise Refusal(f"There are not enough to go round: you are short of {wares.inventory(missing)}.")
    if problems := kit_problems(sheet, wares.armoury):
        raise Refusal(" ".join(problems))
    stock.update(before)
    stock.subtract(carried(sheet))
    return before - carried(sheet)


def best(sheet: Gladiator, stock: Goods, wares: Wares = WARES) -> Answers:
    """Choose the hardest-hitting weapon, a spare, a shield, and armour that leaves Dexterity enough to hit with."""
    at_hand = carried(sheet) + stock
    usable = [wares.armoury.weapons[name] for name in at_hand.elements() if name in wares.armoury.weapons]
    usable = sorted((w for w in usable if w.strength <= sheet.strength), key=lambda w: (-w.average, w.name))
    armours = [name for name, item in wares.armours.items() if at_hand[name] and sheet.dexterity - item.burden >= 11]
    shields = [name for name in wares.armoury.shields if at_hand[name]]
    weapons = [weapon.name for weapon in usable[: 1 if sheet.hired and len(sheet.weapons) < 2 else 2]]
    return dict(zip(_WEAPON_SLOTS, weapons, strict=False)) | dict(
        [*(("armour", name) for name in armours[-1:]), *(("shield", name) for name in shields[:1])]
    )


def lacking(sheet: Gladiator, stock: Goods, wares: Wares = WARES) -> str:
    """Find something in the goods that a gladiator has none of and could use. Nothing need be handed in for it."""
    gear = wares.armoury
    hands, held = sheet.body(gear).hands, [gear.weapons[name] for name in sheet.weapons]
    if not hands or kit_problems(sheet, gear):
        return ""
    fitting = Counter({name: 1 for name in +stock if name not in gear.weapons or gear.weapons[name].hands <= hands})
    pick = best(sheet.model_copy(update={"weapons": [], "armour": "", "shield": ""}), fitting, wares)
    gaps = {
        "weapon": len(held) < (1 if sheet.hired else 2),
        "armour": not sheet.armour,
        "shield": not sheet.shield and hands == 2 and (not held or any(each.hands == 1 for each in held)),
    }
    return next((pick[slot] for slot, empty in gaps.items() if empty and slot in pick), "")
