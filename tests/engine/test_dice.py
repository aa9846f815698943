from bot.engine.dice import Dice
from tests.support.dice import Scripted


def test_a_seed_gives_the_same_faces_in_every_release():
    assert Dice("seed", 0).faces(8) == (4, 5, 2, 2, 3, 3, 3, 6)


def test_each_step_has_its_own_stream():
    assert Dice("seed", 0).faces(8) != Dice("seed", 1).faces(8)


def test_weights_share_out_the_faces():
    assert [Scripted(face).weighted("abc", [2, 0, 1]) for face in (1, 2, 3)] == ["a", "a", "c"]
