from datetime import date

import pytest

from bot.engine.careers import Career
from bot.engine.dice import Dice
from bot.engine.errors import Refusal
from bot.engine.fights import Bout, Entrant
from bot.engine.simulation import play_out
from bot.league.core import values
from bot.league.core.catalogue import GAMES
from bot.league.gm import adjusting
from bot.league.gm.adjusting import Adjustment
from bot.league.gm.sheet_fields import SheetField


async def adjust(hall, game, field, value):
    await hall.found(game)
    await hall.enter(hall.red, "Ada")
    return await adjusting.adjust(hall.gm, Adjustment("Ada", field, value))


@pytest.mark.parametrize(
    ("game", "field", "typed", "stored", "said"),
    [
        ("wrestling", "push_points", "+0.5", 50, "from 0 to 0.5"),
        ("wrestling", "push_points", "1,25", 125, "to 1.25"),
        ("wrestling", "push_level", "iii", 3, "from I to III"),
        ("wrestling", "push_level", "+1", 2, "to II"),
        ("duel", "abilities", "Feint, Second Wind", ("feint", "second_wind"), "to Feint, Second Wind"),
        ("duel", "abilities", "none", (), "to none"),
        ("duel", "rating", "1,200", 1200, "to 1200"),
        ("arena", "weaponskill", "5% 5% 30% 30% 30%", (5, 5, 30, 30, 30), "to 5, 5, 30, 30, 30"),
    ],
)
async def test_a_field_is_typed_as_the_sheet_shows_it(hall, game, field, typed, stored, said):
    assert said in await adjust(hall, game, field, typed)
    assert getattr(await hall.sheet("Ada"), field) == stored


@pytest.mark.parametrize(
    ("game", "field", "typed", "cause"),
    [
        ("wrestling", "push_points", "50", "a number from 0 to 1.99"),
        ("wrestling", "experience", "9" * 20, "from 0 to 1000000"),
        ("duel", "abilities", "feint, feint", "Quick Recovery, Feint and Second Wind, each once"),
        ("duel", "rating", "1" + "0" * 20, "from 0 to 4000"),
        ("arena", "strength", "12.5", "a whole number from 5 to 20"),
        ("arena", "strength", "lots", "a whole number from 5 to 20"),
    ],
)
async def test_a_value_out_of_range_is_refused_in_words(hall, game, field, typed, cause):
    with pytest.raises(Refusal, match=cause):
        await adjust(hall, game, field, typed)


def extremes(field):
    """Return what to type for each end of a range, each named value, and an empty list."""
    if type(field.slot.value) is int:
        return [field.shown(each) for each in field.limits]
    emptied = ["none"] if field.slot.key in ("abilities", "weapons", "weapon", "armour", "shield") else []
    return [*map(field.shown, field.choices), field.shown(field.slot.value), *emptied]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_field_at_each_end_of_its_range_survives_a_fight_and_its_settlement(game):
    rules = game.settings(round_cap=10)  # keeps duels short
    plain = game.builder.review(game.builder.templates[0].answers, rules).sheet
    kind, money = next(each for each in game.fights.types if each.offered), game.currency and game.currency(rules)
    for slot in values.slots(plain):
        field = SheetField(slot, plain, rules)
        for typed in extremes(field):
            sheet, value = values.changed(plain, slot, field.read(typed))
            assert typed == "none" or field.shown(value) == typed
            bout = Bout(kind.key, (Entrant("Ada", 0, sheet), Entrant("Bo", 1, plain)), rules)
            steps = list(play_out(game, bout, typed))
            assert game.fights.tell(bout, [step.events for step in steps], Dice(typed))
            careers = [
                Career(each.name, each.sheet.model_copy(deep=True), rules, date(2027, 1, 6), money)
                for each in bout.entrants
            ]
            game.settle(bout, careers, [e for step in steps for e in step.events], steps[-1].outcome, Dice(typed))
            for career in careers:
                assert game.describe(career)
                assert game.sheet.model_validate_json(career.sheet.model_dump_json()) == career.sheet


async def test_an_adjustment_that_changes_nothing_says_so(hall):
    await hall.found("arena")
    await hall.enter(hall.red, "Ash")
    assert await adjusting.adjust(hall.gm, Adjustment("Ash", "wins", "0")) == "Adjusted Ash: wins left at 0."
