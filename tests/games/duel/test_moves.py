import pytest

from bot.engine.dice import Dice
from bot.engine.errors import Refusal
from bot.engine.fights import Outcome
from bot.engine.game import Silence, TurnPolicy
from bot.games.duel.game import GAME
from bot.games.duel.sheet import DuelSettings
from tests.games.duel.ring import Ring, beast


def test_a_seeded_toss_decides_who_opens():
    bout = Ring(beast(), beast()).bout
    assert {GAME.fights.begin(bout, Dice(seed)).prompts[0].seat for seed in range(10)} == {0, 1}


def test_an_attack_hangs_until_its_target_takes_the_hit_and_acts():
    ring = Ring(beast(damage=2), beast()).play("attack")
    assert (ring.left(0), ring.left(1)) == ((6, 2, 3), (6, 3, 3))
    assert ring.prompt.text == (
        "Round 1 of 30. Ash's attack for 2 hangs over Briar. "
        "Attack, Counter, Recover, Rest, Change form and Call for help take the hit first, leaving 4 Stamina."
    )
    assert ring.play("attack").left(1) == (4, 2, 3)


def test_a_dodge_is_the_whole_post():
    ring = Ring(beast(), beast()).play("attack dodge")
    assert (ring.left(1), ring.prompt.seat) == ((6, 3, 2), 0)


def test_without_a_hanging_blow_there_is_no_dodge_or_counter():
    ring = Ring(beast(), beast())
    labels = [move.label for move in ring.prompt.moves]
    assert labels == ["Attack", "Recover", "Rest", "Change form", "Call for help", "Flee"]
    with pytest.raises(Refusal, match=r"Ash cannot make that move now\. Choose from Attack, Recover"):
        ring.play("counter")


def test_a_counter_costs_one_attack_doubles_damage_and_cannot_be_countered():
    ring = Ring(beast(), beast(damage=2)).play("attack counter")
    assert ring.left(1) == (5, 2, 3)
    assert "counter" not in ring.moves
    assert ring.play("attack").left(0) == (2, 1, 3)


def test_dodging_a_counter_needs_two_whole_dodges():
    assert Ring(beast(), beast()).play("attack counter dodge").left(0) == (6, 2, 1)
    assert "dodge" not in Ring(beast(dodge=1), beast()).play("attack counter").moves


def test_a_hit_that_subdues_leaves_no_time_to_strike_back():
    ring = Ring(beast(damage=6), beast(abilities=["quick_recovery"])).play("attack")
    assert list(ring.moves) == ["dodge", "rest", "flee"]
    assert ring.moves["rest"].warning == "Briar will be hit and subdued."
    assert ring.play("rest").outcome == Outcome(0, "subdual", 2, "1 round")


def test_a_punch_can_be_pulled_to_anything_from_one():
    ring = Ring(beast(damage=3), beast())
    (force,) = ring.moves["attack"].fields
    assert ([pick.value for pick in force.picks], force.value) == (["full", "2", "1"], "full")
    with pytest.raises(Refusal):
        ring.play("attack", force="0")
    assert ring.play("attack", force="1").play("attack").left(1)[0] == 5


def test_a_move_with_no_real_choice_has_no_fields():
    moves = Ring(beast(), beast()).play("attack").prompt.moves
    assert (len(moves), [move.key for move in moves if move.fields]) == (8, ["change_form"])


def test_an_empty_gauge_forces_a_rest_and_the_hanging_hit_lands_first():
    ring = Ring(beast(attack=1), beast(damage=2)).play("attack attack")
    assert list(ring.moves) == ["rest", "flee"]
    assert ring.play("rest").left(0) == (3, 1, 3)
    assert list(Ring(beast(), beast(dodge=1)).play("attack dodge attack").moves) == ["rest", "flee"]


def test_resting_on_the_last_stamina_is_a_collapse_after_a_warning():
    ring = Ring(beast(stamina=1), beast(stamina=2))
    assert ring.moves["rest"].warning == "Resting costs 1 Stamina, so Ash will collapse."
    assert ring.play("rest").outcome == Outcome(1, "exhaustion", 1, "1 round")
    assert not Ring(beast(stamina=2), beast()).moves["rest"].warning


def test_recover_gives_one_stamina_up_to_the_maximum():
    ring = Ring(beast(damage=2), beast()).play("attack recover recover")
    assert (ring.left(0)[0], ring.left(1)[0]) == (6, 5)


def test_recover_is_unlimited_unless_the_league_limits_it():
    assert "recover" in Ring(beast(), beast()).play("recover " * 12).moves
    assert "recover" in Ring(beast(), beast(), recover_limit=2).play("recover " * 2).moves
    assert "recover" not in Ring(beast(), beast(), recover_limit=2).play("recover " * 4).moves


def test_at_the_round_cap_the_higher_share_of_stamina_wins():
    ring = Ring(beast(stamina=10, damage=1), beast(stamina=5, damage=2), round_cap=2)
    assert ring.play("attack attack rest attack").outcome == Outcome(1, "round cap", 4, "2 rounds")
    assert (ring.left(0)[0], ring.left(1)[0]) == (7, 4)


def test_equal_shares_at_the_cap_draw_and_a_blow_still_hanging_never_lands():
    assert Ring(beast(), beast(), round_cap=1).play("recover attack").outcome.winner is None


def test_fleeing_avoids_the_hit_and_loses_even_when_a_rest_is_due():
    ring = Ring(beast(attack=1), beast(damage=6)).play("attack attack")
    assert ring.moves["flee"].warning
    assert ring.play("flee").outcome == Outcome(1, "flight", 3, "2 rounds")
    assert [event.kind for event in ring.steps[-1].events] == ["moved", "left", "ended"]


def test_the_settings_become_the_turn_policy():
    assert GAME.turns.policy(DuelSettings()) == TurnPolicy(72, Silence.DEFAULT, "required")
    changed = DuelSettings(turn_hours=5, on_silence="desk", prose="off")
    assert GAME.turns.policy(changed) == TurnPolicy(5, Silence.DESK, "off")


def test_a_gms_gauge_forces_a_rest_lifts_it_or_ends_the_duel():
    ring = Ring(beast(), beast())
    assert list(ring.set(0, "Dodge", 0).moves) == ["rest", "flee"]
    assert "attack" in ring.set(0, "dodge", 1).moves
    with pytest.raises(Refusal, match="Stamina can be from 0 to 6"):
        ring.set(1, "Stamina", 7)
    assert ring.set(1, "Stamina", 0).outcome.winner == 0
