"""Discord refuses, fails or goes away."""

import asyncio
import time

import pytest

from tests.wire import payloads
from tests.wire.process import until
from tests.wire.world import template, user

ANY_POST = r"POST channels/\d+/messages$"


async def test_rate_limits_and_server_errors_lose_no_post_and_repeat_none(pit):
    await pit.open(threads="off")
    card = await pit.challenge()
    mishaps = [
        pit.fail(ANY_POST, 500, times=1, carried_out=True),
        pit.fail(ANY_POST, 429, times=3),
        pit.fail(ANY_POST, 503, times=1, carried_out=True),  # discord.py leaves this one to us
    ]
    await pit.click(pit.blue, card, "Accept")
    await pit.settled()
    assert [mishap.hits for mishap in mishaps] == [1, 3, 1]
    texts = [payloads.text(message) for message in pit.public()]
    assert len(texts) == len(set(texts))
    assert pit.repeats == 2
    assert pit.having("Verify") == pit.public()[-1:]


@pytest.mark.parametrize("killed", [True, False])
async def test_a_card_that_arrived_unconfirmed_shows_what_happened_before_it_was_sent_again(pit, killed):
    await pit.open()
    pit.fail(pit.posts, 503, times=1, carried_out=True, delay=60 if killed else 0)
    await pit.run(pit.gm, "rumble")
    await pit.click(pit.red, await pit.posted("In: 0 of"), "Join")
    if killed:
        await pit.bot.restart()
    await pit.posted("In: 1 of")
    assert pit.repeats == 1


async def test_a_reply_that_discord_fumbles_does_not_undo_or_repeat_the_action(pit):
    await pit.open()
    pit.fail("POST interactions", 500, times=1, carried_out=True)
    assert "a grant of 7 gold" in (await pit.run(pit.gm, "gm adjust", fighter="Brakka", money=7)).text
    await pit.bot.logged("Discord did not take a reply")
    assert pit.bot.value("SELECT count(*) FROM ledger WHERE amount = 7") == 1


async def test_a_title_fight_that_cannot_be_posted_stands_and_is_posted_when_it_can_be(pit):
    elsewhere = pit.guild()
    await pit.open(threads="off")
    await pit.run(pit.gm, "gm title create", name="Golden Belt")
    card = await pit.challenge(title="Golden Belt")
    locked = pit.fail(pit.posts, 403, 50013)
    await pit.click(pit.blue, card, "Accept")
    await pit.stuck()
    assert pit.bot.value("SELECT status FROM matches") == "done"
    assert "Send Messages" in (await pit.run(pit.gm, "gm desk")).text
    await pit.found(elsewhere, "duel")
    await pit.posted("Welcome to The duel")
    assert locked.hits == 1
    assert not pit.having("Verify")

    await pit.mend_permissions()
    await pit.settled(seconds=8)  # sooner than the first retry
    (result,) = pit.having("Verify")
    assert "Golden Belt" in payloads.text(result)
    assert "Nothing waits" in (await pit.run(pit.gm, "gm desk")).text


async def test_a_duel_whose_thread_is_deleted_and_then_locked_goes_on_and_the_gm_is_told_once_each_time(pit):
    await pit.open("duel")
    await pit.fight()
    await pit.move("First.")
    threads = []
    for losses, prose in enumerate(["Second.", "Third."], 1):
        call, player = await pit.turn()
        form = await pit.click(player, call, payloads.move(call))
        threads.append(call["channel_id"])
        pit.fail(rf"\w+ channels/{threads[-1]}", *((404, 10003) if losses == 1 else (403, 160005)))
        await pit.submit(form, prose)
        await pit.settled()
        (post,) = pit.having(prose)
        assert post["channel_id"] not in threads
        assert (await pit.turn())[0]["channel_id"] == post["channel_id"]
        assert len(pit.having("deleted or locked")) == losses


async def test_a_deleted_channel_holds_its_posts_until_the_league_is_moved(pit):
    new = pit.add_channel(0, name="new", guild_id=pit.channel["guild_id"])
    pit.guilds[new["guild_id"]]["channels"].append(new)
    await pit.open()
    del pit.channels[pit.channel["id"]]
    await pit.slash(pit.gm, new, "gm book", side_a="Brakka", side_b="Solène")
    await pit.stuck()
    assert "The channel is gone" in (await pit.slash(pit.gm, new, "gm desk")).text
    await pit.slash(pit.gm, new, "league move")
    await pit.settled()
    assert [result["channel_id"] for result in pit.having("Verify")] == [new["id"]]


async def test_closed_dms_stop_nothing_and_the_notice_waits_in_me(pit):
    await pit.open()
    for player in (pit.red, pit.blue):
        await pit.click(player, (await pit.run(player, "me")).messages[0], "Turn DMs on")
    closed = pit.fail(f"POST channels/{pit.blue['id']}/", 403, 50007)
    await pit.fight()
    await pit.settled()
    assert pit.having("Verify")
    assert closed.hits == 2  # the challenge and the result, once each
    assert any(message["channel_id"] == pit.red["id"] for message in pit.messages.values())
    assert not pit.having("You are challenged")
    assert "You are challenged" in (await pit.run(pit.blue, "me")).text


async def test_a_dropped_gateway_is_resumed_with_what_was_missed(pit):
    await pit.open()
    card = await pit.challenge()
    await pit.gateway.drop()
    assert "The bell has rung" in (await pit.click(pit.blue, card, "Accept")).text
    await pit.posted("Verify")
    assert (pit.gateway.logins, pit.gateway.resumptions) == (1, 1)


async def test_a_flood_of_posts_keeps_within_the_global_rate_limit(pit):
    channels = [pit.guild() for _ in range(60)]
    await pit.bot.boot()
    earlier, start = len(pit.requests), time.perf_counter()
    await asyncio.gather(*(pit.found(channel, "duel") for channel in channels))
    await pit.settled()
    assert len(pit.having("Welcome to")) == 60
    # A busy machine reads requests late and in bunches, so only how early each came says anything about the bot.
    assert all(count <= 8 + 42 * (at - start) for count, at in enumerate(pit.requests[earlier:], 1))


async def test_a_channel_that_hangs_with_many_fights_in_it_delays_no_other(pit):
    elsewhere = pit.guild()
    await pit.open("duel")
    pit.fail(pit.posts, delay=60)
    for _ in range(45):
        await pit.run(pit.gm, "gm book", side_a="Brakka", side_b="Solène")
    assert pit.bot.value("SELECT count(DISTINCT lane) FROM outbox") >= 45
    await pit.found(elsewhere, "arena")
    await pit.posted("Welcome to The arena")


async def test_guilds_on_two_shards_are_served_by_one_process(pit):
    pit.gateway.shards = 2
    channels = [pit.guild((2**40 + shard) << 22) for shard in range(2)]
    await pit.bot.boot()
    player = user("green")
    for channel in channels:
        await pit.found(channel, "arena")
        made = await pit.slash(player, channel, "fighter create", name="Tove", template=template("arena", 0))
        await pit.click(player, made.messages[0], "Fight now")
    await until(lambda: len(pit.having("Verify")) == 2, "a result on each shard")
    assert "Which league" in (await pit.slash(player, pit.dm(player), "stats")).text
