"""A wrestler as the league sees them: the card, the condition and the standing."""

from collections.abc import Iterable
from itertools import count, repeat

from bot.engine.careers import Standing
from bot.engine.display import Section, Value
from bot.engine.names import counted
from bot.games.wrestling import identity, push, weeks
from bot.games.wrestling.cards import Ratings
from bot.games.wrestling.notation import guard_text, move_text
from bot.games.wrestling.sheet import STANDARD_UPKEEP, Wrestler, WrestlingCareer
from bot.games.wrestling.talent import ATTRIBUTES, FLAWS, MERITS, STYLES, ratings_of, unspent


def _ratings(card: Ratings) -> dict[str, str]:
    return {
        "Pin": f"{card.pin_outer}({card.pin})",
        "Agility": f"{card.agility:+}" if card.agility else "0",
        "Power": f"{card.power:+}" if card.power else "0",
        "Ropes": card.ropes,
        "Turnbuckle": card.turnbuckle,
        "Ring": card.ring,
        "Deathjump": card.deathjump,
        "Cage": str(card.cage),
        "Disqualification": str(card.disqualification),
    }


def differences(before: Ratings, after: Ratings) -> str:
    """Say how a card would change."""
    old, new = (_ratings(card) | {"Finisher": f"{card.finisher:+}"} for card in (before, after))
    changes = [f"{label} {old[label]} → {text}" for label, text in new.items() if text != old[label]]
    for rows in zip(before.defense, after.defense, strict=True):
        changes += [f"{guard_text(a)} → {guard_text(b)}" for a, b in zip(*rows, strict=True) if a != b]
    return "; ".join(changes)


def describe(career: WrestlingCareer) -> list[Section]:
    """Show the career, the build and the card."""
    sheet, card = career.sheet, ratings_of(career.sheet)
    sections = [Section("Career", _career(career)), Section("Ratings", _filled(_ratings(card)), narrow=True)]
    if billing := identity.rows(sheet):
        sections.insert(0, Section("Identity", tuple(Value(label, text) for label, text in billing.items())))
    if not sheet.printed:
        sections.append(Section("Talent", _talent(sheet), narrow=True))
    bonus = repeat(card.finisher)
    for level, moves in enumerate(sheet.offense, 1):
        sections.append(Section(f"Level {level} offense", _by_face(map(move_text, moves, bonus))))
    for level, guards in enumerate(card.defense, 1):
        sections.append(Section(f"Level {level} defense", _by_face(map(guard_text, guards)), narrow=True))
    return sections


def _filled(rows: dict[str, str]) -> tuple[Value, ...]:
    return tuple([Value(label, text) for label, text in rows.items() if text])


def _by_face(texts: Iterable[str]) -> tuple[Value, ...]:
    return tuple(map(Value, map(str, count(1)), texts))


def _career(career: WrestlingCareer) -> tuple[Value, ...]:
    sheet = career.sheet
    upkeep = f"{career.settings.cash(sheet.lifestyle)} a week" if career.currency else ""
    if sheet.upkeep_paid < STANDARD_UPKEEP:
        upkeep = f"{career.settings.cash(sheet.upkeep_paid)} this week: {weeks.living(sheet.upkeep_paid)}"
    points = f"{push.points_text(sheet.push_points)} of {push.span(sheet.push_level) // 100} points"
    rows = {
        "Push": f"Level {push.NUMERALS[sheet.push_level - 1]}, {points}",
        "Specials": f"{counted(push.reversals(sheet), 'Reversal')}, {counted(push.saves(sheet), 'Save')}",
        "Style": "" if sheet.printed else f"{STYLES[sheet.style].label}, {sheet.weight} pounds",
        "Finisher": sheet.finisher.name if sheet.finisher else "",
        "Health": _health(career).capitalize(),
        "Experience": str(sheet.experience),
        "Upkeep": upkeep,
        "Manager": career.manager or ("A house manager" if sheet.house_manager_until else ""),
        "Manages": counted(career.clients, "wrestler") if career.clients else "",
    }
    return _filled(rows)


def _talent(sheet: Wrestler) -> tuple[Value, ...]:
    rows = {name.title(): str(score) for name, score in zip(ATTRIBUTES, sheet.attributes, strict=True)}
    for label, rules in (("Merits", MERITS), ("Flaws", FLAWS)):
        rows[label] = ", ".join([rule.label for trait, rule in rules.items() if trait in sheet.traits])
    rows["Unspent"] = str(left) if (left := unspent(sheet)) > 0 else ""
    return _filled(rows)


def _health(career: WrestlingCareer) -> str:
    if weeks.in_hospital(career):
        return "in hospital"
    return counted(career.sheet.injuries, "injury", "injuries") if career.sheet.injuries else "fit"


def condition(career: WrestlingCareer) -> str:
    """Sum a wrestler up in a line."""
    return f"Push {push.NUMERALS[career.sheet.push_level - 1]}, {_health(career)}"


def standing(career: WrestlingCareer) -> Standing:
    """Rank by push."""
    return Standing(push.total(career.sheet) / 100, push.push_text(career.sheet))
