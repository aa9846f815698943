async def test_one_press_starts_fight_night_and_one_asks_for_a_match(server):
    await server.found("wrestling")
    assert "Only a GM" in await server.red.click(server.posted("Start fight night"), "Start fight night")
    assert "The next airs on" in await server.gm.click(server.posted("Start fight night"), "Start fight night")
    await server.wait()
    welcome = server.posted("Welcome to")
    assert welcome.buttons == ["Create a wrestler", "Book me"]
    assert "You are on the list" in await server.red.click(welcome, "Book me")
    await server.green.click(await server.enter(server.green, "Tor"), "Book me")
    assert "Stop booking me" in (await server.red.slash("me")).buttons

    await server.wait(days=9)
    card = server.posted("Brakka vs Tor")
    assert "Book me next time" in card.buttons
    await server.wait(days=1)
    assert "Book me next time" in server.posted("Fight Night: the results").buttons

    asked = await server.gm.click(await server.gm.slash("gm show night"), "Stop fight night")
    assert "no more will follow" in await server.gm.click(asked, "Confirm")
    await server.wait()
    assert server.posted("Fight night is off").buttons == []
    assert server.posted("Welcome to").buttons == ["Create a wrestler", "Start fight night"]


async def test_a_gm_writes_their_own_show_and_nobody_reads_it_early(server):
    await server.found("wrestling")
    card = await server.gm.slash("gm show create", name="Havoc", when="in 3 days", repeat="weekly")
    card = await (await server.gm.click(card, "Opening and close")).submit(opening="We are **live**!")
    card = await (await server.gm.click(card, "Write a segment")).submit(text="Sign here.", billing="The contract")
    await server.gm.click(card, "Fill")
    await server.gm.slash("gm show add", text="Drive safely.", part="close")
    assert "The contract" in server.posted("Havoc")
    assert not any("Sign here" in seen for seen in server.public())

    await server.gm.slash("gm show air")
    await server.wait()
    told = "\n".join(seen.text for seen in server.public())
    places = [
        told.index(words) for words in ("We are **live**!", "Sign here.", "Drive safely.", "the results", "Havoc 2")
    ]
    assert places == sorted(places)
