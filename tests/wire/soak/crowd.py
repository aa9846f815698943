"""People who carry on through every restart.

An interaction that was answered is never sent again, so its loss would show. One that a kill left unanswered is
sent again after the restart, so applying it twice would show.
"""

import asyncio
import re
import time
from collections import Counter, defaultdict

from bot.league.core.spoilers import NOT_YET
from tests.wire import payloads
from tests.wire.server import Interaction
from tests.wire.soak.forks import ForkedBot
from tests.wire.world import World

PATIENCE = 180  # seconds for a reply or a post, restarts included


class Crowd(World):
    """`posts` holds each guild's posts in order, and `asked` is set when an interaction is worth a kill."""

    def __init__(self, folder):
        super().__init__(folder)
        self.bot = ForkedBot(folder, self)
        self.up, self.asked, self.lives, self.leaving = asyncio.Event(), asyncio.Event(), 0, False
        self.tally, self.posts, self._read_as = Counter(), defaultdict(list), {}
        self.watchers.append(lambda post: self.posts[self.channels[post["channel_id"]].get("guild_id")].append(post))

    def words(self, post):
        """Return a post's text and then its [buttons], or nothing once it is deleted."""
        if post["id"] not in self.messages:
            return ""
        key = post["id"], self.edits[post["id"]]
        if key not in self._read_as:
            labels = (re.sub(r"^\W+", "", each.get("label") or "") for each in payloads.controls(post))
            self._read_as[key] = payloads.text(post) + "".join(f"\n[{label}]" for label in labels)
        return self._read_as[key]

    async def _interact(self, *what):
        """Try again when told that a fight is still being told, as a player would."""
        deadline = time.monotonic() + PATIENCE
        while NOT_YET in (answer := await super()._interact(*what)).text:
            assert time.monotonic() < deadline, f"a result stayed hidden from {answer.event['data']}"
            await asyncio.sleep(0.1)
        return answer

    async def send(self, interaction):
        deadline = time.monotonic() + PATIENCE
        while True:
            await self.up.wait()
            life = self.lives
            await self.emit(interaction)
            if "take:" in interaction.event["data"].get("custom_id", "") or interaction.user["username"] != "browser":
                self.asked.set()
            while self.lives == life and not await interaction.wait(lambda: interaction.answered, 0.05):  # noqa: B023
                assert time.monotonic() < deadline, f"no reply to {interaction.event['data']}"
            if interaction.answered:
                self.tally["interactions answered"] += 1
                self.tally["interactions found to be done already"] += bool(
                    re.search("done already|already been|earlier turn", interaction.text)
                )
                return interaction
            self.tally["interactions sent again"] += 1
            interaction = Interaction(interaction.event, interaction.user, interaction.channel, interaction.source)
