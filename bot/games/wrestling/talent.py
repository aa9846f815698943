"""How Talent, weight and style become a card."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache
from typing import Literal

from pydantic import Field

from bot.engine.content import Content, load
from bot.games.wrestling.cards import COLUMNS, Move, Offense, Ratings, entries, with_move
from bot.games.wrestling.notation import read_guard, read_move
from bot.games.wrestling.sheet import Trait, Wrestler, WrestlingBout

Rating = Literal[
    "ropes", "turnbuckle", "ring", "deathjump", "agility", "power", "cage", "pin", "disqualification", "finisher"
]

LIGHT, HEAVY = 205, 285
MOST_FLAWS = 2


class Change(Content):
    """What something adds to the ratings, and the defense entries that it replaces, as (level, face, entry)."""

    adds: dict[Rating, int] = Field(default_factory=dict)
    defense: tuple[tuple[int, int, str], ...] = ()


class Attribute(Content):
    """An attribute, with what each of its points does."""

    note: str
    points: tuple[Change, Change, Change, Change]


class TraitRule(Change):
    """A Merit, or with a negative cost a Flaw."""

    label: str
    note: str
    cost: int


class Finish(Content):
    """A kind of finisher."""

    label: str
    note: str
    marks: str


class _Tables(Content):
    base: dict[Rating, int]
    defense: tuple[tuple[str, ...], ...]
    attributes: dict[str, Attribute]
    traits: dict[Trait, TraitRule]
    finishes: dict[str, Finish]


class Style(Change):
    """A way of wrestling: all of an offense but the finisher, and what a new wrestler of that style starts from."""

    label: str
    note: str
    villain: bool = False
    weight: int
    finisher: str
    finish: str
    offense: tuple[tuple[str, ...], ...]


_TABLES = load("wrestling/talent.toml", _Tables)
ATTRIBUTES = _TABLES.attributes
TRAITS = _TABLES.traits
FINISHES = _TABLES.finishes
MERITS = {trait: rule for trait, rule in TRAITS.items() if rule.cost > 0}
FLAWS = {trait: rule for trait, rule in TRAITS.items() if rule.cost < 0}
STYLES = load("wrestling/styles.toml", dict[str, Style])


def unspent(sheet: Wrestler) -> int:
    """Return the Talent that is left, which is negative if too much is spent."""
    return sheet.talent - sum(sheet.attributes) - sum(TRAITS[trait].cost for trait in sheet.traits)


def ratings_of(sheet: Wrestler) -> Ratings:
    """Return the ratings and defense of a wrestler's card."""
    bulk = (sheet.weight >= HEAVY) - (sheet.weight <= LIGHT)
    return sheet.printed or _derive(sheet.attributes, sheet.traits, sheet.style, bulk)


def finisher_bonus(bout: WrestlingBout, seat: int) -> int:
    """Return what a card added to its finisher in a match. In the first release, Technique 2 added nothing."""
    sheet = bout.entrants[seat].sheet
    return ratings_of(sheet).finisher - (bout.told_before(2) and not sheet.printed and sheet.technique == 2)


@lru_cache(maxsize=256)
def _derive(scores: tuple[int, ...], traits: tuple[Trait, ...], style: str, bulk: int) -> Ratings:
    points = [point for rule, score in zip(ATTRIBUTES.values(), scores, strict=True) for point in rule.points[:score]]
    total = Counter(_TABLES.base)
    defense = [list(level) for level in _TABLES.defense]
    for change in (STYLES[style], *points, *(TRAITS[trait] for trait in traits)):
        total.update(change.adds)
        for level, face, entry in change.defense:
            defense[level - 1][face - 1] = entry
    return Ratings(
        defense=tuple(tuple(map(read_guard, level)) for level in defense),
        ropes=COLUMNS[total["ropes"]],
        turnbuckle=COLUMNS[total["turnbuckle"]],
        ring=COLUMNS[total["ring"]],
        deathjump=COLUMNS[total["deathjump"]],
        agility=total["agility"] + bulk,
        power=total["power"] - bulk,
        cage=total["cage"],
        pin_outer=total["pin"] + 3,
        pin=total["pin"],
        disqualification=total["disqualification"],
        finisher=total["finisher"],
    )


def trainable(move: Move) -> bool:
    """Say whether a new move, one level stronger, can take this one's place."""
    return move.regular and move.level < 3 and not (move.trained or move.spot)


def first_offense(style: str, finisher: str, finish: str, savvy: int) -> Offense:
    """Deal a new wrestler's offense. Each point of Savvy trains one move, spread over the card."""
    first, second, third = (tuple(map(read_move, level)) for level in STYLES[style].offense)
    offense: Offense = (first, second, (*third, replace(read_move(f"x {FINISHES[finish].marks}"), name=finisher)))
    plain = [entry for entry in entries(offense) if trainable(entry[2])]
    for level, face, move in (plain[::2] + plain[1::2])[:savvy]:
        offense = with_move(offense, level, face, replace(move, level=move.level + 1, trained=True))
    return offense
