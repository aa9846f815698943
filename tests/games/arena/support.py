from datetime import date

from bot.engine.careers import Career
from bot.engine.dice import Dice
from bot.engine.fights import Bout, Entrant
from bot.games.arena.game import GAME, GOLD
from bot.games.arena.settings import Rules
from bot.games.arena.sheet import Gladiator

WEDNESDAY = date(2027, 1, 6)
NAMES = ("Vex", "Hob", "Ketta", "Orrin")


def career(rules=None, **sheet):
    return Career("Vex", Gladiator(**sheet), rules or Rules(), WEDNESDAY, GOLD)


def bout(*sheets, kind="normal", rules=None, **details):
    """Seat the first half of the sheets, or entrants, against the second."""
    sheets = sheets or [Gladiator()] * (4 if "tag" in kind else 2)
    entrants = tuple(
        each if isinstance(each, Entrant) else Entrant(NAMES[seat], 2 * seat // len(sheets), each)
        for seat, each in enumerate(sheets)
    )
    return Bout(kind, entrants, rules or Rules(), **details)


def fights(match, count=60):
    return [GAME.fights.begin(match, Dice("fight", number)) for number in range(count)]


def of_kind(step, kind):
    return [event for event in step.events if event.kind == kind]


def offer(counter, fighter, key):
    return next(each for each in GAME.stalls[counter](fighter).offers if each.key == key)


def take(counter, fighter, key):
    chosen = offer(counter, fighter, key)
    assert not chosen.closed
    chosen.take({})
