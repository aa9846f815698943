"""Card files: TOML that holds either a Talent build or a whole card in the printed notation."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar

from bot.engine.errors import Refusal
from bot.engine.forms import NumberField
from bot.engine.names import find, fold, listed, tidy
from bot.engine.sheet_files import SheetFile, spellings
from bot.games.wrestling import builder, editor
from bot.games.wrestling.cards import COLUMNS, FACES, LEVELS, Column, Guard, Ratings
from bot.games.wrestling.notation import pin_in, read_guard, read_move
from bot.games.wrestling.push import read_push
from bot.games.wrestling.settings import Promotion
from bot.games.wrestling.sheet import WEIGHTS, Wrestler, WrestlingCareer
from bot.games.wrestling.talent import ATTRIBUTES, unspent

T = TypeVar("T")

LONGEST = 20_000  # characters
RATING_KEYS = ("ropes", "turnbuckle", "ring", "deathjump", "agility", "power", "cage", "pin", "disqualification")
CARD_KEYS = (*RATING_KEYS, "offense", "defense")
BUILD_KEYS = ("style", "finish", *ATTRIBUTES, "merits", "flaws")
OTHER_KEYS = ("name", "weight", "finisher", "push", *editor.TACTICS)
_KEYS = spellings((*OTHER_KEYS, *BUILD_KEYS, *CARD_KEYS), offence="offense", defence="defense", dq="disqualification")
_FILE = SheetFile(LONGEST, "card file", twice="{key} is given twice.")


class _Table:
    """One table of a card file. TOML keeps no positions, so a refusal finds its line by searching the text."""

    def __init__(self, lines: list[str], start: int, values: Mapping[str, object], keys: Mapping[str, str]) -> None:
        self.lines = lines
        self.start = start
        self.values: dict[str, object] = {}
        self.places: dict[str, int] = {}
        for typed, value in values.items():
            place = self.search(rf"(^|[\[{{,.])[\"']?{re.escape(fold(typed))}[\"']?[=\].]", start)
            with self.blame(place):
                key = _FILE.key(typed, keys, self.values)
            self.values[key], self.places[key] = value, place

    def search(self, pattern: str, start: int) -> int:
        return next((at for at in range(start, len(self.lines)) if re.search(pattern, self.lines[at])), start)

    @contextmanager
    def blame(self, place: int, what: str = "") -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            raise Refusal(f"Line {place + 1}{what and f', {what}'}: {refusal}") from None

    def read(self, key: str, reader: Callable[[str], T]) -> T:
        """Read a value as the text that someone would type into a form."""
        value = self.values[key]
        with self.blame(self.places[key], key):
            parts = value if isinstance(value, list) else [value]
            if not all(isinstance(part, str | int | float) for part in parts):
                raise Refusal("That must be text or a number.")
            return reader(",".join(map(str, parts)))

    def levels(self, key: str, reader: Callable[[str], T]) -> tuple[tuple[T, ...], ...]:
        """Read the three levels of the offense or the defense."""
        value, place = self.values[key], self.places[key]
        names = {name: f"level{level}" for level in LEVELS for name in (f"level{level}", str(level))}
        table = _Table(self.lines, place, value if isinstance(value, dict) else {}, names)
        if len(table.values) < len(LEVELS):
            raise Refusal(f"Line {place + 1}: [{key}] needs level1, level2 and level3.")
        return tuple(table.entries(f"level{level}", reader) for level in LEVELS)

    def entries(self, key: str, reader: Callable[[str], T]) -> tuple[T, ...]:
        texts, place = self.values[key], self.places[key]
        if not isinstance(texts, list) or len(texts) != FACES or not all(isinstance(text, str) for text in texts):
            raise Refusal(f"Line {place + 1}: {key} needs a list of six entries, each in quotes.")
        found = []
        for text in texts:
            with self.blame(self.search(f"[\"']{re.escape(fold(text))}[\"']", place), f"“{text[:60]}”"):
                found.append(reader(text))
        return tuple(found)


def _open(text: str) -> _Table:
    values = _FILE.parse(text)
    lines = ["" if line.lstrip("\ufeff").lstrip().startswith("#") else fold(line) for line in text.split("\n")]
    return _Table(lines, 0, values, _KEYS)


def _is_printed(file: _Table) -> bool:
    """Tell a printed card from a build. Agility is both a rating and an attribute, so it cannot decide."""
    if not file.values.keys() & set(CARD_KEYS) - {"agility"}:
        return False
    if stray := next((key for key in BUILD_KEYS if key in file.values and key != "agility"), None):
        raise Refusal(f"Line {file.places[stray] + 1}: {stray} belongs to a Talent build, and this is a printed card.")
    if missing := [key for key in CARD_KEYS if key not in file.values]:
        raise Refusal(f"A printed card also needs {listed(missing)}. Ratings go above [offense] and [defense].")
    return True


def _read_pin(typed: str) -> tuple[int, int]:
    pin = pin_in(typed)
    if not pin or not 0 <= pin[1] <= pin[0] <= 12:
        raise Refusal("Write it like “5(2)”, with the larger number first and 12 at most.")
    return pin


def _read_printed(file: _Table, sheet: Wrestler) -> None:
    def number(key: str, low: int, high: int) -> int:
        return int(file.read(key, NumberField(key, key.title(), low, high).read))

    def column(key: str) -> Column:
        return file.read(key, lambda typed: find(typed, {column: column for column in COLUMNS}, "rating"))

    pin = file.read("pin", _read_pin)

    def guard(text: str) -> Guard:
        if pin_in(text) not in (None, pin):
            raise Refusal(f"The card's Pin rating is {pin[0]}({pin[1]}).")
        return read_guard(text)

    sheet.offense = file.levels("offense", read_move)
    sheet.printed = Ratings(
        defense=file.levels("defense", guard),
        ropes=column("ropes"),
        turnbuckle=column("turnbuckle"),
        ring=column("ring"),
        deathjump=column("deathjump"),
        agility=number("agility", -5, 5),
        power=number("power", -5, 5),
        cage=number("cage", 0, 9),
        pin_outer=pin[0],
        pin=pin[1],
        disqualification=number("disqualification", 0, 12),
    )


def _read_build(file: _Table) -> Wrestler:
    """Read a build. A GM's file is not held to 15 Talent."""
    fields = [field for page in builder.pages({}, Promotion()) for field in page.fields]
    sheet = builder.assemble({f.key: file.read(f.key, f.read) for f in fields if f.key in file.values})
    sheet.talent -= min(unspent(sheet), 0)
    return sheet


def _read_extras(file: _Table, sheet: Wrestler) -> None:
    for field in editor.tactic_fields(sheet):
        if field.key in file.values:
            setattr(sheet, field.key, file.read(field.key, field.read))
    if "weight" in file.values:
        sheet.weight = int(file.read("weight", NumberField("weight", "Weight", *WEIGHTS).read))
    if "finisher" in file.values:
        file.read("finisher", lambda typed: editor.name_finisher(sheet, typed))
    if "push" in file.values:
        file.read("push", lambda typed: read_push(sheet, typed))


def read_sheet(text: str) -> tuple[str, Wrestler]:
    """Read a file into a name and a new wrestler."""
    file = _open(text)
    if "name" not in file.values:
        raise Refusal('The file needs a name, such as name = "Vex", on its first line.')
    if _is_printed(file):
        sheet = builder.assemble({})
        _read_printed(file, sheet)
    else:
        sheet = _read_build(file)
    _read_extras(file, sheet)
    return file.read("name", tidy), sheet


def read_card(career: WrestlingCareer, text: str) -> None:
    """Replace a wrestler's card. The career goes on, and the name in the file is not used."""
    file, sheet = _open(text), career.sheet.model_copy(deep=True)
    if _is_printed(file):
        _read_printed(file, sheet)
    elif file.values.keys() & set(BUILD_KEYS):
        built = _read_build(file)
        for field in ("style", "offense", "printed", "traits", "weight", *ATTRIBUTES):
            setattr(sheet, field, getattr(built, field))
        sheet.talent = max(sheet.talent, built.talent)
    else:
        raise Refusal(
            "That file holds no card. Give it ratings with [offense] and [defense], or a style and attributes."
        )
    _read_extras(file, sheet)
    career.sheet = sheet
    career.note("has a new card")
