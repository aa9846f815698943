"""The passing days: healing, and Monday's random events."""

from datetime import date, timedelta
from typing import Literal

from bot.engine.careers import Fate
from bot.engine.content import Content, load
from bot.engine.dice import Dice
from bot.engine.fights import Kind
from bot.engine.game import Calendar
from bot.engine.names import counted
from bot.engine.story import Narrator, phrasebook
from bot.games.arena.fame import change_fans, interview_fee, must_choose, press_to_choose
from bot.games.arena.health import days_to_fit, heal, is_healing_day, is_hurt
from bot.games.arena.settings import Rules
from bot.games.arena.sheet import ArenaCareer, Gladiator
from bot.games.arena.training import gain_experience


class RandomEvent(Content):
    """One row of Monday's table."""

    key: str
    chance: int  # in a hundred
    told: Literal["public", "private"] = "private"
    gold: int = 0
    fans: int = 0
    experience: int = 0
    wounds: int = 0


RANDOM_EVENTS = load("arena/random_events.toml", dict[str, list[RandomEvent]])["event"]


def befall(career: ArenaCareer, event: RandomEvent, dice: Dice) -> None:
    """Apply a random event. An accident never takes the last Wound."""
    sheet = career.sheet
    news = Narrator(phrasebook("arena/news.toml"), dice).say(f"news.{event.key}", a=career.person)
    career.note(news)
    if event.told == "public":
        career.announce(news)
    if event.key == "interview":
        sheet.interview = True
        career.note(f"Write it with /roleplay to earn {interview_fee(career)} gold")
    if wounds := max(min(event.wounds, sheet.wounds_left - 1), 0):
        sheet.wounds_lost += wounds
        career.note(f"−{counted(wounds, 'Wound')}")
    if event.experience:
        gain_experience(career, event.experience)
    change_fans(career, event.fans)
    career.earn(event.gold, event.key)


def _lives_by_the_calendar(career: ArenaCareer) -> bool:
    return career.kind is Kind.PLAYER and career.fate is Fate.ALIVE


def _days_to_monday(career: ArenaCareer) -> int:
    return 7 - career.today.weekday()


def _days_to_choose(career: ArenaCareer) -> int:
    return max(((career.sheet.choose_by or career.today) - career.today).days, 1)


def _next_due(career: ArenaCareer) -> date | None:
    waits = []
    if career.sheet.days_out:
        waits.append(1)
    if must_choose(career.sheet):
        waits.append(_days_to_choose(career))
    if is_hurt(career.sheet):
        waits.append(career.settings.heal_days - career.today.toordinal() % career.settings.heal_days)
    if career.settings.random_events:
        waits.append(_days_to_monday(career))
    return career.today + timedelta(min(waits)) if waits and _lives_by_the_calendar(career) else None


def _run_day(career: ArenaCareer, dice: Dice) -> None:
    sheet = career.sheet
    if not _lives_by_the_calendar(career):
        return
    if is_healing_day(career.today, career.settings.heal_days):
        heal(sheet)
    if sheet.days_out:
        sheet.days_out -= 1
        if not sheet.days_out:
            career.announce(f"The surgeons have cleared {career.name} to fight again.")
    elif career.settings.random_events and career.today.weekday() == 0:
        chances = [event.chance for event in RANDOM_EVENTS]
        if event := dice.weighted([*RANDOM_EVENTS, None], [*chances, 100 - sum(chances)]):
            befall(career, event, dice)
    press_to_choose(career)


def _coming(career: ArenaCareer) -> list[str]:
    ahead = []
    if days := days_to_fit(career):
        ahead.append(
            f"{'Cleared to fight' if career.sheet.days_out == days else 'Fully fit'} in {counted(days, 'day')}"
        )
    if must_choose(career.sheet) and career.sheet.choose_by:
        ahead.append(f"A faction to choose with /fighter edit, within {counted(_days_to_choose(career), 'day')}")
    if career.sheet.interview:
        ahead.append(f"An interview to write with /roleplay, for {interview_fee(career)} gold")
    if career.settings.random_events:
        ahead.append(f"Random events on Monday, in {counted(_days_to_monday(career), 'day')}")
    next_month = (career.today.replace(day=1) + timedelta(31)).replace(day=1)
    ahead.append(f"The Ratio's month ends in {counted((next_month - career.today).days, 'day')}")
    return ahead if _lives_by_the_calendar(career) else []


CALENDAR: Calendar[Gladiator, Rules] = Calendar(_next_due, _run_day, _coming)
