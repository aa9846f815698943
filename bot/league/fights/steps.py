"""What can happen in a fight, stored so that playing and verifying run the very same code."""

from collections.abc import Iterable
from typing import Any, Literal

from pydantic import BaseModel, Field

from bot.engine.dice import Dice, fingerprint
from bot.engine.fights import Bout, Choice, Step
from bot.engine.game import AnyGame

_WITHHELD = "sha256:"


def hash_of(seed: str) -> str:
    """Return the published hash of a step's seed, which also seeds its words."""
    return seed.removeprefix(_WITHHELD) if is_withheld(seed) else fingerprint(seed)


def withheld(seed: str) -> str:
    """Return what an export holds in place of a seed that is still secret."""
    return _WITHHELD + hash_of(seed)


def is_withheld(seed: str) -> bool:
    """Say whether a step's seed stayed in the database that its league was exported from."""
    return seed.startswith(_WITHHELD)


class Noting(Dice):
    """Dice that keep each face that they roll."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.rolled: list[int] = []

    def roll(self, sides: int = 6) -> int:
        self.rolled.append(self._dice.roll(sides))
        return self.rolled[-1]


class _Noted(Dice):
    def __init__(self, rolled: Iterable[int]) -> None:
        self._rolled = iter(rolled)

    def roll(self, sides: int = 6) -> int:
        return min(max(next(self._rolled, 1), 1), sides)


class Quote(BaseModel):
    """The messages on Discord that are a move's post, oldest first."""

    channel_id: int
    message_ids: tuple[int, ...] = Field(min_length=1)


class Deed(BaseModel):
    """The input of one step. A `note` or a step `back` is on the record, but the rules never see it."""

    kind: Literal["bell", "moves", "gauge", "withdraw", "join", "handover", "back", "note"]
    choices: dict[int, Choice] = {}
    automatic: bool = False  # every choice was the default of a fighter whom nobody plays
    seat: int = 0
    finish: str = ""  # of a written result, as it was typed; `seat` is then the side that was named the winner
    gauge: str = ""
    value: int = 0
    rerolls: int = 0  # bells that were thrown away to reach a booked winner
    rolled: tuple[int, ...] = ()  # how the dice fell, in a step whose seed is withheld
    quote: Quote | None = None

    @property
    def played(self) -> bool:
        """Whether the rules act on it."""
        return self.kind not in ("back", "note")

    def dice(self, seed: str, number: int) -> Dice:
        """Return the dice of this step's number."""
        if is_withheld(seed):
            return _Noted(self.rolled)
        return Dice(seed, number, self.rerolls) if self.rerolls else Dice(seed, number)

    def run(self, game: AnyGame, bout: Bout[Any, Any], state: Any, seed: str, number: int) -> Step[Any, Any]:
        """Apply it to a state, with the dice of this step's number."""
        return self.apply(game, bout, state, self.dice(seed, number))

    def apply(self, game: AnyGame, bout: Bout[Any, Any], state: Any, dice: Dice) -> Step[Any, Any]:
        """Apply it to a state."""
        turns = game.turns
        if self.kind == "bell":
            return game.fights.begin(bout, dice)
        if turns and self.kind == "moves":
            return turns.advance(bout, state, self.choices, dice)
        if turns and self.kind == "gauge":
            return turns.set_gauge(bout, state, self.seat, self.gauge, self.value, dice)
        if turns and self.kind == "withdraw":
            return turns.withdraw(bout, state, self.seat, dice)
        if turns and turns.reinforcements and self.kind == "join":
            return turns.reinforcements.join(bout, state, self.seat, dice)
        if turns and turns.drop_orders and self.kind == "handover":
            return turns.drop_orders(bout, state, self.seat, dice)
        raise ValueError(f"{game.key} cannot play a step of kind {self.kind}")
