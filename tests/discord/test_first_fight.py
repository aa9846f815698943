import pytest


async def test_a_lone_newcomer_sees_a_fight_after_one_command_and_one_click(server):
    await server.found("arena", cast=False)
    made = await server.enter(server.red, "Brakka")
    assert made.private
    await server.red.click(made, "Fight now")

    (thread,) = server.channel.threads
    story, _ = (post for post in server.public(thread) if "Brakka" in post)  # with no pacing, it is one post
    assert len(story.text) > 1000
    result = server.public(server.channel)[-2]  # the last is Discord's own line about the thread
    assert " beats " in result
    assert "purse" in result
    assert "Brakka" in result.files[0].description


async def test_a_story_is_paced_and_its_result_comes_last(server):
    await server.found("arena", pacing=8)
    await server.fight()
    (thread,) = server.channel.threads
    assert len(server.public(thread)) == 1
    await server.wait(seconds=9)
    assert len(server.public(thread)) == 2
    assert not any(" beats " in post for post in server.public(server.channel))
    await server.wait(minutes=3)
    assert len(server.public(thread)) == 3
    assert " beats " in server.public()[-1]


async def test_without_threads_the_story_is_told_in_the_channel(server):
    await server.found("arena", threads="off")
    await server.fight()
    assert not server.channel.threads
    assert sum(post.message.content.count("Brakka: Wounds") for post in server.public()) >= 2


async def test_stats_by_dm_show_the_result(server):
    await server.found("arena")
    assert "Record **0–0**" in await server.blue.dm.slash("stats")
    await server.fight()
    sheets = [(await person.dm.slash("stats")).text for person in (server.red, server.blue)]
    assert sorted("Record **1–0**" in sheet for sheet in sheets) == [False, True]
    assert all(name in sheets[0] for name in ("Endurance", "Strength", "Tactics", "Willpower", "Weaponskill"))


@pytest.mark.parametrize("game", ["arena", "wrestling"])
async def test_a_match_can_be_read_back_and_verified(server, game):
    await server.found(game)
    await server.red.slash("challenge", opponent="Solène")
    promised = server.posted("Accept").text.rpartition("Seed hash ")[2]
    assert "still secret" in await server.green.slash("match verify", id="1")
    await server.blue.click(server.posted("Accept"), "Accept")

    shown = await server.green.select(await server.green.slash("match list"), "#1")
    assert shown.private
    assert "Brakka" in await server.green.click(shown, "Story")
    assert "The dice" in await server.green.click(shown, "Dice")
    proof = await server.green.slash("match verify", id="#1")
    assert "Verified" in proof
    assert f"SHA-256 `{promised}" in proof
