"""Sealed orders, and the GM's tools on a fight that takes them."""

import pytest


@pytest.fixture
async def bout(server):
    await server.found("schools", cast=False, house_schools=0, start_distance=20)
    for person, name in ((server.red, "Brakka"), (server.blue, "Solène")):
        await server.enter(person, name, server.templates.index("Bulwark"))  # slow, and hard to fell
    await server.fight()
    return server


def waiting_for(server):
    return server.posted("Give orders").message.embeds[0].description.splitlines()[0]


async def test_orders_stay_sealed_until_all_are_in_and_the_fight_goes_on_with_a_picture(bout):
    panel = await bout.red.click(bout.posted("Give orders"), "Give orders")
    assert panel.private
    form = await bout.red.click(panel, "Give orders")
    berzerker = next(each["value"] for each in form.inputs["disposition"]["options"] if "Berzerker" in each["label"])
    await form.submit(disposition=[berzerker])
    assert waiting_for(bout) == "⏳ Solène"
    seen_by_the_gm = [await bout.gm.slash(command) for command in ("gm log", "gm undo", "gm turn act")]
    assert not any("Berzerker" in seen for seen in (*bout.public(), *seen_by_the_gm))

    await bout.blue.dm.click(await bout.blue.dm.slash("act"), "Carry on")
    assert waiting_for(bout) == "⏳ Brakka and Solène"
    assert "Brakka" in bout.public()[-2].files[0].description


async def test_one_button_carries_on_for_all_of_a_players_gladiators(server):
    await server.found("schools", house_schools=0)
    await server.red.slash("school recruit", name="Vex", race="Human")
    await server.gm.slash("gm book", side_a="Brakka, Vex", side_b="Solène")
    await server.red.click(await server.red.slash("act"), "All carry on")
    assert waiting_for(server) == "⏳ Solène"


async def test_a_missed_prompt_puts_a_player_on_standing_orders(bout):
    await bout.red.click(await bout.red.slash("act"), "Carry on")
    await bout.wait(hours=12)
    assert bout.posted("No orders came for Solène")
    assert waiting_for(bout) == "⏳ Brakka"
    await bout.wait(hours=12)
    assert "Verified" in await bout.green.slash("match verify", id="1")


async def test_time_that_a_gm_grants_outlasts_the_limit_on_the_whole_fight(bout):
    await bout.gm.slash("gm turn pause")
    await bout.wait(days=3)
    await bout.gm.slash("gm turn resume")
    await bout.gm.slash("gm turn extend", hours=96)
    await bout.wait(hours=100)
    assert "Carry on" in (await bout.red.slash("act")).buttons


async def test_every_tool_of_the_gm_works_and_the_fight_still_verifies(bout):
    await bout.gm.click(await bout.gm.slash("gm turn act", fighter="Brakka"), "Carry on")
    await bout.gm.slash("gm turn default")
    await bout.gm.slash("gm turn back")
    (gauge,) = (await bout.gm.suggest("gm turn gauge", "gauge"))[:1]
    await bout.gm.slash("gm turn gauge", fighter="Solène", gauge=gauge, value=1)
    await bout.gm.slash("gm turn narrate", text="Rain.")
    await bout.gm.slash("gm turn move")
    await bout.gm.click(await bout.gm.slash("gm turn end", winner="Brakka"), "Confirm")
    assert "Brakka beats Solène by ruling" in bout.posted("A GM stepped in 7 times").text.replace("School of ", "")
    assert "Verified" in await bout.green.slash("match verify", id="1")


async def test_me_lists_the_orders_that_are_due_and_undoing_an_advance_restores_their_deadline(server):
    await server.found("schools", house_schools=0)
    await server.gm.slash("gm week start")
    due = next(line for line in (await server.red.slash("me")).text.splitlines() if "/orders for" in line)
    await server.gm.slash("gm advance")
    assert due not in await server.red.slash("me")
    await server.gm.click(await server.gm.slash("gm undo"), "Confirm")
    assert due in await server.red.slash("me")
