"""The load benchmark's database: five leagues and a campaign are really played, and then copied under new ids."""

import itertools
import math
import random
import sqlite3
from contextlib import closing, suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from bot.client import Undercard
from bot.engine.errors import Refusal
from bot.league.campaign import founding, steering
from bot.league.core import timers
from bot.league.core.catalogue import GAMES
from bot.league.core.context import Visit
from bot.league.crowd import seasons
from bot.league.fights import challenges, player_actions, turns
from bot.league.fights.challenges import Challenge
from bot.league.gm import setup
from bot.store import schema
from bot.store.database import connect
from bot.store.rows import Db
from tests.support.hall import opened

LEAGUES = ("arena", "wrestling", "arena", "wrestling", "duel")
FIGHTERS, MATCHES, DAYS = 20, 100, 50
LIVE_DUELS, DUEL_MOVES = 4, 10
SCHOOLS, WEEKS, GUILDS_PER_CAMPAIGN = 6, 7, 100
MIDNIGHT = datetime(2027, 3, 1, tzinfo=UTC)  # into a Monday, which brings wages and digests as well as healing
STRIDE = 10**6  # between the ids of one copy and the next
SNOWFLAKE = 10**18
NAMES = [first + last for first in ("Bra", "Sol", "Tor", "Mir", "Osk") for last in ("kka", "ène", "vald", "ando")]
PROSE = "The wind drops, and for a moment neither of them moves. " * 8


async def _play_out(hall, gm, match_id):
    """Make default moves, each with its post, until a duel ends or is long enough for someone to give in."""
    latest = "SELECT max(id) FROM steps WHERE match_id = ?"
    for moves in itertools.count():
        if not (turn := await turns.call(gm, match_id, await hall.value(latest, match_id))):
            return
        prompt, who = turn.asks[0].prompt, replace(gm, user_id=turn.asks[0].fighter.owner_id, manages_guild=False)
        if moves == DUEL_MOVES:
            await player_actions.forfeit(who, match_id)
        else:
            press = turns.Press(match_id, turn.step_id, prompt.seat, prompt.default.move)
            await turns.make_move(who, press, {**prompt.default.answers, turns.POST: PROSE})


async def _begin(hall, gm, dice):
    """Begin a match between two fighters who are fit for it, and return its id."""
    for _ in range(1000):
        one, other = dice.sample(range(FIGHTERS), 2)
        with suppress(Refusal):
            await challenges.issue(_player(gm, one), Challenge(NAMES[other]))
            match_id = await hall.value("SELECT max(id) FROM matches")
            await challenges.accept(_player(gm, other), match_id, {})
            await hall.wait()
            return match_id
    raise AssertionError("nobody is fit to fight")


def _player(gm, number):
    return replace(gm, user_id=gm.user_id + 1 + number, user_name=f"player {number}", manages_guild=False)


async def _play(folder):
    dice = random.Random(0)
    async with opened(folder) as hall:
        await Undercard(hall.office).load_cogs()  # for their timers
        hall.clock.now = MIDNIGHT - timedelta(days=DAYS, minutes=10)
        keys = (SNOWFLAKE + 1000 * number for number in range(len(LEAGUES)))
        gms = [Visit(hall.office, key, "gm", guild_id=key, channel_id=key, manages_guild=True) for key in keys]
        for gm, game in zip(gms, LEAGUES, strict=True):
            hall.game = GAMES[game]
            await setup.create(gm, "The Pit", game)
            await seasons.start(gm)
            for number, name in enumerate(NAMES):
                await hall.enter(_player(gm, number), name, number % len(hall.game.builder.templates))
        for _ in range(DAYS):
            await hall.wait(days=1)
            for gm in gms * (MATCHES // DAYS):
                await _play_out(hall, gm, await _begin(hall, gm, dice))
            await timers.heartbeat(Visit(hall.office))  # which drops what is too old to undo
        for _ in range(LIVE_DUELS):
            await _begin(hall, gms[-1], dice)


async def _campaign(folder):
    """Let a campaign run on standing orders, until its week is to close at midnight."""
    async with opened(folder) as hall:
        hall.clock.now = MIDNIGHT - timedelta(weeks=WEEKS, minutes=-1)
        await hall.found("schools", fight_orders="standing", quick_start=True, house_schools=SCHOOLS)
        await hall.set(closing_day="Monday", closing_hour=0)
        for number, name in enumerate(NAMES[:SCHOOLS]):
            await founding.found(_player(hall.gm, number), f"House of {name}", "red")
            await hall.enter(_player(hall.gm, number), name)
        await steering.start(hall.gm)
        for _ in range(WEEKS * 7 - 1):
            await hall.wait(days=1)
            await timers.heartbeat(Visit(hall.office))
        await hall.wait(hours=23)


def _is_id(column):
    return column in ("id", "last_action", "undone_by") or column.endswith("_id")


def _copy(db, source, copies):
    """Add a played database's leagues once for each of the numbers, under ids made from it."""
    db.execute("ATTACH ? AS played", [str(source)])
    tables = {name: columns for name, columns in schema.tables(Db(db)).items() if name not in ("meta", "outbox")}
    for copy in copies:
        for table, columns in tables.items():
            values = ", ".join(f"{name} + {copy * STRIDE}" if _is_id(name) else name for name in columns)
            db.execute(f"INSERT INTO main.{table} SELECT {values} FROM played.{table}")
    db.execute("DETACH played")


def _multiply(leagues, campaign, target, guilds):
    campaigns = len(LEAGUES) * math.ceil(guilds / GUILDS_PER_CAMPAIGN / len(LEAGUES))
    copies = (guilds - campaigns) // len(LEAGUES)
    with closing(sqlite3.connect(leagues)) as played, closing(connect(target)) as db:
        played.backup(db)
        db.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -200000")
        db.executescript("DELETE FROM outbox; DELETE FROM meta WHERE key = 'heartbeat'; VACUUM")
        _copy(db, leagues, range(1, copies))
        _copy(db, campaign, range(copies, copies + campaigns))
        db.executescript("""
            INSERT INTO placements (league_id, key, channel_id, message_id)
            SELECT league_id, 'card:' || id, id, id FROM main.matches WHERE status = 'done'
            UNION ALL SELECT league_id, 'thread:' || id, id, NULL FROM main.matches WHERE status = 'done';
            INSERT INTO settings (league_id, key, value) SELECT id, 'gm_role', guild_id + 1 FROM leagues""")


async def build(folder, guilds):
    """Return a database of so many guilds, each with one league. What is in the folder already is used again."""
    played, target = [folder / name / "league.db" for name in ("leagues", "campaign")], folder / f"{guilds}.db"
    for path, play in zip(played, (_play, _campaign), strict=True):
        if not path.exists():
            await play(path.parent)
    if not target.exists():
        _multiply(*played, partial := folder / "partial.db", guilds)
        partial.rename(target)
    return target
