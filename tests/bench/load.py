"""Measure the real process under load, over a loopback Discord. Exit with 1 if a target is missed.

python -m tests.bench.load [--guilds 2500] [--rate 200] [--seconds 60] [--data FOLDER]
"""

import argparse
import asyncio
import gc
import os
import re
import shutil
import signal
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

from tests.bench.load_data import MIDNIGHT, build
from tests.bench.load_traffic import Town
from tests.wire.process import until
from tests.wire.world import opened

LEAD = 5  # seconds of the rush that come before midnight
LULL = 15  # seconds
WRITE_BACK = 50 * 2**20  # bytes a second: a virtual disk goes on writing a copy, and stalling, long after a sync
COUNTS = {
    "guilds": "SELECT count(*) FROM leagues",
    "players' fighters": "SELECT count(*) FROM fighters WHERE kind = 'player'",
    "past matches": "SELECT count(*) FROM matches WHERE status = 'done'",
    "fighters due for upkeep at midnight": f"SELECT count(*) FROM fighters WHERE due_at <= {MIDNIGHT.timestamp()}",
}


@dataclass
class Figures:
    """Times are in seconds. `final` is the time to each last reply, by errand."""

    ready: float = 0
    idle_stats: float = 0
    idle_bare: float = 0
    bare: list = field(default_factory=list)
    memory: list = field(default_factory=list)
    final: dict = field(default_factory=dict)
    late: int = 0

    @property
    def replies(self):
        return [seconds for errand, times in self.final.items() if errand != "odds" for seconds in times]

    @property
    def stats(self):
        return median(self.final["stats"])


def percentile(values, share):
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]


def ms(seconds):
    return f"{seconds * 1000:,.1f} ms"


def mebibytes(bot):
    """Add up the proportional set size of the bot and its children."""
    rollups = (Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in (bot.process.pid, *bot.children()))
    return sum(int(re.search(r"Pss: +(\d+)", rollup)[1]) for rollup in rollups) / 1024


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


async def every(seconds, measure, into):
    while True:
        into.append(await measure())
        await asyncio.sleep(seconds)


async def rush(town, ping, figures, options):
    bot = town.bot
    last_action, requests = bot.value("SELECT max(id) FROM actions"), len(town.requests)
    bot.set_clock(MIDNIGHT.timestamp() - LEAD - time.time())
    cpu, start = cpu_seconds(bot.process.pid), time.perf_counter()
    watching = [
        asyncio.create_task(every(0.1, ping, figures.bare)),
        asyncio.create_task(every(3, lambda: asyncio.to_thread(mebibytes, bot), figures.memory)),
    ]
    await town.rush(options.rate, options.seconds)
    for task in watching:
        if not task.cancel():
            task.result()
    figures.final = {errand: [each.last_after for each in asked] for errand, asked in sorted(town.asked.items())}
    figures.late = sum(each.first_after > 3 for asked in town.asked.values() for each in asked)

    for errand, times in figures.final.items():
        spread = f"median {ms(median(times))}, 99% {ms(percentile(times, 0.99))}, slowest {ms(max(times))}"
        print(f"  {len(times):>7,} {errand}: {spread}")
    busy = (cpu_seconds(bot.process.pid) - cpu) / (time.perf_counter() - start)
    print(f"  The bot used {busy:.0%} of a core, its worker aside. Load average {os.getloadavg()[0]:.2f}.")
    done = "SELECT weight, count(*), max(at) FROM actions WHERE id > ? GROUP BY weight"
    for weight, count, last in bot.rows(done, last_action):
        print(
            f"  {count:>7,} actions of the weight {weight}, the last {last - MIDNIGHT.timestamp():.0f} s after midnight"
        )
    print(f"  {bot.value(COUNTS['fighters due for upkeep at midnight']):>7,} fighters still due")
    print(f"  {bot.database.with_suffix('.db-wal').stat().st_size / 2**20:>7,.0f} MiB of write-ahead log")
    print(f"  {len(town.requests) - requests:>7,} requests to post or edit")
    overdue = bot.value("SELECT count(*) FROM outbox WHERE due_at < ?", time.time() + bot.ahead)
    print(f"  {overdue:>7,} posts due and not yet sent")


async def lull(bot):
    """Say how fast the backlog of upkeep clears once the rush is over."""
    before = bot.value(COUNTS["fighters due for upkeep at midnight"])
    await asyncio.sleep(LULL)
    done = before - bot.value(COUNTS["fighters due for upkeep at midnight"])
    print(f"  {done / LULL:>7,.0f} fighters kept up each second, in the {LULL} s after the rush")


async def measure(data, guilds, options):
    figures, source = Figures(), await build(data, guilds)
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as other:
        async with opened(Path(folder), Town) as town, opened(Path(other)) as bare:
            bot, channel = town.bot, bare.guild()
            shutil.copy(source, bot.database)
            os.sync()
            await asyncio.sleep(source.stat().st_size / WRITE_BACK)
            print(", ".join(f"{bot.value(sql):,} {what}" for what, sql in COUNTS.items()), end=": ")
            print(f"{source.stat().st_size / 2**20:,.0f} MiB")
            town.settle()
            gc.freeze()  # so that this process's own collections do not pass for the bot's delays
            await bare.bot.boot("bare")

            bot.set_clock(MIDNIGHT.timestamp() - 90 - time.time())
            await bot.boot()
            await bot.stop(signal.SIGTERM)
            bot.log, start = "", time.perf_counter()
            await bot.start()
            await until(lambda: "Ready, on" in bot.log, "the bot to be ready", 120)
            figures.ready = time.perf_counter() - start

            async def ping():
                return (await bare.slash(bare.gm, channel, "ping")).last_after

            idle = [((await town.stats()).last_after, await ping()) for _ in range(300)]
            figures.idle_stats, figures.idle_bare = map(median, zip(*idle, strict=True))
            await rush(town, ping, figures, options)
            await lull(bot)
            assert await bot.stop(signal.SIGTERM) == 0
    return figures


def verdicts(full, tenth):
    """Yield each measure, with whether it meets its target."""
    slow = percentile(full.replies, 0.99)
    yield f"Answered late: {full.late} (target: none)", not full.late
    yield f"99% of final replies, odds aside: {ms(slow)} (target: 250 ms)", slow <= 0.25
    for when, stats, bare, small in (
        ("idle", full.idle_stats, full.idle_bare, tenth.idle_stats),
        ("under load", full.stats, median(full.bare), tenth.stats),
    ):
        against = f"{ms(stats)}, against {ms(bare)} for a bare command (target: 4 times, or 5 ms more)"
        yield f"Median /stats, {when}: {against}", stats <= max(4 * bare, bare + 0.005)
        yield f"  with a tenth of the data: {ms(small)} (target: within 1.5 times)", stats <= 1.5 * small
    yield f"Peak memory (PSS), bot and worker: {max(full.memory):.0f} MiB (target: 300 MiB)", max(full.memory) < 300
    yield f"Ready after a restart: {full.ready:.1f} s (target: 10 s)", full.ready < 10


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--guilds", type=int, default=2500)
    parser.add_argument("--rate", type=int, default=200, help="interactions a second")
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--data", type=Path, help="a folder in which to keep the built databases for another run")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        data = options.data or Path(scratch)
        data.mkdir(parents=True, exist_ok=True)
        runs = [asyncio.run(measure(data, guilds, options)) for guilds in (options.guilds, options.guilds // 10)]
    results = list(verdicts(*runs))
    for line, met in results:
        print(f"{'ok    ' if met else 'MISSED'} {line}")
    sys.exit(not all(met for _, met in results))


if __name__ == "__main__":
    main()
