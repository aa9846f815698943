"""What a school is offered and told when it has no money, no gladiator or no room."""

import pytest

from bot.league.core.context import Visit
from tests.league.campaign.yard import bury


@pytest.fixture
async def town(server):
    await server.found("schools", house_schools=0, starting_money=0, purse=0, fight_orders="standing", death="off")
    await server.gm.slash("gm week start")
    return server


async def test_a_debt_is_called_one_and_nothing_is_offered_for_sale(town):
    await town.gm.slash("gm adjust", fighter="Brakka", money=-50)
    orders, auctions = await town.red.slash("orders"), await town.red.slash("auction list")
    assert "You have a debt of 50 silver." in orders
    assert "You have a debt of 50 silver." in auctions
    assert "Spend" not in orders.buttons
    assert auctions.controls == []
    assert "has a debt of 50 silver." in await town.red.click(await town.red.slash("school bank"), "Recruit")
    assert "With it go 1 gladiator, its goods and its debt." in await town.red.slash("school leave")


async def test_a_week_with_no_purse_names_no_sum(town):
    for player in (town.red, town.blue):
        plan = await player.click(await player.slash("orders"), "Suggest orders")
        assert "General combat, with no purse." in plan
        assert "to fight in the arena." in plan
        await player.click(plan, "Ready")
    await town.wait(seconds=5)
    await town.wait(seconds=5)
    chronicle = town.posted("The chronicle of week 1")
    assert "silver" not in chronicle
    assert "in the arena.\n" in await town.red.click(chronicle, "My report")


async def test_a_school_whose_last_gladiator_has_died_is_sent_to_recruit(town):
    await bury(Visit(town.office, town.gm.id, "gm", guild_id=town.guild.id), "Brakka")
    home = await town.red.slash("me")
    assert "School of Brakka can hire one for nothing with /school recruit." in home
    assert home.buttons == ["Away", "Turn DMs on"]
    assert "Start again with /school recruit." in await town.red.slash("fighter edit", fighter="Brakka")
    assert "no gladiator. Use /school recruit." in await town.red.slash("fighter equip")
    assert "Pip joins School of Brakka for nothing" in await town.red.slash("school recruit", name="Pip")


async def test_gear_that_cannot_be_handed_in_yet_is_not_said_to_be(town):
    assert "/fighter equip" not in await town.red.slash("fighter retire")
    await town.fight()
    await town.wait(seconds=5)
    assert "first use /fighter equip" in await town.red.slash("fighter retire")


async def test_a_school_that_is_to_be_raided_is_not_offered_a_break(server):
    await server.found("schools", house_schools=0, quick_start="on")
    await server.gm.slash("gm week start")
    assert "Go away" in (await server.red.slash("school leave")).buttons
    form = await server.blue.click(await server.blue.slash("orders"), "Declare a raid")
    await form.submit(camp=[form.inputs["camp"]["options"][0]["value"]])
    asked = await server.red.slash("school leave")
    assert asked.buttons == ["Confirm", "Cancel"]
    assert "has closed its gates" in await server.red.click(asked, "Confirm")
