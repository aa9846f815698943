from datetime import timedelta

import pytest

from bot.engine.dice import Dice
from bot.games.arena.fame import change_fans
from bot.games.arena.game import GAME
from bot.games.arena.settings import Rules
from tests.games.arena.support import career


def live(fighter, days):
    last = fighter.today + timedelta(days)
    while (due := GAME.calendar.next_due(fighter)) and due <= last:
        fighter.today = due
        GAME.calendar.run_day(fighter, Dice(due))
    fighter.today = last
    return fighter.sheet.faction


@pytest.fixture
def rising():
    fighter = career(Rules(random_events=False), fans=9)
    change_fans(fighter, 1)
    return fighter


def test_a_newbie_with_fans_who_chooses_nothing_in_a_week_is_a_neutral(rising):
    assert (live(rising, 6), live(rising, 1), rising.sheet.fans) == ("newbies", "neutrals", 10)


def test_a_choice_in_time_stands(rising):
    GAME.editor.apply(rising, {"faction": "loners"})
    assert live(rising, 30) == "loners"


def test_a_newbie_who_loses_the_fans_again_need_not_choose(rising):
    change_fans(rising, -1)
    assert live(rising, 30) == "newbies"


def test_a_newbie_who_already_had_fans_gets_a_full_week_from_being_told():
    fighter = career(Rules(random_events=False), fans=40)
    assert (live(fighter, 7), live(fighter, 1)) == ("newbies", "neutrals")
