from dataclasses import replace

import pytest

from bot.engine.dice import Dice
from bot.engine.fights import Outcome
from bot.engine.simulation import tally
from bot.games.wrestling.cards import Chart
from bot.games.wrestling.charts import CHARTS
from bot.games.wrestling.game import GAME
from bot.games.wrestling.sheet import Stratagem, Trait
from tests.games.wrestling.ring import WEDNESDAY, bout_of, built, card, ring, roll
from tests.support.dice import Scripted


def control(match):
    return match.attacker.seat, match.level


def ending(match):
    return match.result and (match.result.ending, None if match.result.drawn else match.result.seat)


def after(match, *faces):
    roll(match, *faces)
    return match


def opened(match, *faces):
    match.dice = Scripted(*faces)
    match.ring_bell()
    return match


def test_a_tied_roll_off_is_rolled_again():
    assert control(opened(ring(card(), card()), 3, 3, 2, 5)) == (1, 1)


@pytest.mark.parametrize(
    ("move", "defender", "terms", "target"),
    [
        ("CLAW (+2)", card(), {"fatigue": 3}, 7),
        ("CLAW (+0)", card(injuries=3), {}, 4),
        ("CLAW (+0)", card(traits=(Trait.NAGGING_INJURIES,)), {}, 3),
        ("CLAW (+0)", card(pin="7(4)"), {"kind": "cage"}, 4),
        ("CLAW (+0)", card(pin="7(4)"), {"kind": "cage", "settings": {"cage_pins": True}}, 2),
    ],
)
def test_a_pin_roll_loses_at_its_target_and_not_above(move, defender, terms, target):
    def result(total):
        return ending(after(ring(card(move), defender, **terms), 1, total // 2, total - total // 2))

    assert (result(target), result(target + 1)) == (("pinfall", 0), None)


def test_a_hold_wins_by_submission():
    assert ending(after(ring(card("CLAW (+2) (hold)"), card()), 1, 1, 1)) == ("submission", 0)


def test_a_finisher_with_a_range_rolls_its_bonus_or_hands_over_level_3():
    assert ending(after(ring(card("DIVE (1-3)"), card()), 1, 3, 2, 3)) == ("pinfall", 0)
    assert control(after(ring(card("DIVE (1-3)"), card()), 1, 4)) == (1, 3)


@pytest.mark.parametrize(("mark", "rating"), [("ag", "agility"), ("pw", "power")])
def test_a_rated_move_needs_an_equal_or_better_rating(mark, rating):
    attacker = card(f"slam - 3 ({mark})", ratings={rating: 1})
    assert control(after(ring(attacker, card(ratings={rating: 1})), 1, 1)) == (0, 2)
    assert control(after(ring(attacker, card(ratings={rating: 0})), 1)) == (1, 2)


def test_a_foul_disqualifies_at_or_under_the_rating():
    assert ending(after(ring(card("low blow - 3 (dq)"), card()), 1, 2, 2)) == ("disqualification", 1)
    assert ending(after(ring(card("low blow - 3 (dq)"), card()), 1, 2, 3, 1)) is None


def test_with_no_disqualification_a_foul_needs_no_roll_and_adds_cage():
    assert roll(ring(card("chair - 3 (dq)"), card(), kind="no-dq"), 1, 1).corner.stamina == 16


def test_tactics_decide_whether_an_optional_move_is_declined():
    assert control(after(ring(card("deathjump (c)", risks="never"), card(), level=3), 1)) == (0, 2)
    assert control(after(ring(card("deathjump (c)"), card(ratings={"deathjump": "A"}), level=3), 1)) == (0, 2)
    assert control(after(ring(card("deathjump (c)"), card(), level=3), 1, 1, 3)) == (1, 2)


def test_a_choice_takes_the_stronger_move_unless_it_would_fail():
    attacker = card("jab - 1 or press - 3 (pw) (ch)", ratings={"power": 0})
    assert after(ring(attacker, card(ratings={"power": 0})), 1, 1).events[1].level == 3
    assert after(ring(attacker, card(ratings={"power": -1})), 1, 1).events[1].level == 1


def test_leaving_the_ring_rolls_on_its_chart_and_is_impossible_in_a_cage():
    coward = card(guard="down - 3 (lv)", retreats="always")
    assert after(ring(card(), coward), 1, 1, 2, 2).events[2].chart is Chart.RING
    assert roll(ring(card(), coward, kind="cage"), 1, 1).corner.stamina == 17


def test_a_team_move_is_rolled_again_without_a_partner():
    assert control(after(ring(card("sandwich - 3 (tag)"), card(), level=2), 1)) == (0, 2)


@pytest.mark.parametrize(
    ("chart", "gains"),
    [
        (Chart.ROPES, [15, 10, 6]),
        (Chart.TURNBUCKLE, [15, 10, 6]),
        (Chart.DEATHJUMP, [15, 10, 6]),
        (Chart.RING, [11, 7, 4]),
    ],
)
def test_the_thrown_wrestler_gains_in_so_many_of_36(chart, gains):
    table, totals = CHARTS[chart], [a + b for a in range(6) for b in range(6)]
    assert [sum(table.rows[column[t]].top == "thrown" for t in totals) for column in table.columns.values()] == gains


def test_every_column_has_eleven_totals_and_every_row_is_used():
    for table in CHARTS.values():
        assert [len(column) for column in table.columns.values()] == [11, 11, 11]
        assert {key for column in table.columns.values() for key in column} == set(table.rows)


def test_a_count_out_is_a_pin_roll_and_a_beaten_count_costs_a_kick_out():
    assert ending(after(ring(card("out of the ring"), card()), 1, 5, 5, 1, 1)) == ("count-out", 0)
    assert roll(ring(card("out of the ring"), card()), 1, 5, 5, 1, 2).corner.stamina == 16
    assert ending(after(ring(card("out of the ring"), card(), kind="no-dq"), 1, 5, 5)) is None


def test_both_can_be_counted_out_or_disqualified():
    assert ending(after(ring(card("out of the ring"), card()), 1, 4, 5, 1, 1, 1, 1)) == ("double count-out", None)
    assert ending(after(ring(card("out of the ring"), card()), 1, 4, 5, 1, 1, 6, 6)) == ("count-out", 1)
    melee = after(ring(card("into the turnbuckle"), card()), 1, 6, 6, 1, 1, 1, 1)
    assert ending(melee) == ("double disqualification", None)


def test_a_reversal_takes_over_on_level_1_once():
    match = ring(card(), card(guard="down - 3", reversals="early"))
    defender = roll(match, 1, 1)
    assert (control(match), defender.corner.stamina, defender.reversals) == ((1, 1), 20, 0)


def test_a_late_reversal_waits_for_a_pin_with_fatigue():
    assert control(after(ring(card(), card(guard="Pin")), 1, 1, 6, 6)) == (0, 3)
    assert control(after(ring(card(), card(guard="Pin"), fatigue=1), 1, 1)) == (1, 1)


def test_a_save_rerolls_a_lost_pin_for_2_fatigue():
    match = ring(card("CLAW (+2)"), card(push_level=3))
    assert (roll(match, 1, 1, 1, 2, 3).fatigue, ending(match)) == (2, None)
    assert ending(after(match, 1, 1, 1)) == ("pinfall", 0)


def test_a_second_save_follows_a_failed_one():
    assert ending(after(ring(card("CLAW (+2)"), card(push_level=5)), 1, 1, 1, 1, 1, 6, 6)) is None


def test_paying_no_upkeep_adds_1_to_the_target_of_a_save():
    assert ending(after(ring(card("CLAW (+2)"), card(push_level=3, upkeep_paid=0)), 1, 1, 1, 2, 3)) == ("pinfall", 0)


@pytest.mark.parametrize(("team", "traits", "need"), [("Pair", (), 6), ("", (), 4), ("", (Trait.TAG_SPECIALIST,), 6)])
def test_what_a_defensive_tag_needs(team, traits, need):
    match = ring(card(), card(), card(guard="hurt - 2 (tag)", traits=traits), card(), team=team)
    assert after(match, 1, 1, 6, 6).events[2].need == need


def test_one_offensive_tag_a_spell_refills_the_team():
    match = ring(card(tags="always"), card(tags="always"), card(), card(), level=2)
    match.attacker.corner.stamina = 3
    roll(match)
    assert (control(match), match.attacker.corner.stamina) == ((1, 2), 10)
    assert control(after(match, 1, 1)) == (1, 2)


def test_three_a_side_take_turns():
    match = ring(*[card(tags="always")] * 6, level=2)
    seats = []
    for _ in range(3):
        match.tagged = False
        seats.append(after(match).attacker.seat)
    assert seats == [1, 2, 0]


@pytest.mark.parametrize(("team", "tries"), [("Pair", 2), ("", 1)])
def test_a_partner_has_so_many_tries_at_breaking_up_a_pin(team, tries):
    match = ring(card("CLAW (+2)", tags="never"), card(), card(), card(), team=team)
    for _ in range(tries):
        assert ending(after(match, 1, 1, 1, 3)) is None
    assert ending(after(match, 1, 1, 1)) == ("pinfall", 0)


def test_a_manager_may_spoil_one_finisher_but_not_through_a_cage():
    managed = card(house_manager_until=WEDNESDAY)
    match = ring(card("CLAW (+2)"), managed)
    assert roll(match, 1, 3).corner.stamina == 15
    assert ending(after(match, 1, 1, 1)) == ("pinfall", 0)
    assert ending(after(ring(card("CLAW (+2)"), managed, kind="cage"), 1, 1, 1)) == ("pinfall", 0)


def test_the_side_with_more_stamina_opens_on_level_3_and_ten_more_is_a_squash():
    edge = opened(ring(card(), card(push_level=3), stamina=(20, 15)), 1, 6)
    assert (control(edge), edge.attacker.saves, edge.defender.saves, edge.defender.reversals) == ((0, 3), 0, 1, 2)
    squash = opened(ring(card(), card(push_level=3), stamina=(25, 15)), 1, 6)
    assert (squash.attacker.saves, squash.defender.saves, squash.defender.reversals) == (1, 0, 0)


def test_stratagems():
    ambush = opened(ring(card(stratagem=Stratagem.AMBUSH), card()), 1, 6)
    assert (control(ambush), ambush.defender.corner.stamina) == ((0, 3), 17)
    assert opened(ring(card(stratagem=Stratagem.REFEREE_DOUBLE), card()), 6, 1).defender.pin == 3
    armed = ring(card(stratagem=Stratagem.HIDDEN_OBJECT), card(), level=3, fatigue=1)
    assert (roll(armed, 6, 6).corner.stamina, armed.attacker.armed) == (13, False)


def test_a_time_limit_is_a_draw_and_a_match_without_one_still_ends():
    idle = card("double team")
    assert GAME.fights.begin(bout_of(idle, idle, minutes=10), Dice(1)).outcome == Outcome(
        None, "time limit", 33, "10:00"
    )
    assert GAME.fights.begin(bout_of(idle, idle), Dice(1)).outcome == Outcome(None, "time limit", 600, "180:00")


def test_equal_cards_are_even_and_a_squash_is_not():
    bout = bout_of(built(), built())
    equal = tally(GAME, bout, "balance", range(1000))
    assert 0.45 < equal.share(0) < 0.55
    assert equal.endings["pinfall"] > 750
    assert tally(GAME, replace(bout, stamina=(5, 15)), "balance", range(500)).share(1) > 0.8
