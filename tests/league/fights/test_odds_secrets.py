"""Odds may rest only on what /stats shows."""

from dataclasses import replace
from datetime import date, timedelta
from enum import Enum
from types import SimpleNamespace
from typing import Literal, get_args, get_origin

import pytest
from pydantic import ValidationError

from bot.engine.careers import Career
from bot.engine.dice import Dice
from bot.engine.fights import Bout, Entrant
from bot.league.core.catalogue import GAMES
from bot.league.fights import odds

TODAY = date(2027, 1, 6)
OPENING_STEPS = 6


def values_of(shape):
    if get_origin(shape) is Literal:
        return list(get_args(shape))
    if isinstance(shape, type) and issubclass(shape, Enum):
        return list(shape)
    if get_origin(shape) in (tuple, list):
        return [[value] for value in values_of(get_args(shape)[0])]
    if get_origin(shape) is dict:
        return [{"strength": 1}]
    plain = {int: [0, 1, 3, 12, 250, 1000], bool: [True, False], date: [TODAY + timedelta(3)], str: ["other"]}
    return plain.get(shape) or [value for part in get_args(shape) for value in values_of(part)]


def variants(sheet):
    for name, field in type(sheet).model_fields.items():
        for value in values_of(field.annotation) if not field.is_required() else ():
            try:
                changed = type(sheet).model_validate(dict(sheet) | {name: value})
            except ValidationError:
                continue
            if changed != sheet:
                yield name, changed


def fought(game, career):
    """Return what happens in a few fights of the fighter whom the odds would use."""
    sheet = odds._public(SimpleNamespace(league=SimpleNamespace(game=game)), career).sheet
    story = []
    for kind in game.fights.types[:2]:
        sides = [side for side in range(kind.sides[0]) for _ in range(kind.per_side[0])]
        entrants = tuple(Entrant(f"Seat {seat}", side, sheet) for seat, side in enumerate(sides))
        bout = Bout(kind.key, entrants, career.settings)
        for seed in range(1 if game.turns else 6):
            step = game.fights.begin(bout, Dice(seed))
            for number in range(OPENING_STEPS):
                story.append(list(step.events))
                if step.outcome:
                    break
                choices = {prompt.seat: prompt.default for prompt in step.prompts}
                step = game.turns.advance(bout, step.state, choices, Dice(seed, number))
    return story


@pytest.mark.parametrize(
    ("key", "state"),
    [*((key, {}) for key in GAMES), ("wrestling", {"hospital_until": TODAY + timedelta(5)})],
)
def test_no_field_moves_the_odds_without_showing_on_the_sheet(key, state):
    game, rules = GAMES[key], GAMES[key].settings()
    sheet = game.builder.review(game.builder.templates[-1].answers, rules).sheet.model_copy(update=state)
    career = Career("Vex", sheet, rules, TODAY, game.currency(rules) if game.currency else None)
    rivals = [(name, replace(career, sheet=changed)) for name, changed in variants(sheet)]
    hidden = [(name, rival) for name, rival in rivals if game.describe(rival) == game.describe(career)]
    usual = fought(game, career)
    assert hidden
    assert [name for name, rival in hidden if fought(game, rival) != usual] == []
