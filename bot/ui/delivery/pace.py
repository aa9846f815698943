"""Keeping under Discord's global rate limit, which discord.py only learns of by being refused.

Too many refusals ban the machine's address, and a midnight's news from every league would earn them.
"""

import asyncio
import time

import aiohttp

GAP = 1 / 42  # seconds between requests; with the burst, that stays under 50 in any second
BURST = 6


class Pace(aiohttp.TraceConfig):
    """Holds each request until it is its turn. Replies to interactions carry no token, and are exempt."""

    def __init__(self) -> None:
        super().__init__()
        self._queue, self._booked_until = asyncio.Lock(), 0.0
        self.on_request_start.append(self._wait)

    async def _wait(self, _session: object, _context: object, request: aiohttp.TraceRequestStartParams) -> None:
        if "Authorization" in request.headers:
            async with self._queue:
                await asyncio.sleep(self._booked_until - time.monotonic() - BURST * GAP)
                self._booked_until = max(self._booked_until, time.monotonic()) + GAP
