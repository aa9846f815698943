"""Managing another player's wrestler."""

import json

from bot.store.matches import Match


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


async def test_a_manager_is_not_at_ringside_for_their_own_match_and_a_client_hears_of_their_retiring(server):
    await server.found("wrestling")
    await (await server.red.buy("shop", "Ask another player", "Managers")).submit(**{"(manager)": "Solène"})
    await server.blue.click(server.posted("Accept"), "Accept")
    for booking in ({"side_b": "Solène"}, {"run_in": "Solène"}, {}):
        await server.gm.slash("gm book", **{"side_a": "Brakka", "side_b": "Lenny Tuesday"} | booking)
        await server.wait()
    bouts = await server.office.database.read(lambda db: [db.get(Match, number).bout for number in (1, 2, 3)])
    assert [json.loads(bout)["entrants"][0].get("manager", "") for bout in bouts] == ["", "", "Solène"]
    asked = await server.blue.slash("fighter retire")
    assert "Brakka loses a manager" in asked
    await server.blue.click(asked, "Confirm")
    assert "Brakka has no manager now. Solène is retired." in await server.red.slash("me")
