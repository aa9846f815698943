"""Whoever knew the seed of a live fight could try out every move in advance."""

import pytest

from bot.engine.dice import fingerprint
from bot.league.core.catalogue import GAMES


@pytest.mark.parametrize("game", [key for key, game in GAMES.items() if game.turns])
async def test_a_seed_is_shown_only_once_its_fight_is_over(server, game):
    await server.found(game)
    await server.fight()
    seed = await server.office.database.read(lambda db: db.value("SELECT seed FROM matches"))

    proof = await server.gm.slash("match verify", id="1")
    assert fingerprint(seed) in proof
    shown = [proof, await server.red.slash("match view", id="1"), await server.red.read_story(1), *server.public()]
    assert [each for each in shown if seed in each] == []

    await server.red.click(await server.red.slash("match forfeit"), "Confirm")
    assert seed in await server.gm.slash("match verify", id="1")
