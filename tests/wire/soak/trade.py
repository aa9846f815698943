"""Purchases and sales, which need no post, and so keep the writer busy whatever the outbox does."""

from tests.wire import payloads
from tests.wire.soak.scene import Scene
from tests.wire.world import template, user


class Trade(Scene):
    game = "arena"
    feats = ("purchases and sales",) * 2
    rest = 0.1  # which leaves the workers some of the processor

    async def prepare(self):
        self.merchant = user("browser")
        await self.run(self.merchant, "fighter create", name="Merchant", template=template(self.game, 0))
        await self.run(self.gm, "gm adjust", fighter="Merchant", money=10**8)

    async def play(self, number):
        for shelf, ware in (("Weapons", "buy Dagger"), ("Sell", "sell Dagger")):
            (shop,) = (await self.run(self.merchant, "shop")).messages
            (shop,) = (await self.press(self.merchant, shop, shelf)).messages
            (shop,) = (await self.press(self.merchant, shop, payloads.controls(shop)[0], ware)).messages
            await self.press(self.merchant, shop, next(c for c in payloads.controls(shop) if c.get("style") == 3))

    def totals(self):
        yield "purchases", self.count("ledger", "memo LIKE '%Dagger' AND amount < 0"), len(self.rounds)
        yield "sales", self.count("ledger", "memo LIKE '%Dagger' AND amount > 0"), len(self.rounds)
