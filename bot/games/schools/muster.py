"""Putting fighters on the field."""

from functools import cache, lru_cache

from bot.engine.hexes import ORIGIN, Hex, bearing, distance, ring, within
from bot.engine.scenes import Shape
from bot.games.schools.arming import take_two_hands
from bot.games.schools.ground import DEFENDERS, RAID, Ground, for_real, ground_of
from bot.games.schools.sheet import Gladiator, SchoolBout
from bot.games.schools.state import Fighter, Melee
from bot.games.schools.tables import Armoury


def muster(bout: SchoolBout) -> Melee:
    """Set up a fight as it stands at the bell."""
    ground, gear = ground_of(bout), bout.settings.gear
    ranks = tuple([(entrant.side, _is_archer(entrant.sheet, gear)) for entrant in bout.entrants])
    posts = _posts(ground, ranks, bout.settings.start_distance, bout.type == RAID.key and bool(ground.yard))
    fighters = [_fighter(bout, seat, *post) for seat, post in enumerate(posts)]
    return Melee(fighters, [work.hp for work in ground.works])


def _is_archer(sheet: Gladiator, gear: Armoury) -> bool:
    return bool(sheet.weapons) and gear.arms[sheet.weapons[0]].family == "bow"


def _fighter(bout: SchoolBout, seat: int, at: Hex, facing: int) -> Fighter:
    entrant, gear = bout.entrants[seat], bout.settings.gear
    sheet, race, body = entrant.sheet, gear.races[entrant.sheet.race], entrant.sheet.body(gear)
    fighter = Fighter(
        seat=seat,
        side=entrant.side,
        at=at,
        facing=facing,
        race=race.name,
        strength=sheet.strength,
        left=max(sheet.strength - sheet.wounds, 1) if for_real(bout) else sheet.strength,
        dexterity=body.dexterity,
        movement=body.movement,
        armour=body.worn.stops + race.hide,
        hands=body.hands,
        weapon=race.natural.name if race.natural else "",
        spares=[],
        shield=sheet.shield if body.hands == 2 else "",
        orders=sheet.orders,
        disposition=sheet.disposition,
        wish=sheet.wish,
    )
    fighter.hand(gear)
    usable = [name for name in sheet.weapons if fighter.can_wield(gear.arms[name])]
    if usable:
        fighter.weapon, *fighter.spares = usable
        take_two_hands(fighter)
    return fighter


@lru_cache(maxsize=64)
def _posts(ground: Ground, ranks: tuple[tuple[int, bool], ...], gap: int, siege: bool) -> list[tuple[Hex, int]]:
    """Give each fighter, known by side and by whether they shoot, a hex and a facing."""
    anchors = _siege_anchors(ground, gap) if siege else _anchors(ground, max(ranks)[0] + 1, len(ranks), gap)
    built = {place for work in ground.works for place in work.hexes}
    walls = [place for work in ground.works if work.shape is Shape.WALL for place in work.hexes]
    free = [place for place in within(ORIGIN, ground.radius) if place not in built]
    field, posts = [*free, *walls], []

    @cache
    def remoteness(anchor: Hex, ahead: Hex, line: int) -> dict[Hex, tuple[bool, float]]:
        return {p: (distance(p, ahead) < line, distance(p, anchor) + distance(p, ahead) / 2) for p in field}

    for side, archer in ranks:
        anchor, foes = anchors[side], [place for other, place in enumerate(anchors) if other != side]
        ahead = foes[0] if len(foes) == 1 else ORIGIN
        choices = free
        if siege:
            choices = [place for place in free if (place in ground.yard) == (side == DEFENDERS)] or free
            if archer and side == DEFENDERS and walls:
                choices = walls
        # Nobody starts nearer to the enemy than their side's first fighter.
        line = distance(anchor, ahead) if choices is not walls else 0
        at = min(choices, key=remoteness(anchor, ahead, line).__getitem__)
        (walls if choices is walls else free).remove(at)
        posts.append((at, bearing(at, ahead)))
    return posts


def _anchors(ground: Ground, sides: int, fighters: int, gap: int) -> list[Hex]:
    if sides == 2:
        return [(-min(gap // 2, ground.radius), 0), (min(gap - gap // 2, ground.radius), 0)]
    circle = ring(ORIGIN, min(max((gap + 1) // 2, (fighters + 2) // 3), ground.radius - 1))
    return [circle[side * len(circle) // sides] for side in range(sides)]


def _siege_anchors(ground: Ground, gap: int) -> list[Hex]:
    q, r = min(ground.yard)
    return [(max(q - 1 - gap, -ground.radius), r), (q, r)]
