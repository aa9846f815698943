from bot.league.core.context import Visit
from bot.league.gm import setup
from bot.league.players import creation, roleplay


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


async def test_seven_matches_and_twelve_graded_promos_take_sixteen_actions(server, monkeypatch):
    await server.found("wrestling", cast=False)
    league = await setup.league_here(Visit(server.office, guild_id=server.guild.id))
    names = [f"Wrestler {letter}" for letter in "ABCDEFGHIJKLMN"]
    for number, name in enumerate(names, 1):
        who = Visit(server.office, number, name, guild_id=server.guild.id, channel_id=league.row.channel_id)
        made = await creation.from_template(who, name, server.templates[0])
        if number <= 12:
            await roleplay.post(who, made.fighter.id, "promo", {"post": f"{name} has spoken."})
    gm, actions, answer = server.gm, [], server.gm.answer
    monkeypatch.setattr(gm, "answer", lambda result: actions.append(result) or answer(result))

    card = await gm.slash("gm show create", name="Havoc", when="in 2 hours", repeat="weekly")
    lines = "\n".join(f"{one} vs {other}" for one, other in zip(names[::2], names[1::2], strict=True))
    card = await (await gm.click(card, "Write the card")).submit(matches=lines)
    assert card.text.count("**Wrestler") == 7
    desk = await gm.slash("gm desk")
    for name in names[:12]:
        assert f"{name} has spoken." in desk
        desk = await gm.select(desk, "B+")
    assert "Nothing waits for you" in desk
    assert len(actions) == 16
    graded = "SELECT count(*) FROM ledger WHERE memo = 'grade B+' AND amount = 450"
    assert await server.office.database.read(lambda db: db.value(graded)) == 12


async def test_a_stable_is_joined_by_consent_and_left_after_a_confirm(server):
    await server.found("duel")
    assert "Brakka founds The Firm" in await server.red.slash("fighter stable", name="The Firm", invite="Solène")
    assert "for the player of Solène" in await server.red.click(server.posted("Accept"), "Accept")
    await server.blue.click(server.posted("Accept"), "Accept")
    assert "Stable: The Firm, with Solène" in await server.red.slash("stats")
    assert "Brakka leaves The Firm." in await server.red.click(await server.red.slash("fighter stable"), "Confirm")


async def test_a_player_writes_an_identity_and_joins_a_division(server):
    await server.found("wrestling")
    await server.gm.slash("gm title create", name="The Belt")
    await server.gm.slash("gm title edit", title="The Belt", division="Women")
    editor = await server.red.slash("fighter edit")
    editor = await (await server.red.click(editor, "Identity")).submit(nickname="The Tide", alignment=["heel"])
    await (await server.red.click(editor, "Profile")).submit(divisions=["Women"])
    sheet = await server.red.slash("stats")
    assert all(words in sheet for words in ("The Tide", "Heel", "Division: Women"))
    assert "The Belt (world, Women)" in await server.red.slash("titles")
    await server.fight()
    assert "“The Tide”" in await server.red.read_story(1)
