"""Cutting a fight into the beats of a story: dull stretches and quick flurries become one beat each."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil

from bot.games.arena.events import Entry, Event, Exchange, Fall, Foul, Nerve, Refused, Tag
from bot.games.arena.weaponskill import Grade

HEAVY = 3  # Wounds from which a blow is told by itself
LULL = 3  # misses in a row from which they are summed up
BEATS_IN_AN_ACT = 3
USUAL_ACTS = 6
MOST_BEATS_IN_AN_ACT = 6


@dataclass(slots=True)
class Beat:
    """Exchanges that are told as one, and the tests, fouls, tags and falls that follow them."""

    exchanges: list[Exchange]
    sequel: list[Nerve | Tag | Entry | Fall | Foul | Refused]

    @property
    def last(self) -> Exchange:
        """The exchange that it ends on."""
        return self.exchanges[-1]

    @property
    def wounds(self) -> int:
        """The Wounds dealt in it."""
        return sum(exchange.wounds for exchange in self.exchanges)

    @property
    def fall(self) -> Fall | None:
        """The fall that it brings, if any."""
        return next((event for event in self.sequel if isinstance(event, Fall)), None)

    @property
    def highlight(self) -> Exchange | None:
        """The latest miss that is worth a sentence: a fumble, a slip or a fine parry."""
        for miss in reversed(self.exchanges):
            if miss.result != "parried" or (miss.parry and miss.parry.grade >= Grade.GOOD):
                return miss
        return None

    @property
    def dull(self) -> bool:
        """Whether the story loses nothing by leaving it out."""
        return _is_miss(self.last) and len(self.exchanges) < LULL and not self.highlight and not self.sequel


def _is_miss(exchange: Exchange) -> bool:
    return exchange.result in ("fumble", "parried", "slipped")


def _is_light_hit(exchange: Exchange) -> bool:
    return exchange.result == "hit" and exchange.wounds < HEAVY


def _continues(beat: Beat, exchange: Exchange) -> bool:
    if not all(isinstance(event, Nerve) for event in beat.sequel):
        return False
    return (_is_miss(beat.last) and _is_miss(exchange)) or (_is_light_hit(beat.last) and _is_light_hit(exchange))


def beats(events: Sequence[Event]) -> list[Beat]:
    """Group a fight's events. The exchange that brings a fall always stands alone."""
    falls = {event.at for event in events if isinstance(event, Fall)}
    found: list[Beat] = []
    for event in events:
        if isinstance(event, Nerve | Tag | Entry | Fall | Foul | Refused):
            found[-1].sequel.append(event)
        elif isinstance(event, Exchange):
            if found and event.at not in falls and _continues(found[-1], event):
                found[-1].exchanges.append(event)
            else:
                found.append(Beat([event], []))
    return found


def acts(story: Sequence[Beat]) -> list[Sequence[Beat]]:
    """Share beats out evenly among passages, so that each but a lone one has something to tell."""
    told = [index for index, beat in enumerate(story) if not beat.dull]
    count = max(min(ceil(len(told) / BEATS_IN_AN_ACT), USUAL_ACTS), ceil(len(told) / MOST_BEATS_IN_AN_ACT), 1)
    cuts = [0, *(told[len(told) * act // count] for act in range(1, count)), len(story)]
    return [story[start:end] for start, end in pairwise(cuts)]
