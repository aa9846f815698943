import pytest

from bot.games.schools.land import TOWN
from bot.league.core.context import Visit
from tests.league.campaign.yard import arrange, bury


@pytest.fixture
async def town(server):
    await server.found("schools", cast=False, house_schools=0, threads="off", death="off")
    founded = await server.red.slash("school found", name="Oak", colour="green")
    await (await server.red.click(founded, "Create a gladiator")).submit(name="Brakka")
    await server.blue.slash("school found", name="@everyone", colour="#36f")
    await server.enter(server.blue, "Solène", 1)
    await server.gm.slash("gm week start")
    return server


async def test_a_week_from_orders_through_a_restart_in_mid_fight_to_its_chronicle(town):
    red, blue = town.red, town.blue.dm
    for who, opened in ((red, await red.click(town.posted("Orders"), "Orders")), (blue, await blue.slash("orders"))):
        panel = await (await who.click(opened, "Arena")).submit()
        assert panel.private
        assert "fight in the arena" in panel
        assert "You are ready" in await who.click(panel, "Ready")
    await town.wait(seconds=1)
    assert "Waiting for 1 fight" in await red.slash("week")
    assert "Brakka" in await red.dm.slash("act")
    await town.restart(days=3)
    assert "has closed" in await red.slash("orders")
    await town.gm.slash("gm week resolve")
    await town.wait(seconds=1)
    chronicle = town.posted("The chronicle of week 1")
    assert "300 silver" in chronicle
    assert "@everyone" not in chronicle
    assert "Oak: 1 in town" in chronicle.files[0].description
    assert "in the arena, for" in await red.click(chronicle, "My report")
    assert "Verify" in (await red.select(chronicle, "")).buttons
    assert "Week 2 begins" in town.posted("Orders")


async def test_recruiting_bidding_and_marching_from_the_panels(town):
    red = town.red
    assert "Pip joins Oak" in await (await red.click(await red.slash("school bank"), "Recruit")).submit(name="Pip")
    asked = await red.select(await red.slash("auction list"), "Trainer: Dexterity")
    assert "Dexterity for Pip: 40 silver" in await asked.submit(fighter=["Pip"], amount="40")
    old = await red.slash("orders")
    form = await red.click(await red.slash("orders"), "Move")
    await form.submit(who=[form.inputs["who"]["options"][0]["value"]], what=["E4"])
    await town.gm.slash("gm week resolve")
    await town.wait(seconds=1)
    assert "which is over" in await red.click(old, "Ready")
    panel = await red.select(await red.slash("orders"), "The open land at E4")
    assert "Pip (8/9)" in panel
    assert "build camp" in await (await red.click(panel, "Build")).submit()
    kit = await red.select(await red.click(await red.slash("school view"), "Equip"), "Brakka")
    assert "now carries" in await kit.submit(weapon=["Dagger"], second=["Longsword"])


async def test_mistakes_are_private_and_only_a_gm_steers(town):
    posts = len(town.public())
    for refusal, words in (
        (await town.red.slash("auction bid", lot="Pyke", amount=137), "no lot called"),
        (await town.green.slash("orders"), "/school found"),
        (await town.red.slash("gm week resolve"), "Only a GM"),
        (await town.red.slash("gm week rehearse"), "Only a GM"),
        (await town.red.slash("gm school transfer", school="Oak"), "Only a GM"),
    ):
        assert refusal.private
        assert words in refusal
    assert len(town.public()) == posts
    assert "Removed Oak" in await town.gm.click(await town.gm.slash("gm school remove", school="oak"), "Confirm")


async def test_other_games_point_elsewhere(server):
    await server.found("arena", cast=False)
    assert "Try /fighter create" in await server.red.slash("school found", name="Oak", colour="red")
    assert "Try /shop" in await server.red.slash("auction list")
    assert "Try /gm advance" in await server.gm.slash("gm week start")


async def test_closing_a_week_that_nobody_played_waits_for_confirm(town):
    asked = await town.gm.slash("gm week resolve")
    assert "Close week 1?" in asked
    assert "Closed week 1" in await town.gm.click(asked, "Confirm")


async def test_a_lot_is_withdrawn_from_the_board(town):
    gm = Visit(town.office, town.gm.id, "gm", guild_id=town.guild.id)
    await arrange(gm, lambda found: found.named("Oak").estate.at(TOWN).update(Wood=5))
    await town.red.slash("auction sell", item="Wood", quantity=5, reserve=5000)
    board = await town.red.select(await town.red.slash("auction list"), "#1: 5 wood")
    assert "back in your bank" in board


async def test_there_is_no_shop_whichever_gladiator_asks(town):
    await town.red.slash("school recruit", name="Pip")
    assert "has no /shop" in await town.red.slash("shop")


async def test_a_quick_start_is_offered_and_its_first_week_is_suggested_and_scored(server):
    made = await server.gm.slash("league create", name="The Pit", game="schools")
    assert "a camp and three gladiators" in await server.gm.click(made, "Quick start")
    red = server.red
    assert "a camp at" in await red.slash("school found", name="Oak", colour="green")
    await server.gm.slash("gm week start")
    panel = await red.select(await red.slash("orders"), "Craft")
    assert "to build a bowyer" in panel
    assert "paid 60 silver for a cart of 6 wood" in await (await red.click(panel, "Spend")).submit(what=["60 Wood"])
    assert "For craft:" in await red.click(await red.slash("orders"), "Suggest orders")
    await server.gm.slash("gm week resolve")
    await server.gm.slash("gm week resolve")
    await server.wait(minutes=5)
    assert "Renown this season" in server.posted("The chronicle of week 1")
    assert "Oak" in await red.slash("season")


async def test_the_last_unready_player_goes_away_and_the_champion_is_crowned_before_the_next_week(town):
    await town.gm.click(await town.gm.slash("gm season end"), "Confirm")
    await town.gm.slash("gm season start", name="Sprint", weeks=1)
    await town.red.click(await (await town.red.click(await town.red.slash("orders"), "Spend")).submit(), "Ready")
    await town.blue.dm.click(await town.blue.dm.slash("me"), "Away")
    await town.wait(seconds=5)
    titles = [seen.message.embeds[0].title for seen in town.public()[-4:]]
    assert titles == ["The chronicle of week 1", "👑 Oak wins Sprint", "🏁 Season 3 begins", "Week 2 begins"]
    assert "The week's fights take no picks" in town.posted("Season 3 begins")


async def test_the_dead_of_the_house_and_of_an_erased_player_are_billed_by_their_school(town):
    await town.gm.slash("gm school transfer", school="@everyone")
    for name in ("Brakka", "Solène"):
        await bury(Visit(town.office, town.gm.id, "gm", guild_id=town.guild.id), name)
    await town.red.click(await town.red.slash("privacy delete"), "Confirm")
    roster = await town.blue.slash("roster")
    for name, school in (("Brakka", "Oak"), ("Solène", "@\u200beveryone")):
        sheet = await town.blue.slash("stats", fighter=name)
        assert (f"School: {school}" in sheet, "No player" in sheet, "The house" in sheet) == (True, False, False)
        assert f"**{name}** · 0–0 · {school}" in roster


async def test_retiring_the_last_awaited_gladiator_closes_the_week_and_a_restore_posts_the_next_ones_card(town):
    await town.red.click(await town.red.slash("orders"), "Ready")
    asked = await town.blue.slash("fighter retire")
    await town.blue.click(asked, "Confirm")
    await town.wait(seconds=5)
    assert "Week 2 begins" in town.posted("Orders")
    assert "Week 1 closes at once" in asked

    file = next(each for each in (await town.gm.slash("league export")).files if each.filename.endswith(".undercard"))
    upload = (file.filename, await file.read())
    await town.gm.click(await town.gm.slash("league delete"), "Confirm")
    await town.gm.click(await town.gm.slash("league import", file=upload), "Confirm")
    card = town.public()[-1]
    assert "Week 2 begins" in card
    assert "Brakka" in await town.red.click(card, "Orders")
