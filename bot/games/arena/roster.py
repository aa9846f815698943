"""Gladiators who come ready-made: templates, the house, beasts, and sheets from files."""

import tomllib

from pydantic import ValidationError

from bot.engine.content import Content, complaint, load
from bot.engine.errors import Refusal
from bot.engine.game import HouseFighter, Template
from bot.engine.names import find, tidy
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


TEMPLATES = tuple(
    Template(name, row.blurb, row.answers) for name, row in load("arena/templates.toml", dict[str, _Template]).items()
)
HOUSE = tuple(
    fighter
    for path in ("arena/house.toml", "arena/beasts.toml")
    for fighter in load(path, dict[str, list[HouseFighter[Gladiator]]])["fighter"]
)


def _read_values(text: str) -> dict[str, object]:
    if len(text) > SHEET_LIMIT:
        raise Refusal(f"A sheet can have up to {SHEET_LIMIT:,} characters, and that one has {len(text):,}.")
    try:
        table = tomllib.loads(text.removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        reason = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise Refusal(f"That sheet is not valid TOML: {reason}.") from None
    known = {key: key for key in _KEYS} | {key.replace("_", " "): key for key in _KEYS}
    values: dict[str, object] = {}
    for typed, value in table.items():
        key = find(typed, known, "sheet key")
        if key in values:
            raise Refusal(f"The sheet gives {key} twice. Remove one.")
        values[key] = value
    return values


def read_sheet(text: str) -> tuple[str, Gladiator]:
    """Read a TOML sheet, in which only the name is required."""
    values = _read_values(text)
    name = values.pop("name", None)
    if not isinstance(name, str):
        raise Refusal('The sheet needs a name in quotes, such as name = "Vex".')
    if isinstance(style := values.get("style"), str):
        values["style"] = find(style, {each.value: each for each in Style}, "style")
    try:
        sheet = Gladiator.model_validate(values)
    except ValidationError as error:
        raise Refusal(complaint(error)) from None
    if "fatigue" not in values:
        sheet.fatigue = base_fatigue(sheet.endurance)
    if problems := misfits(*sheet.kit, sheet.strength):
        raise Refusal(" ".join(problems))
    return tidy(name), sheet


def set_finisher(sheet: Gladiator, typed: str) -> None:
    """Name the offensive special move from a roster file."""
    sheet.offensive_move = tidy(typed, "A finisher", MOVE_LIMIT)


def set_record(sheet: Gladiator, record: str) -> None:
    """Count a roster file's record, given as wins-losses-draws, towards the Ratio. Its results weigh as old ones."""
    victories, losses, _ = map(int, record.split("-"))
    sheet.results = Results(victories=Count(earlier=victories), losses=Count(earlier=losses))
