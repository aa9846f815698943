"""A league with a world of its own, and the features that know nothing of worlds."""

from tests.discord.test_being_seen import Court
from tests.discord.test_roleplay_servers import Scene
from tests.discord.test_worlds import workbook
from tests.support.workbooks import Book


async def upload(server, name, content):
    preview = await server.gm.slash("league world", file=(name, content))
    return await server.gm.click(preview, "Confirm")


async def test_quoted_moves_and_a_titles_role_go_on_through_changes_of_world(server):
    await server.found("duel", scenery="off", cast=False)
    await upload(server, "w.xlsx", Book(await workbook(server)).change("Species", "Wolf", name="Warg").content)
    await server.enter(server.red, "Brakka", 0)
    await server.enter(server.blue, "Solène", 1)
    assert "Warg" in await server.red.slash("stats")
    await server.gm.slash("gm title create", name="The Belt")
    court, scene = Court(server), Scene(server, server.guild.create_text_channel("the-ford"))
    await court.award("Brakka")
    await court.attach()
    await server.red.at(scene.place).slash("challenge", opponent="Solène", title="The Belt", here=True)
    await server.blue.at(scene.place).click(scene.last("Accept"), "Accept")

    mover, post = scene.mover, await scene.proxy.send("I circle {a} [left|right].")
    panel = await scene.choose(post)
    assert "Changed 1 row" in await upload(server, "w.csv", b"Topic,Line\nopen.scene,Ash falls.")
    await server.restart()
    assert "chose Recover" in await mover.click(panel, "Recover")
    assert scene.replies() == [post.id]
    assert court.wearers() == ["red"]

    await server.red.click(await server.red.slash("match forfeit"), "Confirm")
    await server.wait(seconds=1)
    assert court.wearers() == ["blue"]
    assert "Verified" in await server.green.at(scene.place).click(scene.last("Verify"), "Verify")
    assert "I circle {a}" in await server.green.read_story(1)
    await server.gm.click(await server.gm.slash("gm undo"), "Confirm")
    assert court.wearers() == ["red"]


async def test_amounts_are_read_in_the_leagues_own_money(server):
    await server.found("arena", cast=False, currency="gold marks")
    assert "1,200 gold marks" in await server.gm.slash(
        "league import", file=("r.csv", b'Name,Money\nAda,"1,200 Gold Marks"')
    )
    assert "whole number" in await server.gm.slash("league import", file=("r.csv", b"Name,Money\nAda,12 thousand"))
    book = Book(await workbook(server)).change("Events", "sponsor", gold="75 gold marks")
    assert "gold 50 → 75" in await server.gm.slash("league world", file=("w.xlsx", book.content))


async def test_a_card_that_a_change_of_world_has_outdated_neither_sells_nor_builds(server):
    await server.found("arena")
    offer = await server.red.select(await server.red.slash("shop"), "Dagger")
    bench = await server.green.select(await server.green.slash("fighter create", name="Moss"), "Duellist")
    book = Book(await workbook(server)).change("Gear", "Dagger", price=45).change("Gear", "Rapier", name="Foil")
    await upload(server, "w.xlsx", book.content)
    assert "or with the league's rules" in await server.green.click(bench, "Confirm")
    assert "out of date" in await server.red.click(offer, "Buy · 40 gold")
    assert "**5 gold**" in await server.red.buy("shop", "Dagger")


async def test_a_shows_card_follows_the_name_of_a_type(server):
    await server.found("arena")
    await server.gm.slash("gm show create", name="Havoc", when="in 3 days")
    await server.gm.slash("gm book", side_a="Brakka", side_b="Solène", type="first-blood", show="Havoc")
    await server.wait(seconds=1)
    await upload(server, "w.csv", b"Topic,Line\nname.first-blood,To the Scratch")
    await server.wait(seconds=1)
    assert "To the Scratch" in server.posted("📺 Havoc")


async def test_an_undo_that_a_new_opponents_match_blocks_says_so_and_what_to_do(server):
    await server.found("wrestling")
    await server.gm.slash("gm house", name="Gob")
    hired = await server.office.database.read(lambda db: db.value("SELECT max(id) FROM actions"))
    await server.red.slash("challenge", opponent="Gob")
    refused = await server.gm.slash("gm undo", action=str(hired))
    assert "Gob has had a part in something since, such as a match" in refused
    assert "retire them with /gm house" in refused


async def test_a_rosters_builds_are_spelled_in_the_leagues_own_names(server):
    await server.found("arena", cast=False)
    book = Book(await workbook(server)).change("Gear", "Rapier", name="Foil")
    await upload(server, "w.xlsx", book.content)
    blank = Book(await (await server.gm.slash("league import")).files[0].read())
    assert "weapon=Foil;" in blank.cell("Templates", "Duellist", "as_a_build").value
    roster = b"Name,Build\nAda,Duellist; weapon=foil"
    await server.gm.click(await server.gm.slash("league import", file=("r.csv", roster)), "Confirm")
    assert "**Foil (damage" in await server.red.slash("stats", fighter="Ada")


async def test_a_roster_is_not_confirmed_in_another_world_than_it_was_previewed_in(server):
    await server.found("arena", cast=False)
    file = ("r.csv", b"Name,Template\nAda,Duellist")
    preview = await server.gm.slash("league import", file=file)
    await upload(server, "w.xlsx", Book(await workbook(server)).change("Gear", "Rapier", price=330).content)
    assert "changed since that preview" in await server.gm.click(preview, "Confirm")
    assert "Added 1 fighter" in await server.gm.click(await server.gm.slash("league import", file=file), "Confirm")


async def test_a_history_is_not_added_twice_once_the_house_has_taken_a_name_in_it(server):
    await server.found("wrestling")
    files = [
        ("Results.csv", b"Date,Winner,Loser\n2024-01-14,Old Tom,Brakka"),
        ("Titles.csv", b"Title,Champion,Won,Lost\nThe Belt,Old Tom,2024-01-14,2024-03-01"),
    ]
    for file in files:
        await server.gm.click(await server.gm.slash("league import", file=file), "Confirm")
    await server.gm.slash("gm house", name="Old Tom")
    for file in files:
        assert "nothing has changed" in await server.gm.slash("league import", file=file)


async def test_the_rules_of_a_duel_name_no_species_that_the_league_has_renamed(server):
    await server.found("duel", cast=False)
    await upload(server, "w.xlsx", Book(await workbook(server)).change("Species", "Wolf", name="Warg").content)
    rules = await server.red.select(await server.red.slash("help"), "Rules: Duel")
    assert ("Warg" in rules, "wolf" in rules.text.lower(), "olves" in server.posted("Welcome")) == (True, False, False)
