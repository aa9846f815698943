"""What each game tells the league about its fields and roster columns."""

from dataclasses import replace

import pytest

from bot.engine.markers import Marker, marked
from bot.league.core.catalogue import GAMES

ORDERS = ("disposition", "target", "wish", "fallback")


def built(game):
    return game.builder.review(game.builder.templates[0].answers, game.settings()).sheet


def test_schools_keeps_orders_out_of_exports_but_leaves_a_bout_those_that_it_was_fought_with():
    game = GAMES["schools"]
    assert marked(game.sheet, Marker.NOT_EXPORTED) == (*ORDERS, "routine")
    assert marked(game.sheet, Marker.NOT_EXPORTED_IN_BOUTS) == ("routine",)
    assert game.turns.secret_state


@pytest.mark.parametrize("key", GAMES)
def test_a_field_that_can_be_left_out_has_a_default(key):
    sheet = GAMES[key].sheet
    left_out = {name for marker in ~Marker.NOT_ADJUSTABLE for name in marked(sheet, marker)}
    assert [name for name in left_out if sheet.model_fields[name].is_required()] == []


@pytest.mark.parametrize(
    ("key", "name", "cell"),
    [
        ("arena", "finisher", "Moon Fall"),
        ("duel", "rating", "1234"),
        ("wrestling", "finisher", "Moon Fall"),
        ("wrestling", "push", "III, 0.8"),
    ],
)
def test_a_roster_column_shows_what_it_read(key, name, cell):
    sheet, column = built(GAMES[key]), GAMES[key].builder.column(name)
    column(sheet, cell)
    assert column.show(sheet) == cell


def test_a_column_can_be_a_bare_function():
    game = GAMES["duel"]
    builder = replace(game.builder, columns={"age": lambda sheet, typed: setattr(sheet, "age", int(typed))})
    sheet, column = built(game), builder.column("age")
    column(sheet, "11")
    assert (sheet.age, column.advice, column.show) == (11, "Optional. The game's rules say what it takes.", None)
