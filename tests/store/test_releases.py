"""What each release stored must open, whole, and play on."""

import shutil

import pytest

from bot.league.core.catalogue import GAMES
from bot.league.fighters import roster
from bot.league.fights import challenges, records, verifying
from bot.league.fights.verifying import Finding
from bot.league.gm import desk
from bot.store import schema
from tests.fixtures.write import FOLDER, turn_to
from tests.support.hall import opened

RELEASES = sorted(FOLDER.glob("format-*.sqlite3"))


def test_every_format_has_its_database():
    kept = {int(path.stem.removeprefix("format-")) for path in RELEASES}
    assert kept == set(range(4, max(schema.migrations()) + 1)), "run: python -m tests.fixtures.write"


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
async def test_a_released_database_opens_and_every_game_plays_on(tmp_path, worker, no_errors, release):
    shutil.copy(release, tmp_path / "league.db")
    async with opened(tmp_path, "later") as hall:
        hall.office.worker = worker
        await hall.wait(hours=4)
        assert len(await hall.notices()) > 50
        for game in GAMES:
            turn_to(hall, game)
            sheet = await roster.sheet(hall.red, None)
            assert (sheet.league.game.key, sheet.who.fighter.name, bool(sheet.who.portrait)) == (game, "Brakka", True)
            assert (await desk.overview(hall.gm))[1] or game == "schools"
        matches = await hall.read(lambda s: s.db.run("SELECT id, status FROM matches").fetchall())
        assert {status for _, status in matches} >= {"proposed", "booked", "live", "done"}

        await challenges.accept(hall.red, next(each for each, status in matches if status == "proposed"), {})
        for _ in range(21):
            await hall.wait(days=1)
        for match_id, _ in matches:
            assert (await hall.match(match_id)).status == "done"
            assert (await records.story(hall.red, match_id))[1]
            assert (await verifying.verify(hall.red, match_id)).finding in (Finding.SAME, Finding.OLD_RULES)
        assert await hall.value("SELECT max(number) FROM weeks") >= 4
