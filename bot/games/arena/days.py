"""The passing days: healing, and Monday's random events."""

from datetime import date, timedelta
from typing import Any, Literal

from pydantic import Field, model_validator

from bot.engine.careers import Fate
from bot.engine.content import load
from bot.engine.dice import Dice
from bot.engine.fights import Kind
from bot.engine.game import Calendar
from bot.engine.lines import LINE_LIMIT, Topic
from bot.engine.names import counted
from bot.engine.tables import SHORT_LIMIT, Name, Named, Problems, Table, Words
from bot.engine.world import World
from bot.games.arena.fame import an_interview, change_fans, interview_fee, must_choose, press_to_choose
from bot.games.arena.health import days_to_fit, heal, is_healing_day, is_hurt
from bot.games.arena.script import SCRIPT
from bot.games.arena.settings import Rules
from bot.games.arena.sheet import ArenaCareer, Gladiator
from bot.games.arena.training import gain_experience


class RandomEvent(Named):
    """One row of Monday's table."""

    name: Name = Field("", max_length=SHORT_LIMIT, description="What the ledger calls it")
    chance: int = Field(ge=0, le=100, description="In a hundred, for each gladiator. What is left is a quiet week")
    told: Literal["public", "private"] = Field("private", description="Whether the whole league hears of it")
    gold: int = Field(0, ge=-10_000, le=10_000, description="Money won or lost. Nobody loses more than they have")
    fans: int = Field(0, ge=-20, le=20, description="Fans won or lost")
    experience: int = Field(0, ge=0, le=100, description="Experience gained")
    wounds: int = Field(0, ge=0, le=10, description="Wounds lost, but never the last")
    interview: bool = Field(False, description="Whether it invites the gladiator to write a paid post")
    news: Words = Field(
        "", max_length=LINE_LIMIT, description="What is said, with {a} for the gladiator. Blank in ours: see Lines"
    )

    @model_validator(mode="before")
    @classmethod
    def _named(cls, cells: Any) -> Any:
        return {"name": cells.get("key", "").replace("_", " "), **cells} if isinstance(cells, dict) else cells


def _check(world: World) -> Problems:
    events, topics = EVENTS.offered(world), SCRIPT.topics(world)
    if (total := sum(event.chance for event in events)) > 100:
        yield "", f"The chances add up to {total}, and cannot pass 100."
    for event in events:
        if event.news and (problem := Topic("News", topics["news.present"].placeholders).problem(event.news)):
            yield event.key, problem
        elif not event.news and f"news.{event.key}" not in topics:
            yield event.key, "An event of your own needs its News."


RANDOM_EVENTS = load("arena/random_events.toml", dict[str, list[RandomEvent]])["event"]
EVENTS = Table("Events", "What may befall each gladiator on a Monday.", RandomEvent, RANDOM_EVENTS, 50, _check)


def _news(career: ArenaCareer, event: RandomEvent, dice: Dice) -> str:
    narrator, topic = SCRIPT.narrator(career.settings, dice), f"news.{event.key}"
    if event.news:
        narrator.book = {topic: [event.news]}
    return narrator.say(topic, a=career.person)


def befall(career: ArenaCareer, event: RandomEvent, dice: Dice) -> None:
    """Apply a random event. An accident never takes the last Wound."""
    sheet = career.sheet
    news = _news(career, event, dice)
    career.note(news)
    if event.told == "public":
        career.announce(news)
    if event.interview:
        sheet.interview = True
        career.note(f"Write it with /roleplay to earn {career.settings.money(interview_fee(career))}")
    if wounds := max(min(event.wounds, sheet.wounds_left - 1), 0):
        sheet.wounds_lost += wounds
        career.note(f"−{counted(wounds, 'Wound')}")
    if event.experience:
        gain_experience(career, event.experience)
    change_fans(career, event.fans)
    career.earn(max(event.gold, -max(career.balance, 0)), event.name)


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
        events = EVENTS.offered(career.settings.world)
        chances = [event.chance for event in events]
        if event := dice.weighted([*events, None], [*chances, 100 - sum(chances)]):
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
        fee = career.settings.money(interview_fee(career))
        ahead.append(f"{an_interview(career.settings).capitalize()} to write with /roleplay, for {fee}")
    if career.settings.random_events and career.sheet.days_out < _days_to_monday(career):
        ahead.append(f"Random events on Monday, in {counted(_days_to_monday(career), 'day')}")
    next_month = (career.today.replace(day=1) + timedelta(31)).replace(day=1)
    ahead.append(f"The Ratio's month ends in {counted((next_month - career.today).days, 'day')}")
    return ahead if _lives_by_the_calendar(career) else []


CALENDAR: Calendar[Gladiator, Rules] = Calendar(_next_due, _run_day, _coming)
