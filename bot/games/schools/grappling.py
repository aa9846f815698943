"""Wrestling on the ground, one against one."""

from bot.games.schools.events import Attacked, Grappled, Hold, Struggled
from bot.games.schools.field import Field
from bot.games.schools.gear import BARE_HANDS
from bot.games.schools.harm import knock_down, land, let_fall
from bot.games.schools.state import Fighter, Litter

_HOLDS: tuple[Hold, ...] = ("held", "held", "dagger", "dagger", "repelled", "struck")


def sheathed_dagger(fighter: Fighter) -> str:
    """Name the dagger at a fighter's belt, if there is one."""
    return next((name for name in fighter.spares if fighter.gear.arms[name].family == "dagger"), "")


def _strip(field: Field, fighter: Fighter) -> None:
    """Leave the shield, and every weapon but daggers, on the fighter's hex."""
    if fighter.held.family != "dagger":
        let_fall(field, fighter)
    shed = [name for name in fighter.spares if fighter.gear.arms[name].family != "dagger"]
    field.melee.litter += [Litter(fighter.at, name, fighter.seat) for name in (*shed, fighter.shield) if name]
    fighter.spares, fighter.shield = [name for name in fighter.spares if name not in shed], ""


def grapple(field: Field, fighter: Fighter, target: Fighter) -> None:
    """Try to drag an adjacent foe down. The defender's die decides."""
    face = field.dice.roll()
    hold, dagger = _HOLDS[face - 1], sheathed_dagger(target)
    if hold == "dagger" and (not dagger or target.held.family == "dagger"):
        hold = "held"
    field.events.append(Grappled(fighter.seat, target.seat, face, hold))
    fighter.stalled = 0
    if hold == "struck":
        weapon = BARE_HANDS if target.held.family == "bow" else target.held
        rebuff = Attacked(target.seat, fighter.seat, weapon.name, "rebuff", "", 0, (), "hit")
        field.events.append(rebuff)
        land(field, rebuff, weapon)
    elif hold != "repelled":
        fighter.grappling, target.grappling = target.seat, fighter.seat
        for wrestler in (fighter, target):
            knock_down(wrestler)
            _strip(field, wrestler)
        if hold == "dagger":
            target.spares.remove(dagger)
            target.weapon = dagger


def escape(field: Field, fighter: Fighter, holder: Fighter) -> None:
    """Try to break free and stand: on 1 to 3 with the higher Dexterity, else on 1."""
    face = field.dice.roll()
    escaped = face <= (3 if fighter.dexterity > holder.dexterity else 1)
    field.events.append(Struggled(fighter.seat, holder.seat, face, escaped))
    if escaped:
        fighter.grappling = holder.grappling = None
        fighter.down = False
        knock_down(holder)
