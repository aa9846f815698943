"""Keeping under Discord's global rate limit, which discord.py only learns of by being refused.

Too many refusals ban the machine's address, and a midnight's news from every league would earn them.
"""

import time
from collections.abc import Container
from typing import Any

import aiohttp
from aiohttp.connector import Connection
from discord.http import HTTPClient

from bot.league.core.background import Limiter

GAP = 1 / 42  # seconds between requests; with the burst, that stays under 50 in any second
BURST = 6  # that may follow the first at once
SWEEP = 30  # seconds between two looks for the limits of channels that have gone quiet


class Pace(aiohttp.TraceConfig):
    """Holds each request until it is its turn. Replies to interactions carry no token, and are exempt."""

    def __init__(self) -> None:
        super().__init__()
        self._turns = Limiter(GAP, 1 + BURST)
        self.on_request_start.append(lambda _session, _context, request: self.wait(request.headers))

    async def wait(self, headers: Container[str]) -> None:
        """Return when a request with these headers may go."""
        if "Authorization" in headers:
            await self._turns.wait()


class PacedConnector(aiohttp.TCPConnector):
    """Keeps the pace without tracing, which builds objects for every reply too. Make it in the event loop."""

    def __init__(self) -> None:
        super().__init__(limit=0)
        self._pace = Pace()

    async def connect(self, req: aiohttp.ClientRequest, *args: Any, **kwargs: Any) -> Connection:
        await self._pace.wait(req.headers)
        return await super().connect(req, *args, **kwargs)


def sweep_seldom(http: HTTPClient) -> None:
    """Keep discord.py from going through the limits of thousands of channels each time that it meets another."""
    sweep, next_at = http._try_clear_expired_ratelimits, 0.0

    def now_and_then() -> None:
        nonlocal next_at
        if time.monotonic() >= next_at:
            next_at = time.monotonic() + SWEEP
            sweep()

    vars(http)[sweep.__name__] = now_and_then
