"""The pace of requests, on a clock that moves only when one waits."""

import asyncio
from types import SimpleNamespace

import pytest
from discord.http import HTTPClient

from bot.league.core import background
from bot.ui.delivery import pace


@pytest.fixture
def request_at(monkeypatch):
    """Make a request, no sooner than some second, and return the second at which it was let through."""
    now = 100.0

    async def sleep(seconds):
        nonlocal now
        end = now + seconds
        await asyncio.sleep(0)
        now = max(now, end)

    async def request(second=0, headers=("Authorization",)):
        nonlocal now
        now = max(now, 100 + second)
        await wait(None, None, SimpleNamespace(headers=headers))
        return now - 100

    monkeypatch.setattr(background, "time", SimpleNamespace(monotonic=lambda: now))
    monkeypatch.setattr(background, "asyncio", SimpleNamespace(Lock=asyncio.Lock, sleep=sleep))
    (wait,) = pace.Pace().on_request_start
    return request


async def test_no_second_has_fifty_requests_however_long_the_quiet_before_it(request_at):
    sent = [at for second in (0, 3600) for at in await asyncio.gather(*(request_at(second) for _ in range(133)))]
    assert max(sum(0 <= other - start <= 1.001 for other in sent) for start in sent) == 49
    assert sent[132] == pytest.approx(3)


async def test_replies_to_interactions_do_not_wait(request_at):
    assert await asyncio.gather(*(request_at(headers=()) for _ in range(100))) == [0] * 100


async def test_the_limits_of_quiet_channels_are_dropped_twice_a_minute_and_not_at_every_new_channel(monkeypatch):
    now, http = 100, HTTPClient(asyncio.get_running_loop())
    monkeypatch.setattr(pace, "time", SimpleNamespace(monotonic=lambda: now))
    pace.sweep_seldom(http)
    for channel in range(300):
        http.get_ratelimit(f"quiet {channel}")._last_request -= 3600
    assert len(http._buckets) == 300
    now = 130
    http.get_ratelimit("busy")
    assert list(http._buckets) == ["busy"]
