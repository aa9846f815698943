"""Injuries, first aid and healing."""

from collections.abc import Callable
from datetime import date, timedelta

from bot.engine.careers import Fate
from bot.engine.dice import Dice
from bot.engine.names import counted
from bot.games.arena.events import Condition
from bot.games.arena.gear import too_heavy
from bot.games.arena.sheet import ArenaCareer, Gladiator
from bot.games.arena.shop import stow

FIRST_AID = Condition(wounds=1, fatigue=10)
DAILY_FATIGUE = 15
DAYS_OUT = 14
FEWEST_WOUNDS = 4  # with which a gladiator may fight


def take_injuries(career: ArenaCareer, lost: Condition, dice: Dice) -> None:
    """Carry a fight's harm over to the sheet. Life and death are judged before first aid."""
    sheet = career.sheet
    sheet.fatigue_lost = min(sheet.fatigue_lost + lost.fatigue, sheet.fatigue)
    # First aid treats only this fight's harm, or a string of short fights would heal faster than rest.
    sheet.fatigue_lost = max(sheet.fatigue_lost - min(FIRST_AID.fatigue, lost.fatigue), 0)
    if lost.wounds:
        sheet.wounds_lost = min(sheet.wounds_lost, sheet.wounds - 1) + lost.wounds
    if not lost.wounds or sheet.wounds_left > 0:
        sheet.wounds_lost -= min(FIRST_AID.wounds, lost.wounds)
        career.note(f"after first aid: {condition(career)}" if lost.wounds or lost.fatigue else condition(career))
    elif sheet.wounds_left == 0 or career.settings.death == "off":
        spare(career, dice)
    elif career.settings.death == "on":
        career.fate = Fate.DEAD
        career.note(f"dies of {career.person:their} wounds")
    else:
        career.fate = Fate.IN_DOUBT
        career.note("between life and death: the GM decides")


def spare(career: ArenaCareer, dice: Dice) -> None:
    """Survive a serious injury: two weeks out, and one attribute the worse for good."""
    sheet = career.sheet
    career.fate = Fate.ALIVE
    sheet.wounds_lost = sheet.wounds - FIRST_AID.wounds
    sheet.days_out = DAYS_OUT
    career.note(f"seriously injured: out for {DAYS_OUT} days")
    if attributes := [name for name in ("endurance", "strength", "tactics") if getattr(sheet, name) > 5]:
        attribute = dice.pick(attributes)
        setattr(sheet, attribute, getattr(sheet, attribute) - 1)
        career.note(f"{attribute.capitalize()} falls to {getattr(sheet, attribute)}")
    for item in sheet.kit_in(career.settings.world):
        if too_heavy(item, sheet.strength):
            career.note(f"{item.name} is now too heavy, and goes into the locker")
            stow(sheet, item.slot, career.settings.world)


def heal(sheet: Gladiator) -> None:
    """Regain 15 Fatigue and 2 Wounds, or 1 when two or fewer are missing."""
    sheet.wounds_lost -= 2 if sheet.wounds_lost > 2 else min(sheet.wounds_lost, 1)
    sheet.fatigue_lost = max(sheet.fatigue_lost - DAILY_FATIGUE, 0)


def is_hurt(sheet: Gladiator) -> bool:
    """Tell whether there is anything to heal."""
    return bool(sheet.wounds_lost or sheet.fatigue_lost)


def is_healing_day(day: date, heal_days: int) -> bool:
    """Tell whether the league heals on this day."""
    return day.toordinal() % heal_days == 0


def is_too_hurt(sheet: Gladiator) -> bool:
    """Tell whether rest must bring Wounds back before the next fight."""
    return sheet.wounds_left < min(FEWEST_WOUNDS, sheet.wounds)


def days_of_rest(career: ArenaCareer, ailing: Callable[[Gladiator], bool]) -> int:
    """Count the days until healing has ended an ailment."""
    sheet, days = career.sheet.model_copy(), 0
    while ailing(sheet):
        days += 1
        if is_healing_day(career.today + timedelta(days), career.settings.heal_days):
            heal(sheet)
    return days


def days_to_fit(career: ArenaCareer) -> int:
    """Count the days until full health, which come only to one who is sure to live."""
    if career.fate is not Fate.ALIVE:
        return 0
    if not is_hurt(career.sheet):
        return career.sheet.days_out
    return max(days_of_rest(career, is_hurt), career.sheet.days_out)


def condition(career: ArenaCareer) -> str:
    """Sum up a gladiator's health in a line."""
    sheet = career.sheet
    if career.fate is not Fate.ALIVE:
        return "Dead" if career.fate is Fate.DEAD else "Between life and death"
    gauges = f"Wounds {sheet.wounds_left}/{sheet.wounds}, Fatigue {sheet.fatigue_left}/{sheet.fatigue}".replace(
        "-", "−"
    )
    if sheet.days_out:
        return f"{gauges}, out for {counted(sheet.days_out, 'day')}"
    return f"{gauges}, fit in {counted(days_to_fit(career), 'day')}" if is_hurt(sheet) else gauges
