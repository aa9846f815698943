"""What hostile and largest uploads cost, and how long another guild's result card takes meanwhile. It needs Linux.

Run it as `python -m tests.bench.uploads [MATCHES]`. It exits with 1 if a target is missed.
"""

import asyncio
import os
import resource
import statistics
import sys
import tempfile
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

from bot.engine.errors import Refusal
from bot.league.core.worker import EXPORT_SECONDS, UPLOAD_SECONDS, Heavy

MOST_MIB = 300


def measured(job, *args):
    """Run in the heavy process. Return the outcome, its seconds in all and to start, and its peak MiB."""
    ready = time.process_time()
    try:
        job(*args)
        outcome = "read"
    except Refusal as refusal:
        outcome = str(refusal)
    peak = Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]
    return outcome, time.process_time(), ready, int(peak) / 1024


def long_export(sample, matches):
    """Repeat an export's matches, with their steps, entrants and log, under new ids."""
    from bot.league.moving import archive

    found = archive.unpack(sample)
    tables = {name: list(rows) for name, rows in found.tables.items()}
    for copy in range(1, matches // len(tables["matches"])):
        for name in ("matches", "steps", "entrants", "actions"):
            for row in found.tables[name]:
                moved = {column: row[column] + copy * 10**5 for column in ("id", "match_id") if row.get(column)}
                tables[name].append(row | moved)
    return archive.pack(replace(found, tables=tables))


def uploads(export):
    """Yield the name, the reader, the content and the target in seconds of each upload."""
    from bot.league.core.catalogue import GAMES
    from bot.league.moving import roster_file, vetting
    from bot.ui.pictures.painters import shrink_portrait
    from tests.support import hostile

    roster = partial(roster_file.read, "wrestling", GAMES["wrestling"].settings())
    card, picture = GAMES["wrestling"].builder.read_sheet, hostile.plain_picture
    yield "XLSX, 49,000 rows of 80 empty cells", roster, hostile.empty_cells(), 2
    yield "XLSX, 49,000 cells that share 32,000 characters", roster, hostile.shared_string(), 2
    yield "XLSX, two million nested elements", roster, hostile.nested(), 2
    yield "XLSX, one tag of 15 MB", roster, hostile.long_tag(), 2
    for key, game in GAMES.items():
        build = "; ".join(f"{part}={value}" for part, value in game.builder.templates[0].answers.items() if value)
        rows = "\n".join(["Name,Build", *(f'Fighter {n},"{build}"' for n in range(500))])
        yield f"CSV, 500 builds for {key}", partial(roster_file.read, key, game.settings()), rows.encode(), 2
    yield "CSV, 500 builds of 2,000 characters", roster, b"Name,Build\n" + (b"x,a" + b" " * 1998 + b"b\n") * 500, 2
    yield "Card, a key of 9,991 parts", card, hostile.dotted_key(), 2
    yield "PNG, 1 × 20,000,000", shrink_portrait, hostile.thin_png(), 2
    yield "WebP, 5,000 × 5,000", shrink_portrait, picture("WEBP", (5000, 5000), lossless=True, method=0), 2
    yield "WebP, 3,535 × 3,535", shrink_portrait, picture("WEBP", (3535, 3535), lossless=True, method=0), 2
    yield "PNG, 5,000 × 5,000", shrink_portrait, picture("PNG", (5000, 5000), "RGBA"), 2
    yield "Progressive JPEG, 5,000 × 5,000", shrink_portrait, picture("JPEG", (5000, 5000), "CMYK", progressive=True), 2
    yield "Export, 900 rows of 20,000 columns", vetting.outline, hostile.wide_export(), 10
    yield "Export of many matches, checked", vetting.outline, export, 10
    yield "Export of many matches, opened on Confirm", partial(vetting.opened, passed=vetting.seal(export)), export, 10


async def played(hall):
    """Fight some wrestling matches, and return the league's export."""
    from bot.league.moving import export

    await hall.found("wrestling")
    for number in range(8):
        await hall.enter(player := hall.player(10 + number), f"Fighter {number}", number)
        await hall.fight(player, hall.game.builder.house[0].name)
    return (await export.export(hall.gm)).complete


async def card_seconds(hall):
    """Time the picture of a result card, which is all of it that needs the worker."""
    from bot.league.fights import records
    from bot.ui.delivery.mail import painted

    start = time.perf_counter()
    assert await painted(hall.gm, await records.picture(hall.gm, 1))
    return time.perf_counter() - start


def children_seconds():
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


async def trial(hall, guild, job, content, target):
    """Return an upload's outcome, processor time in all and to start, peak memory, and the slowest card meanwhile."""
    limit = UPLOAD_SECONDS if target == 2 else EXPORT_SECONDS
    await hall.office.worker.run(Heavy(int, guild))  # ends the last guild's process, so that it is not counted
    before, cards = children_seconds(), []
    reading = asyncio.create_task(hall.office.worker.run(Heavy(measured, guild, limit), job, content))
    while not reading.done():
        cards.append(await card_seconds(hall))
        await asyncio.wait([reading], timeout=1)
    try:
        outcome, seconds, start, peak = reading.result()
    except Refusal as stopped:  # the process is gone, and only its time is known
        outcome, seconds, start, peak = str(stopped), children_seconds() - before, 0, None
    return outcome, seconds, start, peak, max(cards)


async def main(matches="1000"):
    from tests.support.hall import opened

    missed = False
    os.environ["PYTHONDONTWRITEBYTECODE"] = ""  # each process starts as an installed bot's does, without compiling
    with tempfile.TemporaryDirectory() as folder:
        async with opened(Path(folder)) as hall:
            export = long_export(await played(hall), int(matches))
            idle = statistics.median([await card_seconds(hall) for _ in range(9)])
            print(f"An idle card takes {idle:.2f} s. The export has {matches} matches.")
            for guild, (name, job, content, target) in enumerate(uploads(export), 1000):
                outcome, seconds, start, peak, card = await trial(hall, guild, job, content, target)
                miss = seconds > target or (peak or 0) > MOST_MIB or card > 2 * idle + 1
                missed |= miss
                memory = f"{peak:3.0f} MiB" if peak else "stopped"
                figures = (
                    f"{len(content) / 1024:5.0f} KB {seconds:5.2f} s ({start:.2f} to start) {memory}, card {card:.2f} s"
                )
                print(f"{name:48} {figures} {'MISSED ' * miss}{outcome[:50]}", flush=True)
    return missed


if __name__ == "__main__":
    sys.exit(asyncio.run(main(*sys.argv[1:])))
