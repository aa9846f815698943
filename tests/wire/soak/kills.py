"""One run: a new database, every scene at once, so many kills, and the audit."""

import asyncio
import random
from contextlib import suppress

from tests.wire.soak.campaign import Campaign
from tests.wire.soak.challenges import Challenges, Duels, DuelsHere, Fouls
from tests.wire.soak.crowd import PATIENCE, Crowd
from tests.wire.soak.rebuilds import Rebuilds
from tests.wire.soak.rumbles import Rumbles
from tests.wire.soak.shows import FightNight, WeeklyShow
from tests.wire.soak.titles import Titles
from tests.wire.soak.trade import Trade
from tests.wire.soak.uploads import History, Worlds
from tests.wire.world import opened

SCENES = (Challenges, Fouls, Duels, DuelsHere, Trade, Campaign)
SCENES += (Titles, WeeklyShow, FightNight, Rumbles, Worlds, History, Rebuilds)
COLD_EVERY = 10  # lives. A cold one has a hash seed of its own, and spawns its workers
SHORT_LIFE, COLD_LIFE = 2, 5  # seconds at most. discord.py is ready after two, and only then does the bot's clock tick


async def _cut_power(crowd, dice):
    """Kill the bot at any moment or, half the time, just as it is dealing with an interaction."""
    await asyncio.sleep(dice.uniform(0, COLD_LIFE if crowd.bot.cold else SHORT_LIFE))
    if dice.random() < 0.5:
        crowd.asked.clear()
        with suppress(TimeoutError):
            await asyncio.wait_for(crowd.asked.wait(), 1)
        await asyncio.sleep(dice.uniform(0, 0.004))
    assert crowd.bot.process.returncode is None, "the bot ended by itself"
    crowd.up.clear()
    await crowd.bot.stop()
    crowd.lives += 1


async def _kill_often(crowd, kills, dice):
    for _ in range(kills):
        await _cut_power(crowd, dice)
        crowd.bot.cold = False
        if dice.random() < 0.1:
            await crowd.bot.start()
            await asyncio.sleep(dice.uniform(0, 0.25))
            await crowd.bot.stop()
            crowd.tally["further kills during a start"] += 1
        crowd.bot.cold = crowd.lives % COLD_EVERY == COLD_EVERY - 1
        crowd.tally["cold starts"] += crowd.bot.cold
        await crowd.bot.boot()
        crowd.up.set()
    crowd.leaving = True


async def soak(folder, kills, seed=0, kinds=SCENES):
    """Kill the bot so many times. Fail unless everything happened once, and return what did, in numbers."""
    async with opened(folder, Crowd) as crowd, crowd.bot:
        scenes = [kind(crowd) for kind in kinds]
        for route in ("POST channels", "(PUT|DELETE) guilds"):
            crowd.fail(route, delay=0.02)  # what has arrived but is not yet confirmed is the hard case
        await crowd.bot.boot()
        crowd.up.set()
        await asyncio.gather(*(scene.found() for scene in scenes))
        async with asyncio.TaskGroup() as group:
            for scene in scenes:
                group.create_task(scene.keep_busy())
            group.create_task(_kill_often(crowd, kills, random.Random(seed)))
        await crowd.settled(PATIENCE)
        faults = [fault for scene in scenes for fault in scene.faults()]
        assert not faults, "\n".join(faults)
        status, printed = await crowd.bot.cli("check")
        assert status == 0, printed
    posts = {"posts": len(crowd.nonces), "posts sent again, and shown once": crowd.repeats}
    return {"kills": crowd.lives} | crowd.tally | posts
