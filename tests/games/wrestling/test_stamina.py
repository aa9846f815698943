"""Every worked example of the Stamina Rules, and the rulings around them."""

from bot.games.wrestling.corners import Corner, lose_stamina
from tests.games.wrestling.ring import card, ring, roll


def worn(worker):
    return worker.corner.stamina, worker.fatigue


def test_hurt_takes_17_to_15():
    assert worn(roll(ring(card(), card(), stamina_left=17), 1, 1)) == (15, 0)


def test_down_with_2_left_gives_a_fatigue_and_leaves_19():
    assert worn(roll(ring(card(), card(guard="down - 3"), stamina_left=2), 1, 1)) == (19, 1)


def test_a_made_tag_brings_the_partner_in_at_10_before_any_loss():
    match = ring(card(), card(), card(guard="hurt - 2 (tag)"), card(), team="Pair", stamina_left=1, fatigue=3)
    assert worn(roll(match, 1, 1, 2, 3)) == (10, 3)
    assert (match.attacker.seat, match.attacker.fatigue, match.level) == (3, 0, 1)


def test_a_failed_tag_leaves_9_and_a_fourth_fatigue():
    match = ring(card(), card(), card(guard="hurt - 2 (tag)"), card(), team="Pair", stamina_left=1, fatigue=3)
    assert worn(roll(match, 1, 1, 3, 4)) == (9, 4)


def test_kicking_out_of_pin_4_1_takes_18_to_17():
    assert worn(roll(ring(card(), card(guard="Pin", pin="4(1)"), stamina_left=18), 1, 1, 3, 3)) == (17, 0)


def test_kicking_out_of_pin_7_4_with_1_left_gives_a_fatigue_and_17():
    # 5 would lose if the Fatigue came before the roll.
    assert worn(roll(ring(card(), card(guard="Pin", pin="7(4)"), stamina_left=1), 1, 1, 2, 3)) == (17, 1)


def test_escaping_a_finisher_with_pin_5_2_costs_5():
    assert worn(roll(ring(card("ANKLE VICE (+2)"), card(pin="5(2)")), 1, 2, 3)) == (15, 0)


def test_an_add_1_move_makes_hurt_cost_5_and_a_kick_out_of_pin_6_3_cost_6():
    boot = card("lead boot - 3 (add 1)")
    assert worn(roll(ring(boot, card()), 1, 1)) == (15, 0)
    assert worn(roll(ring(boot, card(guard="Pin", pin="6(3)"), stamina_left=15), 1, 1, 3, 3)) == (9, 0)


def test_a_thrower_sent_into_the_table_loses_cage_1_and_the_other_takes_level_3():
    match = ring(card("out of the ring", ratings={"cage": 1}), card())
    thrown = roll(match, 1, 1, 2)
    assert (match.attacker, match.level, match.defender.corner.stamina) == (thrown, 3, 19)


def test_a_throw_into_the_cage_adds_cage_2_to_hurt_for_4():
    match = ring(card("out of the ring"), card(), kind="cage")
    assert worn(roll(match, 1, 1)) == (16, 0)
    assert match.events[1].level == 3


def test_a_fatigue_point_on_the_double_team_chart_is_3_stamina():
    assert worn(roll(ring(card("double team"), card(), card(), card()), 1, 4, 5)) == (7, 0)


def test_exactly_0_gives_a_fatigue_and_a_large_loss_can_give_two():
    corner = Corner(pool=5, stamina=2)
    assert (lose_stamina(corner, 2), corner.stamina) == (1, 5)
    assert (lose_stamina(corner, 11), corner.stamina) == (2, 4)


def test_add_1_applies_even_when_the_defender_counters():
    match = ring(card("slam - 2 (add 1)"), card(guard="arm drag - 2"))
    defender = roll(match, 1, 1)
    assert (worn(defender), match.attacker, match.level) == ((17, 0), defender, 2)


def test_blood_adds_cage_to_the_next_defense_only():
    match = ring(card("out of the ring"), card(guard="down - 3"), kind="cage")
    assert roll(match, 1, 1).bloodied
    match.attacker.sheet = card()
    assert worn(roll(match, 1, 1)) == (10, 0)
    assert worn(roll(match, 1, 1)) == (7, 0)


def test_blood_adds_cage_to_every_escape():
    match = ring(card(), card(guard="Pin"))
    match.bloody(match.defender)
    assert [worn(roll(match, 1, 1, 6, 6)) for _ in range(2)] == [(16, 0), (12, 0)]


def test_without_stamina_only_escapes_and_add_1_give_fatigue():
    plain = {"stamina_rules": False}
    assert roll(ring(card(), card(guard="down - 3"), settings=plain), 1, 1).fatigue == 0
    assert roll(ring(card(), card(guard="Pin"), settings=plain), 1, 1, 6, 6).fatigue == 1
    assert roll(ring(card("slam - 2 (add 1)"), card(guard="Pin"), settings=plain), 1, 1, 6, 6).fatigue == 2


def test_a_worked_match_uses_stamina_even_where_the_league_does_not():
    assert worn(roll(ring(card(), card(), settings={"stamina_rules": False}, stamina=(None, 8)), 1, 1)) == (6, 0)
