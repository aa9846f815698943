"""What rank, size and age give one fighter against another."""

from enum import StrEnum

from bot.games.duel.sheet import DuelBout, Duellist, Form
from bot.games.duel.state import Duel

INCHES_A_DODGE = 12
POUNDS_A_DAMAGE = 20
SIZE_CAP = 4
_NATURAL = Form.NATURAL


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


def _size(bout: DuelBout, duel: Duel, seat: int) -> tuple[int, int]:
    sheet, form = bout.entrants[seat].sheet, duel.fighters[seat].form
    return (sheet.height, sheet.weight) if form is _NATURAL else sheet.size_in(bout.settings.world, form)


def _alpha(own: Duellist, other: Duellist) -> int:
    return int(own.alpha and not other.alpha)


def _weight(pounds: int, other_pounds: int) -> int:
    return min((pounds - other_pounds) // POUNDS_A_DAMAGE, SIZE_CAP) if pounds > other_pounds else 0


def against(bout: DuelBout, duel: Duel, seat: int, foe: int) -> dict[Bonus, int]:
    """Return a fighter's bonuses against one foe, in the forms that both have now."""
    if not bout.settings.bonuses:
        return {}
    own, other = bout.entrants[seat].sheet, bout.entrants[foe].sheet
    (height, weight), (other_height, other_weight) = _size(bout, duel, seat), _size(bout, duel, foe)
    years = abs(own.age - other.age)
    years = min(years, bout.settings.age_cap or years)
    amounts = (
        (Bonus.ALPHA, _alpha(own, other)),
        (Bonus.SMALL_TARGET, min((other_height - height) // INCHES_A_DODGE, SIZE_CAP)),
        (Bonus.WEIGHT, _weight(weight, other_weight)),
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
    own = bout.entrants[seat].sheet
    if not bout.settings.bonuses:
        return own.damage
    total, (_, pounds), rivals = own.damage, _size(bout, duel, seat), duel.fighters[seat].rivals
    for foe in rivals if target in rivals else (target, *rivals):
        if not duel.fighters[foe].out:
            total += _alpha(own, bout.entrants[foe].sheet) + _weight(pounds, _size(bout, duel, foe)[1])
    return total
