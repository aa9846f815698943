"""Finding a way across the field, and walking it."""

from collections.abc import Sequence
from heapq import heappop, heappush
from typing import Literal

from bot.engine.hexes import Hex, bearing, distance, neighbours, step
from bot.engine.scenes import Shape
from bot.games.schools.events import Moved
from bot.games.schools.field import Field
from bot.games.schools.ground import DEFENDERS
from bot.games.schools.state import Fighter

# What an obstacle is worth, in hexes of detour.
_CROWDED = 5
_THREATENED = 3
_BREACH = 10


def route(field: Field, fighter: Fighter, goal: Hex) -> list[Hex]:
    """Find the cheapest way to a hex, by A*. It may lead through fighters and wood, where `walk` stops."""
    start = fighter.at
    threatened = {
        step(foe.at, foe.facing + turn)
        for foe in field.foes(fighter)
        if foe.at != goal and not foe.down
        for turn in (-1, 0, 1)
    }
    costs, came_from = {start: 0}, {start: start}
    frontier, unvisited = [(0, 0, start)], set(field.hexes)
    while frontier:
        here = heappop(frontier)[2]
        if here == goal:
            path = []
            while here != start:
                path.append(here)
                here = came_from[here]
            return path[::-1]
        if here not in unvisited:
            continue
        unvisited.remove(here)
        for near in filter(unvisited.__contains__, neighbours(here)):
            toll = 1 if field.joined(here, near) else _breach_toll(field, fighter, here, near, goal)
            if not toll:
                continue
            if near != goal:
                toll += _CROWDED * (near in field.occupants) + _THREATENED * (near in threatened)
            if (cost := costs[here] + toll) < costs.get(near, cost + 1):
                costs[near], came_from[near] = cost, here
                rest = distance(near, goal)
                heappush(frontier, (cost + rest, rest, near))
    return []


def _breach_toll(field: Field, fighter: Fighter, here: Hex, near: Hex, goal: Hex) -> int:
    """Price a way through a work, or return 0 for none. Defenders plan only through their gate, to wait at it."""
    if near not in field.built or here in field.ramparts:
        return 0
    work = field.built[near]
    hp, gate = field.melee.works[work], field.ground.works[work].shape is Shape.GATE
    if not hp or (fighter.side == DEFENDERS and not gate):
        return 0
    return 1 if near == goal and near not in field.ramparts else _BREACH + hp // (20 if gate else 10)


def lane(field: Field, fighter: Fighter, target: Fighter) -> list[Hex]:
    """Find a charge within half a move that ends in a straight line at the target, or nothing."""
    line, allowance = field.settings.pole_line, fighter.movement // 2
    toward = bearing(target.at, fighter.at)
    for direction in (toward, toward + 1, toward - 1):
        run_up, *run = [step(target.at, direction, away) for away in range(line + 1, 0, -1)]
        if distance(fighter.at, run_up) + line > allowance or run_up not in field.hexes:
            continue
        path = route(field, fighter, run_up) + run
        legs = zip([fighter.at, *path], path, strict=False)
        if (
            len(path) <= allowance
            and distance(fighter.at, path[0]) == 1
            and all(end == fighter.at or field.can_step(start, end) for start, end in legs)
            and field.joined(path[-1], target.at)
            and not any(field.engaged(place, fighter.side) for place in path[:-1])
        ):
            return path
    return []


def walk(
    field: Field, fighter: Fighter, path: Sequence[Hex], manner: Literal["advance", "retreat", "climb", "fetch"]
) -> None:
    """Follow a path until it is blocked, or enters an enemy's front hex."""
    for place in path:
        if not field.can_step(fighter.at, place):
            break
        direction = bearing(fighter.at, place)
        fighter.run = fighter.run + 1 if direction == fighter.facing else 1
        fighter.facing = direction
        fighter.moved += 1
        field.put(fighter, place)
        if field.engaged(place, fighter.side):
            break
    if fighter.moved:
        met = [foe.seat for foe in field.beside(fighter.at, fighter.side)]
        foe = fighter.quarry if fighter.quarry in met else next(iter(met), None)
        if foe is None:
            fighter.run = 0
        field.events.append(Moved(fighter.seat, fighter.at, fighter.moved, manner, foe))


def way_out(field: Field, fighter: Fighter, hexes: int) -> list[Hex]:
    """Find steps that each lead further from the nearest foe."""
    foes = [foe.at for foe in field.foes(fighter)]

    def room(place: Hex) -> int:
        return min(distance(place, foe) for foe in foes)

    path = [fighter.at]
    for _ in range(hexes):
        best = max((near for near in neighbours(path[-1]) if field.can_step(path[-1], near)), key=room, default=None)
        if best is None or room(best) <= room(path[-1]):
            break
        path.append(best)
    return path[1:]
