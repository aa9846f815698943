"""Gladiators who come ready-made: templates, the house, beasts, and sheets from files."""

from bot.engine.content import Content, load
from bot.engine.errors import Refusal
from bot.engine.game import HouseFighter, Template
from bot.engine.names import find, tidy
from bot.engine.sheet_files import SheetFile, spellings, take_name, validated
from bot.engine.world import SHIPPED, World
from bot.games.arena.gear import misfits
from bot.games.arena.ratio import Count, Results
from bot.games.arena.sheet import MOVE_LIMIT, Gladiator, Style, base_fatigue

SHEET_LIMIT = 10_000
_KEYS = (
    *("name", "endurance", "strength", "tactics", "willpower", "wounds", "fatigue", "weaponskill", "style"),
    *("weapon", "armour", "shield", "offensive_move", "defensive_move"),
)


class _Template(Content, coerce_numbers_to_str=True):
    blurb: str
    answers: dict[str, str]
    refitted: str = ""


TEMPLATES = tuple(
    Template(name, row.blurb, row.answers, row.refitted)
    for name, row in load("arena/templates.toml", dict[str, _Template]).items()
)
HOUSE = tuple(
    fighter
    for path in ("arena/house.toml", "arena/beasts.toml")
    for fighter in load(path, dict[str, list[HouseFighter[Gladiator]]])["fighter"]
)


def read_sheet(text: str, world: World = SHIPPED) -> tuple[str, Gladiator]:
    """Read a TOML sheet, in which only the name is required."""
    values = SheetFile(SHEET_LIMIT).read(text, spellings(_KEYS))
    name = take_name(values)
    if isinstance(style := values.get("style"), str):
        values["style"] = find(style, {each.value: each for each in Style}, "style")
    sheet = validated(Gladiator, values, world)
    if "fatigue" not in values:
        sheet.fatigue = base_fatigue(sheet.endurance)
    if problems := misfits(*sheet.kit_in(world), sheet.strength):
        raise Refusal(" ".join(problems))
    return name, sheet


def set_finisher(sheet: Gladiator, typed: str) -> None:
    """Name the offensive special move from a roster file."""
    sheet.offensive_move = tidy(typed, "A finisher", MOVE_LIMIT)


def set_record(sheet: Gladiator, record: str) -> None:
    """Count a roster file's record, given as wins-losses-draws, towards the Ratio. Its results weigh as old ones."""
    victories, losses, _ = map(int, record.split("-"))
    sheet.results = Results(victories=Count(earlier=victories), losses=Count(earlier=losses))
