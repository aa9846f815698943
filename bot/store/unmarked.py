"""Finding names and numbers in sentences of format 4 or older, which were stored without their mentions.

This is the only code that reads the bot's own English. Those sentences never change, so neither do the patterns.
"""

import re
from collections.abc import Callable, Collection

_NUMBERED = re.compile(r"\b(match|action) #(\d{1,15})\b", re.IGNORECASE)


def renumbered(text: str, number: Callable[[str, int], object]) -> str:
    """Replace the number of each match and action, by a function of "match" or "action" and the old number."""
    return _NUMBERED.sub(lambda found: f"{found[1]} #{number(found[1].lower(), int(found[2]))}", text)


def without(text: str, names: Collection[str], instead: str) -> str:
    """Take a user out as the GM who ruled, and as one who was given something.

    Only those places are touched, since a nickname may also be a fighter's name or a common word.
    """
    if not any(name in text for name in names):
        return text
    anyone = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    ruled = rf"\(Ruling by (?:{anyone})(?:, who has a fighter in this)?(?:: .*)?\)$"
    given = rf"\b((?:given|Gave)(?: .{{1,40}}?)? to) (?:{anyone})(?=[.;])"
    return re.sub(given, rf"\1 {instead}", re.sub(ruled, f"(Ruling by {instead})", text))
