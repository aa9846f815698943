"""Posts are brought up to date through the real client."""


async def test_an_undone_fight_is_marked_in_its_archived_thread(server):
    await server.found("arena", death="off")
    await server.fight()
    (thread,) = server.channel.threads
    await (await server.env.bot.fetch_channel(thread.id)).edit(archived=True)
    server.env.inject_error("PATCH", f"/channels/{thread.id}/messages/*", status=400, code=50083, times=1)
    await server.gm.click(await server.gm.slash("gm undo"), "Confirm")
    await server.wait()
    assert all("undone" in seen for seen in server.public(thread))
    assert not (await server.env.bot.fetch_channel(thread.id)).archived
    assert not server.posted("This result was undone").buttons


async def test_a_challenge_shows_the_deadline_that_downtime_moved(server):
    await server.found("duel")
    await server.red.slash("challenge")
    await server.restart(days=3)
    due_at = await server.office.database.read(lambda db: db.value("SELECT due_at FROM matches"))
    assert f"<t:{due_at}:" in server.posted("Accept")
