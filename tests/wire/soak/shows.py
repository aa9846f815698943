"""Shows that repeat: one whose card a GM writes, and fight night, which books itself."""

from tests.wire.soak.scene import Scene, names


class WeeklyShow(Scene):
    """Each has a booked match with a run-in, a result that was written by hand, and a segment."""

    feats = ("weekly shows, each with a run-in and a written result",)

    async def prepare(self):
        await self.run(self.gm, "gm show create", name="Havoc 1", when="in 3 days", repeat="weekly")

    async def play(self, number):
        red, blue, gold, grey, pest = names(number, "Red", "Blue", "Gold", "Grey", "Pest")
        await self.enter(number, "Red", "Blue", "Gold", "Grey", "Pest")
        show = f"Havoc {number}"
        await self.run(self.gm, "gm book", side_a=red, side_b=blue, winner=blue, run_in=pest, show=show)
        await self.run(self.gm, "gm result", winner=gold, loser=grey, finish="Gale Driver", show=show)
        await self.run(self.gm, "gm show add", text=f"Speech{number}x.", show=show)
        await self.run(self.gm, "gm show air", show=show)
        await self.posted(number, f"{show}: the results")

    def once(self, number):
        red, blue, gold, grey = names(number, "Red", "Blue", "Gold", "Grey")
        yield from self.careers(number, "Red", "Blue", "Gold", "Grey")
        yield "the booked match", self.matches_of(red, "winner = 1 AND run_in_id IS NOT NULL")
        yield "its result card", self.shown(number, f"{blue} beats {red}", "[Verify]")
        yield "the written result", self.matches_of(gold, "origin = 'written' AND status = 'done'")
        yield "its card", self.shown(number, f"{gold} beats {grey} by Gale Driver", "[Verify]")
        yield "the segment", self.shown(number, f"Speech{number}x.")
        yield "the show", self.count("shows", "name = ? AND status = 'over'", f"Havoc {number}")
        yield "its results", self.shown(number, f"Havoc {number}: the results")

    def totals(self):
        yield "shows to come", self.rows("name", "shows", "status != 'over'"), [(f"Havoc {len(self.rounds) + 1}",)]


class FightNight(Scene):
    """Two new players ask to be booked for each, and afterwards ask not to be."""

    feats = ("fight nights",)

    async def prepare(self):
        await self.run(self.gm, "gm show night", when="in 3 days")

    async def _ask(self, players, label):
        for player in players:
            await self.press(player, (await self.run(player, "me")).messages[0], label)

    async def play(self, number):
        players = await self.enter(number, "Red", "Blue")
        await self._ask(players, "Book me")
        await self.run(self.gm, "gm show schedule", when="in 2 hours")  # so near that its card is drawn at once
        await self.posted(number, "Fight Night", " vs ", players[0]["username"])
        await self.run(self.gm, "gm show air")
        await self.posted(number, ": the results", players[0]["username"])
        await self._ask(players, "Stop booking me")

    def once(self, number):
        (red,) = names(number, "Red")
        yield from self.careers(number, "Red", "Blue")
        yield "the result card", self.shown(number, red, "[Verify]")
        yield "the night's results", self.shown(number, ": the results", red)

    def totals(self):
        yield "nights that are over", self.count("shows", "status = 'over'"), len(self.rounds)
        yield "nights to come", self.count("shows", "status != 'over'"), 1
        yield "players still to be booked", self.count("regulars", "wanted AND user_id IS NOT NULL"), 0
