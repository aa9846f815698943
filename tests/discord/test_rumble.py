async def test_a_watcher_joins_a_rumble_in_one_press_and_another_picks_its_winner(server):
    await server.found("arena")
    opened = await server.red.click(await server.red.slash("me"), "Rumble")
    assert f"open in <#{server.channel.id}>, for 10 minutes" in opened
    assert "**Brakka** is in" in await server.red.click(opened, "Join")
    card = server.posted("💥 Rumble")
    assert card.buttons == ["Join", "Start"]
    ticket = await server.green.click(card, "Join")
    assert "this one is yours" in ticket
    assert "Personalise" in ticket.buttons
    assert "In: 2 of 30" in await server.blue.slash("rumble")
    await server.restart(minutes=1)
    assert "You picked Brakka" in await server.blue.select(server.posted("In: 2 of 30"), "Pick Brakka")
    assert "Only whoever opened" in await server.green.click(card, "Start")
    assert "with 3 in it" in await server.red.click(card, "Start")
    await server.wait(minutes=5)
    assert server.posted("Entries are closed").buttons == []
    result = server.posted("Placings")
    assert "Picks: Brakka 1" in result
    assert "has started" in await server.green.click(ticket, "Leave")
    assert "too recent" in await server.blue.slash("rumble", minutes=5)
    assert "Rumble" not in (await server.blue.slash("me")).buttons


async def test_a_result_leads_on_to_a_rumble(server):
    await server.found("wrestling")
    await server.fight()
    assert "Your rumble is open" in await server.green.click(server.posted("Seed "), "Rumble")
    ticket = await server.green.click(server.posted(" beats "), "Rumble")
    assert "this one is yours" in ticket
    assert (await server.green.click(ticket, "Leave")).text == "green the Bold is out of the rumble."
