"""Bouts of any number of sides to test with."""

from dataclasses import replace

from bot.engine.dice import Dice
from bot.engine.fights import Belt, Bout, Entrant, Intruder, Plan, Stake
from bot.engine.story import Pronouns
from bot.games.wrestling.builder import assemble
from bot.games.wrestling.game import GAME
from bot.games.wrestling.settings import Promotion
from bot.games.wrestling.sheet import Stratagem
from tests.games.wrestling.ring import built

SHAPES = {
    "singles": [(1, 1)],
    "tag": [(2, 2), (4, 4)],
    "cage": [(1, 1)],
    "no-dq": [(1, 1)],
    "triple-threat": [(1, 1, 1)],
    "four-way": [(1, 1, 1, 1)],
    "battle-royal": [(1,) * 3, (1,) * 10, (1,) * 30],
    "ladder": [(1, 1), (1,) * 3, (1,) * 6],
    "barbed-wire": [(1, 1)],
    "tag-cage": [(2, 2), (3, 3)],
    "handicap": [(1, 2), (3, 1), (2, 3)],
}


def field(kind, sizes, sheet=None, **terms):
    """Sides of these sizes, all with one sheet."""
    sides = [side for side, size in enumerate(sizes) for _ in range(size)]
    entrants = (Entrant(f"Wrestler {seat}", side, sheet or built()) for seat, side in enumerate(sides))
    return Bout(kind, tuple(entrants), Promotion(), **terms)


def any_field(kind, dice, **terms):
    def wrestler(entrant):
        changes = {"push_level": dice.roll(6), "stratagem": dice.pick([None] * 20 + list(Stratagem))}
        sheet = assemble(dice.pick(GAME.builder.templates).answers).model_copy(update=changes)
        return replace(entrant, sheet=sheet, pronouns=dice.pick(list(Pronouns)))

    bout = field(kind, dice.pick(SHAPES[kind]), **terms)
    return replace(bout, entrants=tuple(map(wrestler, bout.entrants)))


def any_special(seed):
    """Any type, half of them worked."""
    dice = Dice("special", seed)
    kind = dice.pick(GAME.fights.types)
    finish = dice.pick([None, *kind.finishes])
    intruder = dice.pick([None, Intruder("Mad Dog", Pronouns.HE, dice.pick([None, 0, 1]))])
    winner = None if finish and finish.drawn else dice.pick([None, 0, 1])
    plan = dice.pick([None, Plan(winner, finish.name if finish else "", intruder)])
    title = None if kind.uneven else dice.pick([None, None, Stake("World Title", Belt.WORLD, dice.pick([None, 0, 1]))])
    return any_field(kind.key, dice, plan=plan, title=title, minutes=12 if finish and finish.timed else None)
