import pytest

from bot.engine.errors import Refusal
from bot.engine.fights import Belt, Outcome, Stake
from bot.games.duel.game import GAME
from tests.games.duel.ring import Ring, beast

callers = GAME.turns.reinforcements.callers


def test_teams_post_alternately_and_cannot_strike_their_own():
    ring = Ring(*[beast()] * 4, sides=[0, 0, 1, 1])
    assert ring.duel.order == (0, 2, 1, 3)
    assert [pick.label for pick in ring.moves["attack"].fields[0].picks] == ["Cinder", "Dusk"]


def test_one_blow_is_dodged_and_the_others_land():
    ring = Ring(beast(), beast(damage=3), beast()).play("attack attack", target="2")
    assert ring.moves["dodge"].fields[0].value == "1"
    assert ring.play("dodge", blow="0").left(2) == (3, 3, 2)


def test_a_counter_goes_only_at_a_hitter():
    ring = Ring(beast(), beast(), beast()).play("attack", target="1")
    assert ring.moves["counter"].fields == ()
    assert [blow.target for blow in ring.play("counter").duel.blows] == [0]


def test_bonuses_stack_against_each_foe_who_attacks():
    ring = Ring(beast(), beast(), beast(alpha=True, age=5))
    assert ring.left(2) == (6, 3, 3)
    assert ring.play("attack", target="2").left(2) == (7, 3, 4)
    assert ring.play("attack", target="2").left(2) == (8, 3, 5)
    assert ring.moves["attack"].note == "Take 2 damage. Strike for 3."


def test_a_departed_foe_takes_their_blow_and_damage_bonus_but_no_gauge_shrinks():
    ring = Ring(beast(), beast(), beast(alpha=True)).play("attack attack", target="2").withdraw(0)
    assert ring.left(2)[0] == 8
    assert ring.moves["attack"].note == "Take 1 damage. Strike for 2."


def test_a_melee_goes_on_until_one_is_left():
    ring = Ring(beast(), beast(), beast()).play("flee")
    assert (ring.prompt.seat, GAME.turns.active(ring.duel)) == (1, [1, 2])
    with pytest.raises(Refusal, match="Ash is already out"):
        ring.set(0, "Stamina", 3)
    assert ring.withdraw(1).outcome == Outcome(2, "forfeit", 1, "1 round")


def test_a_teams_share_of_stamina_counts_its_fallen():
    ring = Ring(*[beast()] * 3, sides=[0, 0, 1], round_cap=1).play("flee rest recover")
    assert ring.outcome.winner == 1


def test_a_howl_is_free_and_a_call_takes_the_post_but_neither_blocks_the_fight():
    ring = Ring(beast(species="wolf"), beast()).play("howl")
    assert (ring.prompt.seat, callers(ring.duel)) == (0, (0,))
    ring.play("attack call_for_help")
    assert (ring.prompt.seat, callers(ring.duel), ring.left(1)[0]) == (0, (0, 1), 5)


def test_one_ally_comes_and_joins_next_round():
    ring = Ring(beast(), beast()).play("call_for_help").join(0, beast())
    assert (ring.prompt.seat, callers(ring.duel)) == (1, ())
    assert ring.moves["attack"].fields == ()
    assert ring.play("recover").prompt.seat == 0
    assert "call_for_help" not in ring.moves
    assert ring.play("recover recover").prompt.seat == 2
    assert "call_for_help" not in ring.moves
    with pytest.raises(Refusal, match="no longer calling"):
        ring.join(0, beast())


def test_an_ally_on_the_way_fights_on_for_a_fallen_caller():
    ring = Ring(beast(species="wolf"), beast()).play("howl").join(0, beast()).play("flee")
    assert (ring.duel.round, ring.prompt.seat) == (2, 1)
    assert ring.play("flee").outcome.winner == 0
    assert "Cinder" in ring.told()[-1][0][-1].text


def test_an_ally_leaves_the_story_so_far_as_it_was():
    ring = Ring(beast(), beast()).play("call_for_help")
    before = ring.told()
    assert ring.join(0, beast(alpha=True)).told()[:2] == before


def test_a_call_lapses_with_its_caller_or_in_the_last_round():
    assert callers(Ring(beast(species="wolf"), beast(), beast()).play("howl flee").duel) == ()
    ring = Ring(beast(), beast(), round_cap=2).play("call_for_help recover recover")
    assert callers(ring.duel) == ()
    assert "call_for_help" not in ring.moves


def test_nobody_is_called_into_a_title_fight_or_past_eight_fighters():
    assert "call_for_help" not in Ring(beast(), beast(), title=Stake("Crown", Belt.WORLD)).moves
    assert "call_for_help" not in Ring(*[beast()] * 7).play("call_for_help").moves


def test_the_board_of_eight_has_a_line_each_and_the_hanging_blows():
    fighters, blows = Ring(*[beast()] * 8).play("attack attack", target="7").play("flee").board
    assert [row.text for row in fighters.rows[1:3]] == ["Stamina 6/6 · Attack 2/3 · Dodge 3/3 · Damage 1", "Fled"]
    assert len(fighters.rows) == 8
    assert [(row.label, row.text) for row in blows.rows] == [
        ("Over Holt", "Ash's attack for 1 and Briar's attack for 1")
    ]


def test_the_chart_follows_stamina_post_by_post():
    ring = Ring(beast(damage=3), beast()).play("attack attack attack rest")
    chart = GAME.fights.picture(ring.bout, ring.events)
    assert chart.tracks[1].points == ((0, 1), (1, 1), (2, 0.5), (3, 0.5), (4, 0))
    assert chart.alt == "Stamina over 4 posts. Ash ends on 83% and Briar ends on 0%."
