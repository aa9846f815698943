"""The real courier, posting to a wall in memory, and the check that all on that wall is true."""

import itertools
from dataclasses import dataclass
from types import SimpleNamespace

import discord

from bot.league.core import on_screen
from bot.league.core.context import Visit
from bot.ui.delivery.courier import Courier
from bot.ui.delivery.reviser import wanted
from bot.ui.screens import load_screens


def _refusal(kind, status):
    return kind(SimpleNamespace(status=status, reason=""), "")


def _look(content, embeds, view, **_):
    """Return what a reader sees: the words, and the buttons that can be pressed."""
    parts = [content]
    for embed in embeds:
        fields = (text for field in embed.fields for text in (field.name, field.value))
        parts += [embed.author.name, embed.title, embed.description, *fields, embed.footer.text]
    buttons = [getattr(each, "label", "") for each in (view.children if view else ()) if not each.disabled]
    return "\n".join(filter(None, parts)), buttons


@dataclass
class Message:
    id: int
    text: str
    buttons: list[str]
    pinged: list[int]


class Screen:
    """Stands in for discord.py's client, with one channel and no threads. While `hidden`, it refuses everything."""

    def __init__(self, hall):
        load_screens()
        self.hall, self.messages, self.requests, self.hidden = hall, {}, [], False
        self._ids, self._courier = itertools.count(10**6), Courier(self, hall.office)

    async def settle(self):
        """Fire the timers, send what is due and revise what is stale."""
        await self.hall.wait()
        await self._courier.run_due()

    def find(self, words):
        """Return the messages that have these words, or a button with them."""
        return [each for each in self.messages.values() if words in each.text or words in each.buttons]

    async def check(self, besides=()):
        """Settle, then draw each post afresh, whether or not it was marked stale, and compare it with the screen."""
        await self.settle()
        untold = "SELECT 1 FROM outbox WHERE lane = posts.lane OR match_id = posts.match_id"
        sql = f"SELECT id, league_id FROM posts WHERE NOT EXISTS ({untold})"
        for post_id, league_id in await self.hall.read(lambda s: s.db.run(sql).fetchall()):
            who = Visit(self.hall.office, showing=league_id)
            review = await on_screen.review(who, post_id)
            shown = self.messages.get(review.post.message_id)
            if shown and post_id not in besides and (post := await wanted(who, review)):
                seen, true = (shown.text, shown.buttons), _look(**post.split()[-1].arguments())
                assert seen == true, f"A {review.post.kind} shows\n{seen}\nin place of\n{true}"

    def _request(self, method):
        self.requests.append(method)
        if self.hidden:
            raise _refusal(discord.Forbidden, 403)

    def _reach(self, method, message_id):
        self._request(method)
        if message_id not in self.messages:
            raise _refusal(discord.NotFound, 404)
        return self.messages[message_id]

    def get_guild(self, _guild_id):
        return None

    async def fetch_channel(self, _channel_id):
        return None

    async def create_dm(self, user):
        return user

    def get_partial_messageable(self, _channel_id):
        return self

    async def send(self, allowed_mentions, **post):
        self._request("send")
        message = Message(next(self._ids), *_look(**post), [user.id for user in allowed_mentions.users])
        self.messages[message.id] = message
        return message

    def get_partial_message(self, message_id):
        async def edit(**post):
            message = self._reach("edit", message_id)
            message.text, message.buttons = _look(**post)

        async def delete():
            del self.messages[self._reach("delete", message_id).id]

        async def pin():
            raise _refusal(discord.Forbidden, 403)

        return SimpleNamespace(edit=edit, delete=delete, pin=pin)
