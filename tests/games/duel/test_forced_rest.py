from tests.games.duel.ring import Ring, beast


def test_a_forced_rest_stays_due_when_the_foe_grows_taller():
    ring = Ring(beast(species="wolf", height=30), beast(dodge=1, height=30, weight=125)).play("attack dodge")
    ring.play("transform", form="upright").play("attack")
    assert ring.left(1)[2] == 3
    assert set(ring.moves) == {"rest", "flee"}
    assert "attack" in ring.play("rest recover").moves


def test_a_forced_rest_stays_due_when_an_older_foe_joins_in():
    ring = Ring(beast(attack=1, age=2), beast(age=2), beast(age=5))
    ring.play("attack", target="1").play("recover").play("attack", target="0")
    assert ring.left(0)[1] == 3
    assert set(ring.moves) == {"rest", "flee"}
