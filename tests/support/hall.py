"""A league driven through its use cases, on a real database, with a clock that only moves when told to."""

import itertools
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from bot.engine.names import fold
from bot.league.core.catalogue import GAMES
from bot.league.core.context import Office, Visit
from bot.league.core.notices import Notice
from bot.league.core.scheduler import Scheduler
from bot.league.core.session import Session
from bot.league.core.worker import Worker
from bot.league.fights import (
    challenges,
)
from bot.league.fights.challenges import Challenge
from bot.league.gm import (
    settings,
    setup,
)
from bot.league.gm.settings import Directory
from bot.league.players import creation
from bot.store import audit, fighters
from bot.store.matches import Match
from tests.support.blank import database_in

GUILD, CHANNEL = 100, 200
MONDAY = datetime(2027, 1, 4, 12, tzinfo=UTC)


@dataclass
class Clock:
    now: datetime = MONDAY

    def __call__(self):
        return self.now


class Hall:
    def __init__(self, database, seed):
        self.clock, serial = Clock(), itertools.count()
        self.office = Office(database, Worker(), self.clock, secret=lambda: f"{seed}-{next(serial)}")
        self.scheduler = Scheduler(self.office)
        self.gm = replace(self.player(1, "gm"), manages_guild=True)
        self.red, self.blue, self.green = self.player(2, "red"), self.player(3, "blue"), self.player(4, "green")

    def player(self, user_id, name=""):
        return Visit(self.office, user_id, name or f"player {user_id}", guild_id=GUILD, channel_id=CHANNEL)

    async def found(self, game, name="The Pit", **changed):
        self.game = GAMES[game]
        self.league = await setup.create(self.gm, name, game)
        await self.set(**changed)

    async def set(self, **changed):
        for key, value in changed.items():
            await settings.change(self.gm, key, str(value), Directory())

    async def enter(self, who, name, template=0):
        """Create a fighter from a template, by its place in the list."""
        return (await creation.from_template(who, name, self.game.builder.templates[template].name)).fighter

    async def wait(self, **span):
        """Move the clock, and fire what is due."""
        self.clock.now += timedelta(**span)
        await self.scheduler.run_due()

    async def fight(self, who, opponent, accepter=None, **options):
        """Challenge, accept and ring the bell. Return the match."""
        await challenges.issue(who, Challenge(opponent, **options))
        match_id = await self.value("SELECT max(id) FROM matches")
        if accepter:
            await challenges.accept(accepter, match_id, {})
        await self.wait()
        return await self.match(match_id)

    async def read(self, work, who=None):
        """Run a function of a session."""
        return await self.office.database.read(lambda db: work(Session(db, who or self.gm)))

    async def value(self, sql, *params):
        return await self.read(lambda s: s.db.value(sql, *params))

    async def match(self, match_id):
        return await self.read(lambda s: s.db.find(Match, match_id))

    async def fighter(self, name):
        return await self.read(lambda s: fighters.named(s.db, s.league.id, fold(name)))

    async def sheet(self, name):
        return self.game.sheet.model_validate_json((await self.fighter(name)).sheet)

    async def notices(self, kind=Notice):
        """Return what waits in the outbox, oldest first."""
        rows = await self.read(lambda s: s.db.run("SELECT kind, body FROM outbox ORDER BY id").fetchall())
        return [each for name, body in rows if isinstance(each := Notice.kinds[name].model_validate_json(body), kind)]


@asynccontextmanager
async def hall_on(database, seed="test"):
    """Yield a hall, and check the database and its ledger at the end."""
    async with database:
        hall = Hall(database, seed)
        try:
            yield hall
            assert await database.read(audit.faults) == []
        finally:
            hall.office.worker.close()


def opened(folder, seed="test"):
    """Open a hall on a database of its own, which can be closed and opened again."""
    return hall_on(database_in(folder), seed)
