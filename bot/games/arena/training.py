"""Levels, and what each buys: a Weaponskill course, an increase and a change of Willpower."""

from functools import partial
from typing import NamedTuple

from bot.engine.careers import Fate, Offer, Stall
from bot.engine.fights import Kind
from bot.engine.forms import Answers
from bot.engine.names import counted, listed
from bot.games.arena.sheet import MOST_FATIGUE, ArenaCareer, Gladiator, experience_for
from bot.games.arena.weaponskill import COURSES, Course, spelled

GOLD_FOR_INCREASE = 50


class Attribute(NamedTuple):
    """Something that increases can raise."""

    key: str
    most: int
    use: str


ATTRIBUTES = (
    Attribute("endurance", 20, "Takes fewer Wounds, and tires more slowly"),
    Attribute("strength", 20, "Hits harder, and lifts heavier gear"),
    Attribute("tactics", 20, "Wins the initiative, slips blows and makes tags"),
    Attribute("wounds", 25, "Bleeds longer before giving in"),
    Attribute("fatigue", MOST_FATIGUE, "Stays standing longer"),
)


def gain_experience(career: ArenaCareer, points: int) -> None:
    """Add experience, and say so if it brings a level."""
    level = career.sheet.level
    career.sheet.experience += points
    career.note(f"+{points} experience")
    if career.sheet.level > level:
        career.note(f"reaches level {career.sheet.level}")


def increases_needed(key: str, value: int) -> int:
    """Return the increases that the next point costs."""
    if key == "fatigue":
        return 1
    return 3 if key == "wounds" and value >= 20 else 2


def _courses_left(sheet: Gladiator) -> int:
    return max(sheet.level - 1 - sheet.courses_taken, 0)


def _increases_left(sheet: Gladiator) -> int:
    return max(sheet.level - 1 - sheet.increases_spent, 0)


def _next_level(sheet: Gladiator) -> str:
    return f"Level {sheet.level + 1} is {experience_for(sheet.level + 1) - sheet.experience} experience away."


def trainable(career: ArenaCareer) -> str:
    """Say what is waiting to be spent, leaving out what nothing is left to buy with."""
    sheet = career.sheet
    if career.retired or career.fate is Fate.DEAD:
        return ""
    waiting = []
    if _courses_left(sheet) and any(not course.closed(sheet.weaponskill) for course in COURSES):
        waiting.append(counted(_courses_left(sheet), "Weaponskill course"))
    room = career.settings.increase_as_gold or any(getattr(sheet, key) < most for key, most, _ in ATTRIBUTES)
    if _increases_left(sheet) and room:
        waiting.append(counted(_increases_left(sheet), "increase"))
    return f"{listed(waiting)} to spend" if waiting and career.kind is Kind.PLAYER else ""


def _course(career: ArenaCareer, course: Course) -> Offer:
    sheet = career.sheet

    def take(_: Answers) -> None:
        sheet.weaponskill = course.taken(sheet.weaponskill)
        sheet.courses_taken += 1
        career.note(f"Weaponskill: {spelled(sheet.weaponskill)}")

    bands = sheet.weaponskill
    detail = f"{course.effect} (now {bands[course.source]}% and {bands[course.target]}%)"
    closed = course.closed(bands) or ("" if _courses_left(sheet) else f"No course to spend. {_next_level(sheet)}")
    return Offer(course.key, "Weaponskill", course.label, detail, take, cost="1 course", closed=closed)


def _no_increase(sheet: Gladiator) -> str:
    return "" if _increases_left(sheet) else f"No increase to spend. {_next_level(sheet)}"


def _increase(career: ArenaCareer, attribute: Attribute) -> Offer:
    sheet, key, label = career.sheet, attribute.key, attribute.key.capitalize()
    value, paid = getattr(sheet, key), sheet.banked.get(key, 0)
    needed = increases_needed(key, value)

    def take(_: Answers) -> None:
        sheet.increases_spent += 1
        if paid + 1 < needed:
            sheet.banked[key] = paid + 1
            career.note(f"{paid + 1} of {needed} increases banked towards {label} {value + 1}")
        else:
            sheet.banked.pop(key, None)
            setattr(sheet, key, value + 1)
            career.note(f"{label} rises to {value + 1}")

    if value >= attribute.most:
        return Offer(key, "Attributes", label, attribute.use, take, closed=f"{label} cannot pass {attribute.most}.")
    detail = f"{value} to {value + 1} takes {counted(needed, 'increase')}{f', {paid} banked' if paid else ''}."
    return Offer(
        key, "Attributes", label, f"{detail} {attribute.use}", take, cost="1 increase", closed=_no_increase(sheet)
    )


def _cash_in(career: ArenaCareer, _: Answers) -> None:
    career.sheet.increases_spent += 1
    career.note(f"An increase taken as {career.settings.currency}")


def _willpower(career: ArenaCareer, key: str, change: int, detail: str) -> Offer:
    sheet = career.sheet

    def take(_: Answers) -> None:
        sheet.willpower += change
        sheet.willpower_level = sheet.level
        career.note(f"Willpower is now {sheet.willpower}")

    closed = ""
    if not 5 <= sheet.willpower + change <= 18:
        closed = "Willpower stays between 5 and 18."
    elif sheet.willpower_level >= sheet.level:
        closed = f"Willpower changes once with each new level. {_next_level(sheet)}"
    label = f"{key.capitalize()} Willpower"
    return Offer(f"{key}_willpower", "Willpower", label, f"Now {sheet.willpower}. {detail}", take, closed=closed)


def school(career: ArenaCareer) -> Stall:
    """Offer everything that a level can buy, each with the reason if it is closed."""
    sheet = career.sheet
    offers = [_course(career, course) for course in COURSES] + [_increase(career, each) for each in ATTRIBUTES]
    if career.settings.increase_as_gold:
        offers.append(
            Offer(
                "gold",
                "Attributes",
                f"{career.settings.currency[0].upper()}{career.settings.currency[1:]} instead",
                f"Take an increase as {career.settings.money(GOLD_FOR_INCREASE)}",
                partial(_cash_in, career),
                price=-GOLD_FOR_INCREASE,
                cause="training",
                cost="1 increase",
                closed=_no_increase(sheet),
            )
        )
    offers.append(_willpower(career, "raise", 1, "Surrenders later: more wins, and worse injuries"))
    offers.append(_willpower(career, "lower", -1, "Surrenders sooner, and lives longer"))
    waiting = trainable(career)
    return Stall(f"Level {sheet.level}: {waiting}." if waiting else _next_level(sheet), offers)
