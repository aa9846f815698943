"""The cells of a roster or a world, as people type them."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any

from bot.engine.errors import Refusal
from bot.engine.fights import Record
from bot.engine.forms import Answers, Field, Page, PickField
from bot.engine.game import AnyGame
from bot.engine.names import fold, tidy, unknown
from bot.league.moving import grid
from bot.league.moving.grid import Line, squeezed

MOST_MONEY = 10**9
MOST_RESULTS = 100_000

_RECORD = re.compile(r"(\d{1,3})[-/:|](\d{1,3})(?:[-/:|](\d{1,3}))?", re.ASCII)
_LETTERED = (re.compile(r"(?P<count>\d{1,5})(?P<what>[a-z]+)"), re.compile(r"(?P<what>[a-z]+)[:=]?(?P<count>\d{1,5})"))
_RESULTS = ("w win wins won", "l loss losses lost", "d t draw draws drawn tie ties")
_UNIT = re.compile(r"[$£€]|(?<![a-z])(?:gold|gp|g|coins?|dollars?|usd|eur|gbp)(?![a-z])")
_AMOUNT = re.compile(
    r"(\d+ | \d{1,3}(?:[,']\d{3})+ | \d{1,2}(?:,\d\d)+,\d{3} | \d{1,3}(?:\.\d{3}){2,} | \d{1,3}\.\d{3}(?=,))"
    r"(?:[.,]0{1,2})?",
    re.ASCII | re.VERBOSE,
)
_USER_ID = re.compile(r"(?:<@!?|')?([1-9]\d{14,18})>?", re.ASCII)
_ROUNDED = re.compile(r"\d[.,]?\d*e\+?\d+", re.ASCII | re.IGNORECASE)
_PAIR = re.compile(r"(.+?)\s*[=:]\s*(.*)|(.+?)\s+(\d+)")
_NOTHING = frozenset({"-", "--", "n/a", "na", "#n/a", "none", "null", "nan", "\\n"})
_BROKEN = re.compile(r"#(?:REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!)|" + re.escape(grid.UNCALCULATED))


def is_nothing(typed: str) -> bool:
    """Say whether a cell is somebody's way of leaving it blank."""
    return fold(typed) in _NOTHING


def require_typed(typed: str) -> None:
    """Refuse a cell that is too long, or that a formula failed to fill."""
    if len(typed) > grid.MOST_CELL:
        raise Refusal(f"A cell can have up to {grid.MOST_CELL:,} characters.")
    if _BROKEN.fullmatch(typed):
        raise Refusal("A formula gave no value. Type the value in its place.")


def drop_totals(lines: list[Line]) -> int | None:
    """Take off a last row that adds up the others. Return its number."""
    if lines[1:] and squeezed(lines[-1].cells.get("name", "")) in ("total", "totals", "sum", "grandtotal"):
        return lines.pop().number
    return None


def _lettered(text: str, pattern: re.Pattern[str]) -> Record | None:
    """Read counts that say what they count, in any order: 12W 3L, or wins 12, losses 3."""
    pairs = list(pattern.finditer(text))
    counts = [[int(pair["count"]) for pair in pairs if pair["what"] in words.split()] for words in _RESULTS]
    if not pairs or pattern.sub("", text).strip("-/:|,;") or sum(map(bool, counts)) != len(pairs):
        return None
    return Record(*map(sum, counts))


def record(typed: str) -> Record:
    """Read wins, losses and perhaps draws."""
    text = fold(re.sub(r"(?<=\d)\s+(?=\d)", "-", typed[:80])).strip("'()")
    if found := _RECORD.fullmatch(text):
        return Record(*(int(part or 0) for part in found.groups()))
    for pattern in _LETTERED:
        if lettered := _lettered(text, pattern):
            return lettered
    raise Refusal(
        "Write wins-losses or wins-losses-draws, such as 12-3-1. If the spreadsheet makes a date of that, "
        "format the column as text, or use columns for Wins, Losses and Draws."
    )


def whole(typed: str, least: int, most: int, unit: str = "") -> int:
    """Read a whole number, with or without separators and a currency: a usual one, or the league's `unit`."""
    own = fold(unit) if fold(unit).strip("0123456789.,'-+()") else ""  # never what could be part of the number
    text = _UNIT.sub("", fold(typed).replace(own, "", 1)[:40])
    digits = text.strip("-+()")
    if not (found := _AMOUNT.fullmatch(digits)):
        raise Refusal("Write a whole number, such as 1200 or 1,200, with no decimal point.")
    number = int(re.sub(r"\D", "", found[1])) * (-1 if set(text) & set("-(") else 1)
    if not least <= number <= most:
        raise Refusal(f"It must be from {least:,} to {most:,}.")
    return number


def unit_of(game: AnyGame, rules: Any) -> str:
    """Return what a league calls its money, if it has any."""
    money = game.currency(rules) if game.currency else None
    return money.unit if money else ""


def owner(typed: str) -> int | str:
    """Read a user's id, their mention or their username."""
    if found := _USER_ID.fullmatch(typed):
        return int(found[1])
    if _ROUNDED.fullmatch(typed):
        raise Refusal("The spreadsheet has rounded that user id. Format the column as text and paste the id again.")
    return tidy(typed.removeprefix("@"), "A username")


def _fields(pages: Iterable[Page]) -> dict[str, Field]:
    return {field.key: field for page in pages for field in page.fields}


@lru_cache(maxsize=1)  # for the rows of one roster
def _spellings(pages: Callable[[Answers, Any], Iterable[Page]], rules: Any) -> dict[str, Field]:
    """Return the fields of a blank build, in order, by each spelling of them."""
    fields = _fields(pages({}, rules)).values()
    spelled = {squeezed(spelling): field for field in fields for spelling in (field.label, field.key)}
    return spelled | ({"armor": spelled["armour"]} if "armour" in spelled else {})


def _as_key(game: AnyGame, rules: Any, field: Field, typed: str) -> str:
    """Return the key of the gear or species that has a name in this world, or else what was typed."""
    picks = field.picks if isinstance(field, PickField) else ()
    for table in (each for each in game.tables if each.held and each.name in rules.world.overlay):
        rows = table.rows(rules.world)
        if any(pick.value in rows for pick in picks):
            return next((row.key for row in table.offered(rules.world) if fold(row.label) == fold(typed)), typed)
    return typed


def _read_into(answers: Answers, given: Answers, fields: Mapping[str, Field]) -> tuple[Answers, list[Refusal]]:
    read, faults = dict(answers), []
    for key, typed in given.items():
        try:
            if key not in fields:
                raise Refusal(f"This build has no {key}. Leave it out.")
            read[key] = fields[key].read(typed)
        except Refusal as refusal:
            faults.append(refusal)
    return read, faults


def build(game: AnyGame, rules: Any, template: str, typed: str) -> Answers:
    """Read a build: a template's name, the builder's answers as `key=value`, or the one and then the other."""
    fields = _spellings(game.builder.pages, rules)
    parts = [part.strip() for part in re.split(r"[;,\n]", typed) if part.strip()]
    given: dict[str, str] = {}
    last: Field | None = None
    for part in parts:
        pair = _PAIR.fullmatch(" ".join(part.split()))  # a run of spaces would have it backtrack for seconds
        if not pair and isinstance(last, PickField) and last.most > 1:
            given[last.key] += f",{part}"
        elif not pair and not last and not template:
            template = part
        elif not pair:
            raise Refusal(f"Write “{part[:40]}” as key=value, with semicolons between the pairs.")
        elif not (last := fields.get(squeezed(key := pair[1] or pair[3]))):
            raise unknown(key, dict.fromkeys(field.key for field in fields.values()), "part of a build")
        elif last.key in given:
            raise Refusal(f"It gives {last.key} twice. Keep one.")
        else:
            given[last.key] = pair[4] or pair[2]
    start = game.template(template, rules).answers if template else {}
    blank = {field.key: field for field in fields.values()}
    given = {key: _as_key(game, rules, field, given[key]) for key, field in blank.items() if key in given}
    answers, faults = _read_into(start, given, blank)
    # An answer can change the fields after it. They are costly to make, so all are read again until none changes.
    for _ in given:
        before, (answers, faults) = answers, _read_into(start, given, _fields(game.builder.pages(answers, rules)))
        if answers == before:
            break
    if faults:
        raise faults[0]
    return answers
