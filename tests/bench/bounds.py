"""What one guild's largest work costs the writer, and what another guild notices meanwhile.

python -m tests.bench.bounds [--matches 5000] [--data FOLDER] [--writer-only] [old] [duels] [roster] [rumble] [campaign]

It exits with 1 if a target is missed.
"""

import argparse
import asyncio
import gc
import logging
import statistics
import sys
import tempfile
import time
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from bot.games.schools.campaign.world import Theme
from bot.league import privacy
from bot.league.campaign import steering
from bot.league.core import timers
from bot.league.core.context import Visit
from bot.league.core.rates import Meters
from bot.league.core.worker import EXPORT_SECONDS, Heavy
from bot.league.fights import booking, challenges, records
from bot.league.fights.booking import Booking
from bot.league.gm import calendar, settings, setup, undo
from bot.league.gm.settings import Directory
from bot.league.moving import export, intake, restore, roster_file, vetting
from bot.league.players import creation
from bot.league.rumbles import lobby
from bot.store import database
from bot.ui.pictures import painters
from tests.bench import veteran
from tests.league.campaign import yard
from tests.league.moving.movers import abroad
from tests.support.hall import opened

JOB, WHOLE_LEAGUE = 100, 1000  # milliseconds on the writer


class Watch(logging.Handler):
    """Hears of every job on the writer, and plays the neighbour: a guild that writes, and has a result card painted."""

    def __init__(self, *, alone):
        super().__init__()
        self.alone = alone
        self.jobs, self.missed = [], False

    def emit(self, record):
        self.jobs.append(record.args[::-1])

    async def settle_in(self, hall):
        if self.alone:
            hall.office.worker = yard.Inline()
            return
        self.hall, self.gm = hall, abroad(replace(hall.gm, user_id=9000), 7000)
        league = await setup.create(self.gm, "Next Door", "arena")
        fighter = (await creation.from_template(self.gm, "Neighbour", league.game.builder.templates[0].name)).fighter
        await challenges.fight_now(self.gm, fighter.id)
        self.match_id, self.pacing = await hall.value("SELECT max(id) FROM matches"), 0
        await hall.wait()
        self.idle = [statistics.median(each) for each in zip(*[await self._visit() for _ in range(7)], strict=True)]
        print(f"  Next door, idle: a reply in {self.idle[0]:.0f} ms and a card in {self.idle[1]:.0f} ms")

    async def _visit(self):
        self.hall.office.meters, self.pacing = Meters(), 1 - self.pacing  # the clock stands still, so no rate recovers
        began = time.perf_counter()
        await settings.change(self.gm, "pacing", str(self.pacing), Directory())
        replied = time.perf_counter()
        await self.hall.office.worker.run(painters.paint, await records.picture(self.gm, self.match_id))
        return 1000 * (replied - began), 1000 * (time.perf_counter() - replied)

    async def __call__(self, what, work, target=JOB):
        self.jobs.clear()
        if self.alone:
            began, result = time.process_time(), await work
            longest, name = max(self.jobs, default=(0, "none"))
            self.missed |= longest > target
            figures = f"{time.process_time() - began:5.1f} s of processor; writer {longest:4.0f} ms of {target:4}"
            print(f"  {what:34} {figures} ({name}){' MISSED' if longest > target else ''}", flush=True)
            return result
        began, task, waits = time.perf_counter(), asyncio.ensure_future(work), []
        while not task.done():
            await asyncio.wait([task], timeout=0.3 if waits else 0.01)
            waits.append(await self._visit())
        (longest, name), (reply, card) = max(self.jobs), map(max, zip(*waits, strict=True))
        missed = longest > target or reply > 2 * self.idle[0] + 1000 or card > 2 * self.idle[1] + 1000
        self.missed |= missed
        figures = f"writer {longest:4.0f} ms of {target:4} ({name}); next door {reply:.0f} and {card:.0f} ms"
        print(f"  {what:34} {time.perf_counter() - began:5.1f} s; {figures}{' MISSED' if missed else ''}", flush=True)
        return task.result()


@asynccontextmanager
async def _hall(watch, prepare=None):
    with tempfile.TemporaryDirectory() as folder:
        if prepare:
            await prepare(Path(folder) / "league.db")
        async with opened(Path(folder)) as hall:
            if latest := await hall.value("SELECT max(at) FROM actions"):
                hall.clock.now = datetime.fromtimestamp(latest, UTC)
            await watch.settle_in(hall)
            yield hall


def _timed(job, *args):
    began = time.process_time()
    return job(*args), time.process_time() - began


async def _move(watch, hall):
    made = await watch("/league export", export.export(hall.gm))
    print(f"    {len(made.complete) / 2**20:.1f} MB. Left out: {' '.join(made.left_out) or 'nothing.'}")
    run, check = hall.office.worker.run, Heavy(_timed, 900, EXPORT_SECONDS)
    _, checking = await watch("Checking it", run(check, vetting.outline, made.complete))
    rows, reading = await watch("Reading it", run(check, vetting.opened, made.complete, vetting.seal(made.complete)))
    print(f"    {checking:.1f} and {reading:.1f} s of the worker's processor time")
    return await watch("Restoring it", restore.restore(abroad(hall.gm), rows), WHOLE_LEAGUE)


async def old(watch, options):
    async with _hall(watch, lambda path: veteran.build(options.data, path, options.matches)) as hall:
        await watch("/gm book", booking.book(hall.gm, Booking("Fighter 1", "Fighter 2")))
        await watch("The fight, and a week's upkeep", hall.wait(days=7))
        await watch("Tidying old matches", timers.heartbeat(Visit(hall.office)))
        restored = await _move(watch, hall)
        await watch("/league delete", setup.delete(abroad(hall.gm), restored.id), WHOLE_LEAGUE)
        oldest = "SELECT min(id) FROM actions WHERE weight = 'result' AND league_id = 1 AND at > ? - 29 * 86400"
        target = await hall.value(oldest, hall.clock.now)
        shown = await watch("/gm undo of 29 days, preview", undo.preview(hall.gm, target))
        await watch(f"Undoing {len(shown.dependants)} actions", undo.undo(hall.gm, target, shown.digest), WHOLE_LEAGUE)
        await watch("/league pause", calendar.pause(hall.gm))
        await watch("/league resume", calendar.resume(hall.gm))
        await watch("/gm advance 90", calendar.advance(hall.gm, 90))
        await watch("Its upkeep", hall.wait())
        await watch("/privacy delete, by the GM", privacy.delete(hall.gm), WHOLE_LEAGUE)


def _import(hall, names):
    content = "\n".join(["Name", *names]).encode()
    return hall.league.id, roster_file.read(hall.game.key, hall.league.rules, content), {}


async def duels(watch, _options):
    async with _hall(watch) as hall:
        await hall.found("duel", round_cap=100)
        house, played = ([f"{kind} {number}" for number in range(8)] for kind in ("Stray", "Pet"))
        await intake.take_in(hall.gm, *_import(hall, house))
        await booking.book(hall.gm, Booking(house[0], ", ".join(house[1:]), "melee"))
        await watch("A duel of eight with no players", hall.wait())
        print(f"    {await hall.value('SELECT count(*) FROM steps WHERE league_id = ?', hall.league.id)} steps")
        for number, name in enumerate(played):
            await hall.enter(hall.player(10 + number), name)
        await booking.book(hall.gm, Booking(played[0], ", ".join(played[1:]), "melee"))
        await hall.wait()
        await _move(watch, hall)


async def roster(watch, _options):
    async with _hall(watch) as hall:
        await hall.found("wrestling")
        file = _import(hall, [f"Wrestler {number}" for number in range(500)])
        await watch("A roster of 500, preview", intake.preview(hall.gm, *file))
        await watch("Importing it", intake.take_in(hall.gm, *file), WHOLE_LEAGUE)
        await watch("/league pause", calendar.pause(hall.gm))
        await watch("/league resume", calendar.resume(hall.gm))
        await watch("/gm advance 1", calendar.advance(hall.gm, 1))


async def rumble(watch, _options):
    for game in ("arena", "wrestling"):
        async with _hall(watch) as hall:
            await hall.found(game)
            for which in ("The first", "The second"):
                call = await lobby.open_one(hall.gm)
                for number in range(call.kind.most):
                    await lobby.join(hall.player(10 + number), call.rumble.id)
                await watch(f"{which} of {call.kind.most}, in {game}", hall.wait())
            if game == "wrestling":
                names = [f"Wrestler {number}" for number in range(call.kind.most)]
                for number, name in enumerate(names):
                    await hall.enter(hall.player(100 + number), name, number % 8)
                await booking.book(hall.gm, Booking(names[0], ", ".join(names[1:]), call.kind.key))
                await watch(f"A booked battle royal of {len(names)}", hall.wait())


async def campaign(watch, _options):
    async with _hall(watch) as hall:
        await yard.crowd(hall, schools=24, size=24, theme=Theme.DUELS)
        await watch("/gm week rehearse", steering.rehearse(hall.gm))
        await watch("A week of 24 schools of 24", yard.play(hall))
        await watch("The next, with no orders given", yard.play(hall))
    async with _hall(watch) as hall:
        await yard.crowd(hall, schools=12, size=24, theme=Theme.COMBAT)
        await hall.set(house_schools=12, quick_start=True)
        await watch("12 of 24, as the house's join", yard.play(hall))
        for number in (2, 3, 4):
            await watch(f"Week {number} of their joining", yard.play(hall))


async def main():
    scenes = {each.__name__: each for each in (old, duels, roster, rumble, campaign)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="*", default=list(scenes))
    parser.add_argument("--matches", type=int, default=5000)
    parser.add_argument("--data", type=Path, help="a folder that keeps the year that was played")
    parser.add_argument("--writer-only", action="store_true", help="with no worker or neighbour, for a busy machine")
    options = parser.parse_args()
    watch = Watch(alone=options.writer_only)
    database.SLOW_SECONDS = 0
    database.log.addHandler(watch)
    sys.setswitchinterval(0.0003)  # these three as the bot does
    gc.set_threshold(20_000)
    gc.freeze()
    with tempfile.TemporaryDirectory() as folder:
        options.data = options.data or Path(folder)
        for name in options.scenes:
            print(name.capitalize())
            await scenes[name](watch, options)
    return int(watch.missed)


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
