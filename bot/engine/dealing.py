"""Decks that are dealt on through a league's matches, so that no line comes again until the rest have been heard.

Each bout keeps where the story before it left every deck. So it is told from itself alone, and nothing is shared.
"""

import struct
from base64 import b64decode, b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from typing import Annotated
from zlib import crc32

from pydantic import Field

from bot.engine.dice import Dice

_PLACE = struct.Struct(">HB")  # a deck's tag, and how many of its lines have been dealt
_MOST_PLACES = 2000
_CUT = 382  # thousandths of a deck: the golden section, whose multiples fall far from each other


@dataclass(frozen=True, slots=True)
class Deal:
    """How a league's decks lie."""

    shuffle: Annotated[str, Field(max_length=16)]
    places: Annotated[str, Field(pattern=r"^([A-Za-z0-9+/]{4})*$", max_length=4 * _MOST_PLACES)] = ""
    cuts: int = 0  # one for each match that began while the one before it was still drawing lines


@lru_cache(maxsize=2048)
def _shuffled(shuffle: str, deck: tuple[str, ...]) -> tuple[str, ...]:
    """Order lines by their hashes, so that adding or removing one leaves the others in order."""
    return tuple(sorted(deck, key=lambda line: blake2b(f"{shuffle}:{line}".encode(), digest_size=8).digest()))


class Dealer(Dice):
    """The dice of a story, which also know the next line of every deck."""

    __slots__ = ("_deal", "_places")

    def __init__(self, deal: Deal, *parts: object) -> None:
        super().__init__(*parts)
        self._deal = deal
        self._places: dict[int, int] = dict(_PLACE.iter_unpack(b64decode(deal.places)))

    def draw(self, key: str, deck: Sequence[str]) -> tuple[str, int]:
        """Return a deck's next line, and how often the deck has gone round."""
        tag, size = crc32(key.encode()) & 0xFFFF, len(deck)
        dealt = self._places.get(tag, 0)
        self._places[tag] = (dealt + 1) % (256 // size * size or 256)
        lap, place = divmod(dealt + self._deal.cuts * _CUT * size // 1000, size)
        return _shuffled(self._deal.shuffle, tuple(deck))[place], lap

    def handed_on(self, *, unfinished: bool = False) -> Deal:
        """Return the decks for the next story. If this one is `unfinished` they are cut, to leave it its next lines."""
        places = b"".join(_PLACE.pack(*each) for each in sorted(self._places.items())[:_MOST_PLACES])
        return Deal(self._deal.shuffle, b64encode(places).decode(), self._deal.cuts + unfinished)
