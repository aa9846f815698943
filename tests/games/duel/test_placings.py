from tests.games.duel.ring import Ring, beast


def test_a_melee_is_placed_by_who_lasted():
    ring = Ring(*[beast()] * 4).set(2, "Stamina", 0).play("flee").set(3, "Stamina", 0)
    assert ring.outcome.placings == (3, 1, 4, 2)


def test_a_forfeit_is_placed_below_a_side_that_fell_before_it():
    ring = Ring(*[beast()] * 4).withdraw(3).set(0, "Stamina", 0).withdraw(1)
    assert ring.outcome.placings == (2, 3, 1, 4)


def test_at_the_round_cap_those_left_are_placed_by_stamina_and_can_tie():
    ring = Ring(*[beast()] * 4, round_cap=1).set(3, "Stamina", 0).set(0, "Stamina", 2).play("rest rest rest")
    assert (ring.outcome.winner, ring.outcome.placings) == (None, (3, 1, 1, 4))


def test_those_who_left_in_an_unrecorded_order_are_level():
    ring = Ring(*[beast()] * 4).play("flee flee")
    ring.duel.gone = ()
    assert ring.play("flee").outcome.placings == (3, 3, 2, 1)
