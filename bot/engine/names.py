"""Names as people type them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import TypeVar

from rapidfuzz import fuzz, process

from bot.engine.errors import Refusal

T = TypeVar("T")

NAME_LIMIT = 40

_LOOKALIKES = str.maketrans(
    dict.fromkeys("‘’‚‛ʼ`´′", "'")
    | dict.fromkeys("“”„‟«»″", '"')
    | dict.fromkeys("‐‑‒–—−", "-")
    | {"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i"}
)
_ACCENTS = re.compile("[\u0300-\u036f]")
_JOINERS = "\u200c\u200d"  # invisible, but emoji and several scripts need them
_BLANKS = str.maketrans(dict.fromkeys("\u115f\u1160\u2800\u3164\uffa0", " "))


def _is_accent(char: str, base: str) -> bool:
    """In Cyrillic a mark makes another letter, as in й and ї. Stress marks and the dots of ё are optional."""
    if "\u0400" <= base <= "\u04ff" and len(letter := unicodedata.normalize("NFC", base + char)) == 1:
        return letter in "ёѐѝ"
    return "\u0300" <= char <= "\u036f" or char == "\ufe0f"


def fold(name: str) -> str:
    """Reduce a name to what identifies it, ignoring case, accents, quote style and spacing."""
    if name.isascii() and name.isprintable():
        return name.lower().replace(" ", "").replace("`", "'")
    letters = unicodedata.normalize("NFKD", name.casefold().translate(_LOOKALIKES)).casefold().translate(_LOOKALIKES)
    if (latin := _ACCENTS.sub("", letters)).isascii() and latin.isprintable():
        return latin.replace(" ", "")
    marked = pairwise(" " + letters.translate(_BLANKS))
    return "".join(c for base, c in marked if c.isprintable() and c != " " and not _is_accent(c, base))


def tidy(typed: str, what: str = "A name", limit: int = NAME_LIMIT) -> str:
    """Return typed text as one trimmed line, refusing it if it is blank or too long."""
    line = " ".join(unicodedata.normalize("NFC", typed).translate(_BLANKS).split())
    line = "".join(c for c in line if c.isprintable() or c in _JOINERS).strip()
    if not fold(line):
        raise Refusal(f"{what} needs at least one visible character.")
    if len(line) > limit:
        raise Refusal(f"{what} can have up to {limit} characters, and that one has {len(line)}. Try a shorter one.")
    return line


def listed(words: Iterable[str], joiner: str = "and") -> str:
    """Join words as a sentence would: a, b and c."""
    *others, last = list(words) or [""]
    return f"{', '.join(others)} {joiner} {last}" if others else last


def counted(number: int, noun: str, plural: str = "") -> str:
    """Put a number before its noun: 1 day, 2 days."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def nearest(typed: str, names: Iterable[str], limit: int = 3) -> list[str]:
    """Return the names that look most like what was typed, best first."""
    found = process.extract(typed[:100], list(names), scorer=fuzz.WRatio, processor=fold, limit=limit, score_cutoff=70)
    return [name for name, _, _ in found]


def unknown(typed: str, names: Iterable[str], what: str, advice: str = "") -> Refusal:
    """Build the refusal for a name that matches nothing, with the likeliest alternatives."""
    known = list(names)
    return _unknown(typed, known, nearest(typed, known), what, advice)


def _unknown(typed: str, known: list[str], close: list[str], what: str, advice: str) -> Refusal:
    if close:
        advice = f"Did you mean {listed(close, 'or')}?"
    elif not advice and known:
        advice = f"Choose from {listed(known[:25], 'or')}."
    return Refusal(f"There is no {what} called “{typed[:60]}”. {advice}".strip())


def _identity(value: object) -> object:
    """Tell keys apart by what they spell, and records by which they are, since two can be alike."""
    keys = value if isinstance(value, tuple) else (value,)
    return value if all(isinstance(each, str) for each in keys) else id(value)


def find(typed: str, named: Mapping[str, T], what: str, advice: str = "") -> T:
    """Look up a typed name, or refuse with the likeliest alternatives. Each is offered by the first of its names."""
    wanted = fold(typed)
    for name, value in named.items():
        if fold(name) == wanted:
            return value
    first: dict[object, str] = {}
    shown = {name: first.setdefault(_identity(value), name) for name, value in named.items()}
    close = nearest(typed, named)
    raise _unknown(typed, list(first.values()), list(dict.fromkeys(shown[name] for name in close)), what, advice)
