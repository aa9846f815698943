"""What could be said of this fight and no other. Each game words the topics that it cares for, in its `lore` decks."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from bot.engine.dice import Dice
from bot.engine.fights import Bout, Kind
from bot.engine.lore import Lore, Tenure

STREAK = 3
LAYOFF = 21  # days
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")


@dataclass(frozen=True, slots=True)
class Angle:
    """Something true of seat `a`, who faces seat `b`."""

    topic: str
    a: int
    b: int
    facts: Mapping[str, object] = field(default_factory=dict)

    @property
    def deck(self) -> str:
        """The deck that words it."""
        return f"lore.{self.topic}"


def in_words(number: int) -> str:
    """Spell a small number."""
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


def _some(number: int, noun: str) -> str:
    return f"{in_words(number)} {noun}{'s' if number != 1 else ''}"


def _span(days: int) -> str:
    """Word a time in days, or in weeks when it is exactly that."""
    if days == 7:
        return "a week"
    return _some(days // 7, "week") if days and not days % 7 else _some(days, "day")


def _ago(days: int) -> str:
    return "earlier today" if days < 1 else "yesterday" if days == 1 else f"{_span(days)} ago"


def _pair(bout: Bout[Any, Any], seat: int) -> tuple[int, int]:
    return seat, bout.foes(bout.entrants[seat].side)[0]


def _news(bout: Bout[Any, Any], lore: Lore) -> Iterator[Angle]:
    """Yield what will be true for one night only."""
    for seat, past in enumerate(lore.pasts[: len(bout.entrants)]):
        if past.carried:
            yield Angle("changed", *_pair(bout, seat), {"old": past.carried})
        if past.days_away >= LAYOFF:
            yield Angle("layoff", *_pair(bout, seat), {"span": _span(past.days_away)})
    one, other = bout.entrants[0], bout.entrants[-1]
    if len(bout.entrants) == 2 and one.stable and one.stable == other.stable:
        yield Angle("stablemates", 0, 1, {"stable": one.stable})


def _form(bout: Bout[Any, Any]) -> Iterator[Angle]:
    for seat, entrant in enumerate(bout.entrants):
        if abs(entrant.streak) >= STREAK:
            topic = "streak" if entrant.streak > 0 else "slump"
            yield Angle(topic, *_pair(bout, seat), {"count": in_words(abs(entrant.streak))})
        elif entrant.kind is Kind.PLAYER and not entrant.record.fights:
            yield Angle("debut", *_pair(bout, seat))
        elif entrant.stable:
            yield Angle("stable", *_pair(bout, seat), {"stable": entrant.stable})


def _rivalry(bout: Bout[Any, Any], lore: Lore) -> Iterator[Angle]:
    if len(bout.entrants) != 2:
        return
    if met := lore.met:
        yield Angle("rematch", *_pair(bout, met.winner), {"ending": met.ending, "ago": _ago(met.days)})
    record = bout.history.record
    high, low = max(record.wins, record.losses), min(record.wins, record.losses)
    if high > 1 or low:
        leader = bout.seats(int(record.losses > record.wins))[0]
        yield Angle("series" if high > low else "level", *_pair(bout, leader), {"score": f"{high}–{low}"})


def before(bout: Bout[Any, Any], dice: Dice, decks: Collection[str]) -> Angle | None:
    """Choose one thing to say before the bell, from those that a game has decks for. News comes first."""
    if not bout.lore or not bout.lore.pasts:
        return None
    for found in (_news(bout, bout.lore), [*_rivalry(bout, bout.lore), *_form(bout)]):
        if worded := [angle for angle in found if angle.deck in decks]:
            return dice.pick(worded)
    return None


def _of_reign(holder: str, reign: Tenure) -> Mapping[str, object]:
    return {"holder": holder, "span": _span(reign.days), "defences": _some(reign.defences, "defence")}


def of_the_title(bout: Bout[Any, Any]) -> list[Angle]:
    """Tell how the reign stands, and of a challenger who has held the title before."""
    if not bout.lore or not bout.title or bout.exhibition:
        return []
    found, holder, reign = [], bout.title.holder, bout.lore.reign
    if reign and reign.days > 0 and holder is not None:
        topic = "reign" if reign.defences else "untested"
        found.append(Angle(topic, *_pair(bout, bout.seats(holder)[0]), _of_reign(bout.side_name(holder), reign)))
    former = (
        seat for seat, each in enumerate(bout.entrants) if seat in bout.lore.former_holders and each.side != holder
    )
    return [*found, *(Angle("former", *_pair(bout, seat)) for seat in former)][:2]


def after(bout: Bout[Any, Any], side: int, decks: Collection[str]) -> Angle | None:
    """Say what a win means between two fighters, if it goes on their records."""
    beasts = any(entrant.kind is Kind.BEAST for entrant in bout.entrants)
    if not bout.lore or len(bout.entrants) != 2 or bout.exhibition or beasts:
        return None
    a, b = _pair(bout, bout.seats(side)[0])
    winner, loser, met = bout.entrants[a], bout.entrants[b], bout.lore.met
    meanings = (
        (Angle("snapped", a, b, {"count": in_words(abs(loser.streak))}), loser.streak >= STREAK),
        (Angle("first-win", a, b), winner.kind is Kind.PLAYER and not winner.record.wins),
        (Angle("revenge", a, b), met and met.winner == b),
        (Angle("run", a, b, {"count": in_words(abs(winner.streak) + 1)}), winner.streak + 1 >= STREAK),
    )
    return next((angle for angle, true in meanings if true and angle.deck in decks), None)


def reign_ended(bout: Bout[Any, Any], side: int) -> Angle | None:
    """Sum up the reign that a side has just ended by taking the title."""
    holder, reign = bout.title.holder if bout.title else None, bout.lore.reign if bout.lore else None
    if holder is None or holder == side or not reign or reign.days < 1 or bout.exhibition:
        return None
    return Angle("dethroned", bout.seats(side)[0], bout.seats(holder)[0], _of_reign(bout.side_name(holder), reign))
