"""A federation's month, from moving in to moving out."""

import discord

from tests.support.server import Person

ROSTER = """Harbour Wrestling: the roster

Name;Owner;Record;Template;Money;Push;Title
Ada Vane;{red};12-3;Technician;"4,200";IV;World Heavyweight
Bo Tarrant;{blue};8-4;Brawler;;III;
Cy Okafor;{green};5-5;High Flyer;;II;
Dee Sloane;;2-7;Giant;;;
Eli Marsh;;;;;;
"""
WRESTLERS = ("Ada Vane", "Bo Tarrant", "Cy Okafor", "Dee Sloane", "Eli Marsh")


async def standings(person):
    screens = [await person.slash(command) for command in ("rankings", "titles", "roster")]
    return [seen.text for seen in (*screens, *[await person.slash("stats", fighter=name) for name in WRESTLERS])]


async def test_a_month_of_belts_shows_and_a_tournament_moves_to_another_server_whole(server):
    gm = server.gm
    await server.found("wrestling", cast=False)
    roster = ROSTER.format(red=server.red.id, blue=server.blue.id, green=server.green.id).encode("utf-8-sig")
    assert "Added 5 fighters" in await gm.click(await gm.slash("league import", file=("roster.csv", roster)), "Confirm")
    await gm.slash("gm title create", name="Harbour Cup", kind="lesser")

    await gm.slash("gm tournament create", name="Tide Trophy", entrants="everyone", prize=1000, title="Harbour Cup")
    await gm.slash("gm tournament start")
    for _ in range(14):
        await server.wait(days=1)
    assert server.posted("wins Tide Trophy")
    assert "Vacant" not in await gm.slash("titles")
    prizes = "SELECT sum(amount) FROM ledger WHERE cause = 'prize'"
    assert await server.office.database.read(lambda db: db.value(prizes)) == 1000

    await gm.slash("gm show create", name="Tuesday Tide", kind="tv", when="tomorrow 8pm")
    await (await server.blue.slash("roleplay", call_out="Ada Vane")).submit(post="That belt is mine.")
    await gm.slash("gm show fill")
    await server.wait(days=7)
    assert server.posted("Tuesday Tide: the results")

    await gm.slash("gm show create", name="Harbour Havoc", kind="ppv")
    main_event = {"side_a": "Ada Vane", "side_b": "Bo Tarrant", "title": "World Heavyweight", "type": "cage"}
    await gm.slash("gm book", **main_event, winner="Bo Tarrant", show="Harbour Havoc")
    before = await standings(gm)
    await gm.slash("gm show air")
    assert server.posted("World Heavyweight goes to Bo Tarrant")

    result = (await gm.suggest("gm undo", "action", "Bo Tarrant beats"))[0]
    await gm.click(await gm.slash("gm undo", action=result, reason="Outside interference"), "Confirm")
    assert await standings(gm) == before
    await gm.click(await gm.slash("gm turn void"), "Confirm")
    await server.wait(days=7)

    exported = next(file for file in (await gm.slash("league export")).files if file.filename.endswith(".undercard"))
    abroad = server.env.create_guild("Abroad")
    role = abroad.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
    host = Person(abroad.add_member(gm.actor.user, roles=[role]), abroad.create_text_channel("ring"))
    preview = await host.slash("league import", file=(exported.filename, await exported.read()))
    assert "is restored" in await host.click(preview, "Confirm")
    assert await standings(host) == await standings(gm)
    assert "Verified" in await host.slash("match verify", id="Ada Vane")
