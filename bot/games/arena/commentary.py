"""Telling a fight."""

from collections.abc import Sequence

from bot.engine.dice import Dice
from bot.engine.story import Line, Passage
from bot.games.arena.events import Event
from bot.games.arena.records import rolls
from bot.games.arena.sheet import ArenaBout


def tell(bout: ArenaBout, steps: Sequence[Sequence[Event]], _: Dice) -> list[list[Passage]]:
    """Word each step."""
    told = [[Line(text) for text in rolls(bout, events)] for events in steps]
    return [[lines[start : start + 4] for start in range(0, len(lines), 4)] for lines in told]
