"""A title that changes hands in each season: a booked three-way, told slowly, with a role and a board to follow it."""

import asyncio

from tests.wire.process import until
from tests.wire.soak.crowd import PATIENCE
from tests.wire.soak.scene import HOLDER, Scene, names
from tests.wire.world import user

TITLE, BOARD = "The Belt", "This board keeps itself current."
SIDES = ("Red", "Blue", "Green")


class Titles(Scene):
    """Red is awarded the title and loses it to Blue, while a watcher keeps trying to learn the result early.

    Before that, Red founds a stable that Green joins, and the title goes to a new division of all three.
    """

    settings = (("pacing", 1),)
    feats = ("booked three-way title matches, told slowly", "seasons")

    def __init__(self, crowd):
        super().__init__(crowd)
        self.role, self.watcher = crowd.role(self.channel, "Champion"), user("browser")
        self.winners, self.dressed, self.leaks = {}, [], []
        crowd.dressers.append(self._see_dressed)

    def _told(self, number):
        return self.shown(number, *names(number, "Blue"), "[Verify]")

    def _see_dressed(self, role_id, user_id):
        if number := self.winners.get(user_id):
            self.dressed.append(number)
            self.leaks += [] if self._told(number) else [f"the role, in round {number}"]

    async def prepare(self):
        await self.run(self.gm, "gm title create", name=TITLE)
        await self.run(self.gm, "gm title role", title=TITLE, role=self.role)
        await self.run(self.gm, "league board")
        self.board = await self.posted(0, BOARD)

    async def play(self, number):
        red, blue, green = names(number, *SIDES)
        await self.run(self.gm, "gm season start", name=f"Term{number}x")
        founder, winner, invited = await self.enter(number, *SIDES)
        await self.run(founder, "fighter stable", name=f"Firm{number}x", invite=green)
        await self.press(invited, await self.posted(number, f"Firm{number}x", "[Accept]"), "Accept")
        await self.run(self.gm, "gm title edit", title=TITLE, division=f"Class{number}x", add=f"{red}, {blue}, {green}")
        self.winners[winner["id"]] = number
        await self.run(self.gm, "gm title award", title=TITLE, fighter=red)
        booking = {"type": "triple-threat", "title": TITLE, "winner": blue, "finish": "pinfall"}
        await self.run(self.gm, "gm book", side_a=red, side_b=blue, others=green, **booking)
        async with asyncio.timeout(PATIENCE):
            while not self._told(number):
                await self._pry(number, blue)
        wearers = self.crowd.wearers[self.role["id"]]
        await until(lambda: wearers == {winner["id"]}, f"{blue} alone to have the role", PATIENCE)
        await until(lambda: self._crowned(blue), f"the board to show {blue}", PATIENCE)
        assert f"🏆 **{blue}**" in (await self.run(self.watcher, "titles")).text
        await self.confirm(self.gm, "gm season end")
        await self.posted(number, f"Term{number}x", "[Final table]")

    def _crowned(self, name):
        return f"{TITLE}: **{name}**" in self.crowd.words(self.board)

    async def _pry(self, number, blue):
        settled = self.count("matches", "status = 'done'") == number
        lineage = (await self.run(self.watcher, "titles")).text
        if not self._told(number):
            self.crowd.tally["looks at a hidden result"] += settled
            self.leaks += [f"/titles, in round {number}"] if f"🏆 **{blue}**" in lineage else []
            self.leaks += [f"the board, in round {number}"] if self._crowned(blue) else []
            await asyncio.sleep(0.2)

    def once(self, number):
        red, blue, term = names(number, "Red", "Blue", "Term")
        yield from self.careers(number, *SIDES)
        green, firm, division = names(number, "Green", "Firm", "Class")
        for name in (red, green):
            yield f"{name} in the stable", self.count("fighters", "name = ? AND stable = ?", name, firm)
        yield "the news of the stable", self.shown(number, f"founds {firm}")
        yield "the new division", self.count("actions", "instr(summary, ?)", division)
        yield "the booked finish", self.matches_of(blue, "winner = 1 AND ending LIKE 'pin%'")
        yield "the result card", self._told(number)
        for name in (red, blue):
            yield f"the reign of {name}", self.count("reigns", HOLDER, name)
        yield "the giving of the role", self.dressed.count(number)
        yield "the season", self.count("seasons", "name = ? AND ended_at IS NOT NULL", term)
        yield "its champion", self.count("laurels", "kind = 'champion' AND holder = ?", blue)
        yield "its finale", self.shown(number, term, "[Final table]")

    def totals(self):
        yield "results given away", self.leaks, []
        yield "boards", self.shown(0, BOARD), 1
        yield "seasons", self.count("seasons"), len(self.rounds)
        yield "reigns that go on", self.count("reigns", "ended_on IS NULL"), 1
