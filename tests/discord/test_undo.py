from bot.engine.dice import fingerprint


async def standing(server):
    """Return both sheets and the titles, as anyone sees them."""
    sheets = [await server.green.slash("stats", fighter=name) for name in ("Brakka", "Solène")]
    return [seen.text for seen in (*sheets, await server.green.slash("titles"))]


async def title_fight(server):
    await server.found("arena")
    await server.gm.slash("gm title create", name="The Laurel")
    await server.gm.slash("gm title award", title="The Laurel", fighter="Solène")
    before = await standing(server)
    await server.gm.slash("gm book", side_a="Brakka", side_b="Solène", title="The Laurel", winner="Brakka")
    assert server.posted("The Laurel goes to Brakka")
    return before


async def test_a_title_fight_goes_back_with_the_purchase_that_its_purse_paid_for(server):
    before = await title_fight(server)
    await server.red.buy("shop", "Dagger")
    await server.enter(server.green, "Vex")

    result = (await server.gm.suggest("gm undo", "action", "beats"))[0]
    preview = await server.gm.slash("gm undo", action=result, reason="Wrong opponent")
    assert "Dagger" in preview
    assert "Vex" not in preview
    assert await standing(server) != before
    await server.gm.click(preview, "Confirm")

    assert await standing(server) == before
    assert "Played by green" in await server.green.slash("stats")
    assert "Wrong opponent" in server.posted("Undid action")
    assert "undo" in await server.red.slash("wallet")


async def test_an_undone_match_waits_on_the_desk_with_new_dice(server):
    await server.found("arena")
    await server.fight()
    old_seed = server.posted("Verify").text.rpartition("Seed ")[2]
    await server.gm.click(await server.gm.slash("gm undo"), "Confirm")
    await server.wait(days=1)
    assert "Record **0–0**" in await server.red.slash("stats")

    await server.gm.click(await server.gm.slash("gm desk"), "Resume")
    assert "Record **0–0**" not in await server.red.slash("stats")
    proof = await server.green.slash("match verify", id="1")
    assert "Verified" in proof
    assert old_seed not in proof
    assert "A GM undid its result" in proof
    assert fingerprint(old_seed) in proof


async def test_confirm_refuses_once_more_depends_on_the_action(server):
    await title_fight(server)
    preview = await server.gm.slash("gm undo")
    await server.red.buy("shop", "Dagger")
    assert "More has happened" in await server.gm.click(preview, "Confirm")
    assert "The Laurel" in await server.red.slash("stats")


async def test_the_last_move_of_a_duel_can_be_undone_and_played_again(server):
    await server.found("duel")
    await server.fight()
    await server.move("Attack")
    loser, prompt = server.turn()
    await (await loser.click(await loser.click(prompt, "Flee"), "Confirm")).submit(post="Enough!")
    await server.gm.click(await server.gm.slash("gm undo"), "Confirm")
    await server.gm.slash("gm turn resume")
    assert server.turn()[0] is loser
    await loser.click(await loser.slash("match forfeit"), "Confirm")
    proof = await server.green.slash("match verify", id="1")
    assert "Verified" in proof
    assert "New dice, after an undo" in proof


async def test_undoing_a_challenge_takes_its_card_down(server):
    await server.found("arena")
    await server.red.slash("challenge", opponent="Solène")
    await server.gm.click(await server.gm.slash("gm undo"), "Confirm")
    assert server.posted("Match #1 was undone").buttons == []


async def test_undoing_a_result_cancels_the_rest_of_its_story(server):
    await server.found("arena", pacing=30)
    await server.fight()
    await server.gm.click(await server.gm.slash("gm undo"), "Confirm")
    await server.wait(minutes=10)
    assert not any("Verify" in seen.buttons for seen in server.public())


async def test_undoing_a_pause_lets_the_fight_go_on_with_the_same_dice(server):
    await server.found("duel")
    await server.fight()
    await server.gm.slash("gm turn pause")
    await server.gm.click(await server.gm.slash("gm undo"), "Confirm")
    await server.move("Attack")
    assert "None." in await server.green.slash("match verify", id="1")
