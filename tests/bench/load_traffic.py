"""The load benchmark's players, who ask at a fixed rate however slowly the bot answers."""

import asyncio
import itertools
import math
import random
import time
from collections import Counter, defaultdict, deque
from contextvars import ContextVar
from dataclasses import dataclass, field
from statistics import mean

from tests.bench.load_data import PROSE
from tests.wire import payloads
from tests.wire.process import until
from tests.wire.world import World, user

CHANNELS, ROLES, RUMBLERS = 40, 30, 10
TOLD_AT_ONCE = ("arena", "wrestling")
_ERRAND = ContextVar("errand")


@dataclass
class League:
    channel: dict
    game: str
    players: list = field(default_factory=list)  # a user and their fighter's name
    house: list = field(default_factory=list)


class Town(World):
    """`asked` holds every interaction of the run, by its errand."""

    def __init__(self, folder):
        super().__init__(folder)
        self.leagues, self.duels, self.asked = {}, deque(), defaultdict(list)
        self._dice, self._cards = random.Random(0), {}
        self._turns = None  # who waits to send, while the rate is being kept
        self.watchers.append(self._notice_card)

    def settle(self):
        """Make a guild for each league of the database, with its players."""
        for league_id, guild_id, channel_id, game in self.bot.rows(
            "SELECT id, guild_id, channel_id, game FROM leagues"
        ):
            self.leagues[league_id] = League(self.guild(guild_id, channel_id), game)
            self._furnish(self.guilds[str(guild_id)])
        active = "SELECT league_id, owner_id, name, kind FROM fighters WHERE status = 'active' AND kind != 'beast'"
        for league_id, owner_id, name, kind in self.bot.rows(active):
            league = self.leagues[league_id]
            if owner_id:
                league.players.append((user("player", owner_id), name))
            elif kind == "house":
                league.house.append(name)
        live = """SELECT match_id, matches.league_id, group_concat(owner_id) FROM matches
                  JOIN entrants ON match_id = matches.id JOIN fighters ON fighters.id = fighter_id
                  WHERE matches.due_at IS NOT NULL AND matches.status = 'live' GROUP BY match_id"""
        self.duels += [
            (str(match_id), self.leagues[league_id], [user("player", key) for key in owners.split(",")])
            for match_id, league_id, owners in self.bot.rows(live)
        ]
        self._dice.shuffle(self.duels)
        self._all = list(self.leagues.values())

    def _furnish(self, guild):
        roles = [{"id": payloads.snowflake(), "name": f"Role {n}", "position": n} for n in range(1, ROLES)]
        guild["roles"] += [guild["roles"][0] | role for role in roles]
        for number in range(1, CHANNELS):
            overwrite = {"id": roles[number % len(roles)]["id"], "type": 0, "allow": "1024", "deny": "2048"}
            channel = {"id": payloads.snowflake(), "type": 0, "name": f"channel-{number}", "position": number}
            channel |= {"topic": "Talk about anything at all, and be kind.", "last_message_id": payloads.snowflake()}
            guild["channels"].append(channel | {"permission_overwrites": [overwrite]})

    def _notice_card(self, message):
        key = message["content"] if payloads.button(message, "Accept") else message["channel_id"]
        wanted = payloads.button(message, "Accept") or payloads.button(message, "Join")
        if wanted and (waiting := self._cards.pop(key, None)):
            waiting.set_result(message)

    async def send(self, interaction):
        if self._turns is None:
            return await super().send(interaction)
        self._turns.append(turn := asyncio.get_running_loop().create_future())
        interaction.sent_at = await turn  # when it was due, so that any delay in sending counts against the bot
        self.asked[_ERRAND.get()].append(interaction)
        return await super().send(interaction)

    def _someone(self, games=(*TOLD_AT_ONCE, "duel", "schools")):
        league = next(each for _ in itertools.count() if (each := self._dice.choice(self._all)).game in games)
        (player, name), (rival, rivals_name) = self._dice.sample(league.players, 2)
        return league, player, name, rival, rivals_name

    async def stats(self):
        league, player, _, _, other = self._someone()
        return await self.slash(player, league.channel, "stats", fighter=other)

    async def lookups(self):
        league, player, name, _, _ = self._someone()
        own = {"duel": [], "schools": ["orders", "school view", "auction list"]}.get(league.game, ["wallet", "shop"])
        commands = ["rankings", "roster", "me", "match list", "season", *own]
        if self._dice.random() < 0.05:
            await self.slash(player, league.channel, "match view", id=name)
        else:
            await self.slash(player, league.channel, self._dice.choice(commands))

    async def autocomplete(self):
        league, player, _, _, other = self._someone()
        command, option = self._dice.choice([("stats", "fighter"), ("challenge", "opponent")])
        await self.suggest(player, league.channel, command, **{option: other[: self._dice.randrange(4)]})

    async def challenges(self, games=(*TOLD_AT_ONCE, "duel")):
        """Fight the house, or a player who accepts once a watcher has picked them."""
        league, player, _, rival, other = self._someone(games)
        if self._dice.random() < 0.5:
            await self.slash(player, league.channel, "challenge", opponent=self._dice.choice(league.house))
            return
        card = self._cards[f"<@{rival['id']}>"] = asyncio.get_running_loop().create_future()
        if "waits for" in (await self.slash(player, league.channel, "challenge", opponent=other)).text:
            shown = await asyncio.shield(card)
            await self.click(user("watcher"), shown, f"Pick {other}")
            await self.click(rival, shown, "Accept")

    async def rumbles(self):
        league, player, *_ = self._someone(TOLD_AT_ONCE)
        card = self._cards[league.channel["id"]] = asyncio.get_running_loop().create_future()
        await self.slash(player, league.channel, "rumble", minutes=1)
        shown = await asyncio.shield(card)
        for newcomer in range(RUMBLERS):
            await self.click(user(f"watcher {newcomer}"), shown, "Join")

    async def turns(self):
        if not self.duels:  # all have ended, or are in other hands
            await self.challenges(("duel",))
            return
        match, league, players = duel = self.duels.popleft()
        for player in list(players):
            players.reverse()
            (shown,) = (await self.slash(player, league.channel, "act", match=match)).messages
            if payloads.controls(shown):
                form = await self.click(player, shown, payloads.move(shown))
                if not form.messages:  # a form that is not ready in time is offered as a button instead
                    await self.submit(form, PROSE)
                self.duels.append(duel)
                return

    async def odds(self):
        while True:
            league, player, name, _, other = self._someone(TOLD_AT_ONCE)
            await self.slash(player, league.channel, "odds", fighter=name, opponent=other)

    def passages(self, after):
        """Return the mean number of posts in the thread of a later match that was told at once, and to its end."""
        told = f"""SELECT placements.channel_id FROM matches JOIN leagues ON leagues.id = matches.league_id
                   JOIN placements ON placements.key = 'thread:' || matches.id
                   WHERE matches.id > ? AND status = 'done' AND game IN {TOLD_AT_ONCE} AND NOT rumble
                   AND NOT EXISTS (SELECT 1 FROM outbox WHERE match_id = matches.id)"""
        posts = Counter(int(message["channel_id"]) for message in self.messages.values())
        return mean([posts[thread_id] for (thread_id,) in self.bot.rows(told, after)] or [math.nan])

    async def fight_in_quiet(self, fights):
        """Return the requests that a fight takes from its challenge on, and how many of those tell its story."""
        last, requests = self.bot.value("SELECT max(id) FROM matches"), len(self.requests)
        for _ in range(fights):
            await self.challenges(TOLD_AT_ONCE)
        await self.settled(120)
        await until(lambda: time.perf_counter() - self.requests[-1] > 3, "the last edit")
        fought = self.bot.value("SELECT count(*) FROM matches WHERE id > ? AND status = 'done'", last)
        return (len(self.requests) - requests) / fought, self.passages(after=last)

    async def rush(self, rate, seconds):
        """Send `rate` interactions a second. An errand of several steps takes its later ones from that rate too."""
        mix = {self.stats: 30, self.lookups: 20, self.autocomplete: 43, self.challenges: 2, self.turns: 5}
        mix[self.rumbles] = 0.03
        self._turns, errands = deque(), []

        def begin(errand):
            _ERRAND.set(errand.__name__)
            errands.append(asyncio.create_task(errand()))

        begin(self.odds)
        begin(self.odds)
        start = time.perf_counter()
        for number in range(rate * seconds):
            due = start + number / rate
            await asyncio.sleep(due - time.perf_counter())
            while not self._turns:
                begin(*self._dice.choices(list(mix), list(mix.values())))
                await asyncio.sleep(0)
            self._turns.popleft().set_result(due)
        await asyncio.sleep(0)
        for interaction in itertools.chain(*self.asked.values()):
            await interaction.wait(lambda: interaction.answered, 30)  # noqa: B023
        for errand in errands:
            if not errand.cancel():
                errand.result()
        self._turns = None
