"""How long /odds takes, and how long it makes another job wait for the worker, alone and with twenty asking."""

import asyncio
import tempfile
import time
from pathlib import Path

from bot.league.core.catalogue import GAMES
from bot.league.fights import odds
from tests.support.hall import opened


async def measure(hall, askers):
    names, waits = [each.name for each in hall.game.builder.house[:2]], []
    began = time.perf_counter()
    asking = asyncio.gather(*(odds.forecast(hall.player(50 + n), *names) for n in range(askers)))
    while not asking.done():
        queued = time.perf_counter()
        await hall.office.worker.run(int)
        waits.append(time.perf_counter() - queued)
        await asyncio.wait([asking], timeout=0.02)
    bouts = min(each.tally.bouts for each in await asking)
    seconds = time.perf_counter() - began
    return f"{askers:2} asking: {seconds:.1f} s, {bouts} bouts, longest wait {max(waits) * 1000:.0f} ms"


async def main():
    for game in GAMES:
        with tempfile.TemporaryDirectory() as folder:
            async with opened(Path(folder)) as hall:
                await hall.found(game, odds_cooldown=0)
                print(f"{game:10} cold worker, {await measure(hall, 1)}")
                for askers in (1, 20):
                    print(f"{game:10} warm worker, {await measure(hall, askers)}")


if __name__ == "__main__":
    asyncio.run(main())
