"""Week after week of a campaign on suggested orders, each of which takes several actions and the worker."""

import re

from tests.wire.soak.scene import Scene
from tests.wire.world import user


class Campaign(Scene):
    game = "schools"
    settings = (("fight_orders", "standing"), ("quick_start", "on"), ("death", "off"))
    feats = ("campaign weeks, on suggested orders",)

    async def prepare(self):
        self.master = user("master")
        await self.run(self.master, "school found", name="Ludus", colour="red")
        await self.run(self.gm, "gm week start")

    async def play(self, number):
        await self.press(self.master, (await self.run(self.master, "orders")).messages[0], "Suggest orders")
        await self.run(self.gm, "gm week resolve")
        await self.posted(number, f"chronicle of week {number}")

    def totals(self):
        told = re.findall(r"chronicle of week (\d+)", "\n".join(map(self.crowd.words, self.posts(0))))
        yield "chronicles", list(map(int, told)), list(self.rounds)
        yield "weeks", self.count("weeks", "phase = 'done'"), len(self.rounds)
        yield "suggestions", self.count("actions", "summary = 'Sealed orders.'"), len(self.rounds)
        ours = "school_id = (SELECT id FROM schools WHERE name = 'Ludus')"
        yield "weeks of renown", self.count("renown", ours), len(self.rounds)
