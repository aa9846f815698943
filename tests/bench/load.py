"""Measure the real process under load, over a loopback Discord. Exit with 1 if a target is missed.

python -m tests.bench.load [--guilds 2500] [--rate 200] [--seconds 305] [--data FOLDER]
"""

import argparse
import asyncio
import gc
import json
import os
import re
import shutil
import signal
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path
from statistics import mean, median

from tests.bench.load_data import MIDNIGHT, build
from tests.bench.load_traffic import Town
from tests.wire.process import until
from tests.wire.world import opened

LEAD = 5  # seconds of the rush that come before midnight
SPELL = 10  # seconds for which one command is asked alone
QUIET_FIGHTS = CARDS = 20
WRITE_BACK = 50 * 2**20  # bytes a second: a virtual disk goes on writing a copy, and stalling, long after a sync
FORGET_DUELS = """from functools import lru_cache
from bot.games.duel import tactics
tactics._remembered = lru_cache(2)(tactics._remembered.__wrapped__)"""  # copied duels share positions, real ones do not
DUE = f"SELECT count(*) FROM fighters WHERE due_at <= {MIDNIGHT.timestamp()}"
WEEKS = "SELECT count(*) FROM weeks WHERE phase = 'done'"
COUNTS = {
    "guilds": "SELECT count(*) FROM leagues",
    "players' fighters": "SELECT count(*) FROM fighters WHERE kind = 'player'",
    "past matches": "SELECT count(*) FROM matches WHERE status = 'done'",
    "fighters due for upkeep at midnight": DUE,
}


@dataclass
class Figures:
    """Times are in seconds, and a cost is the processor's time for one interaction."""

    size: int = 0
    ready: float = 0
    bare_costs: list = field(default_factory=list)
    card_costs: list = field(default_factory=list)
    stats_costs: list = field(default_factory=list)
    cost: float = 0
    memory: list = field(default_factory=list)
    replies: list = field(default_factory=list)
    late: int = 0
    upkeep: float | None = None
    requests: float = 0
    passages: float = 0
    queued_passages: float = 0


def percentile(values, share):
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]


def ms(seconds):
    return f"{seconds * 1000:,.2f} ms"


def mebibytes(bot):
    """Add up the proportional set size of the bot and its children."""
    rollups = (Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in (bot.process.pid, *bot.children()))
    return sum(int(re.search(r"Pss: +(\d+)", rollup)[1]) for rollup in rollups) / 1024


def cpu_seconds(bot):
    fields = Path(f"/proc/{bot.process.pid}/stat").read_text().rpartition(") ")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


async def cost_alone(bot, ask, rate):
    """Return the processor time of one command, when nothing else is asked."""
    spent, start, asked = cpu_seconds(bot), time.perf_counter(), []
    for number in range(rate * SPELL):
        await asyncio.sleep(start + number / rate - time.perf_counter())
        asked.append(asyncio.create_task(ask()))
    await asyncio.gather(*asked)
    return (cpu_seconds(bot) - spent) / len(asked)


async def watch(bot, figures):
    while True:
        figures.memory.append(await asyncio.to_thread(mebibytes, bot))
        since = time.time() + bot.ahead - MIDNIGHT.timestamp()
        if figures.upkeep is None and since > 0 and not await asyncio.to_thread(bot.value, DUE):
            figures.upkeep = since
        await asyncio.sleep(3)


async def rush(town, figures, options):
    bot = town.bot
    last_action, last_match = bot.rows("SELECT (SELECT max(id) FROM actions), (SELECT max(id) FROM matches)")[0]
    requests, weeks = len(town.requests), bot.value(WEEKS)
    bot.tweak(FORGET_DUELS)
    bot.set_clock(MIDNIGHT.timestamp() - LEAD - time.time())
    spent, watching = cpu_seconds(bot), asyncio.create_task(watch(bot, figures))
    await town.rush(options.rate, options.seconds)
    figures.cost = (cpu_seconds(bot) - spent) / (options.rate * options.seconds)
    if not watching.cancel():
        watching.result()
    figures.late = sum(each.first_after > 3 for asked in town.asked.values() for each in asked)
    figures.queued_passages = town.passages(after=last_match)

    for errand, asked in sorted(town.asked.items()):
        times = [each.last_after for each in asked]
        figures.replies += times if errand != "odds" else []
        spread = f"median {ms(median(times))}, 99% {ms(percentile(times, 0.99))}, slowest {ms(max(times))}"
        print(f"  {len(times):>7,} {errand}: {spread}")
    print(f"  The bot used {figures.cost * options.rate:.0%} of a core. Load average {os.getloadavg()[0]:.2f}.")
    for weight, count in bot.rows("SELECT weight, count(*) FROM actions WHERE id > ? GROUP BY weight", last_action):
        print(f"  {count:>7,} actions of the weight {weight}")
    print(f"  {bot.value(DUE):>7,} fighters still due")
    print(f"  {bot.value(WEEKS) - weeks:>7,} campaign weeks ended")
    print(f"  {len(town.requests) - requests:>7,} requests to post or edit")
    overdue = bot.value("SELECT count(*) FROM outbox WHERE due_at < ?", time.time() + bot.ahead)
    print(f"  {overdue:>7,} posts due and not yet sent")


async def move_in(town, source):
    """Give the town's bot a copy of the database, and start it a little before midnight."""
    bot = town.bot
    shutil.copy(source, bot.database)
    os.sync()
    await asyncio.sleep(source.stat().st_size / WRITE_BACK)
    print(", ".join(f"{bot.value(sql):,} {what}" for what, sql in COUNTS.items()))
    town.settle()
    gc.freeze()
    gc.disable()  # so that this process's own collections do not pass for the bot's delays
    bot.set_clock(MIDNIGHT.timestamp() - 300 - time.time())
    await bot.boot()


async def measure(data, options):
    figures, source = Figures(), await build(data, options.guilds)
    figures.size = source.stat().st_size
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as other:
        async with opened(Path(folder), Town) as town, opened(Path(other)) as bare:
            bot, channel = town.bot, bare.guild()
            await move_in(town, source)
            await bare.bot.boot("bare")
            await bot.stop(signal.SIGTERM)
            bot.log, start = "", time.perf_counter()
            await bot.start()
            await until(lambda: "Ready, on" in bot.log, "the bot to be ready", 120)
            figures.ready = time.perf_counter() - start

            def ask_bare(command):
                return lambda: bare.slash(bare.gm, channel, command)

            cards = [(await town.stats()).messages[0] for _ in range(CARDS)]
            (bare.bot.folder / "cards.json").write_text(json.dumps(cards))
            for _ in range(2):
                figures.bare_costs.append(await cost_alone(bare.bot, ask_bare("ping"), options.rate))
                figures.card_costs.append(await cost_alone(bare.bot, ask_bare("card"), options.rate))
                figures.stats_costs.append(await cost_alone(bot, town.stats, options.rate))
            figures.requests, figures.passages = await town.fight_in_quiet(QUIET_FIGHTS)
            await rush(town, figures, options)
            assert await bot.stop(signal.SIGTERM) == 0
            figures.bare_costs.append(await cost_alone(bare.bot, ask_bare("ping"), options.rate))
    return figures


def verdicts(figures):
    """Yield each measure, with whether it meets its target, if it has one."""
    bare, slow, peak = mean(figures.bare_costs), percentile(figures.replies, 0.99), max(figures.memory)
    for what, cost, times in (("an interaction", figures.cost, 2.5), ("/stats alone", mean(figures.stats_costs), 1.6)):
        against = f"{ms(cost)}, {cost / bare:.2f} times a bare command's {ms(bare)} (target: {times} times)"
        yield f"Processor time for {what}: {against}", cost <= times * bare
    card = mean(figures.card_costs)
    yield f"  of which sending a ready-made sheet, by the bare bot: {ms(card)}, {card / bare:.2f} times", None
    yield f"Answered late: {figures.late} (target: none)", not figures.late
    yield f"99% of final replies, odds aside: {ms(slow)} (target: 100 ms)", slow <= 0.1
    took = "not done" if figures.upkeep is None else f"done in {figures.upkeep:.0f} s"
    yield f"Midnight's upkeep: {took} (target: 300 s)", figures.upkeep is not None and figures.upkeep <= 300
    yield f"Requests for one fight: {figures.requests:.1f} (target: 6)", figures.requests <= 6
    quiet, queued = figures.passages, figures.queued_passages
    yield f"  of which its story: {quiet:.1f}, and {queued:.1f} with posts queueing (target: fewer)", queued < quiet
    yield f"Database: {figures.size / 2**30:.2f} GiB (target: 2 GiB)", figures.size <= 2**31
    yield f"Peak memory (PSS), bot and worker: {peak:.0f} MiB (target: 300 MiB)", peak < 300
    yield f"Ready after a restart: {figures.ready:.1f} s (target: 10 s)", figures.ready < 10


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--guilds", type=int, default=2500)
    parser.add_argument("--rate", type=int, default=200, help="interactions a second")
    parser.add_argument("--seconds", type=int, default=300 + LEAD)
    parser.add_argument("--data", type=Path, help="a folder in which to keep the built databases for another run")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        data = options.data or Path(scratch)
        data.mkdir(parents=True, exist_ok=True)
        results = list(verdicts(asyncio.run(measure(data, options))))
    for line, met in results:
        print(f"{'' if met is None else 'ok' if met else 'MISSED':6} {line}")
    sys.exit(any(met is False for _, met in results))


if __name__ == "__main__":
    main()
