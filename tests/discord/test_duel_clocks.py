"""What a duel's call and /me say of a deadline, when its player is away or late."""

from datetime import timedelta

import pytest


@pytest.fixture
async def duel(server):
    await server.found("duel", away_days=2, on_silence="desk")
    await server.fight()
    server.mover = server.turn()[0]
    server.began = server.now()
    return server


def hours_given(duel, seen):
    """Return how long after the first call a message says that the move is due."""
    due = int(seen.text.split("ue <t:")[1].split(":")[0])
    return round((due - duel.began.timestamp()) / timedelta(hours=1).total_seconds())


async def go_away(duel):
    home = await duel.mover.click(await duel.mover.slash("me"), "Away")
    await duel.wait()
    return home


async def test_one_who_is_away_is_shown_the_last_moment_and_no_longer_hurried(duel):
    await duel.wait(hours=60)
    assert "Time is running out" in duel.turn()[1]
    assert hours_given(duel, await go_away(duel)) == hours_given(duel, duel.turn()[1]) == 72 + 48
    assert "Time is running out" not in duel.turn()[1]


async def test_one_who_stays_away_beyond_the_limit_is_reminded(duel):
    await go_away(duel)
    await duel.wait(hours=110)
    call = duel.turn()[1]
    assert ("Time is running out" in call, "is away" in call, hours_given(duel, call)) == (True, False, 120)


async def test_an_extension_adds_its_hours_and_no_more_to_time_away(duel):
    await go_away(duel)
    await duel.wait(hours=100)
    await duel.gm.slash("gm turn extend", hours=10)
    assert hours_given(duel, duel.turn()[1]) == 72 + 48 + 10


async def test_a_late_move_that_is_on_the_desk_still_waits_in_me(duel):
    await duel.wait(hours=73)
    assert duel.posted("missed the deadline")
    home = await duel.mover.slash("me")
    assert ("Move in #1" in home.buttons, "due <t:" in home) == (True, False)


async def test_taking_a_move_back_forgives_no_other_players_miss(duel):
    await duel.set(on_silence="default")
    await duel.wait(hours=73)
    await duel.move("Recover")
    await duel.gm.slash("gm turn back")
    await duel.move("Recover")
    await duel.wait(hours=73)
    assert duel.posted("missed a second turn in a row")
