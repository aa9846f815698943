"""A league in which random players and a GM do random things, while checks watch every transaction."""

import itertools
from collections import Counter
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import date, timedelta

from bot.engine.dice import Dice
from bot.engine.errors import Refusal
from bot.engine.forms import NumberField, PickField
from bot.league.campaign import founding, steering
from bot.league.core.session import Session
from bot.league.gm import titles
from bot.store import packing, schema, transfer
from bot.store.fighters import Fighter
from bot.store.matches import Match
from tests.league.campaign.yard import Inline
from tests.support.hall import opened
from tests.support.screen import Screen

PLAYERS = range(10, 15)
NAMES = ("Ash", "Birch", "Cedar", "Damson", "Elm", "Fir", "Gorse", "Hazel", "Ivy", "Juniper", "Larch", "Maple")
SETTINGS = {
    "challenges": ("instant", "instant", "review", "next-show"),
    "review_turns": (True, False),
    "review_fighters": (False, False, True),
    "fight_orders": ("live", "standing"),
    "house_schools": (0, 1),
}


class Unpainted(Inline):
    """A worker that leaves pictures blank, since painting would take most of a history's time."""

    async def run(self, job, *args):
        return b"" if job.__module__.startswith("bot.ui.pictures") else job(*args)


class NoChance(Exception):
    """A move has nothing to act on."""


@dataclass
class Commit:
    """What one transaction did, as seen from outside the journal: rows before and after, by table and id."""

    action: int
    user_id: int | None
    day: date
    changes: dict = field(default_factory=dict)


class Check:
    """Something that must always hold. Each hook asserts."""

    def __init__(self, history):
        self.h = history

    def committed(self, s, commit):
        """Look at one transaction, from inside it."""

    async def settled(self):
        """Look at the league after a move, and after the timers that it set off."""

    async def finished(self):
        """Look at it at the end."""


class History:
    def __init__(self, hall, dice, checks):
        self.hall, self.dice, self.gm = hall, dice, hall.gm
        self.rows, self.commits, self.posts, self.previews = {}, [], [], []
        self.screen, self._failures = Screen(hall), []
        self.made, self.story, self._serial = Counter(), [], itertools.count(1)
        self.checks = [check(self) for check in checks]

    async def open(self, game, **settings):
        """Found a league with a fighter for each player, and some titles."""
        hall = self.hall
        hall.office.worker = Unpainted()
        await hall.found(game, pacing=0, threads=False, odds_cooldown=0)
        self._watch(hall.office.database)
        known = {*hall.game.settings.model_fields, *type(hall.league.settings).model_fields}
        drawn = {key: self.dice.pick(values) for key, values in SETTINGS.items() if key in known}
        await hall.set(**drawn | {"review_fighters": False} | settings)
        for user_id, name in zip(PLAYERS, NAMES, strict=False):
            if hall.game.campaign:
                await founding.found(hall.player(user_id), f"{name} Hall", f"#{user_id * 7 % 10}{user_id}4a0")
            await hall.enter(hall.player(user_id), name, self.dice.roll(8))
        await hall.set(**drawn | settings)
        await titles.create(self.gm, "The Belt", "world")
        if any(kind.per_side[1] > 1 for kind in hall.game.fights.types):
            await titles.create(self.gm, "The Pairs", "tag")
        if hall.game.campaign:
            await steering.start(self.gm)

    def _watch(self, database):
        write = database.write

        def observed(db, work):
            result = work(db)
            self._observe(Session(db, self.gm))
            return result

        def watched(work, **options):
            return write(work if options.get("keep") is False else lambda db: observed(db, work), **options)

        database.write = watched

    def _observe(self, s):
        action, user_id = s.db.run("SELECT id, user_id FROM actions ORDER BY id DESC LIMIT 1").fetchone()
        if self.commits and action == self.commits[-1].action:
            return
        if not self.commits:
            self._tables = [table for table in schema.tables(s.db) if table not in schema.BOOKKEEPING]
        was, self.rows = self.rows, self._snapshot(s.db)
        changed = (key for key in was | self.rows if was.get(key) != self.rows.get(key))
        commit = Commit(action, user_id, s.today, {key: (was.get(key), self.rows.get(key)) for key in changed})
        self.commits.append(commit)
        try:
            for check in self.checks:
                check.committed(s, commit)
        except AssertionError as failure:
            self._failures.append(failure)  # raised here, it would roll back, and a timer would only log it

    def _snapshot(self, db):
        tables = ((table, transfer.records(db, f"SELECT * FROM {table}")) for table in self._tables)
        return {(table, row["id"]): packing.unpack(table, row) for table, rows in tables for row in rows}

    def standing(self, s):
        """Return the commits that have not been undone, and are not undos."""
        gone = {each for pair in s.db.run("SELECT id, undone_by FROM actions WHERE undone_by") for each in pair}
        return [commit for commit in self.commits if commit.action not in gone]

    def table(self, name):
        return [row for (table, _), row in self.rows.items() if table == name]

    async def play(self, moves, count):
        """Make some moves. One that is refused counts, since refusing is something that the league must do cleanly."""
        while count:
            move = self.dice.weighted(list(moves), [each.weight for each in moves])
            try:
                await move.make(self)
                self.made[move.name] += 1
                self.story.append(move.name)
            except NoChance:
                continue
            except Refusal as refusal:
                self.story.append(f"{move.name}, refused: {refusal}")
            count -= 1
            self.hall.clock.now += timedelta(minutes=self.dice.pick([0, 0, 0, 1, 50]))
            await self.settle()

    async def settle(self):
        await self.screen.settle()
        if self._failures:
            raise self._failures[0]
        for check in self.checks:
            await check.settled()

    async def finish(self):
        await self.settle()
        for check in self.checks:
            await check.finished()

    def any(self, options):
        if not (options := list(options)):
            raise NoChance
        return self.dice.pick(options)

    def player(self):
        return self.hall.player(self.any(PLAYERS))

    def owner(self, fighter):
        if not fighter.owner_id:
            raise NoChance
        return self.hall.player(fighter.owner_id)

    def fighters(self, *, house=False):
        """Return the active fighters, shuffled."""
        rows = [Fighter(**row) for row in self.table("fighters") if row["status"] == "active"]
        return self.dice.shuffled([row for row in rows if row.owner_id or (house and self.dice.chance(20))])

    def fighter(self):
        return self.any(self.fighters())

    def match(self, *phases):
        """Pick one of the latest matches in some phases, so that a few get far rather than all nowhere."""
        return Match(**self.any([row for row in self.table("matches") if row["status"] in phases][-3:]))

    def entrant(self, match):
        seat = self.any(row for row in self.table("entrants") if row["match_id"] == match.id)
        return Fighter(**self.rows["fighters", seat["fighter_id"]])

    def name(self):
        return f"{self.any(NAMES)} {next(self._serial)}"

    def prose(self):
        return f"Words number {next(self._serial)} of mine."

    def answers(self, fields, prose=""):
        """Fill a form in."""
        typed = {}
        for each in fields:
            if isinstance(each, PickField):
                count = self.any(range(each.least, each.most + 1))
                typed[each.key] = ",".join(pick.value for pick in self.dice.shuffled(each.picks)[:count])
            elif isinstance(each, NumberField):
                typed[each.key] = str(self.any(range(each.low, min(each.high, each.low + 20) + 1)))
            elif each.prose or (each.required and not each.value):
                typed[each.key] = (each.prose and prose) or self.name()
        return typed


@asynccontextmanager
async def begun(folder, game, seed, checks, **settings):
    """Yield a history with its league founded. If it fails, its moves are printed."""
    async with opened(folder, f"{game}-{seed}") as hall:
        history = History(hall, Dice(game, seed), checks)
        await history.open(game, **settings)
        try:
            yield history
        finally:
            print(*history.story, sep="\n")
