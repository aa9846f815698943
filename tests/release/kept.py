"""What the first release (f568273) offered and stored. The records were written with its code, and never change."""

import json
import lzma
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path

from tests.fixtures.write import FOLDER
from tests.support.hall import opened

RECORDS = Path(__file__).parent / "records"
MID_PLAY, QUESTIONS, MATCHES = "format-4.sqlite3", "questions-4.sqlite3.xz", "matches-4.sqlite3.xz"


def _content(path):
    return lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()


def lines(record):
    return _content(RECORDS / record).decode().splitlines()


def rows(record):
    return [json.loads(line) for line in lines(record)]


@asynccontextmanager
async def reopened(folder, fixture):
    """Yield a hall on a copy of a released database, at the moment of its last action."""
    (folder / "league.db").write_bytes(_content(FOLDER / fixture))
    async with opened(folder, "later") as hall:
        hall.clock.now = datetime.fromtimestamp(await hall.value("SELECT max(at) FROM actions"), UTC)
        yield hall


async def select(hall, sql, *params):
    return await hall.read(lambda s: s.db.run(sql, *params).fetchall())


def narrowed(today, released):
    """Leave out of a JSON value the fields that were added after its released form."""
    if isinstance(today, dict) and isinstance(released, dict):
        return {key: narrowed(value, released[key]) for key, value in today.items() if key in released}
    if isinstance(today, list) and isinstance(released, list) and len(today) == len(released):
        return list(map(narrowed, today, released))
    return today
