"""The free rebuild: of a fighter from a roster with no build, and of one whom an upgrade has left owed one."""

import asyncio
import json
import sqlite3
from contextlib import closing

from bot.league.core.catalogue import GAMES
from tests.wire import payloads
from tests.wire.process import until
from tests.wire.soak.crowd import PATIENCE
from tests.wire.soak.scene import Scene, names
from tests.wire.world import template, user

ATTRIBUTES = ("endurance", "strength", "tactics", "willpower")


class Rebuilds(Scene):
    """Red is imported with a record, and claimed. Blue is made from one template, and rebuilt to another."""

    game = "arena"
    feats = ("free rebuilds",) * 2
    rest = 2  # or a run could fill the league

    async def play(self, number):
        red = user(*names(number, "Red"))
        roster = f"Name,Record\n{red['username']},12-3".encode()
        await self.confirm(self.gm, "league import", file=self.crowd.upload("roster.csv", roster))
        await self.run(red, "fighter claim", fighter=red["username"])
        await self.press(self.gm, await self.posted(number, red["username"], "[Approve]"), "Approve")
        await self._rebuild(number, red)

        (blue,) = await self.enter(number, "Blue")
        name = blue["username"]
        await asyncio.to_thread(self._owe, name)
        await until(lambda: self.count("fighters", "name = ? AND may_rebuild", name), f"{name}'s grant", PATIENCE)
        await self._rebuild(number, blue)

    def _owe(self, name):
        """Mark a fighter as a migration does."""
        with closing(sqlite3.connect(self.crowd.bot.database, timeout=PATIENCE)) as database, database:
            sql = "UPDATE fighters SET rebuild_due = 1 WHERE league_id = ? AND name = ?"
            database.execute(sql, (self.league_id, name))

    def _build(self, number):
        return next(it for it in GAMES[self.game].builder.templates if it.name == template(self.game, number + 1))

    async def _rebuild(self, number, player):
        (home,) = (await self.run(player, "me")).messages
        (bench,) = (await self.press(player, home, f"Rebuild {player['username']}")).messages
        builds = next(each for each in payloads.controls(bench) if "options" in each)
        (bench,) = (await self.press(player, bench, builds, self._build(number).name)).messages
        await self.press(player, bench, "Confirm")

    def once(self, number):
        red, blue = names(number, "Red", "Blue")
        wanted = [int(self._build(number).answers[key]) for key in ATTRIBUTES]
        for name in (red, blue):
            sheets = (json.loads(sheet) for (sheet,) in self.rows("sheet", "fighters", "name = ?", name))
            yield f"the rebuild of {name}", self.count("actions", "summary = ?", f"Rebuilt {name}.")
            yield f"the new build of {name}", [[sheet[key] for key in ATTRIBUTES] for sheet in sheets].count(wanted)
        yield "the record", self.count("fighters", "name = ? AND wins = 12 AND losses = 3", red)
        yield "the grant", self.count("actions", "summary LIKE ?", f"{blue} was built before%")
        yield "its notice", self.count("inbox", "instr(text, ?)", f"Rebuild {blue}")

    def totals(self):
        yield "rebuilds left over", self.count("fighters", "(may_rebuild OR rebuild_due)"), 0
        rebuilding = "action_id IN (SELECT id FROM actions WHERE summary LIKE 'Rebuilt %')"
        yield "payments by a rebuild", self.count("ledger", rebuilding), 0
