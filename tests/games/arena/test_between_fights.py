from dataclasses import replace
from datetime import date

import pytest

from bot.engine.dice import Dice
from bot.engine.errors import Refusal
from bot.engine.fights import Belt, Kind
from bot.games.arena.days import RANDOM_EVENTS, befall
from bot.games.arena.game import GAME
from bot.games.arena.settings import Rules
from bot.games.arena.sheet import Gladiator
from tests.games.arena.support import bout, career, fights

QUIET = Rules(random_events=False)
EVENTS = {event.key: event for event in RANDOM_EVENTS}


def days(fighter):
    while due := GAME.calendar.next_due(fighter):
        fighter.today = due
        GAME.calendar.run_day(fighter, Dice(due))
        yield due


def test_two_wounds_heal_a_day_and_one_on_the_last_two_days():
    fighter = career(QUIET, wounds_lost=6, fatigue_lost=20)
    healing = [(fighter.sheet.wounds_lost, fighter.sheet.fatigue_lost) for _ in days(fighter)]
    assert healing == [(4, 5), (2, 0), (1, 0), (0, 0)]
    assert not fighter.notes


def test_a_league_can_heal_less_often():
    fighter = career(Rules(random_events=False, heal_days=3), wounds_lost=3)
    assert GAME.condition(fighter) == "Wounds 12/15, Fatigue 30/30, fit in 5 days"
    assert list(days(fighter)) == [date(2027, 1, 8), date(2027, 1, 11)]


def test_the_seriously_injured_are_cleared_after_fourteen_days():
    fighter = career(QUIET, wounds_lost=14, days_out=14)
    assert list(days(fighter))[-1] == date(2027, 1, 20)
    assert fighter.news == ["The surgeons have cleared Vex to fight again."]
    assert not GAME.bar(fighter, [])


def test_a_fit_player_waits_for_monday_and_the_house_for_nothing():
    assert GAME.calendar.next_due(career()) == date(2027, 1, 11)
    assert GAME.calendar.next_due(replace(career(), kind=Kind.HOUSE)) is None


def test_the_week_ahead_lists_healing_monday_and_the_months_end():
    assert GAME.calendar.coming(career(wounds_lost=1)) == [
        "Fully fit in 1 day",
        "Random events on Monday, in 5 days",
        "The Ratio's month ends in 26 days",
    ]


@pytest.mark.parametrize(("day", "rules", "some"), [(11, Rules(), True), (12, Rules(), False), (11, QUIET, False)])
def test_random_events_come_on_mondays_where_the_league_has_them(day, rules, some):
    fighter = replace(career(rules), today=date(2027, 1, day))
    for seed in range(20):
        GAME.calendar.run_day(fighter, Dice(seed))
    assert bool(fighter.notes) is some


@pytest.mark.parametrize(
    ("key", "changes", "gold", "public"),
    [
        ("interview", {"interview": True}, 0, False),
        ("special", {"fans": 23}, 0, True),
        ("sponsor", {"fans": 19}, 50, True),
        ("good_training", {"experience": 5}, 0, False),
        ("very_good_training", {"experience": 10}, 0, False),
        ("accident", {"wounds_lost": 2}, 0, False),
        ("serious_accident", {"wounds_lost": 4}, 0, True),
        ("present", {}, 0, False),
        ("merchandise", {}, 35, False),
    ],
)
def test_each_random_event(key, changes, gold, public):
    for seed in range(8):
        fighter = career(fans=20)
        befall(fighter, EVENTS[key], Dice(seed))
        assert (fighter.sheet, fighter.balance) == (Gladiator(**{"fans": 20} | changes), gold)
        assert "Vex" in (fighter.news if public else fighter.notes)[0]


def test_an_accident_never_takes_the_last_wound():
    fighter = career(wounds_lost=12)
    befall(fighter, EVENTS["serious_accident"], Dice(1))
    assert fighter.sheet.wounds_left == 1


@pytest.mark.parametrize(("standing", "fee"), [({}, 10), ({"belt": Belt.TAG}, 15), ({"contender": True}, 15)])
def test_an_interview_pays_once_when_it_is_written(standing, fee):
    fighter = replace(career(interview=True), **standing)
    assert not GAME.roleplays.kinds(fighter)[1].closed
    GAME.roleplays.post(fighter, "interview")
    GAME.roleplays.post(fighter, "interview")
    assert fighter.balance == fee
    assert "Nobody has asked" in GAME.roleplays.kinds(fighter)[1].closed


def test_a_roleplay_earns_only_what_the_gm_awards():
    fighter = career(fans=8)
    assert GAME.roleplays.post(fighter, "roleplay")
    assert (fighter.sheet.fans, fighter.balance, GAME.roleplays.kinds(fighter)[0].fallback) == (8, 0, None)
    GAME.roleplays.judge(fighter, "roleplay", {"fans": "3"})
    assert fighter.notes == [
        "+3 Fan-Factor",
        "must join a faction with /fighter edit within 7 days, or be one of the Neutrals",
    ]


@pytest.mark.parametrize(("fans", "award", "after"), [(99, "5", 100), (1, "-2", 0)])
def test_fan_factor_stays_between_0_and_100(fans, award, after):
    fighter = career(fans=fans)
    GAME.roleplays.judge(fighter, "roleplay", {"fans": award})
    assert fighter.sheet.fans == after


def test_style_changes_one_step_at_a_time_two_fights_apart():
    fighter = career(style="aggressive")
    with pytest.raises(Refusal, match="one step at a time"):
        GAME.editor.apply(fighter, {"style": "defensive"})
    GAME.editor.apply(fighter, {"style": "normal"})
    for step, wait in zip(fights(bout(), 2), ("2 more fights", "1 more fight"), strict=True):
        with pytest.raises(Refusal, match=wait):
            GAME.editor.apply(fighter, {"style": "defensive"})
        GAME.settle(bout(), [fighter, career()], step.events, step.outcome, Dice(1))
    GAME.editor.apply(fighter, {"style": "defensive"})
    assert fighter.sheet.style == "defensive"


def test_style_is_fixed_by_a_challenge_but_leaving_it_alone_is_no_change():
    fighter = replace(career(), committed=True)
    GAME.editor.apply(fighter, {"style": "normal"})
    with pytest.raises(Refusal, match="once a challenge is made or accepted"):
        GAME.editor.apply(fighter, {"style": "aggressive"})


def test_a_newbie_joins_a_faction_at_ten_fans_for_nothing():
    with pytest.raises(Refusal, match="Fan-Factor 10, not 9"):
        GAME.editor.apply(career(fans=9), {"faction": "loners"})
    fighter = career(fans=10)
    GAME.editor.apply(fighter, {"faction": "good_inc"})
    assert (fighter.sheet.fans, fighter.news) == (10, ["Vex has joined Good Inc."])


def test_a_switch_costs_a_quarter_and_uses_the_leagues_names():
    fighter = career(Rules(faction_loners="Wolves"), fans=40, faction="bad_boys")
    assert "Wolves" in [pick.label for pick in GAME.editor.pages(fighter)[1].fields[0].picks]
    GAME.editor.apply(fighter, {"faction": "loners"})
    assert (fighter.sheet.fans, fighter.news) == (30, ["Vex has walked out on Bad Boys and joined Wolves."])


def test_moves_can_be_renamed_until_the_second_fight():
    fighter = replace(career(), fights=1)
    GAME.editor.apply(fighter, {"offensive_move": "Moonfall", "defensive_move": "Closed Gate"})
    assert fighter.notes == ["Offensive move: Moonfall"]
    fighter.fights = 2
    assert [page.label for page in GAME.editor.pages(fighter)] == ["Style", "Faction"]
    with pytest.raises(Refusal, match="keep their names"):
        GAME.editor.apply(fighter, {"offensive_move": "Sunfall"})
