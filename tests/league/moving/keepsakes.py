"""Write exports of today's format, which every later release must restore. Run it with `python -m`."""

import asyncio
import tempfile
from pathlib import Path

from bot.league.campaign import founding
from bot.league.core.catalogue import GAMES
from bot.league.gm import titles
from bot.league.moving import export
from bot.store import schema
from tests.league.moving.movers import move
from tests.support.hall import opened

FOLDER = Path(__file__).with_name("exports")


async def write(game, folder):
    async with opened(folder) as hall:
        await hall.found(game)
        if hall.game.campaign:
            await founding.found(hall.red, "Red Sand", "red")
            await founding.found(hall.blue, "Blue Gate", "blue")
        await hall.enter(hall.red, "Brakka", 0)
        await hall.enter(hall.blue, "Solène", 1)
        await titles.create(hall.gm, "The Laurel", "world")
        await titles.award(hall.gm, "The Laurel", "Solène")
        await hall.fight(hall.red, "Solène", hall.blue)
        while not (await hall.match(1)).over:
            await move([hall.red, hall.blue], 1)
        file = FOLDER / f"{game}-{max(schema.migrations())}.undercard"
        file.write_bytes((await export.export(hall.gm)).complete)


if __name__ == "__main__":
    for key in GAMES:
        with tempfile.TemporaryDirectory() as scratch:
            asyncio.run(write(key, Path(scratch)))
