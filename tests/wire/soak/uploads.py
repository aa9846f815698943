"""Files that a GM sends, previews and confirms: a league's world, and its history."""

from datetime import date, timedelta

from tests.league.moving.test_past import book
from tests.wire.soak.scene import HOLDER, Scene, names
from tests.wire.world import template


class Worlds(Scene):
    """Each round has a line of commentary of its own, and a new name for a house fighter, who then fights."""

    game = "arena"
    feats = ("worlds uploaded, and changes to the house",)

    async def prepare(self):
        await self.run(self.gm, "gm house", name="Ogre0x", like=template(self.game, 0))

    async def play(self, number):
        file = self.crowd.upload("world.csv", f"Topic,Line\nbell.any,Gong{number}x.".encode())
        await self.confirm(self.gm, "league world", file=file)
        await self.run(self.gm, "gm house", fighter=f"Ogre{number - 1}x", name=f"Ogre{number}x")
        (red,) = await self.enter(number, "Red")
        await self.run(red, "challenge", opponent=f"Ogre{number}x")
        await self.posted(number, red["username"], "[Verify]")

    def once(self, number):
        red, ogre, gong = names(number, "Red", "Ogre", "Gong")
        yield "the world with both", self.count("worlds", "instr(body, ?) AND instr(body, ?)", gong, ogre)
        yield "the new name", self.count("actions", "instr(summary, ?)", f"is now called {ogre}")
        yield "its post", self.shown(number, f"is now called {ogre}")
        yield "the match", self.matches_of(red, "status = 'done'")
        yield "the result card", self.shown(number, red, ogre, "[Verify]")

    def totals(self):
        yield "changes of world", self.count("actions", "summary LIKE '%of Lines%'"), len(self.rounds)
        yield "ogres", self.rows("name", "fighters", "name LIKE 'Ogre%x'"), [(f"Ogre{len(self.rounds)}x",)]


class History(Scene):
    """Each file has two fighters, a match between them, and a past reign."""

    feats = ("histories imported",)
    rest = 2  # or a run could fill the league

    async def play(self, number):
        red, blue = names(number, "Red", "Blue")
        won = date(2000, 1, 1) + timedelta(days=2 * number)
        content = book(
            Roster=[["Name"], [red], [blue]],
            Titles=[["Title", "Champion", "Won", "Lost"], ["Old Belt", red, won, won + timedelta(days=1)]],
            Results=[["Date", "Winner", "Loser"], [won, red, blue]],
        )
        await self.confirm(self.gm, "league import", file=self.crowd.upload("past.xlsx", content))
        await self.posted(number, "Ruling by")

    def once(self, number):
        red, blue = names(number, "Red", "Blue")
        yield from self.careers(number, "Red", "Blue")
        yield "the result", self.matches_of(blue, "winner = 0")
        yield "the reign", self.count("reigns", HOLDER, red)

    def totals(self):
        yield "imported matches", self.count("matches", "origin = 'imported'"), len(self.rounds)
        yield "titles", self.count("titles"), 1
