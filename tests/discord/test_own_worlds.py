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
