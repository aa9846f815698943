import asyncio
from datetime import date
from types import SimpleNamespace

import pytest

from bot import demo_clock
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
            return
        posts = [Seen(message) for message in stage.channel.history() if not message.flags.ephemeral]
        card = next(each for each in posts if "Accept" in each.buttons)
        assert "You picked" in await red.click(card, "Pick")
        if not GAMES[game].turns:
            finale = next(each for each in posts if "wins Season 1" in each)
            assert "Best tipster" in finale
            assert finale.files
            rumble = next(each for each in posts if "Join" in each.buttons)
            await red.click(rumble, "Join")
            assert "with 10 in it" in await red.click(rumble, "Start")


@pytest.mark.parametrize(("game", "day"), [("arena", 29), ("schools", 1)])
async def test_its_date_is_the_leagues_a_refusal_is_no_error_and_red_wears_red(no_errors, game, day):
    async with staged(game) as stage:
        office, red = stage.env.bot.office, Person(stage.people["Red"], stage.channel)
        offset, worn = await office.database.read(
            lambda db: (
                db.value("SELECT day_offset FROM leagues"),
                db.column("SELECT colour FROM schools WHERE owner_id = ?", red.id),
            )
        )
        assert (offset, worn) == (0, ["#e03131"] if game == "schools" else [])
        assert office.now().date() == date(2026, 1, day)
        assert "Only a GM" in await red.slash("gm desk")
        assert stage.env.errors == []


async def test_the_hosts_clock_tells_a_paced_fight_to_its_end_and_it_has_a_cheat_in_it(no_errors, monkeypatch):
    monkeypatch.setattr(demo_clock, "TICK", 0.01)
    async with staged("arena") as stage:
        told = asyncio.Event()

        def posts():
            return [Seen(message) for message in stage.channel.history() if not message.flags.ephemeral]

        async def refresh():
            if "Rematch" in posts()[-1].buttons:
                told.set()

        gm = Person(stage.people["GM"], stage.channel)
        await gm.click(next(each for each in posts() if "Accept" in each.buttons), "Accept")
        stage.env.backend.advance_clock(150)
        clock = asyncio.create_task(demo_clock.keep_time(stage.env, stage.env.bot, SimpleNamespace(refresh=refresh)))
        try:
            await asyncio.wait_for(told.wait(), 30)
        finally:
            clock.cancel()
        assert "Suspicion rises to 2" in posts()[-1]
