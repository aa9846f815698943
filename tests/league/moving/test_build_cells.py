"""A roster's Build cell is read at a cost that lets the longest roster fit the worker's limit."""

from dataclasses import replace

import pytest

from bot.engine.errors import Refusal
from bot.league.core.catalogue import GAMES
from bot.league.moving import cells


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_builders_pages_are_made_once_for_a_row_and_once_for_the_roster(game):
    made, wanted = [], {key: value for key, value in game.builder.templates[0].answers.items() if value}

    def pages(answers, rules):
        made.append(answers)
        return game.builder.pages(answers, rules)

    counting = replace(game, builder=replace(game.builder, pages=pages))
    typed = "; ".join(f"{key}={value}" for key, value in wanted.items())
    assert [cells.build(counting, game.settings(), "", typed) for _ in range(3)] == [wanted] * 3
    assert len(made) == 4


def test_a_cell_that_is_nearly_all_spaces_is_refused_by_its_words():
    game = GAMES["arena"]
    with pytest.raises(Refusal, match="as key=value"):
        cells.build(game, game.settings(), "", "strength   =  9; a" + " " * 1900 + "b")
