"""Writing a world as a workbook that explains itself. It runs in the worker."""

import io
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from bot.engine.game import AnyGame
from bot.engine.lines import Script
from bot.engine.revision import drafted
from bot.engine.tables import AnyTable, Heading, Named
from bot.engine.world import World
from bot.league.core.catalogue import GAMES
from bot.league.moving.text_cells import keep_as_text

GUIDE, TOPICS = "Guide", "Topics"
EXAMPLES = 3

_WIDEST = 60
_PROMPT_LIMIT = 255  # Excel's, for a hint and for a list of choices
_STEPS = (
    ("Add", "Write a new row, or copy one and give it another name. A blank cell takes its usual value."),
    ("Change", "Type over any cell. A new name is a rename, so long as the row keeps its Key."),
    ("Withdraw", "Delete the row. A sheet or a column that you delete is left as it is."),
    ("Send", "Attach this file to /league world. You see what would change before anything does."),
)
_PLACEHOLDERS = (
    ("{a} {b}", "The fighters. The examples in Topics show which is which."),
    ("{a:they}", "A pronoun: they, them, their, theirs or themself. Write {a:They} to open a sentence."),
    ("swing{a:s}", "A verb that agrees with that pronoun: s, es, are, have, were or do."),
)


def shown(value: object) -> str:
    """Write a value as its cell shows it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        return ", ".join(map(str, value))
    return "" if value is None else str(value)


def _columns(table: AnyTable) -> list[Heading]:
    """Leave out the key of a row with no name, which is known by its words."""
    named = issubclass(table.shape, Named)
    return [column for column in table.columns if named or column.key not in ("key", "withdrawn")]


def _takes(column: Heading) -> str:
    if column.key == "key":
        return ""
    blank = f" Blank is {usual}." if (usual := shown(column.default)) else ""
    return f"{column.range[0].upper()}{column.range[1:]}.{' Required.' if column.required else blank}"


def _guide(game: AnyGame) -> Iterator[Sequence[str]]:
    yield "Sheet", "Column", "What it is", "What it takes"
    yield from (("" if n else "How to", *step) for n, step in enumerate(_STEPS))
    for table in game.tables:
        yield ()
        yield table.name, "", table.about, f"Up to {table.most:,} rows."
        yield from (("", column.label, column.note, _takes(column)) for column in _columns(table))
    if game.script:
        yield ()
        yield TOPICS, "", "Every topic that Lines can have, with its placeholders. This sheet is not read back."
        yield from (("", *each) for each in _PLACEHOLDERS)


def _topics(script: Script, world: World) -> Iterator[Sequence[object]]:
    yield "Topic", "Placeholders", "Lines in use", "For example"
    book = script.book(world)
    for key, topic in script.topics(world).items():
        deck = book.get(key, topic.shipped)
        yield key, " ".join(f"{{{name}}}" for name in topic.placeholders), len(deck), "\n".join(deck[:EXAMPLES])


def _fill(sheet: Any, rows: Sequence[Sequence[object]], *, bold_margin: bool = False) -> None:
    from openpyxl.styles import Alignment, Font, PatternFill
    from openpyxl.utils import get_column_letter

    wrapped, bold = Alignment(wrap_text=True, vertical="top"), Font(bold=True)
    widths: dict[int, int] = {}
    for number, row in enumerate(rows, 1):
        for place, value in enumerate(row, 1):
            if value == "":
                continue
            cell = sheet.cell(number, place)
            if isinstance(value, str):
                keep_as_text(cell, value)
            else:
                cell.value = value
            cell.alignment, widths[place] = wrapped, max(widths.get(place, 0), len(str(value)))
            if number == 1 or (bold_margin and place == 1):
                cell.font = bold
            if number == 1:
                cell.fill = PatternFill("solid", fgColor="E4DAF7")
    for place, width in widths.items():
        sheet.column_dimensions[get_column_letter(place)].width = min(max(width + 3, 9), _WIDEST)
    sheet.freeze_panes = "B2"


def _write_table(sheet: Any, table: AnyTable, rows: Sequence[Mapping[str, Any]]) -> None:
    """Each heading has a note, and each cell a hint that shows when it is chosen."""
    from openpyxl.comments import Comment
    from openpyxl.worksheet.datavalidation import DataValidation

    columns = _columns(table)
    values = ([row[column.key] for column in columns] for row in rows)
    _fill(sheet, [[c.label for c in columns], *([v if type(v) is int else shown(v) for v in row] for row in values)])
    for column, heading in zip(columns, sheet[1], strict=True):
        advice, letter = f"{column.note.rstrip('.')}. {_takes(column)}".strip(), heading.column_letter
        heading.comment = Comment(advice, "Undercard", height=140, width=320)
        hint = DataValidation(promptTitle=column.label, prompt=advice[:_PROMPT_LIMIT], showInputMessage=True)
        choices = ",".join({"switch": ("yes", "no"), "choice": column.choices}.get(column.kind, ()))
        if 0 < len(choices) < _PROMPT_LIMIT:
            hint.type, hint.formula1, hint.allow_blank = "list", f'"{choices}"', True
        hint.add(f"{letter}2:{letter}{table.most + 1}")
        sheet.add_data_validation(hint)
        if column.kind == "text":  # or else what is typed there may become a date or a formula
            across = sheet.column_dimensions[letter]
            across.number_format, across.width = "@", max(across.width, min((column.high or 0) // 2, _WIDEST))
            for (cell,) in sheet.iter_rows(2, len(rows) + 1, heading.column, heading.column) if rows else ():
                cell.number_format = "@"


def write(game_key: str, world: World) -> bytes:
    """Return an XLSX file with a guide and a sheet for each of the game's tables."""
    from openpyxl import Workbook

    game, book, file = GAMES[game_key], Workbook(), io.BytesIO()
    book.remove(book.worksheets[0])
    _fill(book.create_sheet(GUIDE), list(_guide(game)), bold_margin=True)
    rows = drafted(game.tables, world)
    for table in game.tables:
        _write_table(book.create_sheet(table.name), table, rows[table.name])
    if game.script:
        _fill(book.create_sheet(TOPICS), list(_topics(game.script, world)))
    book.save(file)
    return file.getvalue()
