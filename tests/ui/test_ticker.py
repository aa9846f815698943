import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from bot.ui.ticker import Ticker


@pytest.mark.parametrize("days", [365, -365])
async def test_a_round_that_the_clock_has_left_far_ahead_or_behind_comes_in_a_second(days):
    ticker = Ticker(asyncio.Event().wait)
    ticker._try_sleep_until(datetime.now(UTC) + timedelta(days))
    assert ticker._handle.handle.when() - asyncio.get_running_loop().time() == pytest.approx(1, abs=0.9)
    ticker._handle.cancel()
