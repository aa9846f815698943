"""A fight in progress: who stands where, and what can be reached and seen."""

from functools import cache

from bot.engine.dice import Dice
from bot.engine.hexes import ORIGIN, Hex, between, neighbours, within
from bot.engine.scenes import Shape
from bot.games.schools.events import Event
from bot.games.schools.ground import ground_of
from bot.games.schools.sheet import SchoolBout
from bot.games.schools.state import Fighter, Melee


@cache
def _hexes(radius: int) -> frozenset[Hex]:
    return frozenset(within(ORIGIN, radius))


class Field:
    """All that the rules need for one step. Only `melee` is stored."""

    def __init__(self, bout: SchoolBout, melee: Melee, dice: Dice) -> None:
        self.bout = bout
        self.settings = bout.settings
        self.melee = melee
        gear = bout.settings.gear
        for fighter in melee.fighters:
            fighter.hand(gear)
        self.dice = dice
        self.ground = ground_of(bout)
        self.hexes = _hexes(self.ground.radius)
        self.yard = frozenset(self.ground.yard)
        self.events: list[Event] = []
        self.occupants = {fighter.at: fighter for fighter in melee.fighters if not fighter.out}
        self.built: dict[Hex, int] = {}
        self.ramparts: set[Hex] = set()
        for index, work in enumerate(self.ground.works):
            if melee.works[index] != 0:
                self.built.update(dict.fromkeys(work.hexes, index))
                if work.shape is Shape.WALL:
                    self.ramparts.update(work.hexes)

    def active(self) -> list[Fighter]:
        """List those still in the fight."""
        return [fighter for fighter in self.melee.fighters if not fighter.out]

    def foes(self, fighter: Fighter) -> list[Fighter]:
        """List a fighter's enemies who are still in the fight."""
        return [other for other in self.melee.fighters if other.side != fighter.side and not other.out]

    def high(self, place: Hex) -> bool:
        """Check for a wall top or other raised position."""
        return place in self.ramparts or place in self.ground.raised

    def joined(self, start: Hex, end: Hex) -> bool:
        """Check that a step or a blow can pass between adjacent hexes. A wall has stairs on the yard's side only."""
        if not self.built:
            return True
        if end in self.ramparts:
            return start in self.ramparts or start in self.yard
        return end not in self.built and (start not in self.ramparts or end in self.yard)

    def can_step(self, start: Hex, end: Hex) -> bool:
        """Check that an adjacent hex is free and can be entered."""
        return end not in self.occupants and end in self.hexes and self.joined(start, end)

    def beside(self, place: Hex, side: int) -> list[Fighter]:
        """List the enemies of a side who are within arm's reach of a hex."""
        occupants = self.occupants
        return [
            occupants[near]
            for near in neighbours(place)
            if near in occupants and occupants[near].side != side and self.joined(place, near)
        ]

    def engaged(self, place: Hex, side: int) -> bool:
        """Check whether a hex is one of the three in front of an enemy who is on their feet."""
        return any(not foe.down and foe.arc(place) <= 1 for foe in self.beside(place, side))

    def sees(self, start: Hex, end: Hex) -> bool:
        """Check a line of fire. Works block it, unless either end is raised."""
        if not self.built or self.high(start) or self.high(end):
            return True
        return not any(place in self.built for place in between(start, end))

    def put(self, fighter: Fighter, place: Hex) -> None:
        """Move a fighter to a free hex."""
        del self.occupants[fighter.at]
        self.occupants[place] = fighter
        fighter.at = place
