"""Playing by DM takes membership of the league's server."""


async def test_one_who_was_removed_can_look_and_leave_but_not_play(server):
    await server.found("arena")
    dm, template = server.red.dm, server.templates[0]
    assert "Ash joins" in await dm.slash("fighter create", name="Ash", template=template)
    server.guild.remove_member(server.red.actor)
    before = len(server.public())

    assert "no longer in the server" in await dm.slash("fighter create", name="Graffiti", template=template)
    assert "no longer in the server" in await dm.slash("fighter team", fighter="Ash", partner="Brakka", name="Graffiti")
    assert len(server.public()) == before
    assert "Graffiti" not in await server.gm.slash("roster")
    assert "Wounds" in await dm.slash("stats", fighter="Ash")
    assert "has been erased" in await dm.click(await dm.slash("privacy delete"), "Confirm")
