"""Who may fight today."""

from collections.abc import Sequence
from datetime import date, timedelta

from bot.engine.careers import Fate
from bot.engine.fights import Entrant, Kind
from bot.engine.names import counted
from bot.games.arena.health import FEWEST_WOUNDS, days_of_rest, is_too_hurt
from bot.games.arena.sheet import ArenaCareer, Gladiator


def _beast_days_this_week(career: ArenaCareer) -> list[date]:
    monday = career.today - timedelta(career.today.weekday())
    return [day for day in career.sheet.beast_days if day >= monday]


def count_beast_fight(career: ArenaCareer) -> None:
    """Use up one of the week's beast fights."""
    career.sheet.beast_days = [*_beast_days_this_week(career), career.today]


def bar(career: ArenaCareer, opponents: Sequence[Entrant[Gladiator]]) -> str:
    """Say why a gladiator cannot meet these opponents today, or nothing if they can."""
    name, sheet, allowed = career.name, career.sheet, career.settings.beasts_per_week
    if career.kind is not Kind.PLAYER:
        return ""
    if career.fate is Fate.IN_DOUBT:
        return f"{name} lies between life and death. Wait for the GM's ruling."
    if sheet.days_out:
        return f"{name} is seriously injured, and can fight again in {counted(sheet.days_out, 'day')}."
    if sheet.wounds_left < FEWEST_WOUNDS:
        left = counted(max(sheet.wounds_left, 0), "Wound")
        rest = counted(days_of_rest(career, is_too_hurt), "day")
        return f"{name} has {left} left and needs {FEWEST_WOUNDS} to fight. That takes {rest} of rest."
    if any(other.kind is Kind.BEAST for other in opponents) and len(_beast_days_this_week(career)) >= allowed:
        if not allowed:
            return "This league holds no beast fights. Challenge a gladiator instead."
        return (
            f"{name} has had this week's {counted(allowed, 'beast fight')}. Challenge a gladiator, or wait for Monday."
        )
    return ""
