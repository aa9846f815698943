"""A loop that keeps its pace when the system's clock jumps."""

from collections.abc import Awaitable, Callable, Coroutine
from datetime import UTC, datetime, timedelta
from typing import Any

import discord
from discord.ext import tasks

_Tick = Callable[[], Coroutine[Any, Any, None]]


class Ticker(tasks.Loop[_Tick]):
    """Runs once a second.

    discord.py times each round from the last by the wall clock. Were that set back a year the loop would sleep for
    one, and were it set ahead the loop would race through every second between.
    """

    def __init__(self, tick: _Tick) -> None:
        unset = discord.utils.MISSING
        super().__init__(tick, seconds=1, minutes=0, hours=0, time=unset, count=None, reconnect=True, name=None)

    def _try_sleep_until(self, _planned: datetime, /) -> Awaitable[None]:
        now = vars(discord.utils)["datetime"].datetime.now(UTC)  # the very clock by which it will measure the sleep
        sleep: Awaitable[None] = super()._try_sleep_until(now + timedelta(seconds=1))
        return sleep
