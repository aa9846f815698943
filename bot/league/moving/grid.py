"""A CSV or XLSX file as rows of text under known headings."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path, PurePath

from bot.engine.errors import Refusal
from bot.engine.names import fold, listed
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
    columns: Collection[str] = ()  # that were found


@dataclass(frozen=True, slots=True)
class Layout:
    """One kind of sheet. `headings` gives the column for each squeezed spelling, and only `anchor` must be there."""

    headings: Mapping[str, str]
    anchor: str = "name"
    most: int = MOST_ROWS
    noun: str = "sheet"
    optional: bool = False  # a sheet that has its title but not its anchor is named as left over, and not refused


def squeezed(text: str) -> str:
    """Reduce a heading or a key to its letters and digits."""
    return "".join(filter(str.isalnum, fold(text)))


def content_of(file: Path) -> bytes:
    """Read a file from the disk, no further than shows it to be too large."""
    try:
        with file.open("rb") as opened:
            return opened.read(MOST_BYTES + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {file}: {error.strerror}.") from None


def read(content: bytes, headings: Mapping[str, str]) -> Grid:
    """Read a file. `headings` gives the column for each squeezed spelling, and only "name" must be there."""
    layout, opened = Layout(headings, noun="roster"), _opened(content, "A roster file")
    if isinstance(opened, Workbook):
        return _best_sheet(opened, layout)
    return _under_headings(_separated(opened, [layout]), layout)


def read_sheets(
    content: bytes, layouts: Mapping[str, Layout], guides: Collection[str] = (), filename: str = ""
) -> tuple[dict[str, Grid], list[str]]:
    """Read a file of several kinds of sheet, each known by its title or else by its headings. Name what is left over.

    A CSV file is one sheet, whose title is the last word of `filename`. `guides` are sheets that nobody means to send.
    """
    opened = _opened(content, "That file")
    if isinstance(opened, str):
        rows = _separated(opened, layouts.values())
        last_word = "".join(re.findall(r"[^\W\d_]+", PurePath(filename).stem)[-1:])
        kind = _titled(last_word, layouts) or _recognised(rows, layouts, "that file")
        return {kind: _under_headings(rows, layouts[kind])} if kind else {}, []
    chosen: dict[str, Sheet] = {}
    for sheet in (each for each in opened.sheets if not each.hidden):
        if (kind := _titled(sheet.title, layouts)) and chosen.setdefault(kind, sheet) != sheet:
            raise Refusal(f"The sheets {chosen[kind].title} and {sheet.title} are both {kind}. Remove one.")
    ignored = []
    for sheet in (each for each in opened.sheets if each not in chosen.values() and not _titled(each.title, guides)):
        top = () if sheet.hidden else list(islice(_rows(opened, sheet), HEADING_WITHIN))
        if (kind := _recognised(top, layouts, f"the sheet {sheet.title}", chosen)) and kind not in chosen:
            chosen[kind] = sheet
        elif sheet.hidden or any(top):
            ignored.append(f"the {'hidden ' if sheet.hidden else ''}sheet {sheet.title}")
    grids = {}
    for kind, sheet in chosen.items():
        if layouts[kind].optional and not _heading(_rows(opened, sheet), layouts[kind])[0]:
            ignored.append(f"the sheet {sheet.title}, which has no column headed {layouts[kind].anchor.capitalize()}")
            continue
        try:
            grids[kind] = _under_headings(list(_rows(opened, sheet)), layouts[kind])
        except Refusal as refusal:
            raise Refusal(f"{sheet.title}: {refusal}") from None
    return grids, ignored


def _titled(title: str, known: Iterable[str]) -> str:
    return next((each for each in known if squeezed(each).rstrip("s") == squeezed(title).rstrip("s")), "")


def _recognised(rows: Iterable[list[str]], layouts: Mapping[str, Layout], what: str, taken: Iterable[str] = ()) -> str:
    """Return the kind of sheet that some rows' headings make them, if any."""
    known = {kind: _heading(rows, layout)[0] for kind, layout in layouts.items()}
    best = [kind for kind, found in known.items() if found == max(known.values()) > 1]
    best = [kind for kind in best if known[kind] == len(set(layouts[kind].headings.values()))] or best
    if best[1:] and not set(best) & set(taken):
        raise Refusal(f"By its headings, {what} could be {listed(best, 'or')}. Give it one of those names.")
    return best[0] if len(best) == 1 else ""


def _opened(content: bytes, what: str) -> Workbook | str:
    if len(content) > MOST_BYTES:
        raise Refusal(f"{what} can be up to {MOST_BYTES // 2**20} MB. Remove pictures and other sheets.")
    if content.startswith(_OLD_EXCEL):
        raise Refusal("That workbook has a password or is in the old XLS format. Save it as XLSX, with no password.")
    if content.startswith(_ZIP):
        return Workbook(content)
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("That file is not UTF-8 text. Save it as “CSV UTF-8” or as XLSX, and send it again.") from None


def _separated(text: str, layouts: Collection[Layout]) -> list[list[str]]:
    """Split text at the separator that gives the most known columns."""

    def known(separator: str) -> int:
        top = list(islice(_split(text, separator, strict=False), HEADING_WITHIN))
        return max(_heading(top, layout)[0] for layout in layouts)

    return list(islice(_split(text, max(_SEPARATORS, key=known), strict=True), LAST_LINE + 1))


def _rows(book: Workbook, sheet: Sheet | None) -> Iterator[list[str]]:
    return islice(book.rows(sheet, MOST_COLUMNS + 1) if sheet else (), LAST_LINE + 1)


def _best_sheet(book: Workbook, layout: Layout) -> Grid:
    """Read the sheet called Roster, or else the one with the most known columns. Name the others that hold anything."""
    known = {sheet: _heading(_rows(book, sheet), layout)[0] for sheet in book.sheets if not sheet.hidden}
    chosen = max(
        known, key=lambda each: (bool(known[each]) and squeezed(each.title) == "roster", known[each]), default=None
    )
    grid = _under_headings(list(_rows(book, chosen)), layout)
    others = (each for each in known if each != chosen and (known[each] > 1 or each.title not in _GUIDES))
    filled = [f"the sheet {each.title}" for each in others if any(_rows(book, each))]
    hidden = [f"the hidden sheet {each.title}" for each in book.sheets if each.hidden]
    return Grid(grid.lines, grid.ignored + filled + hidden, grid.columns)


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


def _heading(rows: Iterable[list[str]], layout: Layout) -> tuple[int, int]:
    """Return how many columns the best row of headings has, and its number."""
    top = islice(rows, HEADING_WITHIN)
    known = ({layout.headings.get(squeezed(cell[:60])) for cell in row[:MOST_COLUMNS]} for row in top)
    found = [(len(columns - {None}), number) for number, columns in enumerate(known, 1) if layout.anchor in columns]
    return max(found, key=lambda each: each[0], default=(0, 0))


def _columns(top: list[str], layout: Layout) -> dict[str, int]:
    if any(top[MOST_COLUMNS:]):
        raise Refusal(f"A {layout.noun} can have up to {MOST_COLUMNS} columns. Remove those that it does not need.")
    columns: dict[str, int] = {}
    for index, cell in enumerate(top):
        if (column := layout.headings.get(squeezed(cell[:60]))) and columns.setdefault(column, index) != index:
            raise Refusal(f"The columns “{top[columns[column]]}” and “{cell}” both give the {column}. Rename one.")
    return columns


def _under_headings(rows: list[list[str]], layout: Layout) -> Grid:
    found, start = _heading(rows, layout)
    if not found:
        wanted = layout.anchor.capitalize()
        raise Refusal(
            f"No column is headed {wanted} in the first {HEADING_WITHIN} rows. Add a row of headings with one."
        )
    if len(rows) > LAST_LINE:
        raise Refusal(f"That sheet runs on past row {LAST_LINE:,}. Copy the {layout.noun} into a new one.")
    top = rows[start - 1]
    columns, width = _columns(top, layout), max(index for index, cell in enumerate(top) if cell) + 1
    filled = [(number, row) for number, row in enumerate(rows[start:], start + 1) if any(row) and row != top]
    if len(filled) > layout.most:
        advice = " Split it into several files." if layout.noun == "roster" else ""
        raise Refusal(f"A {layout.noun} can have up to {layout.most:,} rows.{advice}")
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
    unread = [cell[:40] for index, cell in enumerate(top) if cell and index not in columns.values()]
    return Grid(lines, unread, tuple(columns))
