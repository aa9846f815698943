"""What an operator meets: starting, stopping, a full disk, backups."""

import asyncio
import os
import shutil
import signal

import pytest

from tests.wire.process import running, until


@pytest.mark.parametrize(
    ("token", "status", "words"),
    [
        ("", 0, "DISCORD_TOKEN is missing"),
        ("a.wrong.token", 0, "Discord refused DISCORD_TOKEN"),
        (None, 503, "Discord cannot be reached"),
        (None, 403, "Discord cannot be reached"),
    ],
)
async def test_a_start_that_fails_says_why_in_a_line(pit, token, status, words):
    if status:
        pit.fail("GET", status)
    code, printed = await pit.bot.cli("run", **{} if token is None else {"DISCORD_TOKEN": token})
    assert code == 1
    assert printed.splitlines()[-1].startswith(words)
    assert len(printed.splitlines()) <= 3
    assert "a.wrong.token" not in printed


async def test_a_discord_that_is_not_there_is_said_in_a_line(pit):
    await pit.stop()
    code, printed = await pit.bot.cli("run")
    assert code == 1
    assert printed.splitlines()[-1].startswith("Discord cannot be reached")
    assert "Traceback" not in printed


async def test_a_token_that_is_reset_under_a_running_bot_is_said_in_a_line(pit):
    await pit.bot.boot()
    await pit.gateway.drop(4004)
    assert await pit.bot.ended() == 1
    assert pit.bot.log.splitlines()[-1].startswith("Discord refused DISCORD_TOKEN")


async def test_a_second_bot_on_the_database_refuses_to_start(pit):
    await pit.open()
    code, printed = await pit.bot.cli("run")
    assert code == 1
    assert printed.splitlines()[-1].startswith("Another Undercard is already running")
    assert pit.gateway.logins == 1
    assert "Brakka" in (await pit.run(pit.red, "stats")).text


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
async def test_a_stop_finishes_the_post_in_flight_so_that_a_late_restart_does_not_repeat_it(pit, how):
    await pit.open()
    slow = pit.fail(pit.posts, delay=0.5)
    await pit.run(pit.gm, "gm adjust", fighter="Brakka", money=7)
    await until(lambda: slow.hits, "the post to be under way")
    assert await pit.bot.stop(how) == 0
    assert len(pit.having("a grant of 7 gold")) == 1
    assert not (pit.bot.folder / "league.db-wal").exists()
    assert pit.bot.value("SELECT count(*) FROM outbox") == 0


async def test_a_killed_worker_is_replaced_and_no_worker_outlives_the_bot(pit):
    await pit.open()
    await pit.fight()
    await pit.settled()
    first = pit.bot.worker()
    os.kill(first, signal.SIGKILL)
    assert "Brakka" in (shown := await pit.run(pit.red, "match view", id="1")).text
    assert shown.messages[0]["attachments"][0]["size"] > 1000
    second = pit.bot.worker()
    assert second not in (None, first)
    await pit.bot.stop()
    await until(lambda: not running(second), "the worker to follow the bot out")


async def test_a_full_disk_refuses_changes_repeats_no_post_and_recovers(pit):
    await pit.open(threads="off")
    card = await pit.challenge()
    slow = pit.fail(pit.posts, times=1, delay=0.5)
    await pit.click(pit.blue, card, "Accept")
    await until(lambda: slow.hits, "the story to be under way")
    pit.bot.limit_files(1)

    refused = await pit.run(pit.gm, "gm adjust", fighter="Brakka", money=7)
    assert "disk is full" in refused.text
    assert refused.private
    assert "Brakka" in (await pit.run(pit.red, "stats")).text
    await asyncio.sleep(4)  # long enough for the bot to be ready and to have polled
    assert pit.bot.log.count("Free some disk space") == 1

    pit.bot.limit_files()
    assert "a grant of 9 gold" in (await pit.run(pit.gm, "gm adjust", fighter="Brakka", money=9)).text
    await pit.settled()
    assert pit.repeats == 0
    assert len(pit.having("Verify")) == 1
    assert pit.bot.rows("SELECT amount FROM ledger WHERE amount IN (7, 9)") == [(9,)]
    assert (await pit.bot.cli("check"))[0] == 0


async def test_nobody_misses_a_turn_because_the_machine_slept(pit):
    await pit.open("duel")
    await pit.fight()
    await pit.turn()
    deadline = pit.bot.value("SELECT deadline FROM matches")
    pit.bot.skip(days=9)
    await pit.run(pit.gm, "league set", key="pacing", value="1")
    await pit.bot.logged("deadlines have moved")
    await pit.settled()
    assert not pit.having("missed the turn")
    assert pit.bot.value("SELECT deadline FROM matches") - deadline == pytest.approx(9 * 86400, abs=60)


async def test_a_clock_that_jumps_and_is_put_right_brings_the_deadline_back(pit):
    await pit.open("duel")
    await pit.fight()
    await pit.turn()
    deadline = pit.bot.value("SELECT deadline FROM matches")
    for days, words in [(365, "If the clock is wrong"), (-365, "The clock has gone back")]:
        pit.bot.skip(days=days)
        await pit.run(pit.gm, "league set", key="pacing", value=str(int(days > 0)))
        await pit.bot.logged(words)
    assert pit.bot.value("SELECT deadline FROM matches") == pytest.approx(deadline, abs=60)
    assert pit.bot.value("SELECT day_offset FROM leagues") == 0


async def test_a_damaged_page_stops_the_bot_with_what_to_do(pit):
    await pit.open()
    await pit.bot.stop(signal.SIGTERM)
    page = pit.bot.value("SELECT rootpage FROM sqlite_master WHERE name = 'matches_by_due'")
    size = pit.bot.value("PRAGMA page_size")
    with pit.bot.database.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    await pit.bot.start()
    assert await pit.bot.ended() == 1
    assert "is damaged" in (last := pit.bot.log.splitlines()[-1])
    assert "`undercard check`" in last
    assert "backups" in last


async def test_a_backup_taken_during_play_can_be_restored_and_played_on(pit):
    await pit.open()
    card = await pit.challenge()
    accept = dict(card)
    backup = asyncio.create_task(pit.bot.cli("backup", "saved.db"))
    while not backup.done():
        await pit.run(pit.gm, "gm adjust", fighter="Brakka", money=1)
        await asyncio.sleep(0.05)
    assert await backup == (0, "Saved saved.db.\n")
    assert (await pit.bot.cli("check", UNDERCARD_DATABASE="saved.db"))[0] == 0
    await pit.click(pit.blue, card, "Accept")
    await pit.settled()

    await pit.bot.stop()
    for leftover in pit.bot.folder.glob("league.db-*"):
        leftover.unlink()
    shutil.copy(pit.bot.folder / "saved.db", pit.bot.database)
    await pit.bot.boot()
    assert "Record **0–0**" in (await pit.run(pit.red, "stats")).text
    await pit.settled()
    repeats = pit.repeats
    assert "The bell has rung" in (await pit.click(pit.blue, accept, "Accept")).text
    await pit.settled()
    assert pit.repeats == repeats, "Discord took new posts for those made before the restore"
    assert len(pit.having("Verify")) == 2
