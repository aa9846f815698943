import pytest

from bot.demo import staged
from bot.league.core.catalogue import GAMES
from tests.support.server import Person, Seen


@pytest.mark.parametrize("game", GAMES)
async def test_the_demo_opens_on_a_stocked_league_and_says_what_to_try(no_errors, game):
    async with staged(game) as stage:
        assert any("Things to try" in Seen(message) for message in stage.channel.history())
        red, gm = (Person(stage.people[name], stage.channel) for name in ("Red", "GM"))
        assert "Played by Red" in await red.slash("stats")
        assert "Only a GM" in await red.slash("gm desk")
        assert "the desk" in await gm.slash("gm desk")
        if GAMES[game].campaign:
            assert any("The chronicle of week 11" in Seen(message) for message in stage.channel.history())
            panel = await red.slash("orders")
            assert "orders for week 12" in panel
            assert "Arena" in panel.buttons
