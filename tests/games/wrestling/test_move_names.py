import pytest

from bot.engine.errors import Refusal
from bot.games.wrestling import builder, editor
from bot.games.wrestling.settings import Promotion
from bot.games.wrestling.talent import STYLES
from tests.games.wrestling.ring import built, career, offer, take


def name_fields(wrestler):
    return editor.pages(wrestler)[2].fields


@pytest.mark.parametrize("taken", ["move", "finisher", "chart"])
def test_a_move_cannot_take_another_name_on_the_card(taken):
    wrestler = career()
    first, second, *_ = name_fields(wrestler)
    chart = next(move for move in wrestler.sheet.moves if move.chart)
    name = {"move": second.value, "finisher": wrestler.sheet.finisher.name, "chart": chart.name}[taken]
    with pytest.raises(Refusal, match="already has a move called"):
        editor.apply(wrestler, {first.key: name.upper()})
    assert wrestler.sheet == built()


def test_two_moves_can_swap_names_but_not_take_the_same_new_one():
    wrestler = career()
    first, second, *_ = name_fields(wrestler)
    with pytest.raises(Refusal):
        editor.apply(wrestler, {first.key: "zap", second.key: "zap"})
    editor.apply(wrestler, {first.key: second.value, second.key: first.value})
    assert [field.value for field in name_fields(wrestler)[:2]] == [second.value, first.value]


def test_neither_a_finisher_nor_a_learnt_move_can_take_the_name_of_another():
    wrestler = career(built(experience=2))
    name, slot = name_fields(wrestler)[4].value, offer(wrestler, "new-move").fields[0].picks[0].value
    assert builder.review({"finisher": name}, Promotion()).sheet is None
    with pytest.raises(Refusal):
        editor.apply(wrestler, {"finisher": name})
    with pytest.raises(Refusal):
        take(wrestler, "new-move", slot=slot, name=wrestler.sheet.finisher.name)


def test_a_new_style_brings_its_weight_and_finisher_but_keeps_what_was_typed():
    shown = {field.key: field.value for field in builder.pages({}, Promotion())[0].fields}
    giant = builder.follow(shown, shown | {"style": "giant"})
    assert (giant["weight"], giant["finisher"]) == (str(STYLES["giant"].weight), STYLES["giant"].finisher)
    own = giant | {"finisher": "Last Orders"}
    flyer = builder.follow(own, own | {"style": "high-flyer", "weight": "333"})
    assert (flyer["weight"], flyer["finisher"]) == ("333", "Last Orders")
