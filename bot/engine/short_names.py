"""What a commentator calls a fighter who has been introduced. A name that is in any doubt stays whole."""

import re
from collections.abc import Sequence
from functools import lru_cache

from bot.engine.content import load
from bot.engine.names import fold

_WORDS = {kind: set(words.split()) for kind, words in load("names.toml", dict[str, str]).items()}
_SUFFIX = re.compile(r",? (Jr\.?|Sr\.?|[IVX]+)$")
_EPITHET = re.compile(r",? the .+", re.IGNORECASE)


@lru_cache(maxsize=256)
def _spaced(name: str) -> str:
    return f" {' '.join(map(fold, name.split()))} "


def _clashes(short: str, others: Sequence[str]) -> bool:
    word = f" {fold(short)} "
    return any(word in _spaced(other) for other in others)


def _shorten(name: str, others: Sequence[str]) -> str:
    words = _EPITHET.sub("", _SUFFIX.sub("", name)).split()
    plain = all(word[0].isupper() and word.lower().rstrip(".") not in _WORDS["not_names"] for word in words)
    if not plain or len(words) > 2:
        return name
    return next((word for word in reversed(words) if len(word) > 2 and not _clashes(word, others)), name)


def short_names(names: Sequence[str]) -> list[str]:
    """Cut each name to a surname, or to a first name where two share one. An odd name stays whole."""
    return [_shorten(name, [other for other in names if other != name]) for name in names]


def is_personal(name: str) -> bool:
    """Say whether a name is surely a person's, as Ada Kelly is and Mad Dog is not: it opens with a given name."""
    return fold(name.partition(" ")[0]) in _WORDS["given"]


def settled(names: Sequence[str], wanted: Sequence[str]) -> list[str]:
    """Give each fighter the short name that is wanted, unless it could be taken for another of them."""
    return [
        name if _clashes(short, [*wanted[:seat], *wanted[seat + 1 :]]) else short
        for seat, (name, short) in enumerate(zip(names, wanted, strict=True))
    ]


def first_edition(names: Sequence[str]) -> list[str]:
    """Shorten names as matches of edition 1 are told: to the last word of nearly any name."""

    def shorten(name: str) -> str:
        words = _SUFFIX.sub("", name).split(" the ")[0].split()
        others = {word for other in names if other != name for word in other.split()}
        titled = not words or words[0].lower().rstrip(".") in _WORDS["first_edition_titles"]
        if titled or not all(word[0].isupper() for word in words):
            return name
        return next((word for word in (words[-1], words[0]) if len(word) > 2 and word not in others), name)

    return [shorten(name) for name in names]
