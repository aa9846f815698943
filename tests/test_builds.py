"""The search for a build that solves a game, and the strong builds that it has found."""

import pytest

from bot.engine.content import Sheet
from bot.engine.dice import Dice
from tests.bench.search import Space, climb, neighbour, numbers
from tests.bench.spaces import SPACES


class Toy(Sheet):
    height: int
    reach: int


def test_the_climb_reaches_a_peak_that_is_far_from_every_template():
    def make(answers):
        toy = Toy.model_validate(answers)
        return toy if toy.height + toy.reach <= 12 else None

    asked = [numbers("height", 0, 12), numbers("reach", 0, 12)]
    templates = {"Stump": {"height": "1", "reach": "0"}}
    space = Space(None, None, make, lambda _: asked, templates, spending=["height", "reach"])
    space.play = lambda toy, _rival, _seat: toy.height**2 * toy.reach / 1000
    assert climb(space, space.rivals(), effort=1) == {"height": "8", "reach": "4"}


@pytest.mark.parametrize("name", SPACES)
def test_every_template_and_known_strong_build_is_legal(name):
    space = SPACES[name]()
    assert all(space.rivals())
    assert all(map(space.make, space.suspects))


@pytest.mark.parametrize("name", SPACES)
def test_every_space_can_be_walked(name):
    space, dice = SPACES[name](), Dice(name)
    start = next(iter(space.templates.values()))
    walked = [neighbour(space, start, dice, changes) for changes in (1, 2, 3, 8, 20)]
    assert any(space.make(each) != space.make(start) for each in walked if each)


@pytest.mark.parametrize(("name", "most"), [("arena", 0.65), ("wrestling", 0.65), ("schools", 0.70)])
def test_the_strongest_known_build_does_not_solve_its_game(name, most):
    space = SPACES[name]()
    assert space.share(space.make(space.suspects[0]), space.rivals(), 1000) <= most
