"""A sealed choice that a player makes for a fighter's next fight."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic

from bot.engine.careers import Career
from bot.engine.fights import C, FightType, S
from bot.engine.forms import Answers, Field


@dataclass(frozen=True)
class Schemes(Generic[S, C]):
    """The choice is kept in `SECRET` fields of the sheet. It moves no money, and only its player is ever shown it."""

    label: str
    """Of its button, which everyone sees whether or not they use it."""
    allowed: Callable[[C], bool]
    """Whether a league plays with them."""
    fields: Callable[[Career[S, C]], Sequence[Field]]
    """Ask for it, with the current values, or refuse a fighter who has no choice."""
    seal: Callable[[Career[S, C], Answers], None]
    """Keep the answers to all the fields, noting what they will cost and risk."""
    summary: Callable[[Career[S, C]], str]
    """Say in a line what is sealed, or nothing."""
    warning: Callable[[C, FightType], str]
    """Say what a player should know that others may do, before agreeing to a challenge of a type."""
