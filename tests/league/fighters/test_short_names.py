"""A player's short name for their fighter, in every game."""

import pytest

from bot.league.campaign import founding
from bot.league.core.catalogue import GAMES
from bot.league.players import editing
from tests.release.test_matches import words


@pytest.mark.parametrize("game", GAMES)
async def test_the_commentary_uses_the_short_name_that_was_set_at_the_bell(hall, game):
    await hall.found(game)
    if game == "schools":
        await founding.found(hall.red, "The Aviary", "#aa4020")
    fighter = await hall.enter(hall.red, "Death From Above")
    await editing.edit(hall.red, fighter.id, editing.PROFILE, {"short_name": "Swoop"})
    match = await hall.fight(hall.red, hall.game.builder.house[0].name)
    await hall.wait(days=4)
    await editing.edit(hall.red, fighter.id, editing.PROFILE, {"short_name": "Plummet"})
    story = " ".join(await words(hall, match.id))
    assert ("Death From Above" in story, "Swoop" in story, "Plummet" in story) == (True, True, False)
