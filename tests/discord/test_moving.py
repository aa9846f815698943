import io

import discord
from openpyxl import load_workbook

from tests.support.server import Person


async def download(seen, suffix):
    (file,) = (each for each in seen.files if each.filename.endswith(suffix))
    return file.filename, await file.read()


async def leagues(server):
    return await server.office.database.read(lambda db: db.value("SELECT count(*) FROM leagues"))


async def test_a_gm_fills_in_the_blank_roster_and_a_player_claims_and_rebuilds_a_fighter(server):
    await server.found("wrestling", cast=False)
    assert "Only a GM" in await server.red.slash("league import")
    name, blank = await download(await server.gm.slash("league import"), ".xlsx")
    book, file = load_workbook(io.BytesIO(blank)), io.BytesIO()
    for row in (["Ada", "@Red", "12-3"], ["Bo", str(server.blue.id)], ["**Cy**", "re"]):
        book["Roster"].append(row)
    book.save(file)

    preview = await server.gm.slash("league import", file=(name, file.getvalue()))
    assert preview.private
    assert all(each in preview for each in ("played by red; 12–3", "played by blue", "no member “re”", r"\*\*Cy"))
    await server.restart()
    assert "Added 3 fighters" in await server.gm.click(preview, "Confirm")
    assert "nothing has changed" in await server.gm.slash("league import", file=(name, file.getvalue()))

    assert await server.green.suggest("fighter claim", "fighter") == ["**Cy**"]
    await server.green.slash("fighter claim", fighter="**Cy**")
    assert "green asks to play" in server.posted("Approve")
    assert "Only a GM" in await server.green.click(server.posted("Approve"), "Approve")
    await server.gm.click(server.posted("Approve"), "Approve")
    assert any(label.startswith("Rebuild") for label in (await server.green.slash("me")).buttons)


async def test_a_long_list_of_faults_comes_whole_in_a_file(server):
    await server.found("arena", cast=False)
    rows = "".join(f"Fighter {number},lots\n" for number in range(40))
    refused = await server.gm.slash("league import", file=("roster.csv", f"Name,Record\n{rows}".encode()))
    assert ("40 faults" in refused, refused.buttons) == (True, [])
    assert b"Row 41: Record" in (await download(refused, "faults.txt"))[1]


async def test_a_league_moves_to_another_server_in_the_middle_of_a_duel(server):
    await server.found("duel")
    await server.fight()
    await server.move("Attack")
    exported = await server.gm.slash("league export")
    assert exported.private
    file = await download(exported, ".undercard")

    server.guild = server.env.create_guild("Abroad")
    server.channel = server.guild.create_text_channel("pit")
    role = server.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
    for name, roles in (("gm", [role]), ("red", []), ("blue", [])):
        setattr(
            server, name, Person(server.guild.add_member(getattr(server, name).actor.user, roles=roles), server.channel)
        )
    assert "Manage Server" in await server.red.slash("league import", file=file)
    assert "damaged" in await server.gm.slash("league import", file=(file[0], file[1][:-50]))
    preview = await server.gm.slash("league import", file=file)
    assert "2 fighters" in preview
    assert "The Pit is restored" in await server.gm.click(preview, "Confirm")
    assert "never overwrites" in await server.gm.slash("league import", file=file)
    assert "hangs over" in server.turn()[1]
    await server.move("Dodge")
    assert "Brakka" in await server.red.slash("stats")


async def test_a_round_that_is_to_come_waits_out_a_pause_and_is_offered_again_after_a_restore(server):
    await server.found("wrestling")
    await server.enter(server.green, "Moss", 2)
    await server.gm.slash("gm tournament create", name="Cup", entrants="everyone")
    await server.gm.slash("gm tournament start")
    assert "The fights begin" in server.posted("Cup: Final")
    await server.gm.slash("league pause")
    await server.wait(seconds=5)
    assert "The fights wait while the league is paused" in server.posted("Cup: Final")

    file = await download(await server.gm.slash("league export"), ".undercard")
    await server.gm.click(await server.gm.slash("league delete"), "Confirm")
    assert not [each for each in server.public() if "The fights wait" in each or "Pick Brakka" in each.buttons]
    server.channel = server.guild.create_text_channel("pit")
    gm = server.gm.at(server.channel)
    await gm.click(await gm.slash("league import", file=file), "Confirm")
    assert "You picked Brakka" in await gm.click(server.posted("Cup: Final"), "Pick Brakka")
    await gm.click(await gm.slash("gm tournament withdraw", fighter="Brakka"), "Confirm")
    await gm.click(await gm.slash("gm undo"), "Confirm")
    assert not [each for each in server.public() if "Sign-up has closed" in each]


async def test_a_player_exports_and_erases_their_data_by_dm(server):
    await server.found("duel")
    await server.fight()
    assert (await server.red.dm.slash("privacy export")).files[0].filename == "my-undercard-data.zip"
    asked = await server.red.dm.slash("privacy delete")
    assert "Match #1 is forfeited" in asked
    assert "erased" in await server.red.dm.click(asked, "Confirm")
    assert server.posted("Solène beats Brakka by forfeit")
    assert "keep nothing about you" in await server.red.slash("privacy export")


async def test_a_server_that_removes_the_bot_is_purged(server):
    await server.found("duel")
    await server.env.bot.get_guild(server.guild.id).leave()
    await server.wait(seconds=1)
    await server.wait(days=29)
    assert await leagues(server) == 1
    await server.wait(days=1)
    assert await leagues(server) == 0


async def test_a_server_that_removed_the_bot_while_it_was_down_is_purged_too(server):
    await server.found("duel")
    await server.office.database.write(lambda db: db.run("UPDATE leagues SET guild_id = 404"))
    await server.restart()
    await server.wait(days=30)
    assert await leagues(server) == 0


async def test_a_server_that_is_only_unavailable_is_kept(server):
    await server.found("duel")
    server.env.bot._connection.parse_guild_delete({"id": server.guild.id, "unavailable": True})
    server.env.bot.dispatch("ready")
    await server.wait(seconds=1)
    await server.wait(days=31)
    assert await leagues(server) == 1
