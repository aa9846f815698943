"""Whom the commentary of a bout calls what, once everyone has been introduced."""

from typing import Any

from bot.engine import short_names
from bot.engine.fights import Bout, Entrant, Kind
from bot.engine.story import Person


def _can_be_cut(entrant: Entrant[Any], short: str) -> bool:
    """Trust only a person's name, or one such as Vex the Bold, where a player may have typed anything."""
    epithet = entrant.name.lower().replace(",", "").startswith(f"{short.lower()} the ")
    return entrant.kind is not Kind.PLAYER or epithet or short_names.is_personal(entrant.name)


def familiar(bout: Bout[Any, Any], *, guess: bool = True) -> list[Person]:
    """Name each seat by the short name that their player set. With `guess`, any other is cut where that is safe."""
    names = [each.name for each in bout.entrants]
    if bout.told_before(2):
        called = short_names.first_edition(names) if guess else names
    else:
        wanted = [
            each.short or (cut if guess and _can_be_cut(each, cut) else each.name)
            for each, cut in zip(bout.entrants, short_names.short_names(names), strict=True)
        ]
        called = short_names.settled(names, wanted)
    return [Person(name, each.pronouns) for name, each in zip(called, bout.entrants, strict=True)]
