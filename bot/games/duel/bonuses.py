"""What rank, size and age give one fighter against another."""

from enum import StrEnum

from bot.games.duel.sheet import DuelBout
from bot.games.duel.state import Duel

INCHES_A_DODGE = 12
POUNDS_A_DAMAGE = 20
SIZE_CAP = 4


class Bonus(StrEnum):
    """The five bonuses."""

    ALPHA = "alpha"
    SMALL_TARGET = "small_target"
    WEIGHT = "weight"
    VIGOR = "vigor"
    WISDOM = "wisdom"


_WORDS = {
    Bonus.ALPHA: "Alpha (+{0} Damage, +{0} Stamina)",
    Bonus.SMALL_TARGET: "Small Target (+{0} Dodge)",
    Bonus.WEIGHT: "Throwing Your Weight (+{0} Damage)",
    Bonus.VIGOR: "Vigor of Youth (+{0} Attack)",
    Bonus.WISDOM: "Wisdom of Experience (+{0} Dodge)",
}


def worded(bonuses: dict[Bonus, int]) -> list[str]:
    """Name each bonus with what it gives."""
    return [_WORDS[bonus].format(amount) for bonus, amount in bonuses.items()]


def against(bout: DuelBout, duel: Duel, seat: int, foe: int) -> dict[Bonus, int]:
    """Return a fighter's bonuses against one foe, in the forms that both have now."""
    if not bout.settings.bonuses:
        return {}
    own, other = bout.entrants[seat].sheet, bout.entrants[foe].sheet
    height, weight = own.size_in(bout.settings.world, duel.fighters[seat].form)
    other_height, other_weight = other.size_in(bout.settings.world, duel.fighters[foe].form)
    years = abs(own.age - other.age)
    years = min(years, bout.settings.age_cap or years)
    amounts = (
        (Bonus.ALPHA, int(own.alpha and not other.alpha)),
        (Bonus.SMALL_TARGET, min((other_height - height) // INCHES_A_DODGE, SIZE_CAP)),
        (Bonus.WEIGHT, min((weight - other_weight) // POUNDS_A_DAMAGE, SIZE_CAP)),
        (Bonus.VIGOR, years if 1 <= own.age < other.age else 0),
        (Bonus.WISDOM, years if own.age > other.age else 0),
    )
    return {bonus: amount for bonus, amount in amounts if amount > 0}


def size_up(bout: DuelBout, duel: Duel, seat: int) -> None:
    """Set a fighter's maximums from the sheet and the bonuses against every rival.

    A rival who has left still counts, or beating one could cost an alpha their last Stamina.
    """
    fighter, sheet = duel.fighters[seat], bout.entrants[seat].sheet
    if seat != duel.seat:  # the mover's own rest is `Duel.tired`
        fighter.rest_due = fighter.exhausted
    fighter.full_attacks, fighter.full_dodges, fighter.full_stamina = sheet.attack, sheet.dodge, sheet.stamina
    for rival in fighter.rivals:
        bonuses = against(bout, duel, seat, rival)
        fighter.full_attacks += bonuses.get(Bonus.VIGOR, 0)
        fighter.full_dodges += bonuses.get(Bonus.SMALL_TARGET, 0) + bonuses.get(Bonus.WISDOM, 0)
        fighter.full_stamina += bonuses.get(Bonus.ALPHA, 0)


def damage(bout: DuelBout, duel: Duel, seat: int, target: int) -> int:
    """Return a fighter's Damage, with the bonuses against the target and every rival who is still fighting."""
    total = bout.entrants[seat].sheet.damage
    for foe in {target, *duel.fighters[seat].rivals}:
        if not duel.fighters[foe].out:
            bonuses = against(bout, duel, seat, foe)
            total += bonuses.get(Bonus.ALPHA, 0) + bonuses.get(Bonus.WEIGHT, 0)
    return total
