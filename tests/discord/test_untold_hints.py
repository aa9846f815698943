"""What a member is told, and the digest, while a fight that may have put someone out is still being told."""

from datetime import timedelta

from bot.league.core.context import Visit
from bot.league.core.spoilers import NOT_YET
from tests.league.campaign.yard import bury


async def test_a_pick_a_start_and_book_me_are_answered_alike_after_an_untold_death(server):
    await server.found("arena", pacing=60, death="off", house_fighters="off")
    tor = server.member("tor")
    await server.enter(server.green, "Wren", 2)
    await server.enter(tor, "Tor", 2)
    await server.gm.click(server.posted("Start fight night"), "Start fight night")
    await server.gm.slash("rumble")
    for player in (server.red, server.green, tor):
        await player.click(server.posted("Join"), "Join")
    await server.green.slash("challenge", opponent="Brakka")
    await server.green.slash("challenge", opponent="Tor")
    rumble, with_brakka, without, call = map(server.posted, ("Join", "Pick Brakka", "Pick Tor", "Book me"))
    await server.fight()

    async def answers():
        picks = [await server.gm.click(card, "Pick Wren") for card in (with_brakka, without)]
        booked = await server.red.click(call, "Book me")
        return [each.text.splitlines()[0] for each in picks], booked.buttons

    alive = await answers()
    await bury(Visit(server.office, guild_id=server.guild.id), "Brakka")
    picked = "🎯 You picked Wren over Tor. You can change until the bell."
    assert await answers() == alive == ([NOT_YET, picked], ["Stop booking me"])
    assert (await server.gm.click(rumble, "Start")).text == "The rumble is on, with 3 in it."

    await server.wait(minutes=5)
    assert (await server.red.click(call, "Book me")).buttons == ["Create a gladiator", "Stop booking me"]


async def test_the_digest_waits_for_the_result_of_its_weeks_last_fight(server):
    await server.found("wrestling", pacing=60)
    now = server.now()
    monday = (now + timedelta(7 - now.weekday())).replace(hour=0, minute=0, second=0)
    await server.wait(seconds=(monday - now).total_seconds() - 30)
    await server.fight()
    await server.wait(seconds=60)
    assert not any("The week in" in seen for seen in server.public())
    await server.wait(minutes=5)
    await server.wait(seconds=5)
    digest = server.posted("The week in")
    assert "1 fight" in digest
    assert digest.message.id > server.posted("Verify").message.id
