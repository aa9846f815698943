"""Leagues that the release exported are restored, with their matches."""

import pytest

from bot.league.moving import restore, vetting
from tests.fixtures.write import FOLDER
from tests.release.kept import MID_PLAY, rows, select
from tests.release.test_matches import RELEASED_GAMES, words


@pytest.mark.parametrize(("game", "finished"), list(zip(RELEASED_GAMES, [[1], [3, 5], [], [7]], strict=True)))
async def test_a_released_export_is_restored_and_tells_the_same_stories(hall, game, finished):
    await restore.restore(hall.gm, vetting.opened((FOLDER / f"export-1-{game}.xz").read_bytes()))
    assert (await hall.fighter("Brakka")).owner_id == hall.red.user_id
    stories = {row["match"]: row["story"] for row in rows("stories.jsonl.xz") if row["fixture"] == MID_PLAY}
    restored = await select(hall, "SELECT id FROM matches WHERE status = 'done' ORDER BY id")
    assert [await words(hall, match_id) for (match_id,) in restored] == [stories[each] for each in finished]
