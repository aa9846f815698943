"""Who is in a duel, whose post it is, and when it is over."""

from fractions import Fraction
from itertools import zip_longest

from bot.engine.dice import Dice
from bot.engine.fights import Entrant, placed
from bot.games.duel import bonuses
from bot.games.duel.events import Answered, Arrived, Event, Left, SizedUp, Tossed
from bot.games.duel.sheet import DuelBout, Duellist
from bot.games.duel.state import Duel, Exit, Fighter


def toss(bout: DuelBout, dice: Dice, events: list[Event]) -> Duel:
    """Draw the order of posts, in which the sides take turns."""
    sides = [dice.shuffled(bout.seats(side)) for side in dice.shuffled(bout.sides)]
    order = tuple(seat for rank in zip_longest(*sides) for seat in rank if seat is not None)
    duel = Duel([_fresh(bout, entrant) for entrant in bout.entrants], order, order[0])
    events.append(Tossed(order))
    _engage_lone_foes(bout, duel, events)
    return duel


def engage(bout: DuelBout, duel: Duel, seat: int, foe: int, events: list[Event]) -> None:
    """Count a fighter's bonuses against a foe from now on."""
    fighter = duel.fighters[seat]
    if foe not in fighter.rivals:
        fighter.rivals += (foe,)
        if gained := bonuses.against(bout, duel, seat, foe):
            bonuses.size_up(bout, duel, seat)
            events.append(SizedUp(seat, foe, gained))


def admit(bout: DuelBout, duel: Duel, caller: int, events: list[Event]) -> None:
    """Seat the bout's last entrant, who will post last from the next round on."""
    seat = len(duel.fighters)
    duel.fighters.append(_fresh(bout, bout.entrants[seat], first_round=duel.round + 1))
    duel.order += (seat,)
    duel.callers = tuple(other for other in duel.callers if other != caller)
    events.append(Answered(seat, caller))


def leave(duel: Duel, seat: int, how: Exit, events: list[Event]) -> None:
    """Take a fighter out, with their blows and their call for help."""
    fighter = duel.fighters[seat]
    fighter.out, fighter.spent_stamina = how, fighter.full_stamina
    duel.gone += (seat,)
    duel.blows = tuple(blow for blow in duel.blows if seat not in (blow.attacker, blow.target))
    duel.callers = tuple(other for other in duel.callers if other != seat)
    events.append(Left(seat, how))


def remove(bout: DuelBout, duel: Duel, seat: int, how: Exit, events: list[Event]) -> None:
    """Take a fighter out between posts, and find someone who can move."""
    leave(duel, seat, how, events)
    if seat == duel.seat or not duel.foes(duel.seat):
        pass_turn(bout, duel, events)
    else:
        _engage_lone_foes(bout, duel, events)


def pass_turn(bout: DuelBout, duel: Duel, events: list[Event]) -> None:
    """Move on to the next fighter who is present and has a foe to face."""
    if _one_side_left(duel):
        return
    place, cap = duel.order.index(duel.seat), bout.settings.round_cap
    while duel.round <= cap:
        place += 1
        if place == len(duel.order):
            place = 0
            duel.round += 1
            if duel.round > cap:
                return
            if duel.round == cap:
                duel.callers = ()  # there is no next round to join
            for seat, fighter in enumerate(duel.fighters):
                if fighter.first_round == duel.round and not fighter.out:
                    events.append(Arrived(seat))
        duel.seat = duel.order[place]
        mover = duel.fighters[duel.seat]
        if not mover.out and mover.first_round <= duel.round and duel.has_foe(duel.seat):
            if len(duel.fighters) > 2:
                mover.rest_due = mover.exhausted
                _engage_lone_foes(bout, duel, events)
            duel.tired, duel.free_moves = mover.exhausted, ()
            mover.rest_due = False
            return


def _one_side_left(duel: Duel) -> bool:
    side = None
    for fighter in duel.fighters:
        if not fighter.out:
            if side is not None and fighter.side != side:
                return False
            side = fighter.side
    return side is not None


def sides_left(duel: Duel) -> set[int]:
    """Return the sides that still have a fighter."""
    return {fighter.side for fighter in duel.fighters if not fighter.out}


def over(bout: DuelBout, duel: Duel) -> bool:
    """Say whether one side is left, or the round cap has passed."""
    return duel.round > bout.settings.round_cap or _one_side_left(duel)


def shares(bout: DuelBout, duel: Duel) -> list[Fraction]:
    """Return the share of its Stamina that each side has left."""
    sides = [[duel.fighters[seat] for seat in bout.seats(side)] for side in bout.sides]
    return [Fraction(sum(each.stamina for each in side), sum(each.full_stamina for each in side)) for side in sides]


def winner(bout: DuelBout, duel: Duel) -> int | None:
    """Return the side that won a duel that is over, or None for a draw."""
    left = sides_left(duel)
    if len(left) == 1:
        return left.pop()
    kept = shares(bout, duel)
    return kept.index(max(kept)) if kept.count(max(kept)) == 1 else None


def placings(bout: DuelBout, duel: Duel) -> tuple[int, ...]:
    """Place the sides still in by their share of Stamina, the rest by how long they lasted, and forfeits last."""
    left, kept = sides_left(duel), shares(bout, duel)
    lasted = {seat: number for number, seat in enumerate(duel.gone, 1)}

    def score(side: int) -> tuple[bool, bool, Fraction | int]:
        if side in left:
            return True, True, kept[side]
        last = max(bout.seats(side), key=lambda seat: lasted.get(seat, 0))
        return False, duel.fighters[last].out is not Exit.WITHDRAWN, lasted.get(last, 0)

    return placed([score(side) for side in bout.sides])


def _fresh(bout: DuelBout, entrant: Entrant[Duellist], first_round: int = 1) -> Fighter:
    sheet = entrant.sheet
    return Fighter(
        entrant.side,
        sheet.first_form_in(bout.settings.world),
        sheet.attack,
        sheet.dodge,
        sheet.stamina,
        first_round=first_round,
    )


def _engage_lone_foes(bout: DuelBout, duel: Duel, events: list[Event]) -> None:
    for seat, fighter in enumerate(duel.fighters):
        if not fighter.out and fighter.first_round <= duel.round and len(foes := duel.foes(seat)) == 1:
            engage(bout, duel, seat, foes[0], events)
