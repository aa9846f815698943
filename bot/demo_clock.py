"""The demo's time. simcord's clock moves only when it is told to, and its page is redrawn only when asked."""

import asyncio
import time
from contextlib import suppress
from datetime import timedelta

import simcord

from bot.client import Undercard
from bot.league.core import timers
from bot.league.core.context import Visit
from bot.league.core.session import Action
from bot.league.core.usecase import action
from bot.store.actions import Weight

TICK = 0.5  # seconds


@action
def _level_calendar(act: Action) -> timedelta:
    row = act.league.row
    skipped, row.day_offset = timedelta(row.day_offset), 0
    act.db.save(row)
    timers.postpone(act.db, skipped, row.id)
    act.log("Brought the calendar level with the clock.", Weight.FINAL)
    return skipped


async def catch_up(env: simcord.Env, gm: Visit) -> None:
    """Let the days that the league's made-up past skipped go by on the clock, so that both show one date."""
    env.backend.advance_clock((await _level_calendar(gm)).total_seconds())


async def keep_time(env: simcord.Env, bot: Undercard, page: simcord.Preview) -> None:
    """Move the clock with the real one for ever, and show on the page what the bot posts meanwhile.

    `Env.advance_time` would do the first, but the page refuses a click while that runs. It also refuses a click on
    what it has since redrawn, so it is redrawn only for a post.
    """
    then, shown = time.monotonic(), len(env.backend.transcript)
    while True:
        await asyncio.sleep(TICK)
        now, news = time.monotonic(), env.backend.transcript[shown:]
        env.backend.advance_clock(now - then)
        then = now
        with suppress(simcord.SetupError):  # a click is being served, so the next tick will do it
            if any(seam == "HTTP" and "/channels/" in request for seam, request, _ in news):
                await page.refresh()
            shown += len(news)
        bot.nudge()
