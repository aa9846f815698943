"""What hiding results costs: `python -m tests.bench.spoilers`."""

import asyncio
import statistics
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from bot.engine.errors import Refusal
from bot.league import suggestions
from bot.league.fighters import roster
from bot.league.fights import booking, challenges, records
from bot.league.fights.booking import Booking
from bot.league.gm import titles
from bot.league.shows import airing, planning
from tests.support.hall import opened

FIGHTERS, HISTORY, CARD, REPEATS = 40, 300, 8, 30


async def milliseconds(ask):
    """Return the median processor time of a call, over all threads."""
    spent = []
    for _ in range(REPEATS):
        began = time.process_time()
        with suppress(Refusal):
            await ask()
        spent.append(time.process_time() - began)
    return statistics.median(spent) * 1000


async def measure(hall):
    names = [f"Wrestler {number}" for number in range(FIGHTERS)]
    await hall.found("wrestling", finisher_injury=0)
    for number, name in enumerate(names):
        await hall.enter(hall.player(10 + number), name)
    await titles.create(hall.gm, "The Belt", "world")
    for number in range(HISTORY):
        with suppress(Refusal):
            await booking.book(hall.gm, Booking(names[number % FIGHTERS], names[(number * 7 + 1) % FIGHTERS]))
        await hall.wait(hours=1)
    await hall.office.database.write(lambda db: db.run("DELETE FROM outbox"))
    who = hall.player(10)
    asked = {
        "An autocomplete": lambda: suggestions.fighter_names(who, "w", "any"),
        "`/stats`": lambda: roster.sheet(who, names[0]),
        "`/match list`": lambda: records.listing(who, None, 0),
        "`/rankings`": lambda: roster.rankings(who),
        "A refused `/challenge`": lambda: challenges.issue(who, challenges.Challenge("Nobody")),
    }
    columns = []
    for audience, show in ((False, False), (True, False), (True, True)):
        hall.office.has_audience = audience
        if show:
            await planning.create(hall.gm, "Havoc")
            for number in range(CARD):
                await planning.book(hall.gm, Booking(names[2 * number], names[2 * number + 1]), "")
            await airing.air(hall.gm, "")
            await hall.wait()
        columns.append([await milliseconds(ask) for ask in asked.values()])
    untold = await hall.value("SELECT count(*) FROM outbox WHERE untold_until IS NOT NULL")
    print(f"{FIGHTERS} fighters, {await hall.value('SELECT count(*) FROM matches')} matches")
    print(f"| ms | Hiding off | Nothing untold | {untold} results untold |\n|---|---|---|---|")
    for name, *row in zip(asked, *columns, strict=True):
        print(f"| {name} | {' | '.join(f'{each:.1f}' for each in row)} |")


async def main():
    with tempfile.TemporaryDirectory() as folder:
        async with opened(Path(folder)) as hall:
            await measure(hall)


if __name__ == "__main__":
    asyncio.run(main())
