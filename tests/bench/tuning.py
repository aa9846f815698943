"""Measure what each piece of tuning is worth, by turning it off for a few seconds at a time during one midnight's load.

python -m tests.bench.tuning [--rounds 4] [--data FOLDER] [NAME...]
"""

import argparse
import asyncio
import random
import re
import signal
import tempfile
import time
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

from tests.bench.load import DUE, FORGET_DUELS, cpu_seconds, move_in, percentile
from tests.bench.load_data import MIDNIGHT, build
from tests.bench.load_traffic import Town
from tests.wire.process import until
from tests.wire.world import opened

SPELL, SETTLING = 5, 0.5  # seconds. Replies to what is asked as a spell begins still feel the last one
IMPORTS = """import asyncio, gc, sys
from bot.league.core import scheduler
from bot.store import readers, writer
from bot.store.readers import Readers
"""
TRIALS = {
    "as shipped": ("", ""),
    "loop-reads": (
        "call = Readers.kept = Readers.call; Readers.call = lambda *args, brief, **rest: call(*args, **rest)",
        "Readers.call = Readers.kept",
    ),
    "write-glance": ("writer.GLANCE = 0", "writer.GLANCE = readers.GLANCE"),
    "lull": ("Readers.kept = Readers.lull; Readers.lull = lambda _: asyncio.sleep(0)", "Readers.lull = Readers.kept"),
    "sittings": ("scheduler.kept = scheduler.SITTING; scheduler.SITTING = 0", "scheduler.SITTING = scheduler.kept"),
    "threshold": ("gc.set_threshold(700)", "gc.set_threshold(20000)"),
    "interval": ("sys.setswitchinterval(0.005)", "sys.setswitchinterval(0.0003)"),
}
"""The code that turns each off in the bot, and the code that turns it on again."""
FREEZE = """import gc, time
def pause():
    began = time.perf_counter()
    gc.collect()
    return f"{(time.perf_counter() - began) * 1000:.0f} ms"
frozen, _, thawed = pause(), gc.unfreeze(), pause()
print(f"A full collection takes {frozen}, and {thawed} with nothing frozen.", flush=True)"""
LONG_JOB = """import threading, time
def work(until=time.monotonic() + 4):
    while time.monotonic() < until:
        pass
threading.Thread(target=work).start()"""


@dataclass
class Tally:
    seconds: float = 0
    cpu: float = 0
    upkeeps: int = 0
    requests: int = 0
    replies: list = field(default_factory=list)


async def take_turns(town, names, tallies):
    """Give each name a spell. Return when each spell's replies begin and end."""
    bot, spells, mend = town.bot, [], ""
    for name in names:
        bot.tweak(f"{IMPORTS}{mend}\n{TRIALS[name][0]}")
        mend, tally = TRIALS[name][1], tallies[name]
        due, requests = await asyncio.to_thread(bot.value, DUE), len(town.requests)
        start, spent = time.perf_counter(), cpu_seconds(bot)
        await asyncio.sleep(SPELL)
        end = time.perf_counter()
        tally.seconds += end - start
        tally.cpu += cpu_seconds(bot) - spent
        tally.requests += len(town.requests) - requests
        tally.upkeeps += due - await asyncio.to_thread(bot.value, DUE)
        spells.append((name, start + SETTLING, end))
    bot.tweak(IMPORTS + mend)
    return spells


async def beside_a_long_job(town, code):
    """Return the median time of /stats while one of the bot's threads is busy in Python, as in a long verification."""
    town.bot.tweak(f"{IMPORTS}{code}\n{LONG_JOB}")
    times, end = [], time.perf_counter() + 3
    while time.perf_counter() < end:
        times.append((await town.stats()).last_after)
    await asyncio.sleep(2)
    return f"{median(times) * 1000:.0f} ms"


async def measure(data, options):
    names, tallies, dice = ["as shipped", *options.names], defaultdict(Tally), random.Random(0)
    order = [name for _ in range(options.rounds) for name in dice.sample(names, len(names))]
    with tempfile.TemporaryDirectory() as folder:
        async with opened(Path(folder), Town) as town:
            await move_in(town, await build(data, options.guilds))
            await until(lambda: "Ready, on" in town.bot.log, "the bot to be ready", 120)
            town.bot.tweak(FORGET_DUELS)
            town.bot.set_clock(MIDNIGHT.timestamp() - time.time())
            rush = asyncio.create_task(town.rush(options.rate, int((len(order) + 3) * SPELL * 1.02)))
            await asyncio.sleep(3 * SPELL)
            spells = await take_turns(town, order, tallies)
            await rush
            assert town.bot.value(DUE), "the upkeep ran out, so later spells had it easier: use fewer rounds or names"
            without, shipped = [await beside_a_long_job(town, code) for code in TRIALS["interval"]]
            print(f"Beside a long job /stats takes {shipped}, and {without} without the short interval.")
            town.bot.tweak(FREEZE)
            print(await until(lambda: "".join(re.findall("A full collection.*", town.bot.log)), "a collection"))
            assert await town.bot.stop(signal.SIGTERM) == 0
    asked = [each for errand, all_asked in town.asked.items() if errand != "odds" for each in all_asked]
    for name, start, end in spells:
        tallies[name].replies += [each.last_after for each in asked if start <= each.sent_at < end]
    return {name: tallies[name] for name in names}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", default=list(TRIALS)[1:], help=f"of {', '.join(list(TRIALS)[1:])}")
    parser.add_argument("--guilds", type=int, default=2500)
    parser.add_argument("--rate", type=int, default=200, help="interactions a second")
    parser.add_argument("--rounds", type=int, default=4)
    parser.add_argument("--data", type=Path, help="a folder in which to keep the built databases for another run")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        data = options.data or Path(scratch)
        data.mkdir(parents=True, exist_ok=True)
        tallies = asyncio.run(measure(data, options))
    print(f"{'Without':<14} median    90%    99%   core  upkeeps/s  requests/s")
    for name, tally in tallies.items():
        times = (median(tally.replies), percentile(tally.replies, 0.9), percentile(tally.replies, 0.99))
        rates = f"{tally.upkeeps / tally.seconds:10.0f} {tally.requests / tally.seconds:11.1f}"
        print(f"{name:<14}", *(f"{each * 1000:6.1f}" for each in times), f"{tally.cpu / tally.seconds:6.0%}", rates)


if __name__ == "__main__":
    main()
