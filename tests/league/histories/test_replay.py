"""Random commands with undos among them, checked against a replay of only the actions that survived."""

from contextlib import suppress
from datetime import timedelta

import pytest

from bot.engine.careers import Counter
from bot.engine.dice import Dice
from bot.engine.errors import Refusal
from bot.league.core.context import Visit
from bot.league.core.feature import WIRING
from bot.league.fights import booking, challenges, departures, player_actions
from bot.league.fights.booking import Booking
from bot.league.fights.challenges import Challenge
from bot.league.gm import adjusting, calendar, moderation, titles, undo
from bot.league.gm.adjusting import Adjustment
from bot.league.players import shop, teams
from bot.store.actions import Entry
from bot.store.matches import Match
from tests.support.hall import opened

NAMES = ("Ash", "Birch", "Cedar", "Damson", "Elm", "Fir")
COMMANDS = 70


def owner(hall, name):
    return hall.player(10 + NAMES.index(name))


class Run:
    """A hall, and the ids that matches of the original history have in it."""

    def __init__(self, hall):
        self.hall, self.ids = hall, {}

    async def open(self, game):
        await self.hall.found(game, **{"death": "off"} if game == "arena" else {})
        for template, name in enumerate(NAMES[:4]):
            await self.hall.enter(owner(self.hall, name), name, template)
        await titles.create(self.hall.gm, "The Belt", "world")

    async def force(self, match_id, assignment, *params):
        sql = f"UPDATE matches SET {assignment} WHERE id = ?"
        await self.hall.office.database.write(lambda db: db.run(sql, *params, self.ids[match_id]))


async def take_an_offer(run, name, counter, choice):
    stall = await shop.browse(owner(run.hall, name), name, counter)
    keys = [ware.key for ware in stall.wares if not ware.closed] or ["none"]
    fighter = stall.fighter
    await shop.take(owner(run.hall, name), fighter.id, fighter.last_action, counter, keys[choice % len(keys)], {})


async def retire(run, name):
    fighter, _ = await departures.retirement(owner(run.hall, name), name)
    await departures.retire(owner(run.hall, name), fighter.id)


async def resume(run, match_id):
    """Only an undo pauses a match here, and the replay has no undos."""
    await run.force(match_id, "paused = (status IN ('ready', 'live'))") if run.replaying else None
    await moderation.resume(run.hall.gm, run.ids[match_id])


def random_command(dice, waiting):
    """Return a command that any run can carry out. `waiting` pairs unfinished matches with their fighters."""
    one, other = dice.shuffled(NAMES)[:2]
    match, (first, *_, last) = dice.pick(waiting) if waiting else (0, (one, other))
    title, number = "The Belt" * dice.chance(30), dice.roll(100)
    counter = dice.pick(list(Counter))
    anytime = {
        lambda r: r.hall.enter(owner(r.hall, one), one, number % 8): 1,
        lambda r: challenges.issue(owner(r.hall, one), Challenge(other, title=title)): 5,
        lambda r: challenges.issue(owner(r.hall, one), Challenge(r.hall.game.builder.house[0].name)): 1,
        lambda r: booking.book(r.hall.gm, Booking(one, other, title=title)): 2,
        lambda r: take_an_offer(r, one, counter, number): 4,
        lambda r: adjusting.adjust(r.hall.gm, Adjustment(one, money=number * 10 - 200)): 1,
        lambda r: titles.award(r.hall.gm, "The Belt", one): 1,
        lambda r: calendar.advance(r.hall.gm, number % 4 + 1): 1,
        lambda r: teams.propose(owner(r.hall, one), one, "", ""): 1,
        lambda r: retire(r, one): number < 20,
    }
    in_a_match = {
        lambda r: challenges.accept(owner(r.hall, last), r.ids[match], {}): 8,
        lambda r: challenges.withdraw(owner(r.hall, first), r.ids[match]): 1,
        lambda r: moderation.play_default(r.hall.gm, r.ids[match]): 4,
        lambda r: moderation.take_back(r.hall.gm, r.ids[match]): 1,
        lambda r: player_actions.forfeit(owner(r.hall, first), r.ids[match]): 1,
        lambda r: moderation.void(r.hall.gm, r.ids[match]): 1,
        lambda r: resume(r, match): 3,
    }
    options = anytime | (in_a_match if waiting else {})
    return dice.weighted(list(options), options.values())


def timer_of(match):
    """Return a command that fires a match's timer as it stood, with the same dice."""

    async def fire(run):
        if run.replaying:
            await run.force(match.id, "seed = ?, due_at = ?, deadline = ?", match.seed, match.due_at, match.deadline)
        await WIRING.timers["matches"].fire(Visit(run.hall.office), run.ids[match.id])

    return fire


class History(Run):
    """The original run, which remembers the command behind each action and the match that it made."""

    replaying = False

    def __init__(self, hall):
        super().__init__(hall)
        self.commands, self.undone = {}, 0

    async def do(self, command):
        with suppress(Refusal):
            await command(self)
            newest = await self.hall.value("SELECT coalesce(max(id), 0) FROM matches")
            made = newest if newest and newest not in self.ids else None
            self.ids.setdefault(newest, newest)
            self.commands.setdefault(await self.hall.value("SELECT max(id) FROM actions"), (command, made))

    async def fire_timers(self):
        sql = "SELECT * FROM matches WHERE due_at <= ? ORDER BY id"
        for match in await self.hall.read(lambda s: s.db.all(Match, sql, s.now)):
            await self.do(timer_of(match))
        await self.hall.wait()

    async def waiting(self):
        sql = """SELECT match_id, group_concat(name) FROM (
                     SELECT match_id, name FROM entrants JOIN fighters ON fighters.id = fighter_id
                     JOIN matches ON matches.id = match_id WHERE ended_at IS NULL ORDER BY entrants.id) GROUP BY 1"""
        rows = await self.hall.read(lambda s: s.db.run(sql).fetchall())
        return [(match, [n if n in NAMES else NAMES[0] for n in names.split(",")]) for match, names in rows]

    async def play(self, dice):
        for _ in range(COMMANDS):
            if self.commands and dice.chance(12):
                with suppress(Refusal):
                    shown = await undo.preview(self.hall.gm, dice.pick(list(self.commands)[-12:]))
                    await undo.undo(self.hall.gm, shown.target.id, shown.digest)
                    self.undone += 1 + len(shown.dependants)
            else:
                await self.do(random_command(dice, await self.waiting()))
            self.hall.clock.now += timedelta(hours=dice.pick([0, 0, 0, 1, 9]))
            await self.fire_timers()


class Replay(Run):
    replaying = True

    async def follow(self, history):
        for entry in await history.hall.read(
            lambda s: s.db.all(Entry, "SELECT * FROM actions WHERE undone_by IS NULL")
        ):
            if entry.id in history.commands:
                command, made = history.commands[entry.id]
                self.hall.clock.now = entry.at
                await command(self)
                self.ids[made] = await self.hall.value("SELECT max(id) FROM matches")
        self.hall.clock.now = history.hall.clock.now
        await self.hall.office.database.write(lambda db: db.run("UPDATE matches SET due_at = NULL"))
        await self.hall.wait()


STATE = (
    "SELECT name, status, balance, wins, losses, draws, fights, streak, last_fought, sheet FROM fighters ORDER BY id",
    """SELECT name, began_on, ended_on, defences FROM reigns JOIN fighters ON fighters.id = holder_id
       ORDER BY reigns.id""",
    """SELECT matches.status, winner, ending, name, result, changes FROM entrants
       JOIN matches ON matches.id = match_id JOIN fighters ON fighters.id = fighter_id ORDER BY entrants.id""",
    "SELECT day_offset FROM leagues",
)
STUCK = """SELECT count(*) FROM matches WHERE ended_at IS NULL AND due_at IS NULL AND NOT paused"""


async def state(hall):
    return await hall.read(lambda s: [s.db.run(sql).fetchall() for sql in STATE])


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("game", ["arena", "wrestling", "duel"])
async def test_undo_leaves_what_a_replay_of_the_surviving_actions_gives(tmp_path, no_errors, game, seed):
    async with opened(tmp_path / "first") as first, opened(tmp_path / "second") as second:
        history, replay = History(first), Replay(second)
        await history.open(game)
        await history.play(Dice(game, seed))
        assert history.undone
        assert await first.value(STUCK) == 0

        await replay.open(game)
        await replay.follow(history)
        assert await state(second) == await state(first)
