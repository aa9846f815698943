"""One attack and its parry."""

from bisect import bisect_left
from dataclasses import dataclass
from itertools import accumulate
from math import ceil

from bot.engine.dice import Dice
from bot.engine.fights import Kind
from bot.engine.world import SHIPPED, World
from bot.games.arena.events import Action, Condition, Contest, Ending, Exchange
from bot.games.arena.formulas import FIRST, FIRST_GEAR, TODAY, Formulas
from bot.games.arena.gear import Item
from bot.games.arena.sheet import ArenaBout, Gladiator
from bot.games.arena.weaponskill import Grade

GRADE_WORTH = 2
FORCE_PER_WOUND = 4
FORCE_PER_FATIGUE = TODAY.force_per_fatigue
SPECIAL_MARGIN = 6
SPECIAL_FATIGUE = 5
EFFORT = TODAY.effort
BREATH = 12
WINDED = 10  # Fatigue
WINDED_PARRY = 2
HURT = 10  # Wounds


@dataclass(slots=True)
class Combatant:
    """A gladiator during a fight, with the gear's numbers added up."""

    seat: int
    side: int
    sheet: Gladiator
    weapon: Item
    bands: list[int]  # the highest d100 of each grade
    attack: int
    parry: int
    protection: int
    load: int
    wounds: int
    fatigue: int
    merciful: bool = False  # leaves an opponent at least 1 Wound
    effort: int = 0
    formulas: Formulas = TODAY

    @property
    def left(self) -> Condition:
        """Wounds and Fatigue now."""
        return Condition(self.wounds, self.fatigue)


def at_the_bell(sheet: Gladiator) -> Condition:
    """Return the condition in which a gladiator starts. One whom the GM books half dead is still on their feet."""
    return Condition(max(sheet.wounds_left, 1), max(sheet.fatigue_left, 1))


def arm(sheet: Gladiator, seat: int, side: int, *, merciful: bool = False, world: World = SHIPPED) -> Combatant:
    """Ready a gladiator for the bell."""
    weapon, armour, shield = sheet.kit_in(world)
    lean = sheet.style.lean
    wounds, fatigue = at_the_bell(sheet)
    return Combatant(
        seat,
        side,
        sheet,
        weapon,
        bands=list(accumulate(sheet.weaponskill)),
        attack=weapon.attack + armour.attack + shield.attack + lean,
        parry=weapon.parry + armour.parry + shield.parry - lean,
        protection=armour.protection + shield.protection,
        load=weapon.load + armour.load + shield.load,
        wounds=wounds,
        fatigue=fatigue,
        merciful=merciful,
    )


def arm_all(bout: ArenaBout) -> list[Combatant]:
    """Ready every seat, with the gear and formulas of the bout's own day."""
    formulas, world = (FIRST, FIRST_GEAR) if bout.told_before(2) else (TODAY, bout.settings.world)
    armed = [
        arm(each.sheet, seat, each.side, merciful=bout.exhibition or each.kind is not Kind.PLAYER, world=world)
        for seat, each in enumerate(bout.entrants)
    ]
    for fighter in armed:
        fighter.formulas = formulas
    return armed


def act(fighter: Combatant, bonus: int, dice: Dice) -> Action:
    """Draw a grade from Weaponskill and add a d6."""
    percentile, die = dice.roll(100), dice.roll(6)
    grade = bisect_left(fighter.bands, percentile)
    return Action(percentile, grade, die, GRADE_WORTH * grade + die + bonus)


def is_special(action: Action) -> bool:
    """Tell whether an action is a special move: brilliant, with a 6."""
    return action.die == 6 and action.grade == Grade.BRILLIANT


def outwit(fighter: Combatant, opponent: Combatant, dice: Dice, *, tagging: bool = False) -> Contest:
    """Hold a Tactics contest. All of Tactics counts for a tag, and half, rounded up, for the initiative."""
    share = 1 if tagging else fighter.formulas.tactics_per_initiative
    edge = ceil(fighter.sheet.tactics / share) - ceil(opponent.sheet.tactics / share)
    while True:
        own, other = dice.roll(20), dice.roll(20)
        if lead := own + edge - other:
            return Contest(own, other, lead > 0)


def blow(attacker: Combatant, defender: Combatant, margin: int) -> tuple[int, int]:
    """Return the Wounds and Fatigue that a hit costs. What armour and Endurance stop costs only Fatigue."""
    weapon, formulas = attacker.weapon, attacker.formulas
    force = weapon.damage + attacker.sheet.strength + margin
    stopped = defender.sheet.endurance + (defender.protection // 2 if weapon.piercing else defender.protection)
    wounds = max(force - stopped, 0) // FORCE_PER_WOUND
    if attacker.merciful:
        wounds = min(wounds, defender.wounds - 1)
    return wounds, max((force + weapon.shock - formulas.shrugged) // formulas.force_per_fatigue, 1)


def tire(fighter: Combatant) -> None:
    """Pay for an exchange. Effort alone never takes the last point: a blow or a fumble does."""
    effort = fighter.effort + fighter.formulas.effort + fighter.load
    spent, fighter.effort = divmod(effort, BREATH + fighter.sheet.endurance)
    if spent and fighter.fatigue > 1:
        fighter.fatigue = max(fighter.fatigue - spent, 1)


def _answer(event: Exchange, attacker: Combatant, defender: Combatant, dice: Dice) -> None:
    event.parry = parry = act(defender, defender.parry - WINDED_PARRY * (defender.fatigue <= WINDED), dice)
    margin = event.attack.score - parry.score
    if is_special(parry):
        event.result, event.fatigue = "counter", SPECIAL_FATIGUE
    elif is_special(event.attack):
        event.result = "special"
        event.wounds, fatigue = blow(attacker, defender, max(margin, SPECIAL_MARGIN))
        event.fatigue = fatigue + SPECIAL_FATIGUE
    elif margin <= 0:
        event.result = "parried"
    else:
        event.slip = dice.roll(100)
        if event.slip <= defender.sheet.tactics:
            event.result = "slipped"
        else:
            event.result = "hit"
            event.wounds, event.fatigue = blow(attacker, defender, margin)


def exchange(at: int, attacker: Combatant, defender: Combatant, dice: Dice) -> Exchange:
    """Play one attack, and take its toll from both."""
    event = Exchange(at, attacker.seat, defender.seat, act(attacker, attacker.attack, dice))
    if event.attack.grade == Grade.FUMBLE:
        event.fatigue = 1
    else:
        _answer(event, attacker, defender, dice)
    victim = attacker if event.victim == attacker.seat else defender
    victim.wounds -= event.wounds
    victim.fatigue = max(victim.fatigue - event.fatigue, 0)
    tire(attacker)
    tire(defender)
    if event.result in ("parried", "slipped") and event.parry and event.parry.grade < Grade.GOOD:
        event.contest = outwit(defender, attacker, dice)
    event.attacker_left, event.defender_left = attacker.left, defender.left
    return event


def turns_the_tables(event: Exchange) -> bool:
    """Tell whether the defender attacks next: after a fumble, a good parry or a Tactics contest won."""
    return event.contest.won if event.contest else not event.landed


def dropped(fighter: Combatant, event: Exchange) -> Ending | None:
    """Say how an exchange has felled its victim, if it has."""
    if fighter.wounds <= 0:
        return "grave wounds"
    if fighter.fatigue <= 0:
        return "exhaustion" if event.result == "fumble" else "knock-out"
    return None


def nerve_limit(willpower: int, wounds: int, formulas: Formulas = TODAY) -> int:
    """Return the highest d20 on which a hurt gladiator fights on."""
    return willpower + formulas.nerve_per_wound * wounds - formulas.nerve_penalty
