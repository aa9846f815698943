"""What a duel's call and /me say of a deadline, when its player is away or late."""

import re

import pytest

from bot.league.fights import turns
from bot.league.fights.turns import Press
from bot.league.gm import adjusting, moderation
from bot.league.players import home
from tests.support.hall import MONDAY
from tests.support.screen import Screen


@pytest.fixture
async def screen(hall):
    await hall.found("duel", pacing=0, away_days=2, prose="off")
    await hall.enter(hall.red, "Ash")
    await hall.enter(hall.blue, "Birch", 1)
    await hall.fight(hall.red, "Birch", hall.blue)
    opens = (await turns.details(hall.gm, 1)).asks[0].fighter.name
    hall.first, hall.second = (hall.red, hall.blue) if opens == "Ash" else (hall.blue, hall.red)
    screen = Screen(hall)
    await screen.settle()
    return screen


def hours(moment):
    return (moment - MONDAY.timestamp()) / 3600


async def call(screen, **span):
    """Wait, and return the call's words, with the hour of the duel at which it says that the move is due."""
    await screen.hall.wait(**span)
    await screen.check()
    (shown,) = screen.find("Flee")
    return shown.text, hours(int(re.search(r"Due <t:(\d+)", shown.text)[1]))


async def recover(who):
    turn = await turns.own_turn(who, 1)
    await turns.make_move(who, Press(1, turn.step_id, turn.asks[0].prompt.seat, "recover"), {})


async def test_one_who_is_away_is_shown_the_last_moment_and_no_longer_hurried(screen):
    assert "Time is running out" in (await call(screen, hours=60))[0]
    (duty,) = (await home.set_away(screen.hall.first, away=True)).memberships[0].duties
    text, due = await call(screen)
    assert (hours(duty.due_at.timestamp()), due, "Time is running out" in text) == (120, 120, False)


async def test_one_who_stays_away_beyond_the_limit_is_reminded(screen):
    await home.set_away(screen.hall.first, away=True)
    text, due = await call(screen, hours=110)
    assert ("Time is running out" in text, "is away" in text, due) == (True, False, 120)


async def test_an_extension_adds_its_hours_and_no_more_to_time_away(screen):
    await home.set_away(screen.hall.first, away=True)
    await call(screen, hours=100)
    await moderation.extend(screen.hall.gm, 1, 10)
    assert (await call(screen))[1] == 130


async def test_a_late_move_that_is_on_the_desk_still_waits_in_me(screen):
    await screen.hall.set(on_silence="desk")
    await screen.hall.wait(hours=73)
    (duty,) = (await home.home(screen.hall.first)).memberships[0].duties
    assert (duty.text, duty.due_at) == ("Your turn in Ash vs Birch", None)


async def test_taking_a_move_back_forgives_no_other_players_miss(screen):
    hall = screen.hall
    await hall.wait(hours=73)
    await recover(hall.second)
    await moderation.take_back(hall.gm, 1)
    await recover(hall.second)
    await hall.wait(hours=73)
    assert (await hall.match(1)).ending == "forfeit"


@pytest.mark.parametrize("on_silence", ["desk", "default"])
async def test_a_new_player_does_not_inherit_a_missed_turn(screen, on_silence):
    hall = screen.hall
    await hall.set(on_silence=on_silence)
    await hall.wait(hours=73)
    if on_silence == "default":
        await recover(hall.second)
    name = "Ash" if hall.first is hall.red else "Birch"
    await adjusting.adjust(hall.gm, adjusting.Adjustment(name, owner=adjusting.Player(hall.green.user_id, "green")))
    assert (await call(screen))[1] == 73 + 72
    await hall.wait(hours=73)
    assert not (await hall.match(1)).over
