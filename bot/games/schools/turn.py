"""One turn: initiative, movement, actions by Dexterity, then pushes."""

from bot.engine.hexes import bearing, distance, step
from bot.games.schools.arming import take_two_hands
from bot.games.schools.events import Armed, Did, Exit, Pushed, TurnBegan
from bot.games.schools.field import Field
from bot.games.schools.harm import reels_at, remove
from bot.games.schools.manoeuvres import manoeuvre
from bot.games.schools.orders import Wish
from bot.games.schools.state import Fighter
from bot.games.schools.tactics import Action, choose_action, meet_attackers, read_orders


def play_turn(field: Field) -> None:
    """Play the next turn."""
    field.melee.turn += 1
    order = field.dice.shuffled(sides_left(field))
    field.events.append(TurnBegan(field.melee.turn, order))
    for fighter in field.active():
        _begin(field, fighter)
    for fighter in field.active():
        if fighter.wish is Wish.YIELD:
            remove(field, fighter, Exit.YIELDED)
    if len(sides_left(field)) < 2:
        return
    fighters = field.active()
    for fighter in sorted(fighters, key=lambda fighter: order.index(fighter.side)):
        manoeuvre(field, fighter)
    for fighter in fighters:
        meet_attackers(field, fighter)
    for fighter, action in _by_dexterity(field, fighters):
        if not fighter.out and not fighter.floored:
            action.perform()
    for fighter in fighters:
        if fighter.struck is not None and not fighter.was_hit:
            push(field, fighter, field.melee.fighters[fighter.struck])
    for fighter in field.active():
        _end(field, fighter)


def sides_left(field: Field) -> list[int]:
    """List the sides that still have a fighter."""
    return sorted({fighter.side for fighter in field.occupants.values()})


def _begin(field: Field, fighter: Fighter) -> None:
    read_orders(fighter)
    if field.melee.turn == 1 and take_two_hands(fighter):  # by orders given at the bell
        field.events.append(Armed(fighter.seat, fighter.weapon))
    fighter.moved = fighter.run = fighter.taken = 0
    fighter.guarding = fighter.stooping = fighter.floored = fighter.was_hit = False
    fighter.struck = fighter.quarry = fighter.obstacle = None
    fighter.pinned = field.engaged(fighter.at, fighter.side)


def _by_dexterity(field: Field, fighters: list[Fighter]) -> list[tuple[Fighter, Action]]:
    """Have everyone choose, and order the actions by adjusted Dexterity, with ties diced."""
    ranks: dict[int, list[tuple[Fighter, Action]]] = {}
    for fighter in fighters:
        if action := choose_action(field, fighter):
            ranks.setdefault(fighter.adjusted + action.bonus, []).append((fighter, action))
    ordered = []
    for dexterity in sorted(ranks, reverse=True):
        tied = ranks[dexterity]
        ordered += field.dice.shuffled(tied) if len(tied) > 1 else tied
    return ordered


def push(field: Field, fighter: Fighter, target: Fighter) -> None:
    """Drive a standing foe back a hex, if there is room. The fighter's wish decides whether to follow."""
    if target.out or target.down or fighter.down or fighter.out or distance(fighter.at, target.at) > 1:
        return
    vacated, away = target.at, bearing(fighter.at, target.at)
    for direction in (away, away + 1, away - 1):
        if field.can_step(vacated, behind := step(vacated, direction)):
            field.put(target, behind)
            if followed := _follows(fighter):
                field.put(fighter, vacated)
            else:
                fighter.off_balance = 0
            fighter.face(behind)
            field.events.append(Pushed(fighter.seat, target.seat, followed))
            return


def _follows(fighter: Fighter) -> bool:
    if fighter.wish in (Wish.CLOSE, Wish.GRAPPLE):
        return True
    return fighter.wish not in (Wish.RANGE, Wish.THROW) and fighter.held.family not in ("pole", "bow")


def _end(field: Field, fighter: Fighter) -> None:
    fighter.reeling = fighter.taken >= reels_at(fighter)
    fighter.counter &= fighter.guarding
    if fighter.down and not fighter.floored and fighter.grappling is None:
        fighter.down = False
        field.events.append(Did(fighter.seat, "stand"))
