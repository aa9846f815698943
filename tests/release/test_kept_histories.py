"""Leagues that used every feature of their release read as they did, from their database and from their export."""

import json
import lzma
import sqlite3
from collections import Counter
from contextlib import closing
from datetime import datetime

import pytest

from bot.league.core.catalogue import GAMES
from bot.league.fights import verifying
from bot.league.fights.verifying import Finding
from bot.league.moving import restore, vetting
from bot.store import schema, transfer
from bot.store.rows import Db
from tests.fixtures.write_histories import FOLDER, as_it_reads
from tests.league.histories.history import Unpainted
from tests.support.hall import opened
from tests.support.screen import Screen

KEPT = sorted(file.stem for file in FOLDER.glob("*.undercard"))


def recall(hall, kept):
    """Set the clock to when a history was kept, and return how it read."""
    record = json.loads(lzma.decompress((FOLDER / f"{kept}.json.xz").read_bytes()))
    hall.clock.now, hall.office.worker = datetime.fromisoformat(record.pop("now")), Unpainted()
    assert record["stories"]
    return record


def test_there_is_one_of_each_game_in_each_format():
    formats = range(5, max(schema.migrations()) + 1)
    assert set(KEPT) == {f"{game}-{number}" for game in GAMES for number in formats}


def test_those_of_this_format_have_rows_in_every_table_of_a_league(tmp_path):
    counts = Counter()
    for game in GAMES:
        file = tmp_path / f"{game}.db"
        file.write_bytes(lzma.decompress((FOLDER / f"{game}-{max(schema.migrations())}.sqlite3.xz").read_bytes()))
        with closing(sqlite3.connect(file)) as connection:
            db = Db(connection)
            counts.update({table: db.value(f"SELECT count(*) FROM {table}") for table in transfer.carried(db)})
    assert [table for table, rows in counts.items() if not rows] == []


@pytest.mark.parametrize("kept", KEPT)
async def test_its_database_reads_the_same_and_plays_on(tmp_path, no_errors, kept):
    (tmp_path / "league.db").write_bytes(lzma.decompress((FOLDER / f"{kept}.sqlite3.xz").read_bytes()))
    async with opened(tmp_path, "later") as hall:
        record = recall(hall, kept)
        assert await as_it_reads(hall) == record
        for match_id in await hall.read(lambda s: s.db.column("SELECT id FROM matches WHERE status = 'done'")):
            assert (await verifying.verify(hall.gm, match_id)).finding is not Finding.DIFFERENT
        for _ in range(2):
            await hall.wait(days=2)
            await Screen(hall).settle()
        assert await hall.value("SELECT count(*) FROM outbox") == 0


@pytest.mark.parametrize("kept", KEPT)
async def test_its_export_reads_the_same(hall, kept):
    record = recall(hall, kept)
    await restore.restore(hall.gm, vetting.opened((FOLDER / f"{kept}.undercard").read_bytes()))
    assert await as_it_reads(hall) == record
