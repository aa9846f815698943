async def test_a_watcher_picks_a_winner_and_is_the_tipster_of_the_season(server):
    await server.found("wrestling")
    assert "has had no season yet" in await server.green.slash("season")
    await server.gm.slash("gm season start", name="Spring *Fever*")
    await server.red.slash("challenge", opponent="Solène")
    card = server.posted("Brakka vs Solène")
    assert card.buttons[-2:] == ["Pick Brakka", "Pick Solène"]
    assert "your own match" in await server.red.click(card, "Pick Brakka")
    assert "You picked Solène over Brakka" in await server.green.click(card, "Pick Solène")
    await server.gm.click(card, "Pick Brakka")
    await server.blue.click(card, "Accept")
    await server.wait(minutes=5)
    assert server.posted("The bell has rung.").buttons == []
    assert "Picks: Brakka 1, Solène 1. A right pick scores 20." in server.posted("🎯 Picks")
    assert "20 points · 1 of 1 right" in await server.green.slash("rankings", table="picks")
    assert "3 points · 1–0" in await server.green.slash("season")

    ended = await server.gm.click(await server.gm.slash("gm season end"), "Confirm")
    await server.gm.click(ended, "Start a season")
    await server.wait()
    finale = server.posted("Best tipster")
    assert finale.buttons == ["Final table", "Fight of the season", "Hall of fame"]
    assert "Most honoured" in await server.green.click(finale, "Hall of fame")
    assert "No result has counted yet" in await server.green.slash("season")
    await server.green.click(await server.green.slash("season", number=1), "Share")
    shared = server.posted("Shared by **green**")
    assert "is the champion" in shared
    assert ([file.filename for file in shared.files], shared.buttons) == (["season.png"], [])
    assert "has had no season 3" in await server.green.slash("season", number=3)
