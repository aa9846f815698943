import pytest

from bot.games.arena.exchange import act, arm, blow, exchange, outwit, tire, turns_the_tables
from bot.games.arena.sheet import Gladiator
from tests.support.dice import Scripted

FUMBLE, WEAK, MEDIUM, GOOD, BRILLIANT = 1, 16, 56, 86, 96
NO_SLIP = 100


def armed(seat=0, **sheet):
    return arm(Gladiator(**sheet), seat, seat)


def play(*faces, attacker=None, defender=None):
    dice = Scripted(*faces)
    event = exchange(5, attacker or armed(), defender or armed(1), dice)
    assert not dice.left
    return event


@pytest.mark.parametrize(("percentile", "grade"), [(15, 0), (16, 1), (55, 1), (56, 2), (85, 2), (95, 3), (96, 4)])
def test_the_d100_draws_a_grade_from_the_bands(percentile, grade):
    assert act(armed(), 0, Scripted(percentile, 1)).grade == grade


def test_style_trades_a_point_between_attack_and_parry():
    fighters = [armed(style=style) for style in ("defensive", "normal", "aggressive")]
    assert [(fighter.attack, fighter.parry) for fighter in fighters] == [(-1, 1), (0, 0), (1, -1)]


def test_a_fumble_costs_a_point_of_fatigue_and_the_initiative():
    event = play(FUMBLE, 6)
    assert (event.result, event.attacker_left.fatigue, turns_the_tables(event)) == ("fumble", 29, True)


def test_a_tie_is_parried_and_tactics_decides_who_attacks_next():
    event = play(MEDIUM, 3, WEAK, 5, 4, 12)
    assert (event.result, turns_the_tables(event)) == ("parried", False)


def test_a_good_parry_takes_the_initiative_without_a_contest():
    assert turns_the_tables(play(MEDIUM, 3, GOOD, 3))


def test_a_hit_costs_wounds_and_fatigue_and_keeps_the_initiative():
    event = play(GOOD, 5, WEAK, 2, NO_SLIP, attacker=armed(weapon="Short sword"))
    assert (event.result, event.wounds, event.fatigue) == ("hit", 3, 3)
    assert event.defender_left == (12, 27)
    assert not turns_the_tables(event)


def test_a_d100_at_or_under_tactics_slips_the_blow():
    assert play(GOOD, 5, WEAK, 2, 10, 20, 1).result == "slipped"
    assert play(GOOD, 5, WEAK, 2, 11).result == "hit"


def test_a_winded_gladiator_parries_two_worse():
    assert play(WEAK, 1, GOOD, 3, defender=armed(1, fatigue_lost=20)).parry.score == 7
    assert play(WEAK, 1, GOOD, 3, defender=armed(1, fatigue_lost=19)).parry.score == 9


def test_what_armour_and_endurance_stop_costs_only_fatigue():
    sword = armed(weapon="Short sword")
    assert blow(sword, armed(), 5) == (3, 3)
    assert blow(sword, armed(endurance=14), 5) == (2, 3)
    assert blow(sword, armed(armour="Breastplate"), 5) == (0, 3)


def test_piercing_halves_protection_and_shock_adds_only_fatigue():
    assert blow(armed(weapon="Spear"), armed(armour="Breastplate"), 5) == (1, 3)
    assert blow(armed(weapon="Mace"), armed(armour="Breastplate"), 6) == (0, 4)


def test_an_offensive_special_move_beats_any_ordinary_parry():
    event = play(BRILLIANT, 6, BRILLIANT, 5)
    assert (event.result, event.wounds, event.fatigue) == ("special", 2, 8)


def test_a_defensive_special_move_beats_even_that_and_hurts_the_attacker():
    event = play(BRILLIANT, 6, BRILLIANT, 6)
    assert (event.result, event.attacker_left, event.defender_left) == ("counter", (15, 25), (15, 30))
    assert turns_the_tables(event)


def test_a_tied_contest_is_rolled_again():
    assert outwit(armed(tactics=13), armed(), Scripted(8, 10, 9, 10)) == (9, 10, True)


def test_half_of_tactics_counts_for_the_initiative_and_all_of_it_for_a_tag():
    assert not outwit(armed(tactics=18), armed(), Scripted(5, 10)).won
    assert outwit(armed(tactics=18), armed(), Scripted(5, 10), tagging=True).won


def test_a_feeble_blow_costs_a_single_point_of_fatigue():
    assert blow(armed(strength=5, weapon="Quarterstaff"), armed(), 5) == (0, 1)


@pytest.mark.parametrize(
    ("sheet", "left"), [({}, 21), ({"armour": "Scale shirt"}, 19), ({"endurance": 18}, 24), ({"fatigue_lost": 25}, 1)]
)
def test_effort_grows_with_load_shrinks_with_endurance_and_spares_the_last_point(sheet, left):
    fighter = armed(**sheet)
    for _ in range(22):
        tire(fighter)
    assert fighter.fatigue == left
