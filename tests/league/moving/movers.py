"""What the tests of exports and of privacy share."""

import io
import json
import lzma
from dataclasses import replace

from PIL import Image

from bot.engine.errors import Refusal
from bot.league.fights import turns
from bot.league.fights.turns import Press
from bot.league.moving import export, restore, vetting
from bot.store import packing, schema


def abroad(who, guild_id=900):
    """Return the same person on another server."""
    return replace(who, guild_id=guild_id, channel_id=guild_id + 1)


async def emigrate(hall, guild_id=900):
    """Export the league and restore it abroad."""
    made = await export.export(hall.gm)
    return await restore.restore(abroad(hall.gm, guild_id), vetting.opened(made.complete))


def lines_of(content):
    return [json.loads(line) for line in lzma.decompress(content).splitlines()]


def file_of(lines):
    return lzma.compress("".join(json.dumps(line) + "\n" for line in lines).encode(), preset=0)


def rows_of(content, table):
    return [row for name, row in lines_of(content)[1:] if name == table]


def portrait(side=8):
    file = io.BytesIO()
    Image.new("RGB", (side, side), "red").save(file, "PNG")
    return file.getvalue()


async def move(people, match_id, post="A post.", moves=("counter", "attack", "rest", "carry-on"), **answers):
    """Have whoever is asked make the first of these moves that is legal. Return them."""
    for who in people:
        try:
            turn = await turns.own_turn(who, match_id)
        except Refusal:
            continue
        for ask in (ask for ask in turn.asks if not ask.answered):
            key = next(key for key in moves if key in [each.key for each in ask.prompt.moves])
            typed = {"post": post(who) if callable(post) else post, **answers}
            await turns.make_move(who, Press(match_id, turn.step_id, ask.prompt.seat, key), typed)
            return who
    raise AssertionError("nobody is asked")


async def everything(hall):
    """Return every value in the database as text, under its table and column."""

    def read(s):
        return "\n".join(
            f"{table}.{column}: {packing.inflate(value) if isinstance(value, bytes) and column != 'image' else value}"
            for table, columns in schema.tables(s.db).items()
            for column in columns
            for value in s.db.column(f"SELECT {column} FROM {table} WHERE {column} IS NOT NULL")
        )

    return await hall.read(read)
