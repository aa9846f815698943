"""The sheets of an XLSX file as rows of text, at a cost that is bounded however the file was made.

openpyxl builds all of a part, or of a row, before a limit can apply. This reads the XML as a stream, and counts it.
"""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NoReturn
from xml.parsers import expat

from bot.engine.errors import Refusal

MOST_UNPACKED = 16 * 2**20
MOST_SHEETS = 20
MOST_ELEMENTS = 300_000  # of XML, in all that is read of one workbook

DATE = "(a date)"
UNCALCULATED = "(a formula with no saved result)"

_CHUNK = 2**14
_LONGEST_TAG = 2**17  # expat scans an unfinished one again at each chunk
_DEEPEST = 32
_LAST_ROW = 2**20
_LAST_DAY = 2_900_000
_ESCAPE = re.compile(r"_x(?![Dd][89A-Fa-f])([0-9A-Fa-f]{4})_")
_ADVICE = "Copy what is needed into a new workbook."


class Dated(str):
    """A cell that the spreadsheet holds as a date. It reads as `DATE`, since few columns expect one."""

    written = ""  # with the year first


@dataclass(slots=True)
class _Element:
    """An XML element that has ended, with no prefix to its name and without its children."""

    name: str
    parent: str
    attributes: dict[str, str]
    text: str = ""


@dataclass(frozen=True, slots=True)
class Sheet:
    """A tab of cells. `part` is where the file keeps it."""

    title: str
    hidden: bool
    part: str


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, expat.ExpatError, EOFError, LookupError, RuntimeError, ValueError):
        raise Refusal("That is not an XLSX workbook, or it is damaged. Save it again as XLSX or CSV.") from None


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text).strip()


def _column(reference: str) -> int:
    """Count the columns to the left of a cell such as AB12."""
    letters, number = reference.rstrip("0123456789"), 0
    if not (len(letters) <= 3 and letters.isascii() and letters.isalpha()):
        raise ValueError(reference)
    for letter in letters.upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1


def _no_doctype(*_: object) -> NoReturn:
    raise ValueError("Entities could expand without end.")


class Workbook:
    """An opened file. A sheet is read only as far as its rows are asked for, and any fault is a `Refusal`."""

    def __init__(self, content: bytes) -> None:
        self._elements_left: float = MOST_ELEMENTS
        self._epoch = date(1899, 12, 30)
        self._bytes_left = 2 * MOST_UNPACKED  # a sheet may be looked into before it is read
        with _refusing_damage():
            self._zip = zipfile.ZipFile(io.BytesIO(content))
            if sum(part.file_size for part in self._zip.infolist()) > MOST_UNPACKED:
                raise Refusal(f"That workbook unpacks to over {MOST_UNPACKED // 2**20} MB. {_ADVICE}")
            main = dict(self._links("").values())["officeDocument"]
            links = self._links(main)
            self.sheets = list(self._sheets(main, links))
            if len(self.sheets) > MOST_SHEETS:
                raise Refusal(f"That workbook has over {MOST_SHEETS} sheets. {_ADVICE}")
            parts = dict(links.values())
            self._strings = list(self._shared(parts["sharedStrings"])) if "sharedStrings" in parts else []
            self._dates = self._date_styles(parts["styles"]) if "styles" in parts else set()

    def rows(self, sheet: Sheet, width: int) -> Iterator[list[str]]:
        """Yield every row from the first, empty ones too, as far as its last filled cell among the first `width`."""
        row: list[str] = []
        number, column, value, formula = 0, -1, "", False
        with _refusing_damage():
            for each in self._read(sheet.part):
                if each.name == "c":
                    column = _column(each.attributes["r"]) if "r" in each.attributes else column + 1
                    if column < width and (text := self._text(each.attributes, value, formula=formula)):
                        row += [""] * (column + 1 - len(row))
                        row[column] = text
                    value, formula = "", False
                elif each.name == "v" or (each.name == "t" and each.parent != "rPh"):
                    value += each.text
                elif each.name == "f":
                    formula = True
                elif each.name == "row":
                    last, number = number, int(each.attributes.get("r", number + 1))
                    if not last < number <= _LAST_ROW:
                        raise ValueError("The rows are out of order.")
                    yield from ([] for _ in range(last + 1, number))
                    yield row
                    row, column = [], -1
                elif each.name == "sheetData":
                    return

    def _text(self, cell: dict[str, str], value: str, *, formula: bool) -> str:
        kind = cell.get("t", "n")
        if not value:
            return UNCALCULATED if formula and kind != "str" else ""
        if kind == "s":
            return self._strings[int(value)]
        if kind == "d" or (kind == "n" and cell.get("s", "0") in self._dates):
            dated = Dated(DATE)
            dated.written = value[:10] if kind == "d" else self._day(float(value))
            return dated
        if kind == "n":
            return f"{float(value):.15g}"  # all the digits that a spreadsheet keeps
        return str(bool(int(value))) if kind == "b" else _unescaped(value)

    def _day(self, serial: float) -> str:
        return str(self._epoch + timedelta(int(serial))) if 1 <= serial < _LAST_DAY else f"{serial:g}"

    def _links(self, part: str) -> dict[str, tuple[str, str]]:
        """Return the kind and the path of each part that one refers to, by its id."""
        folder, name = posixpath.split(part)
        found = self._read(posixpath.join(folder, "_rels", f"{name}.rels"))
        return {
            link["Id"]: (
                posixpath.basename(link["Type"]),
                posixpath.normpath(posixpath.join(folder, link["Target"])).lstrip("/"),
            )
            for link in (each.attributes for each in found if each.name == "Relationship")
        }

    def _sheets(self, main: str, links: dict[str, tuple[str, str]]) -> Iterator[Sheet]:
        for each in self._read(main):
            tab = each.attributes
            if each.name == "workbookPr" and tab.get("date1904") in ("1", "true"):
                self._epoch = date(1904, 1, 1)
            if each.name != "sheet":
                continue
            kind, part = links.get(next((value for key, value in tab.items() if key.endswith(":id")), ""), ("", ""))
            if kind == "worksheet":
                yield Sheet(tab["name"][:100], tab.get("state", "visible") != "visible", part)

    def _shared(self, part: str) -> Iterator[str]:
        text = ""
        for each in self._read(part):
            if each.name == "t" and each.parent != "rPh":  # that is how to pronounce it
                text += each.text
            elif each.name == "si":
                yield _unescaped(text)
                text = ""

    def _date_styles(self, part: str) -> set[str]:
        """Return the styles that show a number as a date or a time."""
        from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format

        codes, used = {str(number): code for number, code in BUILTIN_FORMATS.items()}, []
        for each in self._read(part):
            if (each.parent, each.name) == ("numFmts", "numFmt"):
                codes[each.attributes["numFmtId"]] = each.attributes["formatCode"][:255]
            elif (each.parent, each.name) == ("cellXfs", "xf"):
                used.append(each.attributes.get("numFmtId", "0"))
        dated = {number for number in codes.keys() & used if is_date_format(codes[number])}
        return {str(style) for style, number in enumerate(used) if number in dated}

    def _read(self, part: str) -> Iterator[_Element]:
        """Yield a part's elements as they end, and charge them to the workbook's limits."""
        within, ended = [_Element("", "", {})], []

        def start(name: str, attributes: dict[str, str]) -> None:
            self._elements_left -= 1 + len(attributes) / 16
            within.append(_Element(name.rpartition(":")[2], within[-1].name, attributes))
            if len(within) > _DEEPEST:
                raise ValueError("It is nested too deeply.")

        def characters(text: str) -> None:
            if (element := within[-1]).name in ("t", "v") and len(element.text) < _LONGEST_TAG:
                element.text += text

        parser, size = expat.ParserCreate(), 0
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler, parser.CharacterDataHandler = _no_doctype, characters
        parser.StartElementHandler, parser.EndElementHandler = start, lambda _: ended.append(within.pop())
        if self._zip.getinfo(part).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("zipfile sets no bound on what other methods unpack.")
        with self._zip.open(part) as file:
            while chunk := file.read(_CHUNK):
                parser.Parse(chunk)
                size, self._bytes_left = size + len(chunk), self._bytes_left - len(chunk)
                if min(self._elements_left, self._bytes_left) < 0 or size - parser.CurrentByteIndex > _LONGEST_TAG:
                    raise Refusal(f"That workbook has too many cells or styles, counting empty ones. {_ADVICE}")
                yield from ended
                ended.clear()
        parser.Parse(b"", True)
        yield from ended
