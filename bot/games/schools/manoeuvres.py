"""Where a fighter goes, within their orders."""

from bot.engine.hexes import Hex, distance, neighbours
from bot.engine.scenes import Shape
from bot.games.schools.arming import missile, salvage
from bot.games.schools.events import Did
from bot.games.schools.field import Field
from bot.games.schools.ground import DEFENDERS
from bot.games.schools.orders import Disposition, Target, Wish
from bot.games.schools.paths import lane, route, walk, way_out
from bot.games.schools.state import Fighter

BOWSHOT = 10  # archers walk in to this range
THROWING_RANGE = 3
_DETOUR = 8  # the hexes further that a fighter will go for the kind of foe they were told to find


def choose_target(fighter: Fighter, foes: list[Fighter]) -> Fighter:
    """Pick among foes as the orders say, and otherwise the nearest, then one in front, then the weakest."""
    if len(foes) == 1:
        return foes[0]
    wanted = fighter.orders.target

    def cost(foe: Fighter) -> tuple[int, ...]:
        hexes = distance(fighter.at, foe.at)
        match wanted:
            case Target.WEAKEST:
                return foe.left, hexes
            case Target.STRONGEST:
                return -foe.left, hexes
            case Target.ARCHERS:
                return hexes - _DETOUR * (foe.held.family == "bow"), foe.left
        return wanted != str(foe.seat), hexes, fighter.arc(foe.at) > 1, foe.left

    return min(foes, key=cost)


def shoots(fighter: Fighter) -> bool:
    """Check that a fighter has a bow in hand and means to use it."""
    return fighter.held.family == "bow" and fighter.wish not in (Wish.CLOSE, Wish.GRAPPLE)


def manoeuvre(field: Field, fighter: Fighter) -> None:
    """Make one fighter's move. The engaged can only turn."""
    if fighter.down:
        return
    near = field.beside(fighter.at, fighter.side)
    if near and field.engaged(fighter.at, fighter.side):
        target = choose_target(fighter, near)
        fighter.quarry = target.seat
    else:
        target = choose_target(fighter, _in_play(field, fighter))
        fighter.quarry = target.seat
        _roam(field, fighter, target)
    fighter.face(target.at)


def _in_play(field: Field, fighter: Fighter) -> list[Fighter]:
    """List the foes worth going for: those that an archer can see, and for others those not up on a wall."""
    foes = field.foes(fighter)
    if not field.built:
        return foes
    if shoots(fighter):
        return [foe for foe in foes if field.sees(fighter.at, foe.at)] or foes
    return foes if fighter.at in field.yard else [foe for foe in foes if foe.at not in field.ramparts] or foes


def _roam(field: Field, fighter: Fighter, target: Fighter) -> None:
    hexes = distance(fighter.at, target.at)
    wants_weapon = fighter.wish is Wish.PICK_UP or not (fighter.weapon or fighter.spares or hexes == 1)
    if wants_weapon and fighter.wish is not Wish.GRAPPLE and _fetch(field, fighter):
        return
    if building := _building_to_wreck(field, fighter):
        _press_on(field, fighter, route(field, fighter, building), fighter.movement)
    elif shoots(fighter) and field.sees(fighter.at, target.at):
        _skirmish(field, fighter, hexes)
    elif shoots(fighter) and _climb(field, fighter):
        return
    elif missile(fighter) and 1 < hexes <= fighter.movement // 2 + THROWING_RANGE and field.sees(fighter.at, target.at):
        walk(field, fighter, route(field, fighter, target.at)[: max(hexes - 2, 0)][: fighter.movement // 2], "advance")
    elif fighter.wish is Wish.RANGE and not fighter.goaded:
        fighter.stalled += 1
        if fighter.held.family != "pole" and hexes <= target.movement // 2 + 1:
            walk(field, fighter, way_out(field, fighter, fighter.movement // 2), "retreat")
    elif fighter.held.family != "pole" or not _level_pole(field, fighter, target):
        _close(field, fighter, target)


def _fetch(field: Field, fighter: Fighter) -> bool:
    litter = salvage(field, fighter, fighter.movement)
    if litter:
        walk(field, fighter, route(field, fighter, litter.at)[:-1][: fighter.movement], "fetch")
    return litter is not None and (fighter.moved > 0 or distance(fighter.at, litter.at) <= 1)


def _building_to_wreck(field: Field, fighter: Fighter) -> Hex | None:
    if fighter.orders.target != Target.BUILDINGS or fighter.side == DEFENDERS:
        return None
    works = field.ground.works
    sites = [p for p, work in field.built.items() if works[work].shape is Shape.BUILDING and field.melee.works[work]]
    return min(sites, key=lambda site: distance(site, fighter.at), default=None)


def _skirmish(field: Field, fighter: Fighter, hexes: int) -> None:
    """Keep to a good range for shooting, on high ground if any is near."""
    if field.high(fighter.at):
        return
    threat = min(field.foes(fighter), key=lambda foe: distance(foe.at, fighter.at))
    gap = distance(threat.at, fighter.at)
    pressed = gap <= threat.movement + 1 and threat.held.family != "bow"
    if gap > threat.movement // 2 + 1 and _climb(field, fighter):
        return
    if pressed and gap <= 2 and fighter.wish is Wish.RANGE and not fighter.stalled:
        fighter.stalled += 1
        walk(field, fighter, way_out(field, fighter, fighter.movement), "retreat")
    elif pressed:
        back = way_out(field, fighter, 1)
        walk(field, fighter, [place for place in back if field.sees(place, threat.at)], "retreat")
    elif hexes > BOWSHOT and fighter.quarry is not None:
        path = route(field, fighter, field.melee.fighters[fighter.quarry].at)
        walk(field, fighter, path[: 1 if hexes <= BOWSHOT + 3 else min(hexes - BOWSHOT, fighter.movement)], "advance")


def _climb(field: Field, fighter: Fighter) -> bool:
    """Take a free raised position within one move."""
    stairs = sorted(field.ramparts) if fighter.side == DEFENDERS and fighter.at in field.yard else []
    free = [place for place in (*field.ground.raised, *stairs) if place not in field.occupants]
    post = min(free, key=lambda place: distance(place, fighter.at), default=None)
    if post is not None and len(path := route(field, fighter, post)) <= fighter.movement:
        walk(field, fighter, path, "climb")
    return fighter.moved > 0


def _level_pole(field: Field, fighter: Fighter, target: Fighter) -> bool:
    """Charge if there is a lane, or else stand to receive a foe who is about to. Return False to just advance."""
    hexes = distance(fighter.at, target.at)
    if hexes > 1 and fighter.disposition is not Disposition.DEFENSIVE and (path := lane(field, fighter, target)):
        walk(field, fighter, path, "advance")
        return True
    coming = 1 < hexes <= target.movement + 1 and target.held.family != "bow"
    eager = fighter.wish is Wish.CLOSE or fighter.disposition is Disposition.BERZERKER
    if eager or fighter.stalled or not coming or field.beside(target.at, target.side):
        return False
    if not field.sees(fighter.at, target.at) or target.at in field.ramparts:
        return False
    fighter.stalled += 1
    field.events.append(Did(fighter.seat, "set"))
    return True


def _close(field: Field, fighter: Fighter, target: Fighter) -> None:
    """Reach a foe within half a move, or else stop short so as not to give them the first blow."""
    if distance(fighter.at, target.at) == 1 and field.joined(fighter.at, target.at):
        return
    half = fighter.movement // 2
    path = _flank(field, fighter, target) or route(field, fighter, target.at)
    if len(path) - 1 <= half or target.held.family == "bow" or target.down:
        allowance = fighter.movement
    else:
        short = field.settings.pole_line + 1 if fighter.held.family == "pole" else 2
        allowance = min(fighter.movement, max(len(path) - short, half))
    if fighter.disposition is Disposition.DEFENSIVE and target.held.family == "bow":
        allowance = half
    _press_on(field, fighter, path, allowance)


def _flank(field: Field, fighter: Fighter, target: Fighter) -> list[Hex]:
    """Find a way within half a move to the side or rear of a foe who is busy with someone else."""
    half = fighter.movement // 2
    if not field.beside(target.at, target.side):
        return []
    for arc in (3, 2):
        for place in neighbours(target.at):
            if target.arc(place) == arc and distance(place, fighter.at) <= half and field.can_step(target.at, place):
                path = route(field, fighter, place)
                clear = not any(p in field.occupants or field.engaged(p, fighter.side) for p in path[:-1])
                if 0 < len(path) <= half and clear and not any(p in field.built for p in path):
                    return [*path, target.at]
    return []


def _press_on(field: Field, fighter: Fighter, path: list[Hex], allowance: int) -> None:
    """Walk a path, and mark any wood that then bars it for battering."""
    walk(field, fighter, path[:allowance], "advance")
    for ahead in path[fighter.moved : fighter.moved + 1]:
        if fighter.side != DEFENDERS and not field.joined(fighter.at, ahead):
            fighter.obstacle = field.built.get(ahead)
