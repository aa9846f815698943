"""How fast one user or guild may ask for things. Each limit is far above real play, and is counted in memory."""

from dataclasses import dataclass
from datetime import datetime
from math import ceil

from bot.engine.errors import Refusal
from bot.engine.names import counted

_FEWEST_SWEPT = 1000


class TooFast(Refusal):
    """A rate has been passed, whatever was being asked."""


@dataclass(frozen=True, slots=True)
class Rate:
    """Allows `burst` at once, and then one more every so many `seconds`."""

    burst: int
    seconds: float
    complaint: str


USER_ACTIONS = Rate(300, 1, "You are doing things faster than I allow.")
GUILD_ACTIONS = Rate(1500, 0.2, "This server is doing things faster than I allow.")
USER_CHALLENGES = Rate(30, 600, "You have made more challenges than I allow in so short a time.")
GUILD_MATCHES = Rate(500, 60, "This server has made more matches than I allow in so short a time.")
GUILD_WORLDS = Rate(200, 600, "This server has changed its worlds more often than I allow in so short a time.")
SHARES = Rate(6, 60, "You have shared more than I allow in so short a time.")
LONG_JOBS = Rate(30, 120, "This server has asked for more exports and long previews than I allow in so short a time.")


def _in_words(seconds: float) -> str:
    return counted(ceil(seconds), "second") if seconds < 60 else counted(ceil(seconds / 60), "minute")


class Meters:
    """For each rate and spender, the moment at which their allowance is whole again."""

    def __init__(self) -> None:
        self._whole_at: dict[tuple[Rate, int], float] = {}
        self._sweep_at = _FEWEST_SWEPT

    def spend(self, rate: Rate, who: int, now: datetime) -> None:
        """Count one use, or refuse it and say when to try again."""
        moment, whole = now.timestamp(), rate.burst * rate.seconds
        owed = max(self._whole_at.get((rate, who), 0) - moment, 0)
        if owed > whole + 1:  # only a clock that was set back leaves so much
            owed = 0
        if (wait := round(owed + rate.seconds - whole, 2)) > 0:
            raise TooFast(f"{rate.complaint} Try again in {_in_words(wait)}.")
        self._whole_at[rate, who] = moment + owed + rate.seconds
        if len(self._whole_at) > self._sweep_at:
            self._whole_at = {key: until for key, until in self._whole_at.copy().items() if until > moment}
            self._sweep_at = max(_FEWEST_SWEPT, 2 * len(self._whole_at))
