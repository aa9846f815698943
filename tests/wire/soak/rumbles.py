"""Rumbles that watchers join with one press, and on which another makes a pick."""

from tests.wire import payloads
from tests.wire.soak.scene import Scene, names
from tests.wire.world import user

FIELD = ("Red", "Blue", "Green")


class Rumbles(Scene):
    game = "arena"
    feats = ("rumbles", "picks")

    async def play(self, number):
        await self.run(self.gm, "rumble", minutes=60)
        card = await self.posted(number, "[Join]", "[Start]")
        for name in names(number, *FIELD):
            await self.press(user(name), card, "Join")
        await self.posted(number, f"In: {len(FIELD)} of")
        picker = next(each for each in payloads.controls(card) if "options" in each)
        await self.press(user(f"Fan{number}x"), card, picker, picker["options"][0]["value"])
        await self.press(self.gm, card, "Start")
        await self.posted(number, f"Red{number}x", "Placings")

    def once(self, number):
        for name in names(number, *FIELD):
            yield f"the fighter dealt to {name}", self.count("fighters", "owner_name = ?", name)
            yield f"a rumble of {name}", self.matches_of(name, "rumble")
        yield "the pick", self.count("picks", "owner_name = ?", f"Fan{number}x")
        yield "the result, with the picks", self.shown(number, f"Red{number}x", "Placings", "Picks: ")

    def totals(self):
        yield "rumbles", self.count("rumbles"), len(self.rounds)
        yield "cards", self.shown(0, "Entries are closed"), len(self.rounds)
        yield "matches", self.count("matches"), len(self.rounds)
        yield "fighters with a record", self.count("fighters", "fights > 0"), 0
