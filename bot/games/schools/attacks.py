"""Blows, shots, throws and bashes."""

from bot.engine.hexes import distance
from bot.games.schools.events import Attacked, Battered, Did, Edge, Fumbled, Rammed, Roll, Style
from bot.games.schools.field import Field
from bot.games.schools.gear import BARE_HANDS, Weapon
from bot.games.schools.harm import knock_down, land, let_fall, roll_damage
from bot.games.schools.orders import Disposition
from bot.games.schools.state import Fighter, Litter

FROM_BELOW = -2
BATTLEMENTS = -4  # at someone on a wall, from outside it
SET_POLE = 2
POSITION_BONUS: dict[Edge, int] = {"side": 2, "rear": 4, "fallen": 4}
_ARCS: tuple[Edge, ...] = ("", "", "side", "rear")
_ON_THREE_DICE: dict[int, Roll] = {3: "triple", 4: "double", 5: "hit", 16: "miss", 17: "drop", 18: "break"}
_ON_FOUR_DICE: dict[int, Roll] = {20: "miss", 21: "drop", 22: "drop", 23: "break", 24: "break"}
_MULTIPLIERS: dict[Roll, int] = {"double": 2, "triple": 3}


def judge_roll(faces: tuple[int, ...], need: int, *, criticals: bool) -> Roll:
    """Read an attack roll: at or under Dexterity hits, and the extremes speak for themselves."""
    total = sum(faces)
    if criticals and (extreme := (_ON_THREE_DICE if len(faces) == 3 else _ON_FOUR_DICE).get(total)):
        return extreme
    return "hit" if total <= need else "miss"


def range_penalty(hexes: int) -> int:
    """Return what a shot loses: nothing to 6 hexes, 1 to 10, 2 to 13, and 1 more for each three after."""
    return 0 if hexes <= 6 else 1 if hexes <= 10 else (hexes - 5) // 3


def position(fighter: Fighter, target: Fighter) -> Edge:
    """Name the advantage of where an attacker stands."""
    return "fallen" if target.down or target.stooping else _ARCS[target.arc(fighter.at)]


def is_set(fighter: Fighter, target: Fighter) -> bool:
    """Check for a pole weapon that stood still to meet a charge."""
    return target.moved > 0 and not fighter.moved and fighter.held.family == "pole"


def close_bonus(fighter: Fighter, target: Fighter) -> int:
    """Return what position and a set pole add to Dexterity in close combat."""
    return POSITION_BONUS.get(position(fighter, target), 0) + SET_POLE * is_set(fighter, target)


def _attack(field: Field, fighter: Fighter, target: Fighter, style: Style, edge: Edge, bonus: int) -> Attacked:
    """Roll to hit: three dice, or four against a foe on guard."""
    need = fighter.adjusted + bonus
    if field.settings.exposed and target.disposition is Disposition.AGGRESSIVE:
        need += 1
    if field.high(target.at) and not field.high(fighter.at):
        need += BATTLEMENTS if target.at in field.ramparts and fighter.at not in field.yard else FROM_BELOW
    faces = field.dice.faces(4 if target.guarding else 3)
    roll = judge_roll(faces, need, criticals=field.settings.criticals)
    attack = Attacked(fighter.seat, target.seat, fighter.weapon, style, edge, need, faces, roll)
    field.events.append(attack)
    fighter.stalled = 0
    if attack.landed:
        fighter.off_balance = 0
    elif target.guarding and target.disposition is Disposition.DEFENSIVE and style in ("blow", "bash"):
        fighter.off_balance += 1
        target.counter = True
    return attack


def _resolve(field: Field, fighter: Fighter, attack: Attacked, weapon: Weapon, charge: int = 0) -> None:
    if attack.landed:
        land(field, attack, weapon, _MULTIPLIERS.get(attack.roll, 0) + charge or 1)
    elif attack.roll != "miss" and weapon.family != "natural":
        field.events.append(Fumbled(fighter.seat, weapon.name, broke=attack.roll == "break"))
        if attack.roll == "drop":
            let_fall(field, fighter)
        fighter.weapon = ""


def strike(field: Field, fighter: Fighter, target: Fighter) -> None:
    """Attack an adjacent foe with what is in hand. An archer has only a fist to spare."""
    weapon = BARE_HANDS if fighter.held.family == "bow" else fighter.held
    charging = weapon.family == "pole" and fighter.run >= field.settings.pole_line
    edge: Edge = "charge" if charging else "set" if is_set(fighter, target) else position(fighter, target)
    if not edge and fighter.counter:
        edge = "counter"
    style: Style = "blow" if fighter.grappling is None else "wrestle"
    fighter.counter = False
    attack = _attack(field, fighter, target, style, edge, close_bonus(fighter, target))
    attack.weapon = weapon.name
    if attack.landed:
        fighter.struck = target.seat
    _resolve(field, fighter, attack, weapon, 2 * charging)


def shoot(field: Field, fighter: Fighter, target: Fighter) -> None:
    """Loose a bow or crossbow, twice if the archer is quick enough, and start to reload."""
    bow = fighter.held
    pause = bow.reload - (fighter.dexterity >= bow.quick)
    fighter.reloading = max(pause, 0)
    for _ in range(2 if pause < 0 else 1):
        if fighter.weapon and not target.out:
            attack = _attack(field, fighter, target, "shot", "", -range_penalty(distance(fighter.at, target.at)))
            _resolve(field, fighter, attack, bow)


def throw(field: Field, fighter: Fighter, target: Fighter, name: str) -> None:
    """Throw a carried weapon, losing 1 Dexterity a hex. It comes to rest at the target's feet."""
    edge = position(fighter, target)
    bonus = POSITION_BONUS.get(edge, 0) - distance(fighter.at, target.at)
    attack = _attack(field, fighter, target, "throw", edge, bonus)
    attack.weapon = name
    if name in fighter.spares:
        fighter.spares.remove(name)
    else:
        fighter.weapon = ""
    if attack.roll == "break":
        field.events.append(Fumbled(fighter.seat, name, broke=True))
        return
    field.melee.litter.append(Litter(target.at, name, fighter.seat))
    if attack.landed:
        land(field, attack, fighter.gear.arms[name], _MULTIPLIERS.get(attack.roll, 1))


def bash(field: Field, fighter: Fighter, target: Fighter) -> None:
    """Ram with the shield. On a hit the target saves against Dexterity or falls."""
    if not _attack(field, fighter, target, "bash", position(fighter, target), close_bonus(fighter, target)).landed:
        return
    target.was_hit = True
    faces = field.dice.faces(2 if fighter.strength < target.strength else 3)
    fell = sum(faces) > target.adjusted
    field.events.append(Rammed(fighter.seat, target.seat, target.adjusted, faces, fell))
    if fell:
        knock_down(target)


def batter(field: Field, fighter: Fighter, work: int) -> None:
    """Hit a wooden work, which cannot be missed. Anyone on a wall that gives way comes down with it."""
    standing = field.melee.works[work]
    if not standing:
        return
    faces, damage = roll_damage(field, fighter, BARE_HANDS if fighter.held.family == "bow" else fighter.held)
    field.melee.works[work] = left = max(standing - damage, 0)
    field.events.append(Battered(fighter.seat, work, faces, damage, left))
    for place in () if left else field.ground.works[work].hexes:
        del field.built[place]
        field.ramparts.discard(place)
        if above := field.occupants.get(place):
            knock_down(above)
            field.events.append(Did(above.seat, "tumble"))
