"""The small league that most tests of the real process need: red's Brakka and blue's Solène."""

from tests.wire import payloads
from tests.wire.process import until
from tests.wire.world import World, template, user


class Pit(World):
    def __init__(self, folder):
        super().__init__(folder)
        self.channel, self.red, self.blue = self.guild(), user("red"), user("blue")
        self.posts = f"POST channels/{self.channel['id']}/messages$"

    async def open(self, game="arena", **settings):
        await self.bot.boot()
        safe = {"death": "off"} if game == "arena" else {}  # the real process rolls dice of its own
        await self.found(self.channel, game, **safe | settings)
        for number, (player, name) in enumerate([(self.red, "Brakka"), (self.blue, "Solène")]):
            if game == "schools":
                await self.run(player, "school found", name=f"House of {name}", colour="red")
            await self.run(player, "fighter create", name=name, template=template(game, number))
        await self.settled()

    async def run(self, player, command, /, **options):
        return await self.slash(player, self.channel, command, **options)

    async def challenge(self, **options):
        """Have Brakka challenge Solène, and return the card."""
        answer = await self.run(self.red, "challenge", opponent="Solène", **options)
        assert "waits for" in answer.text, answer.text
        card = await self.posted("Accept")
        await self.settled()
        return card

    async def fight(self, **options):
        return await self.click(self.blue, await self.challenge(**options), "Accept")

    async def turn(self):
        """Wait for a duel's call. Return it, with the player whom it calls."""
        await self.settled()
        call = await self.posted("It is your turn")
        return call, self.red if self.red["id"] in call["content"] else self.blue

    async def move(self, prose):
        call, player = await self.turn()
        return await self.submit(await self.click(player, call, payloads.move(call)), prose)

    async def mend_permissions(self):
        """Have a GM give back what the bot had lost, which Discord tells it of."""
        self.mishaps.clear()
        await self.gateway.emit("CHANNEL_UPDATE", self.channel)

    async def stuck(self):
        await until(lambda: self.bot.value("SELECT count(*) FROM outbox WHERE problem != ''"), "a refused post")
