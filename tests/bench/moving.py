"""How large an export is, and how long it takes to make, check and restore.

Run it as `python -m tests.bench.moving [MATCHES]`.
"""

import asyncio
import lzma
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from bot.engine.errors import Refusal
from bot.league.fights import booking
from bot.league.fights.booking import Booking
from bot.league.moving import archive, export, restore, vetting
from tests.league.moving.movers import abroad
from tests.support.hall import opened

FIGHTERS = 40


@contextmanager
def timed(what):
    start = time.process_time()
    yield
    print(f"{what}: {time.process_time() - start:.2f} s of processor time")


async def main(matches="1000"):
    with tempfile.TemporaryDirectory() as folder:
        async with opened(Path(folder)) as hall:
            await hall.found("wrestling")
            for number in range(FIGHTERS):
                await hall.enter(hall.player(10 + number), f"Fighter {number}", number % 8)
            fought = attempts = 0
            while fought < int(matches):
                attempts += 1
                one, other = attempts % FIGHTERS, (attempts * 7 + 1) % FIGHTERS
                with suppress(Refusal):
                    await booking.book(hall.gm, Booking(f"Fighter {one}", f"Fighter {other}"))
                    fought += 1
                await hall.wait(hours=4)
            with timed("Reading the league, which holds up other writes"):
                _, rows = await export._snapshot(hall.gm)
            with timed("Packing, in the worker"):
                content = archive.pack(rows)
            with timed("Checking, in the worker"):
                vetted = vetting.opened(content)
            with timed("Restoring, which holds up other writes"):
                await restore.restore(abroad(hall.gm), vetted)
            unpacked = len(lzma.decompress(content))
            print(f"{fought} matches: {len(content) / 2**20:.2f} MB, and {unpacked / 2**20:.1f} MB unpacked")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
