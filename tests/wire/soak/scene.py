"""One league that is kept busy, and audited afterwards."""

import asyncio
from collections import deque

from tests.wire.process import until
from tests.wire.soak.crowd import PATIENCE
from tests.wire.world import template, user

HOLDER = "holder_id IN (SELECT id FROM fighters WHERE name = ?)"


class Scene:
    """Plays numbered rounds in a guild of its own, and then says what each must have brought about.

    After a kill, the reply to an action may be only that it has been done already. So a round goes by posts, and by
    the replies to what changes nothing.
    """

    game = "wrestling"
    settings = ()
    feats = ()  # what a round adds to the figures
    rest = 0  # seconds between rounds, for a scene that the pace of posts does not hold back

    def __init__(self, crowd):
        self.crowd, self.channel, self.gm = crowd, crowd.guild(), crowd.gm
        self.rounds, self._starts, self._replies = range(1, 1), {}, deque(maxlen=8)
        self._posts = crowd.posts[self.channel["guild_id"]]

    async def prepare(self):
        """Do what comes before the first round."""

    async def play(self, number):
        raise NotImplementedError

    def once(self, number):
        """Yield each thing that a round must have brought about once, with how often it did."""
        return ()

    def totals(self):
        """Yield what must hold of the whole league: its name, what was found and what is wanted."""
        return ()

    async def found(self):
        await self.crowd.found(self.channel, self.game, **dict(self.settings))
        self.league_id = self.crowd.bot.value("SELECT id FROM leagues WHERE channel_id = ?", self.channel["id"])
        await self.prepare()

    async def keep_busy(self):
        while not self.rounds or not self.crowd.leaving:
            number = len(self.rounds) + 1
            self._starts[number] = len(self._posts)
            try:
                await self.play(number)
            except Exception as error:
                posts = (self.crowd.words(each)[:300] for each in self._posts[-6:])
                error.add_note("\n---\n".join([f"{self}, round {number}. Replies:", *self._replies, "Posts:", *posts]))
                raise
            self.rounds = range(1, number + 1)
            self.crowd.tally.update(self.feats)
            await asyncio.sleep(self.rest)

    def faults(self):
        for number in self.rounds:
            yield from (f"{self}, round {number}: {what}, {n:g} times" for what, n in self.once(number) if n != 1)
        yield from (f"{self}: {what}: {found}, not {due}" for what, found, due in self.totals() if found != due)

    def __str__(self):
        return f"{type(self).__name__} ({self.game})"

    def _heard(self, answer):
        self._replies.append(answer.text[:300])
        return answer

    async def run(self, who, command, /, **options):
        return self._heard(await self.crowd.slash(who, self.channel, command, **options))

    async def press(self, who, message, control, *values):
        return self._heard(await self.crowd.click(who, message, control, *values))

    async def confirm(self, who, command, /, **options):
        await self.press(who, (await self.run(who, command, **options)).messages[0], "Confirm")

    async def enter(self, number, *colours):
        """Have new players each make a fighter, of their own name, and return them."""
        players = [user(name) for name in names(number, *colours)]
        for side, player in enumerate(players):
            build = template(self.game, number + side)
            await self.run(player, "fighter create", name=player["username"], template=build)
        return players

    def posts(self, number, *wanted):
        """Return the posts, from the start of a round on, that have all of these words and [buttons]."""
        since = self._posts[self._starts.get(number, 0) :]
        return [each for each in since if all(words in self.crowd.words(each) for words in wanted)]

    def shown(self, number, *wanted):
        return len(self.posts(number, *wanted))

    async def posted(self, number, *wanted):
        return (await until(lambda: self.posts(number, *wanted), f"a post with {wanted}", PATIENCE))[-1]

    def rows(self, columns, table, condition="1", *params):
        sql = f"SELECT {columns} FROM {table} WHERE league_id = ? AND {condition}"
        return self.crowd.bot.rows(sql, self.league_id, *params)

    def count(self, table, condition="1", *params):
        return self.rows("count(*)", table, condition, *params)[0][0]

    def matches_of(self, name, condition="1"):
        """Count the matches of a fighter."""
        entered = "SELECT match_id FROM entrants JOIN fighters AS f ON f.id = fighter_id WHERE f.name = ?"
        return self.count("matches", f"id IN ({entered}) AND {condition}", name)

    def careers(self, number, *colours):
        """Yield the counts of fighters who were made in a round, and fought once."""
        for name in names(number, *colours):
            yield f"the creation of {name}", self.count("fighters", "name = ?", name)
            yield f"a match of {name}", self.matches_of(name)
            ((record,),) = self.rows("total(wins + losses + draws)", "fighters", "name = ?", name)
            yield f"a fight on the record of {name}", record


def names(number, *colours):
    """Return names of which none is part of another round's."""
    return [f"{colour}{number}x" for colour in colours]
