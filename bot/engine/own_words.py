"""The entrance and the victory line that a player wrote. They are text, and never pass through a narrator."""

from typing import Any

from bot.engine.fights import Bout, Entrant
from bot.engine.story import Line, Tone

ENTRANCE_LIMIT = 200
VICTORY_LIMIT = 150
MOST_SPEAKERS = 2

_STOPS = (".", "!", "?", "…", "”", "’", '"', "'", ")", "。", "！", "？")


def _sentence(words: str) -> str:
    return words if words.endswith(_STOPS) else f"{words}."


def entrance(entrant: Entrant[Any]) -> str:
    """Word a fighter's own entrance, or nothing. One that does not say who is coming is told who."""
    if not entrant.entrance:
        return ""
    named = entrant.name.casefold() in entrant.entrance.casefold()
    return _sentence(entrant.entrance) if named else f"Here is {entrant.name}. {_sentence(entrant.entrance)}"


def victory(bout: Bout[Any, Any], seats: list[int]) -> list[Line]:
    """Let some winners have their say."""
    speakers = [bout.entrants[seat] for seat in seats if bout.entrants[seat].victory][:MOST_SPEAKERS]
    return [Line(f"{each.name}: “{_sentence(each.victory)}”", Tone.ASIDE) for each in speakers]
