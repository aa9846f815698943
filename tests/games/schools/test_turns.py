"""Whole turns. In a duel the first two dice are the initiative."""

import pytest

from bot.engine.hexes import distance
from bot.games.schools.events import Armed, Attacked, Did, Exit, Grappled, Moved, Pushed
from bot.games.schools.manoeuvres import choose_target
from bot.games.schools.paths import walk
from bot.games.schools.state import Litter
from bot.games.schools.turn import play_turn
from tests.games.schools.ring import only, rolling, sheet, staged

A_MOVES_FIRST, B_MOVES_FIRST = (1, 1), (2, 1)
HIT, MISS, MISS_4 = (3, 3, 3), (4, 6, 6), (5, 5, 5, 5)
QUICK, SLOW = sheet("Longsword", dexterity=13), sheet("Longsword")


def turn(field, *faces, initiative=A_MOVES_FIRST):
    field.events.clear()
    play_turn(rolling(field, *initiative, *faces))
    assert not field.dice.left
    return field.events


def attackers(events):
    return [attack.seat for attack in only(Attacked, events)]


def test_the_higher_dexterity_strikes_first():
    field, *_ = staged(SLOW, QUICK)
    assert attackers(turn(field, *MISS, *MISS)) == [1, 0]


@pytest.mark.parametrize(("tie", "order"), [((1, 1), [0, 1]), ((2, 1), [1, 0])])
def test_a_tie_is_diced(tie, order):
    field, *_ = staged(SLOW, SLOW)
    assert attackers(turn(field, *tie, *MISS, *MISS)) == order


def test_five_damage_costs_two_dexterity_on_the_next_turn_only():
    field, *_ = staged(QUICK, SLOW)
    turns = [turn(field, *HIT, 2, 3, *MISS)[:], turn(field, *MISS, *MISS)[:], turn(field, *MISS, *MISS)]
    assert [only(Attacked, events)[1].need for events in turns] == [12, 10, 12]


def test_the_floored_lose_their_action_and_spend_the_next_turn_standing_up():
    field, _, b = staged(QUICK, SLOW)
    assert attackers(turn(field, *HIT, 4, 4, 2)) == [0]
    assert b.down
    assert [(attack.seat, attack.need) for attack in only(Attacked, turn(field, *MISS))] == [(0, 17)]
    assert not b.down


@pytest.mark.parametrize(("wish", "gap"), [("judgement", 1), ("close", 1), ("throw", 2)])
def test_hitting_unhit_pushes_and_the_wish_decides_whether_to_follow(wish, gap):
    field, a, b = staged(sheet("Longsword", dexterity=13, wish=wish), SLOW)
    turn(field, *HIT, 1, 1, *MISS)
    assert (b.at, distance(a.at, b.at)) == ((2, 0), gap)


def test_trading_hits_pushes_nobody():
    field, *_ = staged(QUICK, SLOW)
    assert not only(Pushed, turn(field, *HIT, 1, 1, *HIT, 1, 1))


def test_an_enemys_front_hexes_stop_a_move_and_the_rear_ones_do_not():
    for facing, end in [(4, (0, -1)), (1, (3, -1))]:
        field, a, b = staged(QUICK, SLOW, at=[(-2, -1), (0, 0)])
        b.facing = facing
        walk(field, a, [(q, -1) for q in range(-1, 4)], "advance")
        assert a.at == end


def test_a_fighter_can_attack_after_half_a_move():
    field, *_ = staged(QUICK, SLOW, start_distance=6)
    assert attackers(turn(field, *MISS, *MISS)) == [0, 1]


def test_more_than_half_a_move_leaves_no_attack_and_an_archer_gets_a_last_shot():
    field, a, _ = staged(QUICK, sheet("Longbow"), start_distance=7)
    assert [(attack.seat, attack.style) for attack in only(Attacked, turn(field, *MISS))] == [(1, "shot")]
    assert a.moved == 6


def test_a_cornered_archer_drops_the_bow_for_a_sword():
    field, a, _ = staged(sheet("Longbow", "Shortsword"), QUICK)
    turn(field, *MISS)
    assert (a.weapon, [litter.weapon for litter in field.melee.litter]) == ("Shortsword", ["Longbow"])


def test_switching_out_of_reach_keeps_both_weapons():
    field, a, _ = staged(sheet("Longsword", "2H Spear", wish="switch"), SLOW, start_distance=20)
    a.movement = 0
    turn(field)
    assert (a.weapon, a.spares, a.orders.wish) == ("2H Spear", ["Longsword"], "judgement")


def test_an_archer_steps_back_and_shoots():
    field, *_ = staged(sheet("Longbow"), sheet("Mace", armour="Plate"), at=[(0, 0), (5, 0)], start_distance=10)
    events = turn(field, *MISS)
    assert (only(Moved, events)[0].manner, only(Moved, events)[0].hexes) == ("retreat", 1)
    assert attackers(events) == [0]


def test_a_crossbow_shoots_every_other_turn():
    field, _, b = staged(sheet("Light Xbow"), sheet(), start_distance=9)
    b.movement = 0
    assert [attackers(turn(field, *faces)) for faces in (MISS, (), MISS)] == [[0], [], [0]]


@pytest.mark.parametrize(("dexterity", "blows"), [(11, [1]), (13, [])])
def test_only_a_quicker_foe_gets_a_blow_at_one_who_disengages(dexterity, blows):
    field, a, b = staged(sheet("Longbow", dexterity=dexterity), SLOW)
    assert attackers(turn(field, *MISS * len(blows))) == blows
    assert distance(a.at, b.at) == 2


def test_a_pike_charges_down_a_straight_lane():
    field, *_ = staged(sheet("Pike", strength=15, dexterity=13), SLOW, at=[(-3, 1), (1, 0)])
    assert only(Attacked, turn(field, *MISS, *MISS))[0].edge == "charge"


def test_a_pike_too_far_to_charge_sets_for_one():
    field, *_ = staged(sheet("Pike", strength=15, armour="Leather", dexterity=14), SLOW, start_distance=6)
    events = turn(field, *MISS, *MISS)
    assert Did(0, "set") in events
    assert (only(Attacked, events)[0].edge, only(Attacked, events)[0].need) == ("set", 14)


def test_a_defensive_fighter_counters_the_turn_after_a_miss():
    field, *_ = staged(sheet("Longsword", disposition="defensive", dexterity=14), SLOW)
    assert attackers(turn(field, *MISS_4)) == [1]
    counter, reply = only(Attacked, turn(field, *MISS, *MISS))
    assert (counter.seat, counter.edge, reply.need) == (0, "counter", 11)


def test_the_crowd_forces_an_attack_after_three_turns():
    field, *_ = staged(*[sheet("Longsword", disposition="defensive", dexterity=d) for d in (13, 12)])
    assert [attackers(turn(field)) for _ in range(3)] == [[], [], []]
    assert attackers(turn(field, *MISS, *MISS)) == [0, 1]


def test_a_defensive_fighter_dodges_arrows():
    field, *_ = staged(sheet("Longbow"), sheet("Mace", disposition="defensive"), start_distance=10)
    assert len(only(Attacked, turn(field, *MISS_4))[0].faces) == 4


@pytest.mark.parametrize(
    ("disposition", "faces", "order"), [("standard", MISS_4, [1]), ("aggressive", MISS * 2, [1, 0])]
)
def test_standard_covers_up_when_reeling_and_aggressive_does_not(disposition, faces, order):
    field, a, _ = staged(sheet("Longsword", dexterity=8, disposition=disposition), SLOW)
    a.reeling = True
    assert attackers(turn(field, *faces)) == order


def test_a_berzerker_throws_everything_and_prefers_two_hands():
    mad = sheet("Mace", "2H Sword", "Dagger", strength=14, disposition="berzerker")
    field, a, b = staged(mad, sheet(), start_distance=4)
    b.movement = 0
    thrown = [only(Attacked, turn(field, *MISS))[0] for _ in range(2)]
    assert [(attack.style, attack.weapon) for attack in thrown] == [("throw", "Dagger"), ("throw", "Mace")]
    assert a.weapon == "2H Sword"


def test_a_berzerker_with_a_shield_bashes_in_place_of_attacking():
    field, *_ = staged(sheet("Longsword", shield="Small shield", disposition="berzerker"), SLOW)
    assert only(Attacked, turn(field, *MISS, *MISS))[1].style == "bash"


def test_picking_up_a_weapon_counts_as_fallen():
    field, a, _ = staged(sheet(), SLOW)
    field.melee.litter += [Litter(a.at, "Pike", 1), Litter(a.at, "Mace", 1)]
    events = turn(field, *MISS)
    assert only(Attacked, events)[0].need == 16
    assert only(Armed, events) == [Armed(0, "Mace", 1)]


def test_a_wish_to_grapple():
    field, *_ = staged(sheet("Dagger", dexterity=13, wish="grapple"), SLOW)
    assert only(Grappled, turn(field, 1)) == [Grappled(0, 1, 1, "held")]


@pytest.mark.parametrize(("left", "faces", "out"), [(7, MISS * 2, None), (6, (), Exit.YIELDED)])
def test_the_fallback_takes_over_at_half_strength(left, faces, out):
    field, a, _ = staged(sheet("Longsword", fallback="yield"), QUICK)
    a.left = left
    turn(field, *faces)
    assert a.out is out


@pytest.mark.parametrize(
    ("target", "seat"), [("nearest", 1), ("weakest", 2), ("strongest", 3), ("archers", 4), ("2", 2)]
)
def test_choosing_a_target(target, seat):
    sheets = [SLOW, SLOW, sheet(strength=9), sheet(strength=15), sheet("Longbow")]
    _, a, *foes = staged(*sheets, kind="free-for-all", at=[(q, 0) for q in range(5)])
    a.orders = a.orders._replace(target=target)
    assert choose_target(a, foes).seat == seat


def test_a_second_attacker_goes_round_to_the_rear():
    field, *_ = staged(SLOW, sheet("Mace", dexterity=11), QUICK, sides=[0, 1, 0], at=[(0, 0), (1, 0), (3, -3)])
    first = only(Attacked, turn(field, *MISS * 3))[0]
    assert (first.seat, first.edge, first.need) == (2, "rear", 17)
