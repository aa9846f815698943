"""Random play that does not wait for fights to be told."""

import os
from datetime import timedelta

import pytest

from bot.league.core.catalogue import GAMES
from tests.league.histories.history import begun
from tests.league.histories.moves import moves_of
from tests.league.histories.promises import Cards


@pytest.mark.parametrize("seed", range(int(os.environ.get("HISTORY_SEEDS", "1"))))
@pytest.mark.parametrize("game", GAMES)
async def test_posts_stay_true_and_none_is_held_back_for_good(tmp_path, no_errors, game, seed):
    async with begun(tmp_path, game, seed, []) as history:
        hall = history.hall
        await hall.set(pacing=60)
        hall.office.has_audience = True
        await history.play(moves_of(GAMES[game]), 40)
        await history.screen.check()
        for _ in range(20):
            if not await hall.value("SELECT count(*) FROM outbox"):
                break
            hall.clock.now += timedelta(minutes=30)
            await history.screen.settle()
        await history.screen.settle()
        await Cards(history).finished()
        assert await hall.value("SELECT count(*) FROM outbox") == 0
        assert await hall.value("SELECT count(*) FROM posts WHERE veiled") == 0
