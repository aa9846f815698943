"""What a fighter does once everyone has moved, within their orders."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bot.engine.hexes import distance
from bot.games.schools.arming import draw, is_eager, missile, pick_up, salvage, sidearm, slung_bow
from bot.games.schools.attacks import bash, batter, close_bonus, range_penalty, shoot, strike, throw
from bot.games.schools.events import Did
from bot.games.schools.field import Field
from bot.games.schools.grappling import escape, grapple, sheathed_dagger
from bot.games.schools.manoeuvres import THROWING_RANGE, choose_target, shoots
from bot.games.schools.orders import Disposition, Fallback, Wish
from bot.games.schools.paths import way_out
from bot.games.schools.state import Fighter

LONG_ODDS = 8  # a reeling Standard fighter who would need less than this defends instead


class Action(NamedTuple):
    """What a fighter will do when their Dexterity comes up, and what the situation adds to that Dexterity."""

    perform: Callable[[], None]
    bonus: int = 0


def read_orders(fighter: Fighter) -> None:
    """Settle this turn's disposition and wish. The fallback takes over with half of Strength gone."""
    fighter.disposition, _, fighter.wish, fallback = fighter.orders
    if fighter.left * 2 > fighter.strength or fighter.wish is Wish.YIELD:
        return
    match fallback:
        case Fallback.DEFEND:
            fighter.disposition = Disposition.DEFENSIVE
        case Fallback.RAGE:
            fighter.disposition = Disposition.BERZERKER
        case Fallback.RANGE:
            fighter.wish = Wish.RANGE
        case Fallback.YIELD:
            fighter.wish = Wish.YIELD


def choose_action(field: Field, fighter: Fighter) -> Action | None:
    """Decide on an action. Going on guard takes effect at once, and needs none."""
    if fighter.grappling is not None:
        return _wrestle(field, fighter, field.melee.fighters[fighter.grappling])
    if fighter.down or fighter.moved > fighter.movement // 2:
        return None
    near = field.beside(fighter.at, fighter.side)
    if change := _rearm(field, fighter, bool(near)):
        return change
    if near:
        target = choose_target(fighter, [foe for foe in near if fighter.arc(foe.at) <= 1] or near)
        return _at_close_quarters(field, fighter, target)
    return _at_a_distance(field, fighter)


def meet_attackers(field: Field, fighter: Fighter) -> None:
    """Turn a fighter who has nobody in front toward a foe who has come alongside."""
    near = field.beside(fighter.at, fighter.side)
    if near and not fighter.down and all(fighter.arc(foe.at) > 1 for foe in near):
        fighter.face(choose_target(fighter, near).at)


def _wrestle(field: Field, fighter: Fighter, foe: Fighter) -> Action:
    if not fighter.weapon and (dagger := sheathed_dagger(fighter)):
        return Action(partial(draw, field, fighter, dagger))
    outmatched = not fighter.weapon and fighter.strength < foe.strength and fighter.wish is not Wish.GRAPPLE
    if (outmatched or fighter.wish is Wish.RANGE) and not fighter.goaded:
        fighter.stalled += 1
        return Action(partial(escape, field, fighter, foe))
    return Action(partial(_blow, field, fighter, foe), close_bonus(fighter, foe))


def _rearm(field: Field, fighter: Fighter, in_reach: bool) -> Action | None:
    """Change weapon: when told to, when empty-handed, or when the one in hand is wrong for the range."""
    if not fighter.hands or (fighter.wish is Wish.GRAPPLE and fighter.obstacle is None):
        return None
    spare = _better_spare(field, fighter, in_reach) if fighter.spares else ""
    litter = salvage(field, fighter, 1) if fighter.wish is Wish.PICK_UP or not fighter.weapon else None
    if litter and fighter.wish is not Wish.PICK_UP:
        found = fighter.gear.arms[litter.weapon]
        if (in_reach and found.family == "bow") or (spare and fighter.gear.arms[spare].average * 2 > found.average):
            litter = None
    if fighter.wish is Wish.SWITCH or (fighter.wish is Wish.PICK_UP and (litter or not fighter.moved)):
        fighter.orders = fighter.orders._replace(wish=_wish_after_change(fighter, spare))
    if litter:
        fighter.stooping = True
        return Action(partial(pick_up, field, fighter, litter))
    return Action(partial(draw, field, fighter, spare)) if spare else None


def _wish_after_change(fighter: Fighter, spare: str) -> Wish:
    """Keep a fighter who was told to put a bow away from taking it out again."""
    return Wish.CLOSE if spare and fighter.held.family == "bow" else Wish.JUDGEMENT


def _better_spare(field: Field, fighter: Fighter, in_reach: bool) -> str:
    if fighter.wish is Wish.SWITCH:
        return fighter.spares[0]
    held = fighter.held
    if held.family == "bow":
        cornered = in_reach and fighter.pinned and (fighter.wish is not Wish.RANGE or fighter.goaded)
        return sidearm(fighter) if cornered or not shoots(fighter) or fighter.obstacle is not None else ""
    if not in_reach and fighter.quarry is not None and fighter.wish is not Wish.CLOSE and (bow := slung_bow(fighter)):
        foe = field.melee.fighters[fighter.quarry]
        far = distance(fighter.at, foe.at) > foe.movement or foe.at in field.ramparts
        if (far or fighter.wish is Wish.RANGE or not sidearm(fighter) + held.name) and field.sees(fighter.at, foe.at):
            return bow if fighter.obstacle is None else ""
    if not fighter.weapon or (
        fighter.obstacle is not None and fighter.gear.arms[sidearm(fighter)].average > held.average
    ):
        return sidearm(fighter)
    if fighter.disposition is Disposition.BERZERKER and held.hands == 1 and not in_reach and not missile(fighter):
        return best if fighter.gear.arms[best := sidearm(fighter)].hands == 2 else ""
    return ""


def _at_close_quarters(field: Field, fighter: Fighter, target: Fighter) -> Action | None:
    if shoots(fighter) and not fighter.pinned and fighter.moved <= 1 and not fighter.reloading:
        return Action(partial(_shot, field, fighter, target))
    if is_eager(fighter) and not fighter.pinned and (weapon := missile(fighter)):
        return Action(partial(_hurl, field, fighter, target, weapon), -1)
    bonus = close_bonus(fighter, target)
    if fighter.goaded:
        field.events.append(Did(fighter.seat, "goaded"))
    elif _wants_room(fighter) and way_out(field, fighter, 1):
        fighter.stalled += 1
        return Action(partial(_disengage, field, fighter))
    elif _wants_guard(fighter, bonus):
        fighter.stalled += 1
        _guard(field, fighter)
        return None
    if target.grappling is None and (fighter.wish is Wish.GRAPPLE or (not fighter.weapon and target.weapon)):
        return Action(partial(_blow, field, fighter, target, grapple), bonus)
    if fighter.disposition is Disposition.BERZERKER and fighter.guard.stops and not target.down:
        return Action(partial(_blow, field, fighter, target, bash), bonus)
    return Action(partial(_blow, field, fighter, target), bonus)


def _wants_room(fighter: Fighter) -> bool:
    if fighter.wish is Wish.RANGE:
        return fighter.pinned or fighter.held.family != "pole"
    return shoots(fighter)


def _wants_guard(fighter: Fighter, bonus: int) -> bool:
    if fighter.disposition is Disposition.DEFENSIVE:
        return not fighter.counter and not bonus
    weak = fighter.reeling and fighter.adjusted + bonus < LONG_ODDS and not fighter.stalled
    return weak and fighter.disposition is Disposition.STANDARD


def _at_a_distance(field: Field, fighter: Fighter) -> Action | None:
    if fighter.obstacle is not None:
        return Action(partial(batter, field, fighter, fighter.obstacle))
    foes = field.foes(fighter)
    if shoots(fighter) and fighter.moved <= 1 and fighter.reloading:
        return Action(partial(_reload, field, fighter))
    weapon = missile(fighter)
    if (weapon or shoots(fighter)) and (seen := [foe for foe in foes if field.sees(fighter.at, foe.at)]):
        target = choose_target(fighter, seen)
        hexes = distance(fighter.at, target.at)
        if shoots(fighter) and fighter.moved <= 1:
            return Action(partial(_shot, field, fighter, target), -range_penalty(hexes))
        if weapon and hexes <= THROWING_RANGE and not shoots(fighter):
            return Action(partial(_hurl, field, fighter, target, weapon), -hexes)
    if fighter.disposition is Disposition.DEFENSIVE:
        fighter.guarding = True
    return None


def _guard(field: Field, fighter: Fighter) -> None:
    fighter.guarding = True
    field.events.append(Did(fighter.seat, "guard"))


def _blow(
    field: Field, fighter: Fighter, target: Fighter, attack: Callable[[Field, Fighter, Fighter], None] = strike
) -> None:
    """Attack the chosen foe or, if they have fallen or stepped away, another who is in front."""
    if target.out or distance(fighter.at, target.at) > 1:
        others = [foe for foe in field.beside(fighter.at, fighter.side) if fighter.arc(foe.at) <= 1]
        if not others or fighter.down:
            return
        target = choose_target(fighter, others)
    if attack is not strike and (target.grappling is not None or (attack is bash and target.down)):
        attack = strike
    attack(field, fighter, target)


def _shot(field: Field, fighter: Fighter, target: Fighter) -> None:
    if target.out:
        seen = [foe for foe in field.foes(fighter) if field.sees(fighter.at, foe.at)]
        if not seen:
            return
        target = choose_target(fighter, seen)
    fighter.face(target.at)
    shoot(field, fighter, target)


def _hurl(field: Field, fighter: Fighter, target: Fighter, weapon: str) -> None:
    if not target.out:
        throw(field, fighter, target, weapon)


def _reload(field: Field, fighter: Fighter) -> None:
    fighter.reloading -= 1
    field.events.append(Did(fighter.seat, "reload"))


def _disengage(field: Field, fighter: Fighter) -> None:
    """Step away, so that only foes who have already acted got their blow."""
    for place in way_out(field, fighter, 1) if field.foes(fighter) else ():
        field.put(fighter, place)
        fighter.off_balance = 0
        field.events.append(Did(fighter.seat, "disengage"))
