"""What can happen in a fight, stored so that playing and verifying run the very same code."""

from typing import Any, Literal

from pydantic import BaseModel

from bot.engine.dice import Dice
from bot.engine.fights import Bout, Choice, Step
from bot.engine.game import AnyGame


class Deed(BaseModel):
    """The input of one step. A `note` or a step `back` is on the record, but the rules never see it."""

    kind: Literal["bell", "moves", "gauge", "withdraw", "join", "back", "note"]
    choices: dict[int, Choice] = {}
    automatic: bool = False  # every choice was the default of a fighter whom nobody plays
    seat: int = 0
    gauge: str = ""
    value: int = 0
    rerolls: int = 0  # bells that were thrown away to reach a booked winner

    @property
    def played(self) -> bool:
        """Whether the rules act on it."""
        return self.kind not in ("back", "note")

    def run(self, game: AnyGame, bout: Bout[Any, Any], state: Any, seed: str, number: int) -> Step[Any, Any]:
        """Apply it to a state, with the dice of this step's number."""
        dice, turns = Dice(seed, number, self.rerolls) if self.rerolls else Dice(seed, number), game.turns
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
        raise ValueError(f"{game.key} cannot play a step of kind {self.kind}")
