from bot.engine.fights import Choice
from tests.games.duel.ring import Ring, beast


def test_the_default_dodges_a_blow_that_would_subdue():
    assert Ring(beast(damage=6), beast()).play("attack").prompt.default == Choice("dodge")


def test_the_default_takes_a_hit_for_a_counter_that_cannot_be_dodged():
    ring = Ring(beast(dodge=1, stamina=4), beast(damage=2)).play("attack")
    assert ring.prompt.default == Choice("counter", {"force": "full"})


def test_the_default_does_not_spend_a_last_attack_that_would_end_in_collapse():
    assert Ring(beast(attack=1, stamina=1), beast()).prompt.default.move == "recover"


def test_the_default_finds_its_second_wind_rather_than_fall():
    ring = Ring(beast(attack=1, abilities=["second_wind"]), beast(damage=6)).play("attack attack")
    assert ring.prompt.default.move == "second_wind"


def test_the_default_takes_the_form_that_finishes_a_resting_foe():
    wolf = beast(species="wolf", weight=90, dire_weight=90, upright_weight=170)
    ring = Ring(beast(attack=1, stamina=5), wolf).play("attack")
    while not ring.outcome:
        ring.play(ring.prompt.default.move, **ring.prompt.default.answers)
    assert (ring.outcome.winner, ring.duel.round, ring.duel.fighters[1].form) == (1, 2, "upright")


def test_the_default_picks_the_foe_it_can_finish():
    ring = Ring(beast(damage=2), beast(), beast(stamina=2)).set(2, "Dodge", 0)
    assert ring.prompt.default == Choice("attack", {"target": "2", "force": "full"})


def test_the_default_neither_flees_nor_calls_when_all_is_lost():
    ring = Ring(beast(attack=1, species="wolf"), beast(damage=9), bonuses=False).play("attack attack")
    assert {"flee", "howl"} < set(ring.moves)
    assert ring.prompt.default == Choice("rest")
