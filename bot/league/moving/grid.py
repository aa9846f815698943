"""A CSV or XLSX file as rows of text under known headings."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from bot.engine.errors import Refusal
from bot.engine.names import fold
from bot.league.moving import workbooks
from bot.league.moving.workbooks import Sheet, Workbook

MOST_BYTES = 2**20
MOST_UNPACKED = workbooks.MOST_UNPACKED
MOST_ROWS = 500
MOST_COLUMNS = 60
MOST_CELL = 2000
MOST_TEXT = 2**20  # characters in all, since a workbook's cells can share one string
MOST_SHEETS = workbooks.MOST_SHEETS
HEADING_WITHIN = 30  # rows from the top
LAST_LINE = 50_000  # empty rows included

DATE = workbooks.DATE
UNCALCULATED = workbooks.UNCALCULATED

_GUIDES = ("Columns", "Templates")  # the blank roster's own sheets of advice
_SEPARATORS = ",;\t|"
_FENCE = "```"  # around a table that was copied from a chat
_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True, slots=True)
class Line:
    """A row, numbered as a spreadsheet shows it. `strays` are cells under no heading, to the right of them all."""

    number: int
    cells: Mapping[str, str]
    strays: list[str]


@dataclass(frozen=True, slots=True)
class Grid:
    """The rows that are not empty. `ignored` names the other columns and sheets."""

    lines: list[Line]
    ignored: list[str]


def squeezed(text: str) -> str:
    """Reduce a heading or a key to its letters and digits."""
    return "".join(filter(str.isalnum, fold(text)))


def read(content: bytes, headings: Mapping[str, str]) -> Grid:
    """Read a file. `headings` gives the column for each squeezed spelling, and only "name" must be there."""
    if len(content) > MOST_BYTES:
        raise Refusal(f"A roster file can be up to {MOST_BYTES // 2**20} MB. Remove pictures and other sheets.")
    if content.startswith(_OLD_EXCEL):
        raise Refusal("That workbook has a password or is in the old XLS format. Save it as XLSX, with no password.")
    if content.startswith(_ZIP):
        return _best_sheet(Workbook(content), headings)
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("That file is not UTF-8 text. Save it as “CSV UTF-8” or as XLSX, and send it again.") from None
    separator = max(_SEPARATORS, key=lambda each: _heading(_split(text, each, strict=False), headings)[0])
    return _under_headings(list(islice(_split(text, separator, strict=True), LAST_LINE + 1)), headings)


def _best_sheet(book: Workbook, headings: Mapping[str, str]) -> Grid:
    """Read the sheet called Roster, or else the one with the most known columns. Name the others that hold anything."""

    def rows(sheet: Sheet | None) -> Iterator[list[str]]:
        return islice(book.rows(sheet, MOST_COLUMNS + 1) if sheet else (), LAST_LINE + 1)

    known = {sheet: _heading(rows(sheet), headings)[0] for sheet in book.sheets if not sheet.hidden}
    chosen = max(
        known, key=lambda each: (bool(known[each]) and squeezed(each.title) == "roster", known[each]), default=None
    )
    grid = _under_headings(list(rows(chosen)), headings)
    others = (each for each in known if each != chosen and (known[each] > 1 or each.title not in _GUIDES))
    filled = [f"the sheet {each.title}" for each in others if any(rows(each))]
    hidden = [f"the hidden sheet {each.title}" for each in book.sheets if each.hidden]
    return Grid(grid.lines, grid.ignored + filled + hidden)


def _split(text: str, separator: str, *, strict: bool) -> Iterator[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            # A quotation mark that is never closed takes the rest of the file into its cell.
            if strict and cells and "\n" in cells[-1] and text.endswith(cells[-1]):
                raise Refusal(f"Row {number}: a quotation mark is never closed. Close it or remove it.")
            yield [] if cells == [_FENCE] else [cell.strip() for cell in cells]
    except csv.Error:
        if strict:
            raise Refusal(f"Row {number + 1} is far too long. Look for a quotation mark that is not closed.") from None


def _heading(rows: Iterable[list[str]], headings: Mapping[str, str]) -> tuple[int, int]:
    """Return how many columns the best row of headings has, and its number."""
    known = ({headings.get(squeezed(cell[:60])) for cell in row[:MOST_COLUMNS]} for row in islice(rows, HEADING_WITHIN))
    found = [(len(columns - {None}), number) for number, columns in enumerate(known, 1) if "name" in columns]
    return max(found, key=lambda each: each[0], default=(0, 0))


def _columns(top: list[str], headings: Mapping[str, str]) -> dict[str, int]:
    if any(top[MOST_COLUMNS:]):
        raise Refusal(f"A roster can have up to {MOST_COLUMNS} columns. Remove those that it does not need.")
    columns: dict[str, int] = {}
    for index, cell in enumerate(top):
        if (column := headings.get(squeezed(cell[:60]))) and columns.setdefault(column, index) != index:
            raise Refusal(f"The columns “{top[columns[column]]}” and “{cell}” both give the {column}. Rename one.")
    return columns


def _under_headings(rows: list[list[str]], headings: Mapping[str, str]) -> Grid:
    found, start = _heading(rows, headings)
    if not found:
        raise Refusal(f"No column is headed Name in the first {HEADING_WITHIN} rows. Add a row of headings with one.")
    if len(rows) > LAST_LINE:
        raise Refusal(f"That sheet runs on past row {LAST_LINE:,}. Copy the roster into a new one.")
    top = rows[start - 1]
    columns, width = _columns(top, headings), max(index for index, cell in enumerate(top) if cell) + 1
    filled = [(number, row) for number, row in enumerate(rows[start:], start + 1) if any(row) and row != top]
    if len(filled) > MOST_ROWS:
        raise Refusal(f"A roster can have up to {MOST_ROWS} rows. Split it into several files.")
    if sum(len(cell) for _, row in filled for cell in row) > MOST_TEXT:
        raise Refusal("That sheet holds over a million characters. Shorten its cells, or split it into several files.")
    lines = [
        Line(
            number,
            {column: row[index] for column, index in columns.items() if index < len(row) and row[index]},
            list(filter(None, row[width:])),
        )
        for number, row in filled
    ]
    return Grid(lines, [cell[:40] for index, cell in enumerate(top) if cell and index not in columns.values()])
