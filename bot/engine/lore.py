"""What a league remembers of a bout's fighters and title, fixed at the bell. It moves no die, and is only spoken of."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Past:
    """A fighter's last outing."""

    days_away: int = 0
    carried: str = ""  # their `Sheet.trademark` then, if it is another now


@dataclass(frozen=True, slots=True)
class Meeting:
    """The last time that two fighters met, if that was one against one and had a winner."""

    winner: int  # a seat in this bout
    ending: str
    days: int


@dataclass(frozen=True, slots=True)
class Tenure:
    """A reign so far."""

    days: int
    defences: int


@dataclass(frozen=True, slots=True)
class Lore:
    """All of it."""

    pasts: tuple[Past, ...] = ()  # by seat; none in a field too large to speak of each, or a newcomer's exhibition
    met: Meeting | None = None
    reign: Tenure | None = None
    former_holders: tuple[int, ...] = ()  # the seats of those who have had the title before
