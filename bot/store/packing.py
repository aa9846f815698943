"""Compressing the JSON that fights store. Each value is small, so it is deflated against a primer of typical JSON.

A stream names its primer by checksum. So a file in `primers/` must never change or go: a better one is added beside it.
"""

import zlib
from collections.abc import Mapping
from functools import cache
from importlib import resources
from typing import Any

SHEETS, STEPS = "sheets-2.bin", "steps-1.bin"
PACKED: Mapping[str, Mapping[str, str]] = {"matches": {"bout": SHEETS}, "steps": {"prompts": STEPS}}
"""Columns that are text in a row and in an export, and packed in the table, with their primers. SQL cannot see in."""

_FORMER = ("sheets-1.bin",)  # only read
_SHORTEST = 16  # characters, below which a stream is longer than its text
_PRIMED = 0x20  # the flag in a stream's second byte


@cache
def _primer(name: str) -> bytes:
    return (resources.files("bot.store") / "primers" / name).read_bytes()


@cache
def _by_checksum() -> dict[bytes, bytes]:
    return {zlib.adler32(_primer(name)).to_bytes(4): _primer(name) for name in (SHEETS, STEPS, *_FORMER)}


@cache
def _primed(name: str) -> "zlib._Compress":
    return zlib.compressobj(zdict=_primer(name))


def deflate(content: bytes, primer: str = STEPS) -> bytes:
    """Compress JSON."""
    packer = _primed(primer).copy()
    return packer.compress(content) + packer.flush()


def is_primed(stream: bytes) -> bool:
    """Tell a stream of `deflate` from a plain one, such as format 4 stored."""
    return len(stream) > 1 and bool(stream[1] & _PRIMED)


def inflate(stream: bytes) -> bytes:
    """Read either kind of stream."""
    if not is_primed(stream):
        return zlib.decompress(stream)
    unpacker = zlib.decompressobj(zdict=_by_checksum()[stream[2:6]])
    content = unpacker.decompress(stream)
    if not unpacker.eof:
        raise zlib.error("the stream is cut short")
    return content


def primed(stream: bytes) -> bytes:
    """Return a step's events or state as `deflate` stores them."""
    return stream if is_primed(stream) else deflate(inflate(stream))


def packed(cell: object, primer: str) -> object:
    """Return text as a packed column stores it, and anything else as it is."""
    return deflate(cell.encode(), primer) if isinstance(cell, str) and len(cell) >= _SHORTEST else cell


def unpacked(cell: object) -> object:
    """Return what a packed column stands for."""
    return inflate(cell).decode() if isinstance(cell, bytes) else cell


def pack(table: str, record: dict[str, Any]) -> dict[str, Any]:
    """Pack those of a row's values that its table stores so, in place."""
    for column, primer in PACKED.get(table, {}).items():
        if column in record:
            record[column] = packed(record[column], primer)
    return record


def unpack(table: str, record: dict[str, Any]) -> dict[str, Any]:
    """Undo `pack`, in place."""
    for column in PACKED.get(table, ()):
        if column in record:
            record[column] = unpacked(record[column])
    return record
