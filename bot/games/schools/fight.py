"""A fight as the league runs it: a few turns, then a pause for orders."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from bot.engine.dice import Dice
from bot.engine.display import Gauge
from bot.engine.fights import Choice, Outcome, Step, placed
from bot.engine.game import Silence, TurnPolicy
from bot.engine.names import counted
from bot.games.schools.events import Ended, Event, Exit, Left
from bot.games.schools.field import Field
from bot.games.schools.ground import CLASH, DEFENDERS, RAID, for_real
from bot.games.schools.harm import falls_at, remove
from bot.games.schools.muster import muster
from bot.games.schools.orders import Orders
from bot.games.schools.prompts import GIVE_ORDERS, prompts
from bot.games.schools.settings import SchoolSettings
from bot.games.schools.sheet import SchoolBout
from bot.games.schools.state import Melee
from bot.games.schools.turn import play_turn, sides_left

SchoolStep: TypeAlias = Step[Melee, Event]

TURNS_A_STEP = 2
LAST_TURN = 40
LAST_TURN_OF_A_RAID = 60
TOTAL_HOURS = 48
_ENDINGS = {Exit.YIELDED: "surrender", Exit.WITHDRAWN: "forfeit"}


def policy(settings: SchoolSettings) -> TurnPolicy:
    """Tell the league how long to wait for orders."""
    live = settings.fight_orders == "live"
    return TurnPolicy(settings.turn_hours, Silence.STANDING, live=live, total_hours=TOTAL_HOURS)


def begin(bout: SchoolBout, dice: Dice) -> SchoolStep:
    """Put everyone on the field and ask for opening orders."""
    return _pause(Field(bout, muster(bout), dice))


def advance(bout: SchoolBout, melee: Melee, choices: Mapping[int, Choice], dice: Dice) -> SchoolStep:
    """Take new orders and play two turns, or one if it leaves somebody heavily wounded."""
    for seat, choice in choices.items():
        if choice.move == GIVE_ORDERS:
            melee.fighters[seat].orders = melee.fighters[seat].orders.amended(choice.answers)
    field = Field(bout, melee, dice)
    for _ in range(TURNS_A_STEP):
        play_turn(field)
        if _over(field) or any(fighter.taken >= falls_at(fighter) for fighter in field.active()):
            break
    return _pause(field)


def gauges(_bout: SchoolBout, melee: Melee, seat: int) -> Sequence[Gauge]:
    """Offer the GM the Strength of a fighter who is still in."""
    fighter = melee.fighters[seat]
    return [] if fighter.out else [Gauge("Strength", fighter.left, fighter.strength, "strength")]


def set_gauge(bout: SchoolBout, melee: Melee, seat: int, _label: str, value: int, dice: Dice) -> SchoolStep:
    """Set the Strength that a fighter has left. At 0 they are out."""
    field, fighter = Field(bout, melee, dice), melee.fighters[seat]
    if not fighter.out:
        fighter.left = value
        if not value:
            remove(field, fighter, Exit.KNOCKED_OUT)
    return _pause(field)


def withdraw(bout: SchoolBout, melee: Melee, seat: int, dice: Dice) -> SchoolStep:
    """Take a fighter off the field."""
    field = Field(bout, melee, dice)
    if not melee.fighters[seat].out:
        remove(field, melee.fighters[seat], Exit.WITHDRAWN)
    return _pause(field)


def drop_orders(bout: SchoolBout, melee: Melee, seat: int, dice: Dice) -> SchoolStep:
    """Put a fighter back on the orders that everyone begins with."""
    melee.fighters[seat].orders = Orders()
    return Step(melee, [], prompts(Field(bout, melee, dice)))


def _over(field: Field) -> bool:
    last = LAST_TURN_OF_A_RAID if field.bout.type == RAID.key else LAST_TURN
    return field.melee.turn >= last or len(sides_left(field)) < 2


def _pause(field: Field) -> SchoolStep:
    melee = field.melee
    field.events.append(melee.seen())
    if not _over(field):
        return Step(melee, field.events, prompts(field))
    winner, ending = _result(field)
    field.events.append(Ended(winner, ending))
    length = counted(melee.turn, "turn") if melee.turn else ""
    return Step(
        melee,
        field.events,
        outcome=Outcome(winner, ending, melee.turn, length, placings=_placings(field, winner, ending)),
    )


def placings(bout: SchoolBout, melee: Melee) -> tuple[int, ...]:
    """Place the sides as the fight stands."""
    return _placings(Field(bout, melee, Dice("unused")), None, "")


def felled_by(events: Sequence[Event], seat: int) -> int | None:
    """Return who put a fighter out."""
    return next((event.by for event in reversed(events) if isinstance(event, Left) and event.seat == seat), None)


def _placings(field: Field, winner: int | None, ending: str) -> tuple[int, ...]:
    """Place the sides still in, by damage dealt in a decision, then the rest by their last turn, and forfeits last."""
    melee, left = field.melee, sides_left(field)

    def score(side: int) -> tuple[bool, bool, bool, int]:
        own = [melee.fighters[seat] for seat in field.bout.seats(side)]
        if side in left:
            return side == winner, True, True, sum(fighter.dealt for fighter in own) if ending == "decision" else 0
        # A withdrawal comes between turns, so after any fall of the same number.
        turn, forfeited = max((melee.out_on.get(fighter.seat, 0), fighter.out is Exit.WITHDRAWN) for fighter in own)
        return False, False, not forfeited, turn

    return placed([score(side) for side in field.bout.sides])


def _result(field: Field) -> tuple[int | None, str]:
    sides = sides_left(field)
    if len(sides) < 2:
        how = next(event.how for event in reversed(field.events) if isinstance(event, Left))
        killing = how is Exit.KILLED and for_real(field.bout) and field.settings.death == "on"
        return sides[0] if sides else None, "killing blow" if killing else _ENDINGS.get(how, "knock-out")
    if field.bout.type in (RAID.key, CLASH.key):
        return DEFENDERS if field.bout.type == RAID.key else None, "nightfall"
    dealt: Counter[int] = Counter()
    for fighter in field.melee.fighters:
        if fighter.side in sides:
            dealt[fighter.side] += fighter.dealt
    (leader, most), (_, next_most) = dealt.most_common(2)
    return leader if most > next_most else None, "decision"
