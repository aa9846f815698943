async def test_a_show_is_scheduled_in_words_survives_a_restart_and_airs(server):
    await server.found("wrestling", timezone="Paris", threads="off")
    await server.gm.slash("gm show create", name="*Havoc*", kind="ppv")
    await (await server.red.slash("roleplay")).submit(post="The harbour is mine.")
    assert await server.gm.suggest("gm book", "show") == ["*Havoc*"]
    await server.gm.slash("gm book", side_a="Brakka", side_b="Solène", show="*havoc*")
    (post,) = await server.gm.suggest("gm show add", "roleplay", "harbour")
    await server.gm.slash("gm show add", roleplay=post, position=1)
    assert "ambiguous" in await server.gm.slash("gm show schedule", when="01/02 8pm")
    assert "Only a GM" in await server.red.slash("gm show schedule", when="tomorrow 8pm")
    assert "at 20:00 (Europe/Paris)" in await server.gm.slash("gm show schedule", when="tomorrow 8pm")
    assert "Brakka vs Solène" in server.posted("Pay-per-view")
    assert r"\*Havoc\*" in await server.green.slash("week")

    await server.restart(days=2)
    posts = server.public()
    cues = ("The show is over", "The harbour is mine", "The bell has rung.", "purse", "the results")
    places = [max(n for n, seen in enumerate(posts) if cue in seen) for cue in cues]
    assert places == sorted(set(places))
    assert "Story" in (await server.green.select(server.posted("the results"), "#1")).buttons


async def test_taking_a_booking_off_and_cancelling_wait_for_confirm(server):
    await server.found("arena")
    await server.gm.slash("gm show create", name="Games", when="in 2 hours")
    assert "Brakka vs Solène" in await server.gm.slash("gm show fill")
    asked = await server.gm.slash("gm show remove", segment="1")
    assert "Brakka vs Solène" in server.posted("House show")
    await server.gm.click(asked, "Confirm")
    assert "still to be announced" in server.posted("House show")
    await server.gm.click(await server.gm.slash("gm show cancel", reason="Rain"), "Confirm")
    assert "Games" in server.posted("**Cancelled.**")


async def test_a_tournament_runs_from_its_button_to_its_podium_and_into_the_digest(server):
    await server.found("wrestling")
    await server.enter(server.green, "Moss", 2)
    await server.gm.slash("gm tournament create", name="Tide Cup", prize=1000, rest_days=1)
    for player in (server.red, server.blue, server.green):
        assert "is in Tide Cup" in await player.click(server.posted("Sign up"), "Sign up")
    assert "Brakka, Solène, Moss" in server.posted("Sign up")
    await server.gm.slash("gm tournament start")
    assert "Brakka vs bye" in server.posted("Brakka has a bye").files[0].description

    await server.gm.click(await server.gm.slash("gm tournament withdraw", fighter="brakka"), "Confirm")
    podium = server.posted("wins Tide Cup")
    assert ("$625" in podium, "$375" in podium, len(podium.files)) == (True, True, 1)
    assert "Verified" in await server.red.slash("match verify", id="1")
    await server.gm.slash("gm advance", days=7)
    assert "won Tide Cup" in server.posted("The week in The Pit")


async def test_a_round_robin_of_duels_posts_its_table(server):
    await server.found("duel")
    await server.gm.slash("gm tournament create", name="Moot", format="round robin", entrants="everyone")
    await server.gm.slash("gm tournament start")
    assert "Brakka 0, Solène 0" in server.posted("Moot: Round 1").files[0].description
    await server.blue.click(await server.blue.slash("match forfeit"), "Confirm")
    assert "Brakka 3, Solène 0" in server.posted("Brakka wins Moot").files[0].description


async def test_odds_are_private_and_work_by_dm(server, monkeypatch):
    monkeypatch.setattr("bot.league.fights.odds.MOST_BOUTS", 50)
    await server.found("arena")
    seen = await server.red.slash("odds", fighter="Brakka", opponent="Solène")
    assert seen.private
    assert all(words in seen for words in ("±", "Likely endings", "never met", "50 bouts"))
    assert "First Blood" in await server.blue.dm.slash("odds", fighter="Brakka", opponent="Solène", type="first blood")
