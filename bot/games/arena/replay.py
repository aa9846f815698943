"""Reading a fight back from its events: everyone's condition, and the mood of the crowd."""

from bisect import bisect
from collections.abc import Iterable
from enum import IntEnum

from bot.games.arena.events import Condition, Entry, Event, Exchange, Fall, Foul, Nerve, Refused
from bot.games.arena.exchange import WINDED, at_the_bell
from bot.games.arena.sheet import ArenaBout
from bot.games.arena.weaponskill import Grade

_MOOD_FLOORS = (15, 38, 66, 90)
_OPENING_EXCITEMENT = {"first-blood": 25, "no-surrender": 50, "xtreme-tag": 50}


class Mood(IntEnum):
    """How the crowd feels, valued at what it does to Fan-Factor."""

    LEAVING = -2
    BORED = -1
    WATCHING = 0
    LOUD = 1
    WILD = 2


def thrill(event: Event) -> int:
    """Return what an event adds to the crowd's excitement."""
    match event:
        case Exchange(result="special" | "counter"):
            return 15
        case Exchange(result="fumble"):
            return -4
        case Exchange(attack=attack, parry=parry) if parry:
            skill = max(attack.grade, parry.grade) - Grade.MEDIUM
            on_the_brink = max(event.attacker_left.fatigue, event.defender_left.fatigue) <= WINDED
            return 2 * event.wounds + 2 * skill - (not event.landed) + 2 * on_the_brink
        case Nerve():
            return 3 if event.die <= event.limit else 0
        case Entry():
            return 2
        case Foul():
            return 3
        case Fall(ending="knock-out" | "grave wounds"):
            return 5
    return 0


class Replay:
    """Where a fight stands after the events seen so far."""

    def __init__(self, bout: ArenaBout, events: Iterable[Event] = ()) -> None:
        self.bout = bout
        self.left = [at_the_bell(entrant.sheet) for entrant in bout.entrants]
        self.excitement = _OPENING_EXCITEMENT.get(bout.type, 40) + (10 if bout.title else 0)
        self.specials: set[int] = set()
        for event in events:
            self.see(event)

    def see(self, event: Event) -> None:
        """Move on by one event."""
        self.excitement = min(max(self.excitement + thrill(event), 0), 100)
        if isinstance(event, Entry):
            self.left[event.seat] = event.left
        elif isinstance(event, Foul | Refused):
            self.left[event.victim] = event.left
        elif isinstance(event, Exchange):
            self.left[event.attacker], self.left[event.defender] = event.attacker_left, event.defender_left
            if event.result in ("special", "counter"):
                self.specials.add(event.attacker if event.landed else event.defender)

    @property
    def mood(self) -> Mood:
        """What the excitement amounts to."""
        return Mood(Mood.LEAVING + bisect(_MOOD_FLOORS, self.excitement))

    def health(self, seat: int) -> float:
        """Return the lesser of a gladiator's shares of Wounds and Fatigue, from 0 to 1."""
        sheet, left = self.bout.entrants[seat].sheet, self.left[seat]
        return max(min(left.wounds / sheet.wounds, left.fatigue / sheet.fatigue), 0)

    def lost(self, seat: int) -> Condition:
        """Return what the fight has cost a gladiator."""
        start, left = at_the_bell(self.bout.entrants[seat].sheet), self.left[seat]
        return Condition(start.wounds - left.wounds, start.fatigue - left.fatigue)
