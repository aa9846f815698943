"""Asking for sealed orders."""

from functools import lru_cache

from bot.engine.fights import Choice, Move, Prompt
from bot.engine.forms import Pick
from bot.engine.hexes import distance
from bot.games.schools.field import Field
from bot.games.schools.ground import RAID, RAIDERS
from bot.games.schools.orders import TARGETS, WISHES, Orders, Target, order_fields
from bot.games.schools.state import Fighter

GIVE_ORDERS = "orders"
CARRY_ON = Move("carry-on", "Carry on", "Keep the current orders")
_NAMED_FOES = 25 - len(TARGETS)  # a list holds 25


def prompts(field: Field) -> list[Prompt]:
    """Ask everyone who is still in the fight."""
    return [_ask(field, fighter) for fighter in field.active()]


def _ask(field: Field, fighter: Fighter) -> Prompt:
    entrants, foes, orders = field.bout.entrants, field.foes(fighter), fighter.orders
    if orders.target.isdigit() and field.melee.fighters[int(orders.target)].out:
        fighter.orders = orders = orders._replace(target=Target.NEAREST.value)
    if len(foes) > _NAMED_FOES:
        foes.sort(key=lambda foe: (str(foe.seat) != orders.target, distance(foe.at, fighter.at)))
    named = tuple([(foe.seat, entrants[foe.seat].name) for foe in foes[:_NAMED_FOES]])
    raiding = field.bout.type == RAID.key and fighter.side == RAIDERS
    return _prompt(fighter.seat, entrants[fighter.seat].name, orders, named, raiding)


@lru_cache(maxsize=256)  # odds replay one bout thousands of times
def _prompt(seat: int, name: str, orders: Orders, foes: tuple[tuple[int, str], ...], raiding: bool) -> Prompt:
    kinds = [pick for pick in TARGETS if raiding or pick.value != Target.BUILDINGS or pick.value == orders.target]
    targets = (*kinds, *(Pick(str(foe), label) for foe, label in foes))
    give = Move(GIVE_ORDERS, "Give orders", "Nobody else sees them", order_fields(orders, targets, WISHES))
    return Prompt(seat, f"What are your orders for {name}?", (give, CARRY_ON), Choice(CARRY_ON.key), sealed=True)
