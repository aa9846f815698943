from bot.league.gm import fairness
from tests.support.workbooks import Book


async def workbook(server):
    return await (await server.gm.slash("league world")).files[0].read()


async def test_a_gm_edits_the_workbook_is_warned_confirms_and_undoes(server, monkeypatch):
    monkeypatch.setattr(fairness, "MOST_BOUTS", 45)
    await server.found("arena")
    assert "Only a GM" in await server.red.slash("league world")
    content = await workbook(server)
    assert "nothing has changed" in await server.gm.slash("league world", file=("w.xlsx", content))

    book = Book(content).copy("Gear", "Short sword", name="**Sunblade**", damage=99)
    refused = await server.gm.slash("league world", file=("w.xlsx", book.content))
    assert ("Gear, row 39: Damage" in refused, refused.buttons) == (True, [])

    file = ("w.xlsx", book.change("Gear", "**Sunblade**", damage=30, attack=3, parry=3).content)
    preview = await server.gm.slash("league world", file=file)
    second = await server.gm.slash("league world", file=("w.csv", b"Topic,Line\nbell.any,Ding."))
    assert preview.private
    assert all(words in preview for words in (r"Added \*\*Sunblade", "at 100 gold. Stronger than", "Short sword (100"))
    assert "Sunblade" not in str((await server.red.slash("shop")).controls)
    await server.restart()
    assert "Changed 1 row of Gear" in await server.gm.click(preview, "Confirm")
    assert "changed since that preview" in await server.gm.click(second, "Confirm")
    assert "Sunblade" in str((await server.red.slash("shop")).controls)
    await server.gm.click(await server.gm.slash("gm undo"), "Confirm")
    assert "Sunblade" not in str((await server.red.slash("shop")).controls)


async def test_the_house_is_run_from_buttons_or_from_one_command(server):
    await server.found("arena")
    assert "Only a GM" in await server.red.slash("gm house")
    form = await server.gm.click(await server.gm.slash("gm house"), "New beast")
    card = await form.submit(name="Fox", like=["Grey Wolf"], story="Sly.")
    assert "Beast, it/its" in card
    card = await (await server.gm.click(card, "Edit")).submit(name="Red Fox")
    assert "Sly." in card
    assert "The house's Fox is now called Red Fox." in server.posted("now called")

    await server.gm.slash("gm house", name="Goblin King", like="Bruiser", pronouns="he")
    assert await server.red.suggest("challenge", "opponent", "gob") == ["Goblin King"]
    card = await server.gm.select(await server.gm.slash("gm house"), "Goblin King")
    assert "retires" in await server.gm.click(await server.gm.click(card, "Retire"), "Confirm")
    assert "Goblin King" not in await server.gm.slash("gm house")
