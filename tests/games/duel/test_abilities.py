import pytest

from bot.games.duel import bonuses
from tests.games.duel.ring import Ring, beast


def test_a_feint_answers_a_counter_for_triple_damage_after_bonuses():
    ring = Ring(beast(abilities=["feint"], alpha=True), beast(stamina=10, abilities=["feint"])).play("attack")
    assert "feint" not in ring.moves
    ring.play("counter feint")
    assert not {"counter", "feint"} & set(ring.moves)
    assert ring.play("attack").left(1)[0] == 2


@pytest.mark.parametrize(("dodge", "offered"), [(3, False), (4, True)])
def test_dodging_a_feint_needs_four_dodges(dodge, offered):
    ring = Ring(beast(abilities=["feint"]), beast(dodge=dodge)).play("attack counter feint")
    assert ("dodge" in ring.moves) == offered


def test_a_feint_works_once_against_an_opponent():
    ring = Ring(beast(abilities=["feint"], attack=5), beast(dodge=5)).play("attack counter feint dodge attack counter")
    assert "feint" not in ring.moves


def test_quick_recovery_is_a_rest_that_gives_two_stamina_once_for_each_opponent():
    ring = Ring(beast(attack=1, abilities=["quick_recovery"]), beast(damage=3)).play("attack attack quick_recovery")
    assert ring.left(0) == (5, 1, 3)
    assert "quick_recovery" not in ring.play("recover").moves
    crowd = Ring(beast(abilities=["quick_recovery"]), beast(), beast()).play("quick_recovery recover recover " * 2)
    assert crowd.left(0)[0] == 6
    assert "quick_recovery" not in crowd.moves


def test_second_wind_replaces_a_forced_rest_once_and_keeps_the_turn():
    ring = Ring(beast(attack=1, abilities=["second_wind"]), beast()).play("attack attack")
    assert ring.moves["second_wind"].free
    assert (ring.play("second_wind").left(0), ring.prompt.seat) == ((6, 1, 3), 0)
    assert "dodge" in ring.moves
    assert list(ring.play("attack recover").moves) == ["rest", "flee"]


def test_a_cat_dodges_free_but_spends_the_dodge_and_cannot_then_rest():
    ring = Ring(beast(), beast(species="cat", dodge=1)).play("attack reflexes")
    assert (ring.left(1), ring.prompt.seat) == ((6, 3, 0), 1)
    assert list(ring.moves) == ["attack", "recover", "change_form", "call_for_help", "flee"]
    assert list(ring.play("attack attack").moves) == ["rest", "flee"]


def test_a_cat_still_dodges_only_one_blow_a_post():
    ring = Ring(beast(), beast(), beast(species="cat")).play("attack attack", target="2").play("reflexes")
    assert not {"dodge", "reflexes"} & set(ring.moves)


WOLF = beast(species="wolf", height=30, weight=90, upright_height=70, upright_weight=150)


def test_a_wolf_changes_form_free_once_a_post_and_keeps_what_was_spent():
    ring = Ring(beast(height=54), WOLF).play("attack dodge recover")
    assert (ring.left(0), ring.left(1)) == ((6, 2, 3), (6, 3, 4))
    ring.play("transform", form="upright")
    assert (ring.left(0), ring.left(1), ring.prompt.seat) == ((6, 2, 4), (6, 3, 2), 1)
    assert "transform" not in ring.moves
    assert ring.play("attack attack").left(0)[0] == 2


def test_changing_form_does_not_lift_a_forced_rest():
    wolf = WOLF.model_copy(update={"form": WOLF.forms[2], "dodge": 1})
    ring = Ring(beast(height=70, weight=150), wolf).play("attack dodge recover").play("transform", form="natural")
    assert ring.left(1)[2] == 3
    assert list(ring.moves) == ["rest", "howl", "flee"]


def test_a_hyena_drains_one_two_or_three_dodges():
    hyena, prey = beast(species="hyena", abilities=["feint"], stamina=9), beast(dodge=9, stamina=9)
    assert Ring(hyena, prey).play("attack counter").left(1)[2] == 8
    assert Ring(prey, hyena).play("attack counter attack").left(0)[2] == 7
    assert Ring(hyena, prey).play("attack counter feint attack").left(1)[2] == 5
    assert Ring(hyena, prey).play("attack dodge").left(1)[2] == 8


@pytest.mark.parametrize(("mercy", "free_to_act"), [(False, False), (True, True)])
def test_a_hyena_forces_two_rests_in_a_row_only_without_mercy(mercy, free_to_act):
    ring = Ring(beast(species="hyena"), beast(dodge=1), hyena_mercy=mercy).play("attack")
    assert list(ring.moves) == ["dodge", "rest", "flee"]
    assert ("attack" in ring.play("rest attack").moves) == free_to_act


@pytest.mark.parametrize(
    ("own", "other", "settings", "expected"),
    [
        ({"alpha": True}, {}, {}, {"alpha": 1}),
        ({"alpha": True}, {"alpha": True}, {}, {}),
        ({"height": 30}, {"height": 41}, {}, {}),
        ({"height": 30}, {"height": 65}, {}, {"small_target": 2}),
        ({"height": 10}, {"height": 90}, {}, {"small_target": 4}),
        ({"weight": 119}, {"weight": 100}, {}, {}),
        ({"weight": 159}, {"weight": 100}, {}, {"weight": 2}),
        ({"weight": 300}, {"weight": 100}, {}, {"weight": 4}),
        ({"age": 1}, {"age": 10}, {}, {"vigor": 9}),
        ({"age": 0}, {"age": 10}, {}, {}),
        ({"age": 10}, {"age": 0}, {}, {"wisdom": 10}),
        ({"age": 10}, {"age": 1}, {"age_cap": 3}, {"wisdom": 3}),
        ({"age": 1}, {"age": 10}, {"age_cap": 3}, {"vigor": 3}),
        ({"age": 1, "alpha": True, "weight": 300}, {}, {"bonuses": False}, {}),
    ],
)
def test_bonuses(own, other, settings, expected):
    ring = Ring(beast(**own), beast(**other), **settings)
    assert bonuses.against(ring.bout, ring.duel, 0, 1) == expected


def test_bonuses_raise_the_gauges_and_the_damage_from_the_start():
    ring = Ring(beast(alpha=True, age=2, height=20, weight=110), beast())
    assert (ring.left(0), ring.left(1)) == ((7, 5, 4), (6, 3, 5))
    assert ring.moves["attack"].note == "Strike for 3."


def test_another_species_changes_form_at_the_cost_of_its_post_and_takes_what_hangs():
    ring = Ring(beast(height=32, weight=90), beast(height=32, weight=90)).play("attack")
    assert [(pick.value, pick.note) for pick in ring.moves["change_form"].fields[0].picks] == [
        ("dire", "Damage 2, with 3 Dodges left."),
        ("upright", "Damage 2, with 3 Dodges left."),
    ]
    ring.play("change_form")
    assert (ring.left(1), ring.prompt.seat) == ((5, 3, 3), 0)
    assert bonuses.damage(ring.bout, ring.duel, 1, 0) == 2


def test_another_species_spends_a_post_to_change_back_too():
    ring = Ring(beast(), beast()).play("change_form recover")
    assert "transform" not in ring.moves
    assert ring.play("change_form", form="natural").prompt.seat == 1


def test_a_wolf_has_only_the_free_change_and_nobody_changes_instead_of_resting():
    assert "change_form" not in Ring(beast(species="wolf"), beast()).moves
    assert "change_form" not in Ring(beast(attack=1), beast()).play("attack recover").moves
