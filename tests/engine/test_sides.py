import pytest

from bot.engine.content import Settings, Sheet
from bot.engine.fights import Bout, Entrant, Outcome, placed


def test_a_sides_foes_are_everyone_on_every_other_side():
    bout = Bout("melee", tuple(Entrant("Vex", side, Sheet()) for side in (0, 1, 2, 1, 0)), Settings())
    assert (bout.foes(1), bout.foe_sides(1)) == ([0, 2, 4], [0, 2])


def test_equal_scores_share_a_place_and_use_up_the_next():
    assert placed([5, 9, 1, 5]) == (2, 1, 4, 2)


@pytest.mark.parametrize(
    ("outcome", "places"),
    [
        (Outcome(1, "ruling", 0), (2, 1, 2)),
        (Outcome(None, "agreement", 0), (1, 1, 1)),
        (Outcome(1, "subdual", 9, placings=(3, 1, 2)), (3, 1, 2)),
    ],
)
def test_every_outcome_gives_places(outcome, places):
    assert outcome.places(range(3)) == places
