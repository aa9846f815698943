import pytest

from bot.engine.dice import Dice
from bot.games.schools.fight import LAST_TURN
from bot.games.schools.game import GAME
from tests.games.schools.ring import bout_of, sheet


class Brawl:
    def __init__(self, sides, kind="free-for-all"):
        self.bout = bout_of(*[sheet("Mace")] * len(sides), sides=sides, kind=kind)
        self.melee = GAME.fights.begin(self.bout, Dice()).state

    def fall(self, seat, turn):
        self.melee.turn = turn
        return GAME.turns.set_gauge(self.bout, self.melee, seat, "Strength", 0, Dice()).outcome

    def forfeit(self, seat, turn):
        self.melee.turn = turn
        return GAME.turns.withdraw(self.bout, self.melee, seat, Dice()).outcome


def test_sides_are_placed_by_the_turn_on_which_their_last_fighter_fell():
    brawl = Brawl([0, 0, 1, 2, 3])
    for seat, turn in ((0, 1), (2, 2), (4, 2)):
        brawl.fall(seat, turn)
    assert brawl.fall(1, 5).placings == (2, 3, 1, 3)


def test_a_forfeit_is_placed_below_a_side_that_fell_before_it():
    brawl = Brawl([0, 1, 2])
    brawl.fall(1, 1)
    assert brawl.forfeit(0, 6).placings == (3, 2, 1)


@pytest.mark.parametrize(("kind", "placings"), [("free-for-all", (3, 1, 2, 4)), ("clash", (1, 1, 1, 4))])
def test_when_time_runs_out_only_a_decision_counts_damage(kind, placings):
    brawl = Brawl([0, 1, 2, 3], kind)
    for fighter, dealt in zip(brawl.melee.fighters, (1, 7, 4, 9), strict=True):
        fighter.dealt = dealt
    assert brawl.fall(3, LAST_TURN).placings == placings
