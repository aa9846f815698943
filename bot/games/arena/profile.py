"""A gladiator's public sheet and place in the rankings."""

from bot.engine.careers import Fate, Standing
from bot.engine.display import Gauge, Section, Value
from bot.engine.fights import Kind
from bot.engine.names import counted
from bot.games.arena.fame import fan_factor
from bot.games.arena.gear import TABLE
from bot.games.arena.health import condition, days_to_fit
from bot.games.arena.sheet import MOST_FANS, MOST_SUSPICION, ArenaCareer, experience_for
from bot.games.arena.training import increases_needed, trainable
from bot.games.arena.weaponskill import Grade

LOCKER_SHOWN = 25
_ATTRIBUTES = {key: key.capitalize() for key in ("endurance", "strength", "tactics", "willpower", "style")}
_GRADES = [grade.word.capitalize() for grade in Grade]


def standing(career: ArenaCareer) -> Standing:
    """Rank by Ratio."""
    ratio = career.sheet.results.ratio_on(career.today)
    return Standing(ratio, f"Ratio {ratio:.2f}")


def _condition(career: ArenaCareer) -> Section:
    sheet = career.sheet
    rows: list[Value | Gauge] = [
        Gauge("Wounds", max(sheet.wounds_left, 0), sheet.wounds),
        Gauge("Fatigue", sheet.fatigue_left, sheet.fatigue),
    ]
    if career.fate is not Fate.ALIVE:
        rows.append(Value("", condition(career)))
    elif career.retired:
        rows.append(Value("", "As at retirement"))
    elif sheet.days_out:
        rows.append(Value("Seriously injured", f"out for {counted(sheet.days_out, 'day')}"))
    elif days := days_to_fit(career):
        rows.append(Value("Fully fit in", counted(days, "day")))
    return Section("Condition", tuple(rows))


def _career(career: ArenaCareer) -> Section:
    sheet, results = career.sheet, career.sheet.results.on(career.today)
    rows: list[Value | Gauge] = [Value("Level", str(sheet.level))]
    if career.kind is not Kind.BEAST:
        fans = Gauge(fan_factor(career.settings), sheet.fans, MOST_FANS)
        rows += [fans, Value("Faction", sheet.faction.called(career.settings))]
    if career.kind is Kind.PLAYER:
        rows += [
            Value("Experience", f"{sheet.experience:,} (next level at {experience_for(sheet.level + 1):,})"),
            Value("Ratio", f"{results.ratio:.2f}"),
            Value("Victories", str(results.victories)),
            Value("Losses", str(results.losses)),
        ]
    if sheet.suspicion and career.settings.fouls:
        rows.append(Gauge("Suspicion", sheet.suspicion, MOST_SUSPICION))
    if waiting := trainable(career):
        rows.append(Value("Training", waiting))
    rows += [
        Value(f"Banked for {key.capitalize()}", f"{paid} of {increases_needed(key, getattr(sheet, key))} increases")
        for key, paid in sheet.banked.items()
    ]
    return Section("Career", tuple(rows))


def describe(career: ArenaCareer) -> list[Section]:
    """Lay out the whole sheet."""
    sheet = career.sheet
    attributes = [Value(label, str(getattr(sheet, key)).capitalize()) for key, label in _ATTRIBUTES.items()]
    skill = [Value(label, f"{share}%") for label, share in zip(_GRADES, sheet.weaponskill, strict=True)]
    world = career.settings.world
    gear = [Value(i.slot.capitalize(), f"{i.name} ({summary})") for i in sheet.kit_in(world) if (summary := i.summary)]
    if stored := [TABLE.rows(world)[key].name for key in sheet.locker]:
        more = [f"and {len(stored) - LOCKER_SHOWN} more"] if stored[LOCKER_SHOWN:] else []
        gear.append(Value("Locker", ", ".join([*stored[:LOCKER_SHOWN], *more])))
    return [
        _condition(career),
        Section("Attributes", tuple(attributes), narrow=True),
        Section("Weaponskill", tuple(skill), narrow=True),
        Section("Gear", tuple(gear)),
        Section("Special moves", (Value("Offensive", sheet.offensive_move), Value("Defensive", sheet.defensive_move))),
        _career(career),
    ]
