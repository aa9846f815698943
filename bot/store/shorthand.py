"""The numbers that the journal stores for words. A column's position will do, since a migration empties the journal."""

from collections.abc import Sequence
from enum import IntEnum

SOUGHT = frozenset({"owner_id", "author_id", "owner_name", "day_offset", "paused_at"})
"""Columns that SQL looks for in any table, and so are stored by name."""


class Op(IntEnum):
    """What was done to a row. SQLite stores 0 and 1 in no bytes at all."""

    UPDATE = 0
    INSERT = 1
    DELETE = 2
    APART = 3  # an update that stands apart from play, such as a profile's


def key_of(columns: Sequence[str], name: str) -> str:
    """Return what stands for a column, as SQL."""
    return f"'{name}'" if name in SOUGHT else str(columns.index(name))


def name_of(columns: Sequence[str], key: int | str) -> str:
    """Return the column that a key stands for."""
    return key if isinstance(key, str) else columns[key]
