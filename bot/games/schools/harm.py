"""Damage, and what it does to a fighter."""

from bot.games.schools.events import Attacked, Did, Exit, Injured, Injury, Left
from bot.games.schools.field import Field
from bot.games.schools.gear import BARE_HANDS, Weapon
from bot.games.schools.orders import Disposition
from bot.games.schools.state import Fighter, Litter

DAMAGE_BONUS = {Disposition.AGGRESSIVE: 1, Disposition.BERZERKER: 2}
MAJOR_CRIT = 8
GIANT = 30  # the Strength from which it takes more to hurt a creature
_SEVERED: tuple[Injury, ...] = ("arm", "arm", "arm", "leg", "leg", "head")


def reels_at(fighter: Fighter) -> int:
    """Return the damage in one turn that costs 2 Dexterity on the next."""
    return 9 if fighter.strength >= GIANT else 5


def falls_at(fighter: Fighter) -> int:
    """Return the damage in one turn that knocks a fighter down."""
    return 16 if fighter.strength >= GIANT else 8


def roll_damage(
    field: Field, fighter: Fighter, weapon: Weapon, target: Fighter | None = None, multiplier: int = 1
) -> tuple[tuple[int, ...], int]:
    """Roll the dice, add disposition and race, multiply, and halve for wood. Return the faces and the damage."""
    bonus = weapon.bonus
    if target and weapon is BARE_HANDS:
        bonus += (fighter.strength > target.strength) - (fighter.strength < target.strength)
    elif weapon.family == "dagger" and fighter.grappling is not None:
        bonus = 2
    bonus += DAMAGE_BONUS.get(fighter.disposition, 0) + (weapon.family in fighter.gear.races[fighter.race].favours)
    faces = field.dice.faces(weapon.dice)
    damage = max(sum(faces) + bonus, 0) * multiplier
    return faces, damage // 2 if weapon.wooden else damage


def land(field: Field, attack: Attacked, weapon: Weapon, multiplier: int = 1) -> None:
    """Deal the damage of an attack that hit, with all that follows from it."""
    fighter, target = field.melee.fighters[attack.seat], field.melee.fighters[attack.target]
    attack.damage_faces, attack.damage = roll_damage(field, fighter, weapon, target, multiplier)
    attack.wound = wound = max(attack.damage - target.armour - target.guard.stops, 0)
    fighter.dealt += min(wound, target.left)
    target.was_hit = True
    target.left -= wound
    target.taken += wound
    injury = _major_crit(field, fighter, target, weapon) if wound >= MAJOR_CRIT else None
    if injury == "head" or target.left <= -target.strength:
        remove(field, target, Exit.KILLED, fighter.seat)
    elif injury in ("arm", "leg"):
        remove(field, target, Exit.MAIMED, fighter.seat)
    elif target.left <= 0:
        remove(field, target, Exit.KNOCKED_OUT, fighter.seat)
    elif target.taken >= falls_at(target) and not target.floored:
        if not target.down:
            field.events.append(Did(target.seat, "fall"))
        knock_down(target)
    elif target.taken >= reels_at(target) > target.taken - wound and not target.down:
        field.events.append(Did(target.seat, "reel"))


def _major_crit(field: Field, fighter: Fighter, target: Fighter, weapon: Weapon) -> Injury | None:
    if field.dice.roll() != 1:
        return None
    face = field.dice.roll()
    if weapon.bladed:
        crit = Injured(target.seat, fighter.seat, face, _SEVERED[face - 1])
    else:
        crit = Injured(target.seat, fighter.seat, face, "crushed", weeks=(face + 3) // 2)
    field.events.append(crit)
    return crit.injury


def knock_down(fighter: Fighter) -> None:
    """Floor a fighter, who loses any action still to come this turn."""
    fighter.down = fighter.floored = True
    fighter.guarding = False


def let_fall(field: Field, fighter: Fighter) -> None:
    """Drop the weapon in hand. Claws and fists stay on."""
    if fighter.held.family != "natural":
        field.melee.litter.append(Litter(fighter.at, fighter.weapon, fighter.seat))
        fighter.weapon = ""


def remove(field: Field, fighter: Fighter, how: Exit, by: int | None = None) -> None:
    """Take a fighter out of the fight. The fallen leave their weapon for others."""
    fighter.out = how
    field.melee.out_on[fighter.seat] = field.melee.turn
    del field.occupants[fighter.at]
    if fighter.grappling is not None:
        field.melee.fighters[fighter.grappling].grappling = None
        fighter.grappling = None
    if how not in (Exit.YIELDED, Exit.WITHDRAWN):
        let_fall(field, fighter)
    field.events.append(Left(fighter.seat, how, by))
