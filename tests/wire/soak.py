"""Kill the bot at random moments of busy leagues, then check that everything happened, and happened once.

    python -m tests.wire.soak [--kills 200] [--seed 0]

An interaction that was answered is never sent again, so its loss would show. One that a kill left unanswered is
sent again after the restart, so applying it twice would show.
"""

import argparse
import asyncio
import itertools
import random
import re
import tempfile
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from rich.progress import track

from tests.wire import payloads
from tests.wire.process import until
from tests.wire.server import Interaction
from tests.wire.world import World, opened, template, user

LEAGUES = ("arena", "wrestling", "duel") * 2
MOVES = 4  # in a duel, before someone forfeits
PATIENCE = 180  # seconds for a post to appear, restarts included


@dataclass
class Bout:
    """Two new fighters, a grant to one of them, and their match."""

    number: int
    prose: list[str] = field(default_factory=list)

    @property
    def names(self):
        return [f"Red{self.number}x", f"Blue{self.number}x"]

    @property
    def grant(self):
        return 1_000 + self.number


class Crowd(World):
    """Players who carry on through every restart."""

    def __init__(self, folder):
        super().__init__(folder)
        self.up, self.asked, self.lives, self.leaving = asyncio.Event(), asyncio.Event(), 0, False
        self.bouts, self.advances, self.tally = [], Counter(), Counter()
        self._numbers, self._posts, self._chronicles = itertools.count(1), defaultdict(list), []
        self.watchers.append(self._file)

    def _file(self, message):
        self._chronicles += map(int, re.findall(r"chronicle of week (\d+)", payloads.text(message)))
        for number in set(re.findall(r"(?:Red|Blue)(\d+)x", payloads.text(message))):
            self._posts[int(number)].append(message)

    def posts(self, bout, wanted):
        """Return the posts about a bout that have this button or these words."""
        about = (each for each in self._posts[bout.number] if each["id"] in self.messages)
        return [each for each in about if payloads.button(each, wanted) or wanted in payloads.text(each)]

    async def send(self, interaction):
        while True:
            await self.up.wait()
            life = self.lives
            await self.emit(interaction)
            if "take:" in interaction.event["data"].get("custom_id", "") or interaction.user["username"] != "merchant":
                self.asked.set()
            while self.lives == life and not await interaction.wait(lambda: interaction.answered, 0.1):  # noqa: B023
                assert time.perf_counter() - interaction.sent_at < PATIENCE, f"no reply to {interaction.event['data']}"
            if interaction.answered:
                self.tally["interactions answered"] += 1
                self.tally["of those, found done already"] += bool(
                    re.search("done already|already been|earlier turn", interaction.text)
                )
                return interaction
            self.tally["interactions sent again"] += 1
            interaction = Interaction(interaction.event, interaction.user, interaction.channel, interaction.source)

    async def play(self, channel, game):
        """Keep one league busy."""
        while not self.leaving:
            self.bouts.append(bout := Bout(next(self._numbers)))
            red, blue = players = [user(name) for name in bout.names]
            for side, (player, name) in enumerate(zip(players, bout.names, strict=True)):
                await self.slash(
                    player, channel, "fighter create", name=name, template=template(game, bout.number + side)
                )
            change = {"suspend": 0} if game == "duel" else {"money": bout.grant}
            await self.slash(self.gm, channel, "gm adjust", fighter=bout.names[0], reason="Sponsored", **change)
            await self.slash(red, channel, "challenge", opponent=bout.names[1])
            await self.click(blue, await self._awaited(bout, "Accept"), "Accept")
            if game == "duel":
                await self._duel(bout, players, channel)
            await self._awaited(bout, "Verify")
            if bout.number % 5 == 0:
                await self.slash(self.gm, channel, "gm advance", days=1)
                self.advances[int(channel["id"])] += 1

    async def trade(self, channel):
        """Buy a dagger and sell it again, as fast as the bot answers, since neither needs a post."""
        merchant = user("merchant")
        await self.slash(merchant, channel, "fighter create", name="Merchant", template=template("arena", 0))
        await self.slash(self.gm, channel, "gm adjust", fighter="Merchant", money=10**8)
        while not self.leaving:
            for shelf, ware in (("Weapons", "buy Dagger"), ("Sell", "sell Dagger")):
                (shop,) = (await self.slash(merchant, channel, "shop")).messages
                (shop,) = (await self.click(merchant, shop, shelf)).messages
                (shop,) = (await self.click(merchant, shop, payloads.controls(shop)[0], ware)).messages
                await self.click(
                    merchant, shop, next(each for each in payloads.controls(shop) if each.get("style") == 3)
                )
                self.tally["purchases and sales"] += 1

    async def campaign(self, channel):
        """Run week after week, each of which takes several actions and the worker."""
        master = user("master")
        await self.slash(master, channel, "school found", name="Ludus", colour="red")
        await self.slash(master, channel, "fighter create", name="Master", template=template("schools", 0))
        await self.slash(self.gm, channel, "gm week start")
        while not self.leaving:
            (asked,) = (await self.slash(self.gm, channel, "gm week resolve")).messages
            await self.click(self.gm, asked, "Confirm")
            self.tally["campaign weeks"] += 1
            await until(lambda: self.tally["campaign weeks"] in self._chronicles, "a chronicle", PATIENCE)

    async def _awaited(self, bout, wanted, besides=()):
        def found():
            fresh = [each for each in self.posts(bout, wanted) if each not in besides]
            return fresh or self.posts(bout, "Verify")

        return (await until(found, f"{wanted!r} in bout {bout.number}", PATIENCE))[-1]

    async def _duel(self, bout, players, channel):
        answered = []
        while not payloads.button(call := await self._awaited(bout, "It is your turn", answered), "Verify"):
            player = next(each for each in players if each["id"] in call["content"])
            if len(answered) == MOVES:
                warning = await self.slash(player, channel, "match forfeit")
                await self.click(player, warning.messages[0], "Confirm")
                return
            answered.append(call)
            bout.prose.append(f"Post {len(answered)} of {bout.names[0]}.")
            await self.submit(await self.click(player, call, payloads.move(call)), bout.prose[-1])

    async def cut_power(self, dice):
        """Kill the bot at any moment or, half the time, just as it is dealing with an interaction."""
        await asyncio.sleep(dice.uniform(0, 2))
        if dice.random() < 0.5:
            self.asked.clear()
            await asyncio.wait([asyncio.create_task(self.asked.wait())], timeout=1)
            await asyncio.sleep(dice.uniform(0, 0.004))
        self.up.clear()
        await self.bot.stop()
        self.lives += 1

    def counts(self, bout):
        """Yield each thing that a bout must have brought about once, with how often it did."""
        value = self.bot.value
        for name in bout.names:
            yield f"the creation of {name}", value("SELECT count(*) FROM fighters WHERE name = ?", name)
            yield f"a fight on the record of {name}", value("SELECT total(fights) FROM fighters WHERE name = ?", name)
            yield f"the news of {name}", len(self.posts(bout, f": {name}."))
        if not bout.prose:
            yield (
                "the grant",
                value("SELECT count(*) FROM ledger WHERE amount = ? AND memo LIKE 'Sponsored%'", bout.grant),
            )
        yield "the post of the ruling", len(self.posts(bout, "Sponsored"))
        yield "the match card", len(self.posts(bout, "Seed hash"))
        yield "the thread", sum(f" {bout.names[0]} " in each.get("name", "") for each in self.channels.values())
        yield "the result card", len(self.posts(bout, "Verify"))
        for prose in bout.prose:
            yield f"the move {prose!r}", value("SELECT count(*) FROM steps WHERE prose = ?", prose)
            told = [each for each in self.posts(bout, prose) if payloads.text(each).startswith(prose)]  # digests quote
            yield f"the post {prose!r}", len(told)

    async def audit(self):
        wrong = [f"bout {b.number}: {what}, {n:g} times" for b in self.bouts for what, n in self.counts(b) if n != 1]
        assert not wrong, "\n".join(wrong)
        challenges = "SELECT status, count(*) FROM matches WHERE id NOT IN (SELECT match_id FROM fixtures) GROUP BY 1"
        assert self.bot.rows(challenges) == [("done", len(self.bouts))]
        weeks = self.tally["campaign weeks"]
        assert self._chronicles == list(range(1, weeks + 1))
        assert self.bot.value("SELECT count(*) FROM weeks WHERE phase = 'done'") == weeks
        assert dict(self.bot.rows("SELECT channel_id, day_offset FROM leagues WHERE day_offset")) == self.advances
        deals = self.bot.value(
            """SELECT count(*) FROM ledger WHERE memo LIKE '%Dagger' AND holder = 'fighters'
               AND holder_id = (SELECT id FROM fighters WHERE name = 'Merchant')"""
        )
        assert deals == self.tally["purchases and sales"], f"{deals} deals are in the ledger, after {self.tally}"
        status, printed = await self.bot.cli("check")
        assert status == 0, printed


async def _kill_often(crowd, rounds, dice):
    for _ in rounds:
        await crowd.cut_power(dice)
        if dice.random() < 0.1:
            await crowd.bot.start()
            await asyncio.sleep(dice.uniform(0.5, 1.5))
            await crowd.bot.stop()
            crowd.tally["further kills during a start"] += 1
        await crowd.bot.boot()
        crowd.up.set()
    crowd.leaving = True


async def soak(folder, rounds, seed=0):
    """Kill the bot once for each of the rounds. Return what happened, in numbers."""
    async with opened(folder, Crowd) as crowd:
        market, town, *channels = [crowd.guild() for _ in range(len(LEAGUES) + 2)]
        crowd.fail("POST channels", delay=0.02)  # a post that has arrived but is not yet confirmed is the hard case
        await crowd.bot.boot()
        crowd.up.set()
        await asyncio.gather(*map(crowd.found, channels, LEAGUES), crowd.found(market, "arena"))
        await crowd.found(town, "schools", fight_orders="standing")
        async with asyncio.TaskGroup() as group:
            for channel, game in zip(channels, LEAGUES, strict=True):
                group.create_task(crowd.play(channel, game))
            group.create_task(crowd.trade(market))
            group.create_task(crowd.campaign(town))
            group.create_task(_kill_often(crowd, rounds, random.Random(seed)))
        await crowd.settled(PATIENCE)
        await crowd.audit()
    posts = {"posts": len(crowd.nonces), "posts sent again, and shown once": crowd.repeats}
    return {"kills": crowd.lives, "challenges fought": len(crowd.bouts)} | crowd.tally | posts


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        figures = asyncio.run(soak(Path(folder), track(range(options.kills), "Killing"), options.seed))
    for what, number in figures.items():
        print(f"{number:>7,}  {what}")
    print("Nothing was lost or repeated, and the database is sound.")


if __name__ == "__main__":
    main()
