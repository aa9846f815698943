"""Managing another player's wrestler."""


async def test_a_manager_sees_the_price_and_can_let_one_client_go(server):
    await server.found("wrestling")
    await server.enter(server.green, "Vex")
    for client in (server.red, server.green):
        form = await client.buy("shop", "Ask another player", "Managers")
        await form.submit(**{"(manager)": "Solène"})
        card = server.posted("Accept")
        assert "every four weeks: $500, and $100 for each client after the first" in card
        await server.blue.click(card, "Accept")
    await (await server.blue.buy("shop", "Let a client go", "Managers")).submit(client=["Vex"])
    assert "Solène no longer manages Vex" in await server.green.slash("me")
    assert "Solène" not in await server.green.slash("stats")
    assert "Solène" in await server.red.slash("stats")
