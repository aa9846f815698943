"""Seeded random histories of each game, under every check. `HISTORY_SEEDS=200` runs more of them."""

import os

import pytest

from bot.league.core.catalogue import GAMES
from tests.league.histories.history import begun
from tests.league.histories.marks import Marks
from tests.league.histories.moves import moves_of
from tests.league.histories.promises import Agreement, Cards, Undoing, Words
from tests.league.histories.recount import Recount
from tests.league.histories.rumbles import Harmless

CHECKS = (Agreement, Words, Cards, Undoing, Recount, Marks, Harmless)
MOVES = 120


@pytest.mark.parametrize("seed", range(int(os.environ.get("HISTORY_SEEDS", "2"))))
@pytest.mark.parametrize("game", GAMES)
async def test_a_random_history_keeps_every_promise(tmp_path, no_errors, game, seed):
    async with begun(tmp_path, game, seed, CHECKS) as history:
        await history.play(moves_of(GAMES[game]), MOVES)
        await history.finish()
        assert history.made["undo_something"]
        assert any(row["status"] == "done" for row in history.table("matches"))
