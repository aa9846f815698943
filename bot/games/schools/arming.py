"""Choosing, drawing and picking up weapons."""

from bot.engine.hexes import Hex, distance
from bot.games.schools.events import Armed
from bot.games.schools.field import Field
from bot.games.schools.harm import let_fall
from bot.games.schools.orders import Disposition, Wish
from bot.games.schools.state import Fighter, Litter


def sidearm(fighter: Fighter) -> str:
    """Name the best spare for close combat. A Berzerker prefers two hands."""
    two_hands = fighter.disposition is Disposition.BERZERKER
    spares = [name for name in fighter.spares if fighter.gear.arms[name].family != "bow"]
    return max(
        spares,
        key=lambda name: (two_hands and fighter.gear.arms[name].hands == 2, fighter.gear.arms[name].average),
        default="",
    )


def take_two_hands(fighter: Fighter) -> bool:
    """Have a Berzerker begin with a two-handed weapon, if one is carried. Return whether that changed anything."""
    best = sidearm(fighter)
    if (
        fighter.disposition is not Disposition.BERZERKER
        or fighter.held.hands == 2
        or fighter.gear.arms[best].hands != 2
    ):
        return False
    fighter.spares.remove(best)
    fighter.spares.append(fighter.weapon)
    fighter.weapon = best
    return True


def is_eager(fighter: Fighter) -> bool:
    """Say whether a fighter means to throw all that can be thrown."""
    return fighter.disposition is Disposition.BERZERKER or fighter.wish is Wish.THROW


def slung_bow(fighter: Fighter) -> str:
    """Name a spare bow or crossbow."""
    return next((name for name in fighter.spares if fighter.gear.arms[name].family == "bow"), "")


def missile(fighter: Fighter) -> str:
    """Name the next weapon to throw. Only a Berzerker or an order parts with the one in hand."""
    eager = is_eager(fighter)
    if not eager and fighter.wish not in (Wish.JUDGEMENT, Wish.RANGE):
        return ""
    for name in fighter.spares:
        if fighter.gear.arms[name].thrown and (
            eager or (fighter.weapon and fighter.gear.arms[name].family != "dagger")
        ):
            return name
    return fighter.weapon if eager and fighter.held.thrown else ""


def salvage(field: Field, fighter: Fighter, reach: int) -> Litter | None:
    """Find the best weapon on the ground within some hexes, preferring the nearest."""
    lying = [
        litter
        for litter in field.melee.litter
        if litter.weapon not in fighter.gear.shields
        and distance(litter.at, fighter.at) <= reach
        and fighter.can_wield(fighter.gear.arms[litter.weapon])
        and (litter.at in field.ramparts) == (fighter.at in field.ramparts)
        and field.sees(fighter.at, litter.at)
    ]
    return max(
        lying,
        key=lambda litter: fighter.gear.arms[litter.weapon].average - distance(litter.at, fighter.at),
        default=None,
    )


def draw(field: Field, fighter: Fighter, name: str) -> None:
    """Ready a spare. An engaged fighter has to drop what is in hand."""
    if field.engaged(fighter.at, fighter.side):
        let_fall(field, fighter)
    fighter.spares.remove(name)
    if fighter.weapon:
        fighter.spares.append(fighter.weapon)
    fighter.weapon, fighter.reloading = name, 0
    field.events.append(Armed(fighter.seat, name))


def pick_up(field: Field, fighter: Fighter, litter: Litter) -> None:
    """Take a weapon from the ground in place of what is in hand, unless someone quicker has it."""
    if litter in field.melee.litter:
        field.melee.litter.remove(litter)
        let_fall(field, fighter)
        fighter.weapon, fighter.reloading = litter.weapon, 0
        field.events.append(Armed(fighter.seat, litter.weapon, litter.source))
        _recover_shield(field, fighter, litter.at)


def _recover_shield(field: Field, fighter: Fighter, at: Hex) -> None:
    for litter in field.melee.litter:
        if litter.weapon in fighter.gear.shields and (litter.at, litter.source) == (at, fighter.seat):
            field.melee.litter.remove(litter)
            fighter.shield = litter.weapon
            return
