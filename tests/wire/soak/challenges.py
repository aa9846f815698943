"""Challenges between new fighters: with a grant and a watcher's pick, a foul in the arena, and a duel's posts."""

from collections import defaultdict

from tests.wire import payloads
from tests.wire.process import until
from tests.wire.soak.crowd import PATIENCE
from tests.wire.soak.scene import HOLDER, Scene, names
from tests.wire.world import user

MOVES = 4  # in a duel, before someone forfeits
ADVANCE_EVERY = 5  # rounds


class Challenges(Scene):
    feats = ("challenges fought", "picks")
    here = False

    def __init__(self, crowd):
        super().__init__(crowd)
        self.place = self.channel
        if self.here:
            self.place = crowd.add_channel(0, name="the-ford", guild_id=self.channel["guild_id"])
            crowd.guilds[self.channel["guild_id"]]["channels"].append(self.place)

    def grant(self, number):
        return {"money": 1_000 + number}

    async def before_the_bell(self, red, card):
        """Do what the challenger does while the card is up."""

    async def fight(self, number, players):
        """Do what the fighters do after the bell."""

    async def play(self, number):
        red, blue = players = await self.enter(number, "Red", "Blue")
        await self.run(self.gm, "gm adjust", fighter=red["username"], reason="Sponsored", **self.grant(number))
        await self.crowd.slash(red, self.place, "challenge", opponent=blue["username"], here=self.here)
        card = await self.posted(number, red["username"], "[Accept]")
        await self.press(user(f"Fan{number}x"), card, f"Pick {red['username']}")
        await self.before_the_bell(red, card)
        await self.press(blue, card, "Accept")
        await self.fight(number, players)
        await self.posted(number, red["username"], "[Verify]")
        if number % ADVANCE_EVERY == 0:
            await self.run(self.gm, "gm advance", days=1)

    def once(self, number):
        red, blue, fan = names(number, "Red", "Blue", "Fan")
        yield from self.careers(number, "Red", "Blue")
        for name in (red, blue):
            yield f"the news of {name}", self.shown(number, f"enters The {self.game}: {name}.")
        if money := self.grant(number).get("money"):
            yield "the grant", self.count("ledger", "amount = ? AND memo LIKE 'Sponsored%'", money)
        yield "the post of the ruling", self.shown(number, red, "Sponsored")
        yield "the match card", self.shown(number, red, "Seed hash")
        yield "the result card", self.shown(number, red, "[Verify]")
        yield "the pick", self.count("picks", "owner_name = ?", fan)
        yield "the post of the picks", self.shown(number, f"Picks: {red} 1")
        if self.here:
            results = self.posts(number, red, "[Verify]")
            yield "the result where it was fought", sum(each["channel_id"] == self.place["id"] for each in results)
        else:
            yield "the thread", sum(f" {red} " in name for name in self._threads())

    def _threads(self):
        ours = (each for each in self.crowd.channels.values() if each.get("guild_id") == self.channel["guild_id"])
        return [each["name"] for each in ours if "parent_id" in each]

    def totals(self):
        yield "matches", self.rows("status", "matches"), [("done",)] * len(self.rounds)
        yield "threads", len(self._threads()), 0 if self.here else len(self.rounds)
        skipped = self.crowd.bot.value("SELECT day_offset FROM leagues WHERE id = ?", self.league_id)
        yield "days skipped", skipped, len(self.rounds) // ADVANCE_EVERY


class Fouls(Challenges):
    game = "arena"
    feats = (*Challenges.feats, "plans to cheat")

    async def before_the_bell(self, red, card):
        form = await self.press(red, card, "Dirty tricks")
        await self.crowd.submit_on_a_phone(form, draught=["bulls_blood"], trick=["sand"])

    def once(self, number):
        yield from super().once(number)
        yield "the draught", self.count("ledger", f"cause = 'apothecary' AND {HOLDER}", *names(number, "Red"))


class Duels(Challenges):
    game = "duel"

    def __init__(self, crowd):
        super().__init__(crowd)
        self.prose = defaultdict(list)

    def grant(self, number):
        return {"suspend": 0}

    async def fight(self, number, players):
        red, answered = players[0]["username"], []

        def news():
            calls = [each for each in self.posts(number, "It is your turn", "[Flee]") if each["id"] not in answered]
            return self.posts(number, red, "[Verify]") or calls

        while not payloads.button(call := (await until(news, "a call", PATIENCE))[-1], "Verify"):
            player = next(each for each in players if each["id"] in call["content"])
            if len(answered) == MOVES:
                await self.confirm(player, "match forfeit")
                return
            answered.append(call["id"])
            await self.move(number, player, call, f"Post {len(answered)} of {red}.")

    async def move(self, number, player, call, prose):
        self.prose[number].append(prose)
        await self.crowd.submit(await self.press(player, call, payloads.move(call)), prose)

    def once(self, number):
        yield from super().once(number)
        for prose in self.prose[number]:
            yield f"the move {prose!r}", self.count("steps", "prose = ?", prose)
            told = [each for each in self.posts(number, prose) if payloads.text(each).startswith(prose)]
            yield f"the post {prose!r}", len(told)  # a digest may quote it too


class DuelsHere(Duels):
    """Moves are made with Use as my move, in turn from a player's own message and from two of a proxy's."""

    feats = (*Challenges.feats, "duels fought where they were asked for, with messages as moves")
    here = True

    def __init__(self, crowd):
        super().__init__(crowd)
        self.quoted = defaultdict(list)

    async def move(self, number, player, call, prose):
        proxied = len(self.quoted[number]) % 2 == 1
        texts = [prose, f"More of {prose}"] if proxied else [prose]
        messages = [self.crowd.write(player, self.place, text, proxied=proxied) for text in texts]
        self.quoted[number].append(messages)
        for message in messages:
            (panel,) = self._heard(await self.crowd.menu(player, "Use as my move", message)).messages
        pressed = await self.press(player, panel, payloads.move(panel))
        if not pressed.messages:
            await self.crowd.submit(pressed, "")

    def once(self, number):
        yield from super().once(number)
        for messages in self.quoted[number]:
            prose, ids = "\n\n".join(each["content"] for each in messages), ",".join(each["id"] for each in messages)
            quoting = "prose = ? AND json_extract(deed, '$.quote.message_ids') = ?"
            yield f"the move {prose!r}", self.count("steps", quoting, prose, f"[{ids}]")
            yield f"the reply to {prose!r}", self._answered().count(messages[-1]["id"])

    def _answered(self):
        return [each["message_reference"]["message_id"] for each in self.posts(0) if "message_reference" in each]

    def totals(self):
        yield from super().totals()
        moves = sum(map(len, self.quoted.values()))
        yield "moves with a post", self.count("steps", "prose != ''"), moves
        yield "replies", len(self._answered()), moves
        here = (each for each in self.posts(0, "Post ") if each["channel_id"] == self.place["id"])
        yield "messages posted again", [payloads.text(each) for each in here], []
