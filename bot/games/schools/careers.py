"""A gladiator's sheet, standing orders, and the harm that a fight leaves."""

from collections.abc import Sequence

from bot.engine.careers import Fate, Standing
from bot.engine.dice import Dice
from bot.engine.display import Gauge, Section, Value
from bot.engine.fights import Entrant, Outcome
from bot.engine.forms import Answers, Page
from bot.engine.names import counted
from bot.games.schools.builder import protection_note, weapon_note
from bot.games.schools.events import Event, Exit
from bot.games.schools.gear import Weapon
from bot.games.schools.ground import for_real
from bot.games.schools.orders import Target, order_fields
from bot.games.schools.sheet import Gladiator, SchoolBout, SchoolCareer
from bot.games.schools.summary import Showing, summarise
from bot.games.schools.tasks import level

WEEKS_AFTER_DEATHS_DOOR = 4
_FATES = {"on": Fate.DEAD, "ask": Fate.IN_DOUBT}


def _hindrance(sheet: Gladiator, weapon: Weapon) -> str:
    """Say why a carried weapon stays out of a fight, as one does that a new world has made heavier, or nothing."""
    if weapon.strength > sheet.strength:
        return "too heavy to use"
    return "too few hands to use" if weapon.hands > 2 - sheet.arms_lost else ""


def _weapon_line(sheet: Gladiator, weapon: Weapon) -> Value:
    return Value(weapon.label, ", ".join(filter(None, (weapon_note(weapon), _hindrance(sheet, weapon)))))


def describe(career: SchoolCareer) -> Sequence[Section]:
    """Show the public sheet, which leaves out the standing orders."""
    sheet, known = career.sheet, career.settings.gear
    race, body = known.races[sheet.race], sheet.body(known)
    slowed = f" ({body.dexterity} in a fight)" if body.dexterity != sheet.dexterity else ""
    attributes = (
        Value("Race", race.label),
        Gauge("Strength", max(sheet.strength - sheet.wounds, 0), sheet.strength),
        Value("Dexterity", f"{sheet.dexterity}{slowed}"),
        Value("Movement", str(body.movement)),
    )
    gear = [_weapon_line(sheet, known.weapons[name]) for name in sheet.weapons]
    gear += [
        Value(item.label, protection_note(item))
        for item in (body.worn, known.shields.get(sheet.shield))
        if item and item.name
    ]
    if race.natural:
        gear.append(Value(race.natural.label, race.natural.damage))
    if race.hide:
        gear.append(Value("Hide", f"Stops {race.hide}"))
    sections = [
        Section("Attributes", attributes, narrow=True),
        Section("Gear", tuple(gear) or (Value("", "Bare hands"),), narrow=True),
    ]
    if skills := [Value(skill.capitalize(), str(level(count))) for skill, count in sheet.successes.items()]:
        sections.append(Section("Skills", tuple(skills), narrow=True))
    if harm := injuries(sheet):
        sections.append(Section("Injuries", tuple(Value("", text.capitalize()) for text in harm)))
    return sections


def injuries(sheet: Gladiator) -> list[str]:
    """List the harm that a gladiator bears, in a few words each."""
    harm = [
        f"out for {counted(sheet.weeks_out, 'week')}" if sheet.weeks_out else "",
        f"{sheet.wounds} damage until the week ends" if sheet.wounds else "",
        ("", "one arm", "no arms")[sheet.arms_lost],
        ("", "one leg", "no legs")[sheet.legs_lost],
    ]
    return list(filter(None, harm))


def condition(career: SchoolCareer) -> str:
    """Sum a fighter up in a line."""
    sheet, known = career.sheet, career.settings.gear
    facts = [known.races[sheet.race].label, f"Strength {sheet.strength}", f"Dexterity {sheet.dexterity}"]
    facts += [known.weapons[name].label for name in sheet.weapons if not _hindrance(sheet, known.weapons[name])][:1]
    return ", ".join(facts + injuries(sheet))


def standing(career: SchoolCareer) -> Standing:
    """Rank by wins, less half a point for each loss."""
    record = career.record
    return Standing(record.wins - record.losses / 2, f"{counted(record.wins, 'win')} in {record.fights}")


def bar(career: SchoolCareer, _opponents: Sequence[Entrant[Gladiator]] = ()) -> str:
    """Say why a fighter cannot fight at all, or nothing."""
    if career.sheet.crippled:
        return f"{career.name} is too badly maimed to fight again."
    if weeks := career.sheet.weeks_out:
        return f"{career.name} is recovering from an injury, and can fight again in {counted(weeks, 'week')}."
    return ""


def settle(
    bout: SchoolBout, careers: Sequence[SchoolCareer], events: Sequence[Event], _outcome: Outcome, _dice: Dice
) -> None:
    """Apply the lasting harm of a campaign's fight. A practice bout leaves none."""
    for career, showing in zip(careers, summarise(bout, events).fighters, strict=True):
        if showing.dealt or showing.taken:
            career.note(f"{showing.dealt} damage dealt, {showing.taken} taken")
        if for_real(bout):
            _suffer(career, showing)


def _suffer(career: SchoolCareer, showing: Showing) -> None:
    sheet = career.sheet
    if showing.taken:
        sheet.wounds = min(sheet.strength - showing.left, sheet.strength)
    for name in showing.broken:
        if name in sheet.weapons:
            sheet.weapons.remove(name)
            career.note(f"{career.settings.gear.weapons[name].label} broken")
    sheet.arms_lost = min(sheet.arms_lost + showing.arms_lost, 2)
    sheet.legs_lost = min(sheet.legs_lost + showing.legs_lost, 2)
    if showing.arms_lost or showing.legs_lost:
        career.note("lost an arm" if showing.arms_lost else "lost a leg")
    sheet.weeks_out = max(sheet.weeks_out, showing.weeks_out)
    if showing.out is Exit.KILLED:
        career.fate = _FATES.get(career.settings.death, Fate.ALIVE)
        if career.fate is Fate.ALIVE:
            spare(career)
    elif showing.weeks_out:
        career.note(f"out for {counted(sheet.weeks_out, 'week')}")


def spare(career: SchoolCareer, _dice: Dice | None = None) -> None:
    """Let a fighter live through a killing blow."""
    career.fate = Fate.ALIVE
    career.sheet.weeks_out = max(career.sheet.weeks_out, WEEKS_AFTER_DEATHS_DOOR)
    career.note(f"survives, but is out for {counted(career.sheet.weeks_out, 'week')}")


def editor_pages(career: SchoolCareer) -> Sequence[Page]:
    """Offer the standing orders."""
    return [Page("Standing orders", order_fields(career.sheet.orders), "standing orders")]


def edit(career: SchoolCareer, answers: Answers) -> None:
    """Change the standing orders."""
    sheet = career.sheet
    orders = sheet.orders.amended(answers)
    before = editor_pages(career)[0].fields
    sheet.disposition, sheet.target = orders.disposition, Target(orders.target)
    sheet.wish, sheet.fallback = orders.wish, orders.fallback
    for old, new in zip(before, editor_pages(career)[0].fields, strict=True):
        if old.value != new.value:
            career.note(f"{new.label}: {new.shown}")
