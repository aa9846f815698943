"""How long the largest history that one file can hold takes to read, import and undo.

Run it as `python -m tests.bench.history`.
"""

import asyncio
import tempfile
import time
from contextlib import contextmanager
from datetime import date, timedelta
from pathlib import Path

from bot.league.gm import undo
from bot.league.moving import intake, past_file, past_intake
from tests.league.moving.test_past import book, read
from tests.support.hall import opened

ROSTER, GONE = 40, 400


@contextmanager
def timed(what):
    start = time.process_time()
    yield
    print(f"{what}: {time.process_time() - start:.2f} s of processor time")


def largest():
    names = [f"Fighter {number}" for number in range(ROSTER + GONE)]
    first, side = date(2016, 1, 1), past_intake.MOST_SEATS // past_file.MOST_RESULTS - 1
    reigns = [
        [f"Belt {n % 20}", names[n % len(names)], first + timedelta(n), first + timedelta(n + 20)]
        for n in range(past_file.MOST_REIGNS)
    ]
    results = [
        [first + timedelta(n // 7), names[n % ROSTER], ", ".join(names[ROSTER + n % (GONE - side) :][:side]), "pin"]
        for n in range(past_file.MOST_RESULTS)
    ]
    return book(
        Roster=[["Name", "Record"], *([name, "9-9"] for name in names[:ROSTER])],
        Titles=[["Title", "Champion", "Won", "Lost"], *reigns],
        Results=[["Date", "Winner", "Loser", "Finish"], *results],
    )


async def main():
    content = largest()
    with tempfile.TemporaryDirectory() as folder:
        async with opened(Path(folder)) as hall:
            await hall.found("wrestling")
            with timed("Reading, in the worker"):
                roster = read(content)
            with timed("Importing, which holds up other writes"):
                done = await intake.take_in(hall.gm, hall.league.id, roster, {})
            found = await undo.preview(hall.gm, None)
            with timed("Undoing, which holds up other writes"):
                await undo.undo(hall.gm, found.target.id, found.digest)
            print(done.gains)


if __name__ == "__main__":
    asyncio.run(main())
