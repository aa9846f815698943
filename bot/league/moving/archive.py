"""The file that holds a whole league: lines of JSON, compressed with xz. It is written and read in the worker.

The first line gives the `layout` of the file and the `format` of the database that wrote it. Each other line is a
table's name and one row. Every later release must read this layout, so add to it only under a new number.
"""

import base64
import io
import json
import lzma
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated, Literal

from pydantic import BaseModel, Field, FiniteFloat, StrictInt, StrictStr, TypeAdapter, ValidationError

from bot.engine.errors import Refusal
from bot.store import packing, schema
from bot.store.transfer import Cell, Record, Tables

SUFFIX = ".undercard"
LAYOUT = 1
MOST_BYTES = 10 * 2**20  # what Discord lets a bot upload
MOST_UNPACKED = 256 * 2**20
MOST_LINE = 4 * 2**20
MOST_ROWS = 500_000
MOST_COLUMNS = 100
MOST_MEMORY = 80 * 2**20  # enough for xz's highest preset

_XZ = b"\xfd7zXZ\x00"
_CHUNK = 2**20
_PICTURE = "image"  # every other blob is deflated JSON, which is written out: xz does far better on many at once
_Blob = Annotated[dict[Literal["deflated", "base64"], StrictStr], Field(min_length=1, max_length=1)]
_Plain = StrictInt | StrictStr | Annotated[FiniteFloat, Field(strict=True)]
_Cell = Annotated[_Plain | _Blob, Field(union_mode="left_to_right")] | None
_LINE = TypeAdapter(tuple[str, Annotated[dict[str, _Cell], Field(max_length=MOST_COLUMNS)]])


class Damaged(Refusal):
    """The file is not as an export left it."""

    def __str__(self) -> str:
        return f"That export is damaged: {self.args[0]}. Nothing was restored. Make a new one with /league export."


class _Header(BaseModel):
    undercard: Literal["league"]
    layout: int = Field(ge=1)
    format: int = Field(ge=1)
    exported_at: int = Field(ge=0, le=2**33)


@dataclass(frozen=True, slots=True)
class Archive:
    """A league's rows, in one format of the database, as they were at one moment."""

    tables: Tables
    format: int
    exported_at: datetime


def is_archive(name: str, content: bytes) -> bool:
    """Tell an export from a roster."""
    return content.startswith(_XZ) or name.lower().endswith(SUFFIX)


def _written(column: str, cell: Cell) -> object:
    if not isinstance(cell, bytes):
        return cell
    if column != _PICTURE:
        return {"deflated": packing.inflate(cell).decode()}
    return {"base64": base64.b64encode(cell).decode()}


def pack(archive: Archive) -> bytes | None:
    """Write the file, unless it would be past a limit of `unpack`."""
    moment = int(archive.exported_at.timestamp())
    header = _Header(undercard="league", layout=LAYOUT, format=archive.format, exported_at=moment)
    packed = io.BytesIO()
    if sum(map(len, archive.tables.values())) > MOST_ROWS:
        return None
    with lzma.open(packed, "wb", preset=3) as file:
        size = file.write(header.model_dump_json().encode() + b"\n")
        for table, rows in archive.tables.items():
            for row in rows:
                line = [table, {column: _written(column, cell) for column, cell in row.items()}]
                size += file.write(json.dumps(line, ensure_ascii=False, separators=(",", ":")).encode() + b"\n")
                if size > MOST_UNPACKED or packed.tell() > MOST_BYTES:
                    return None
    return packed.getvalue() if packed.tell() <= MOST_BYTES else None


def _lines(content: bytes) -> Iterator[bytes]:
    unpacker, rest, size = lzma.LZMADecompressor(lzma.FORMAT_XZ, MOST_MEMORY), b"", 0
    while not unpacker.eof:
        if unpacker.needs_input and not content:
            raise Damaged("it has been cut short")
        chunk, content = unpacker.decompress(content, _CHUNK), b""
        *lines, rest = (rest + chunk).split(b"\n")
        size += len(chunk)
        if size > MOST_UNPACKED or len(rest) > MOST_LINE:
            limits = f"{MOST_UNPACKED // 2**20} MB, and {MOST_LINE // 2**20} MB a row"
            raise Refusal(f"That file unpacks to more than an export can hold, which is {limits}.")
        yield from lines
    yield from filter(None, [rest])


def _read(column: str, cell: _Blob) -> bytes:
    if column != _PICTURE:
        return zlib.compress(cell["deflated"].encode(), 1)  # a restore packs it properly
    return base64.b64decode(cell["base64"], validate=True)


def _header(line: bytes) -> _Header:
    try:
        header = _Header.model_validate_json(line)
    except ValidationError:
        raise Refusal(f"That is not a league export. Send the {SUFFIX} file that /league export made.") from None
    if header.layout > LAYOUT or header.format > max(schema.migrations()):
        raise Refusal("That export is from a newer Undercard. Ask whoever runs this bot to upgrade it.")
    return header


@contextmanager
def _unpacking() -> Iterator[None]:
    try:
        yield
    except lzma.LZMAError:
        raise Damaged("it cannot be unpacked") from None


def _rows(lines: Iterator[bytes]) -> Iterator[tuple[str, Record]]:
    with _unpacking():
        for number, line in enumerate(lines, 2):
            if number > MOST_ROWS + 1:
                raise Refusal(f"That file has more rows than an export can hold, which is {MOST_ROWS:,}.")
            try:
                table, row = _LINE.validate_json(line)
                record = {name: _read(name, cell) if isinstance(cell, dict) else cell for name, cell in row.items()}
            except (ValueError, KeyError):
                raise Damaged(f"line {number} is not a row") from None
            yield table, record


def stream(content: bytes) -> tuple[Archive, Iterator[tuple[str, Record]]]:
    """Return the file as an archive with no tables, and its rows, which are unpacked only as they are asked for."""
    lines = _lines(content)
    with _unpacking():
        header = _header(next(lines, b""))
    return Archive({}, header.format, datetime.fromtimestamp(header.exported_at, UTC)), _rows(lines)


def unpack(content: bytes) -> Archive:
    """Read the file. Its rows are still to be checked."""
    found, rows = stream(content)
    for table, row in rows:
        found.tables.setdefault(table, []).append(row)
    return found
