from dataclasses import replace
from datetime import date

import pytest

from bot.engine.careers import Fate
from bot.engine.dice import Dice
from bot.engine.fights import Belt, Entrant, History, Kind, Outcome, Stake
from bot.games.arena.events import Action, Condition, Exchange
from bot.games.arena.game import GAME
from bot.games.arena.ratio import Results
from bot.games.arena.settings import Rules
from bot.games.arena.sheet import Gladiator
from tests.games.arena.support import WEDNESDAY, bout, career
from tests.support.dice import Scripted

MEDIUM = Action(60, 2, 3, 7)
MISS = Exchange(5, 0, 1, MEDIUM, MEDIUM, "parried", attacker_left=Condition(15, 30), defender_left=Condition(15, 30))
BEAST = Entrant("Wolf", 1, Gladiator(), kind=Kind.BEAST)


def settle(match, events=(MISS,), winner=0, dice=None):
    careers = [replace(career(match.settings), sheet=each.sheet.model_copy(deep=True)) for each in match.entrants]
    GAME.settle(match, careers, events, Outcome(winner, "surrender", len(events)), dice or Dice(1))
    return careers


def gains(fighter):
    return fighter.sheet.experience, fighter.balance, fighter.sheet.fans


def left_with(wounds, fatigue=20, dice=None, sheet=None, **rules):
    match = bout(Gladiator(), sheet or Gladiator(), rules=Rules(**rules))
    return settle(match, [replace(MISS, defender_left=Condition(wounds, fatigue))], dice=dice)[1]


def test_a_win_a_draw_and_a_loss_each_pay():
    winner, loser = settle(bout())
    assert (gains(winner), gains(loser)) == ((24, 60, 3), (12, 30, 0))
    assert gains(settle(bout(), winner=None)[0]) == (18, 45, 2)
    assert [(line.cause, line.memo) for line in winner.payments] == [("purse", "against Hob")]


@pytest.mark.parametrize(("kind", "experience"), [("first-blood", 18), ("no-surrender", 28)])
def test_experience_follows_the_risk(kind, experience):
    assert settle(bout(kind=kind))[0].sheet.experience == experience


def test_each_level_of_difference_is_worth_a_tenth():
    novice, veteran = settle(bout(Gladiator(), Gladiator(experience=225)))
    assert (novice.sheet.experience, veteran.sheet.experience - 225) == (36, 6)
    assert "reaches level 2" in novice.notes


def test_a_repeated_opponent_pays_less_and_then_nothing():
    winners = [settle(bout(history=History(recent=recent)))[0] for recent in range(1, 5)]
    assert [gains(winner) for winner in winners] == [(17, 42, 2), (10, 24, 1), (5, 12, 1), (0, 0, 0)]
    assert winners[-1].sheet.results.ratio == 1
    assert winners[0].notes[0] == "2 meetings in two weeks: 70% of the rewards"


def test_a_rematch_that_the_gm_booked_pays_in_full():
    assert gains(settle(bout(history=History(recent=9), booked=True))[0]) == (24, 60, 3)


def test_fans_and_a_title_raise_the_purse_and_the_house_lowers_it():
    assert settle(bout(Gladiator(fans=50), Gladiator()))[0].balance == 90
    assert settle(bout(title=Stake("Crown", Belt.WORLD)))[0].balance == 90
    assert settle(bout(Gladiator(), replace(BEAST, kind=Kind.HOUSE)))[0].balance == 36


def test_a_dull_fight_costs_the_loser_fans():
    assert settle(bout(Gladiator(), Gladiator(fans=20)), [MISS] * 30)[1].sheet.fans == 18


@pytest.mark.parametrize(("partner", "fans"), [("bad_boys", 21), ("good_guys", 23), ("newbies", 21)])
def test_teaming_with_another_faction_costs_fans(partner, fans):
    team = Gladiator(fans=20, faction="good_guys"), Gladiator(faction=partner)
    assert settle(bout(*team, Gladiator(), Gladiator(), kind="tag"))[0].sheet.fans == fans


def test_a_beast_gives_some_experience_one_fan_and_no_ratio_once_a_week():
    hunter = settle(bout(Gladiator(), BEAST))[0]
    assert (gains(hunter), hunter.sheet.results.ratio) == ((14, 18, 1), 1)
    assert "this week's 1 beast fight" in GAME.bar(hunter, [BEAST])
    assert not GAME.bar(hunter, [replace(BEAST, kind=Kind.HOUSE)])
    assert GAME.bar(replace(hunter, today=date(2027, 1, 10)), [BEAST])
    assert not GAME.bar(replace(hunter, today=date(2027, 1, 11)), [BEAST])


def test_a_league_can_do_without_beasts():
    assert "holds no beast fights" in GAME.bar(career(Rules(beasts_per_week=0)), [BEAST])


def test_an_exhibition_gains_nothing_not_even_first_aid_for_old_wounds():
    hurt = Gladiator(wounds_lost=5, fatigue_lost=15, style_wait=2)
    untouched = replace(MISS, attacker_left=Condition(10, 15))
    winner = settle(bout(hurt, Gladiator(), exhibition=True), [untouched])[0]
    assert (winner.sheet, winner.payments) == (hurt, [])


def test_a_forfeit_counts_only_for_the_ratio():
    winner, loser = settle(bout(), events=())
    assert gains(winner) == (0, 0, 0)
    assert [GAME.standing(each).text for each in (winner, loser)] == ["Ratio 2.00", "Ratio 0.50"]


def test_first_aid_gives_back_a_wound_and_ten_fatigue():
    assert left_with(8, 0).notes[-1] == "after first aid: Wounds 9/15, Fatigue 10/30, fit in 4 days"


def test_no_wounds_left_means_two_weeks_out_and_an_attribute_lost():
    maimed = left_with(0, dice=Scripted(3), death="on")
    assert (maimed.fate, maimed.sheet.tactics, maimed.sheet.wounds_left) == (Fate.ALIVE, 9, 1)
    assert GAME.bar(maimed, []) == "Vex is seriously injured, and can fight again in 14 days."


def test_gear_that_an_injury_makes_too_heavy_goes_into_the_locker():
    maimed = left_with(0, dice=Scripted(2), sheet=Gladiator(strength=15, weapon="Battle axe"))
    assert (maimed.sheet.weapon, maimed.sheet.locker) == ("Club", ["Battle axe"])


@pytest.mark.parametrize(("death", "fate"), [("on", Fate.DEAD), ("ask", Fate.IN_DOUBT), ("off", Fate.ALIVE)])
def test_below_zero_is_judged_before_first_aid_by_the_setting(death, fate):
    assert left_with(-1, death=death).fate is fate


def test_one_in_doubt_neither_fights_nor_heals_until_spared():
    fallen = left_with(-3)
    assert "between life and death" in GAME.bar(fallen, [])
    assert GAME.calendar.next_due(fallen) is None
    GAME.spare(fallen, Scripted(1))
    assert (fallen.fate, fallen.sheet.endurance, fallen.sheet.days_out) == (Fate.ALIVE, 9, 14)


def test_it_takes_four_wounds_to_fight():
    assert not GAME.bar(career(wounds_lost=11), [])
    assert "has 3 Wounds left and needs 4" in GAME.bar(career(wounds_lost=12), [])


@pytest.mark.parametrize(
    ("day", "shown", "ratio"),
    [(date(2026, 12, 31), "2 (1, 1)", 8 / 3), (WEDNESDAY, "2 (0, 1)", 2), (date(2027, 2, 1), "2 (0, 0)", 5 / 3)],
)
def test_results_weigh_three_then_two_then_one_as_the_months_roll_over(day, shown, ratio):
    results = Results().plus(date(2026, 11, 30), won=True).plus(date(2026, 12, 1), won=True)
    fighter = replace(career(results=results), today=day)
    rows = {row.label: row for section in GAME.describe(fighter) for row in section.rows}
    assert (rows["Victories"].text, GAME.standing(fighter).score) == (shown, ratio)
