"""What a fighter's next player may not learn of the last one's choices."""

import pytest


@pytest.mark.parametrize("money", ["on", "off"])
async def test_a_stratagem_is_named_only_to_the_player_who_arranged_it(server, money):
    await server.found("wrestling", money=money)
    await server.red.buy("shop", "Ambush", "Stratagems")
    if money == "off":
        await server.gm.click(await server.gm.slash("gm desk"), "Approve")
    assert "for the next match: ambush" in await server.red.click(await server.red.slash("shop"), "Stratagems")
    assert ("Ambush" in await server.red.slash("wallet")) == (money == "on")
    await server.gm.slash("gm adjust", fighter="Brakka", owner=server.gm.actor)
    shelf = await server.gm.click(await server.gm.slash("shop"), "Stratagems")
    assert "An earlier player arranged one for Brakka" in shelf
    assert "ambush" not in shelf
    assert "Ambush" not in await server.gm.slash("wallet")


async def test_a_request_for_a_stratagem_lapses_with_its_player(server):
    await server.found("wrestling", money="off")
    await server.red.buy("shop", "Ambush", "Stratagems")
    await server.gm.slash("gm adjust", fighter="Brakka", owner=server.gm.actor)
    assert "Approve" not in (await server.gm.slash("gm desk")).buttons


@pytest.mark.parametrize("by_way_of_the_house", [False, True])
async def test_standing_orders_do_not_pass_with_a_school(server, by_way_of_the_house):
    await server.found("schools", house_schools=0)
    form = await server.red.click(await server.red.slash("fighter edit"), "Standing orders")
    await form.submit(disposition=["berzerker"], wish=["grapple"])
    if by_way_of_the_house:
        await server.gm.slash("gm school transfer", school="School of Brakka")
    await server.gm.slash("gm school transfer", school="School of Brakka", player=server.gm.actor)
    orders = "Disposition: **Standard**\nTarget: **The nearest**\nWish: **Use judgement**"
    assert orders in await server.gm.slash("fighter edit")
    assert "Standing orders did not come with School of Brakka" in await server.gm.slash("me")


async def test_a_schools_new_player_is_asked_for_orders_that_the_last_had_sealed(server):
    await server.found("schools", house_schools=0)
    await server.fight()
    await (await server.red.click(await server.red.slash("act"), "Give orders")).submit(wish=["yield"])
    await server.gm.slash("gm school transfer", school="School of Brakka", player=server.green.actor)
    assert "Your turn in Brakka vs Solène" in await server.green.slash("me")
