"""Sixty days of a server with 20 fighters and 50 watchers, whose GM presses one button on the first day.

python -m tests.bench.crowd arena|wrestling [passive] [SEED]

Members look in morning and evening, each with a chance, and act only on what is open then. Twelve fighters join on the
first day and eight over the next six weeks, and all press Book me. If they are passive, nobody then does anything but
pick, which shows what the bot supplies alone. Otherwise they also challenge, accept and open rumbles, which watchers
join too. Three of the founders then leave after a week, and one does nothing but challenge the weakest of the house.
"""

import asyncio
import sys
import tempfile
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter
from pathlib import Path

from bot.engine.dice import Dice
from bot.engine.errors import Refusal
from bot.league.crowd import annals, picks
from bot.league.crowd.picks import On
from bot.league.fighters import roster
from bot.league.fights import challenges
from bot.league.fights.challenges import Challenge
from bot.league.rumbles import lobby
from bot.league.shows import cards, fight_night
from bot.store import matches, shows
from bot.store.matches import Phase
from tests.support.hall import opened

DAYS, FIGHTERS, FOUNDERS, WATCHERS = 60, 20, 12, 50
LOOKS_IN, CHALLENGES, ACCEPTS, OPENS, JOINS = 30, 15, 70, 3, 40  # in a hundred, each half day
FARMER, LEAVERS, STAY = "Fighter 1", ("Fighter 2", "Fighter 3", "Fighter 4"), 7
HEADINGS = (
    "Week",
    "Days with posts",
    "Days with picks",
    "Fights",
    "Rumbles",
    "Fighters",
    "Watchers",
    "Picks",
    "Occasions",
)
OCCASIONS = {
    "FightNightCall": "call for names",
    "SeasonOpens": "season opens",
    "ShowSummary": "fight night",
    "last night": "the season's last night",
    "SeasonFinale": "champion and awards",
    "WeeklyDigest": "digest",
}


@dataclass
class Week:
    days: int = 0
    days_with_posts: set = field(default_factory=set)
    days_with_picks: set = field(default_factory=set)
    fought: set = field(default_factory=set)
    pressed: set = field(default_factory=set)
    picks: int = 0
    rumbles: int = 0
    posts: Counter = field(default_factory=Counter)


class Crowd:
    def __init__(self, hall, seed, passive):
        self.hall, self.dice, self.passive = hall, Dice(seed, "crowd"), passive
        self.players, self.watchers = {}, [hall.player(500 + n, f"Watcher {n + 1}") for n in range(WATCHERS)]
        self.picked, self.weeks = set(), []

    async def arrive(self, day):
        while len(self.players) < min(FOUNDERS + day // 5, FIGHTERS):
            number = len(self.players)
            who = self.players[f"Fighter {number + 1}"] = self.hall.player(100 + number)
            await self.hall.enter(who, f"Fighter {number + 1}", number % len(self.hall.game.builder.templates))
            await fight_night.ask(who, self.hall.league.id, wanted=self.passive or f"Fighter {number + 1}" != FARMER)
        for name in LEAVERS if day == STAY and not self.passive else ():
            await fight_night.ask(self.players[name], self.hall.league.id, wanted=False)

    def looking_in(self, day):
        """Return the players who are there this half day, and play as most do."""
        absent = {FARMER, *(LEAVERS if day >= STAY else ())}
        return {name: who for name, who in self.players.items() if name not in absent and self.dice.chance(LOOKS_IN)}

    async def coming(self):
        return await self.hall.read(lambda s: matches.unfinished(s.db, s.league.id))

    async def play(self, players):
        with suppress(Refusal):
            await challenges.issue(self.players[FARMER], Challenge(self.hall.game.builder.house[0].name))
        asked = [match.id for match in await self.coming() if match.status is Phase.PROPOSED]
        for name, who in players.items():
            for match_id in asked:
                with suppress(Refusal):
                    await (challenges.accept(who, match_id, {}) if self.dice.chance(ACCEPTS) else asyncio.sleep(0))
            if self.dice.chance(CHALLENGES):
                with suppress(Refusal):
                    await challenges.issue(who, Challenge(self.dice.pick([n for n in self.players if n != name])))

    async def rumble(self, players, watchers, week):
        """Perhaps open a rumble, which some of those who are there join. The other watchers pick in it."""
        if not (opener := next((who for who in players.values() if self.dice.chance(OPENS)), None)):
            return
        rumble_id = (await lobby.open_one(opener)).rumble.id
        joining = [who for who in (*players.values(), *watchers) if who is opener or self.dice.chance(JOINS)]
        for who in joining:
            await lobby.join(who, rumble_id)
        sides = await picks.options(opener, On.RUMBLE, [rumble_id])
        for who in (who for who in watchers if sides and who not in joining):
            await picks.pick(who, On.RUMBLE, rumble_id, self.dice.pick(sides).fighter_id)
            week.picks += 1
        week.rumbles += 1
        week.pressed.update(who.user_id for who in watchers if sides or who in joining)

    async def watch(self, watchers, day, week):
        offered = await picks.options(self.hall.gm, On.MATCH, [match.id for match in await self.coming()])
        night = await self.hall.read(lambda s: cards.view(s, shows.fight_night(s.db, s.league.id)))
        week.posts["last night"] += bool(night.closes and night.show.drawn)
        week.days_with_picks |= {day} if offered else set()
        for who in watchers:
            for match_id, sides in groupby(offered, attrgetter("row_id")):
                if (who.user_id, match_id) not in self.picked:
                    await picks.pick(who, On.MATCH, match_id, self.dice.pick(list(sides)).fighter_id)
                    self.picked.add((who.user_id, match_id))
                    week.pressed.add(who.user_id)
                    week.picks += 1

    async def read_the_channel(self, day, week):
        """Count what was posted. A rumble is no fight here, and the farmer's would alone fill every day."""
        farmer = None if self.passive else (await self.hall.fighter(FARMER)).id

        def take(db):
            db.run("DELETE FROM outbox WHERE match_id IN (SELECT match_id FROM entrants WHERE fighter_id = ?)", farmer)
            db.run("DELETE FROM outbox WHERE match_id IN (SELECT id FROM matches WHERE rumble)")
            sql = """SELECT fighter_id FROM outbox JOIN entrants USING (match_id)
                     JOIN fighters ON fighters.id = fighter_id
                     WHERE outbox.kind = 'ResultCard' AND fighters.kind = 'player'"""
            found = db.column("SELECT kind FROM outbox WHERE place != 'dm'"), db.column(sql)
            db.run("DELETE FROM outbox")
            return found

        kinds, fought = await self.hall.office.database.write(take, durable=False)
        week.posts.update(kinds)
        week.fought.update(fought)
        week.days_with_posts |= {day} if kinds else set()

    async def live(self):
        await fight_night.start(self.hall.gm, self.hall.league.id)
        for day in range(DAYS):
            self.weeks += [] if day % 7 else [Week()]
            week = self.weeks[-1]
            week.days += 1
            await self.arrive(day)
            for hours in (8, 12) if day == 0 else (12, 12):
                watchers = [who for who in self.watchers if self.dice.chance(LOOKS_IN)]
                if not self.passive:
                    await self.play(players := self.looking_in(day))
                    await self.rumble(players, watchers, week)
                await self.hall.wait()
                await self.watch(watchers, day, week)
                await self.hall.wait(hours=1)
                await self.read_the_channel(day, week)
                await self.hall.wait(hours=hours - 1)

    async def verdict(self):
        """Say who is ranked on the last day, and how those fared who left or farmed."""
        ranks = {rank.fighter.name: rank for rank in (await roster.rankings(self.hall.gm))[1]}
        by_the_gm = await self.hall.value("SELECT count(*) FROM actions WHERE user_id = 1") - 1  # after founding it
        print(f"Actions by the GM: {by_the_gm}. Fighters ranked on the last day: {len(ranks.keys() & self.players)}.")
        if not self.passive:
            farmer, table = ranks[FARMER], [each.holder for each in (await annals.view(self.hall.gm, 1)).table]
            print(f"Leavers still ranked: {len(ranks.keys() & LEAVERS)}.")
            print(f"Watchers who were dealt a fighter and are ranked: {len(ranks.keys() - self.players)}.")
            print(f"The farmer, at {farmer.fighter.record}, is No. {farmer.place}", end=" ")
            print(f"and ended the season No. {table.index(FARMER) + 1} of {len(table)}.")


async def main(game, passive, seed):
    with tempfile.TemporaryDirectory() as folder:
        async with opened(Path(folder), seed) as hall:
            await hall.found(game)
            crowd = Crowd(hall, seed, passive)
            await crowd.live()
            print("|", " | ".join(HEADINGS), "|")
            print("|---" * len(HEADINGS) + "|")
            for number, week in enumerate(crowd.weeks, 1):
                occasions = ", ".join(name for kind, name in OCCASIONS.items() if week.posts[kind])
                days = (f"{len(each)} of {week.days}" for each in (week.days_with_posts, week.days_with_picks))
                counts = week.posts["ResultCard"], week.rumbles, len(week.fought), len(week.pressed), week.picks
                print("|", " | ".join(map(str, (number, *days, *counts, occasions))), "|")
            first = await annals.view(hall.gm, 1)
            print(first.poster.alt)
            await crowd.verdict()


if __name__ == "__main__":
    game, *rest = sys.argv[1:]
    asyncio.run(main(game, "passive" in rest, next((each for each in rest if each != "passive"), "1")))
