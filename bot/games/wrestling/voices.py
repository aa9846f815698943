"""The phrases that suit a type of match: its own decks, and the usual ones less what would be untrue in it."""

import re
from collections.abc import Iterator, Mapping, Sequence

from bot.engine.story import Phrasebook
from bot.games.wrestling.sheet import WrestlingBout
from bot.games.wrestling.stipulations import STIPULATIONS

_PAIR = r"these two|either of them|bet on both|the other corner|the two of them|the richer one"
_PINS = r"\bcovers?\b(?! up)|\bpin\b|kick-out|[Rr]eferee\}? (to ask|raises)"
_UNTRUE = {
    "melee": re.compile(_PAIR),
    "royal": re.compile(f"{_PAIR}|{_PINS}|top rope without|over the top rope"),
    "ladder": re.compile(rf"{_PINS}|Hand it over|a word with that"),
    "wire": re.compile(r"\b(tight)?rope|apron"),
}


def voices_of(bout: WrestlingBout) -> tuple[str, ...]:
    """Return the topics that hold a bout's own decks. Two on a ladder are no melee."""
    return tuple(voice for voice in STIPULATIONS[bout.type].voices if voice != "melee" or len(bout.sides) > 2)


def decks(book: Phrasebook, voices: Sequence[str], key: str, *, lawful: bool) -> list[str]:
    """Return the decks that are shuffled together to word one key."""
    own = [f"{voice}.{key.replace('.', '-')}" for voice in voices]
    main = next((deck for deck in own if deck in book), key)
    own = own[: own.index(main) + 1] if main in own else own
    extra = [*(f"{deck}-too" for deck in own), *([f"{key}-lawful"] if lawful else [])]
    return [main, *(deck for deck in extra if deck in book)]


class Suited(Mapping[str, Sequence[str]]):
    """A book without what some voices rule out, such as a rope in barbed wire, unless a deck has nothing else."""

    def __init__(self, book: Phrasebook, voices: Sequence[str]) -> None:
        self._book, self._own = book, (*voices, "billing", "toss")
        self._untrue = [_UNTRUE[voice] for voice in voices if voice in _UNTRUE]

    def __getitem__(self, key: str) -> Sequence[str]:
        deck = self._book[key]
        if not self._untrue or key.partition(".")[0] in self._own:
            return deck
        return [phrase for phrase in deck if not any(pattern.search(phrase) for pattern in self._untrue)] or deck

    def __contains__(self, key: object) -> bool:
        return key in self._book

    def __iter__(self) -> Iterator[str]:
        return iter(self._book)

    def __len__(self) -> int:
        return len(self._book)
