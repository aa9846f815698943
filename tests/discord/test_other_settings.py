"""Guides, notes and buttons in a league whose settings are not the usual ones."""


async def test_wrestlings_guide_and_shop_follow_money_stamina_and_stratagems(server):
    await server.found("wrestling", money="off", stamina_rules="off", spot_moves=0, weekly_challenges=1)
    red = server.red
    assert "Strike before the bell: a Fatigue" in await red.click(await red.slash("shop"), "Stratagems")
    moves = await red.click(await red.slash("fighter train"), "Moves")
    assert "also costs the opponent a Fatigue" in moves
    assert "This league trains no Spot moves." in moves
    await server.fight()
    await server.fight()
    assert "No push or experience: already had 1 challenge" in server.posted("Dice")
    await server.set(stratagems="off")
    guide = await red.slash("help", topic="rules")
    assert "Matches give experience, which buys Talent" in guide
    assert [word for word in ("Upkeep", "costs Stamina", "their Stamina", "dirty tricks") if word in guide] == []
    await server.set(money="on", manager_cut=0)
    assert "one finisher a match. You pay" in await red.click(await red.slash("shop"), "Managers")


async def test_a_duels_guide_and_builder_follow_prose_limits_and_bonuses(server):
    await server.found("duel", prose="off", recover_limit=2, age_cap=3)
    guide = await server.red.slash("help", topic="rules")
    for words in ("Take turns to pick a move.", "2 times a duel at most", "each year older, up to 3."):
        assert words in guide
    await server.set(bonuses="off")
    assert "Rank, size and age give none" in await server.red.slash("help", topic="rules")
    form = await server.red.click(await server.red.slash("fighter edit"), "Species")
    assert form.inputs["alpha"]["options"][1]["description"] == "It gives no bonus in this league"


async def test_the_schools_guide_follows_death_and_standing_orders(server):
    await server.found("schools", cast=False, death="off", fight_orders="standing")
    guide = await server.red.slash("help", topic="rules")
    assert "can maim, but not kill" in guide
    assert "a fight runs on the standing orders" in guide


async def test_a_newcomer_is_offered_no_fight_where_challenges_are_off(server):
    await server.found("schools", cast=False, challenges="off")
    red = server.red
    assert (await red.slash("fighter create", name="Brakka")).buttons == ["Found a school"]
    assert (await red.slash("school found", name="Oak", colour="green")).buttons == ["Create a gladiator"]
    made = await red.slash("fighter create", name="Brakka", template=server.templates[0])
    assert made.buttons == ["Personalise", "Sheet"]
    assert "first fight" not in made
