"""Editing the posts that have gone out of date, apart from the outbox and never in its way."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from weakref import WeakValueDictionary

import discord

from bot.engine.errors import Refusal
from bot.league.core import on_screen
from bot.league.core.context import Visit
from bot.league.core.on_screen import Review
from bot.store.database import DiskFull
from bot.store.posts import Posted
from bot.ui.delivery.failures import THREAD_ARCHIVED, insist, passing, problem, wait_asked
from bot.ui.delivery.mail import RENDERERS, Revision
from bot.ui.delivery.presses import Presses
from bot.ui.delivery.rota import Rota
from bot.ui.kit.posts import Post

log = logging.getLogger(__name__)

MOST_LEAGUES = 3  # each makes one request at a time, so edits take a small share of the rate limit
BATCH = 10  # posts of one league, before another has its turn
RETRY = timedelta(seconds=30)
RETRY_IF_REFUSED = timedelta(hours=1)
_SPARE = Post("-# …")


def _note(words: str) -> Post:
    return Post(f"-# {words}")


async def edit(message: discord.PartialMessage, part: Post) -> None:
    """Put as much of a post in a message as Discord will take."""
    await insist(part, lambda each: message.edit(**each.arguments(editing=True)))


async def wanted(who: Visit, review: Review) -> Post | None:
    """Draw what a post should show, or nothing if it is to be left as it is."""
    if review.standing.void:
        return _note(review.standing.void)
    if not (notice := review.notice):
        return None
    try:
        drawn = await RENDERERS[type(notice)](who, notice)
    except Refusal:
        return _note(notice.undone)
    return drawn.post or drawn.stub or _note(notice.undone) if isinstance(drawn, Revision) else drawn


class Reviser:
    """Draws each stale post afresh, and asks Discord for an edit only if that differs from what it shows."""

    def __init__(self, client: discord.Client, visit: Visit) -> None:
        self._client, self._visit = client, visit
        self._rota = Rota(visit, on_screen.leagues_due, self._revise_batch, MOST_LEAGUES)
        self.presses = Presses(visit)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def nudge(self) -> None:
        """Look for stale posts, in the background."""
        self._rota.nudge()

    def lock(self, lane: str) -> asyncio.Lock:
        """Return what keeps an edit and a letter of the same lane from overtaking each other."""
        return self._locks.setdefault(lane, asyncio.Lock())

    async def run_due(self) -> None:
        """Revise all that is stale, and return when that is done."""
        while leagues := await on_screen.leagues_due(self._visit, (), 1):
            await self._revise_batch(leagues[0])

    async def close(self) -> None:
        """Stop. What is stale stays so until the next start."""
        await self._rota.close()

    async def _revise_batch(self, league_id: int) -> None:
        for post in await on_screen.due(self._visit, league_id, BATCH):
            try:
                async with self.lock(post.lane), self.presses.lock(post.message_id):
                    await self._revise(post)
            except DiskFull:
                raise
            except Exception as error:
                log.warning("A post of league %d was not brought up to date. %s", league_id, problem(error))
                wait = max(RETRY, wait_asked(error)) if passing(error) else RETRY_IF_REFUSED
                await on_screen.put_off(self._visit, post.id, wait)

    async def _revise(self, stale: Posted) -> None:
        onlooker = replace(self._visit, showing=stale.league_id)
        if not (review := await on_screen.review(onlooker, stale.id)):
            return
        if review.redundant and await self._delete(review.post):
            await on_screen.reviewed(self._visit, review, None)
            return
        post = await wanted(onlooker, review)
        digest = post.digest if post else review.post.digest
        there = not post or digest == review.post.digest or await self._show(review.post, post)
        await on_screen.reviewed(self._visit, review, digest if there else None)

    async def _delete(self, post: Posted) -> bool:
        """Delete a post's messages. Return whether they are gone; if Discord refuses, they are edited instead."""
        channel = self._client.get_partial_messageable(post.channel_id)
        try:
            for message_id in post.message_ids:
                with suppress(discord.NotFound):
                    await channel.get_partial_message(message_id).delete()
        except discord.HTTPException as error:
            if passing(error):
                raise
            return False
        return True

    async def _show(self, where: Posted, post: Post) -> bool:
        """Put a post in the messages of an earlier one, ending in the last. Return whether any of them is left."""
        self.presses.take(where.message_id)
        ids = where.message_ids
        parts = [*[_SPARE] * len(ids), *post.split()][-len(ids) :]
        return any([await self._edit(where.channel_id, *each) for each in zip(ids, parts, strict=True)])

    async def _edit(self, channel_id: int, message_id: int, part: Post) -> bool:
        message = self._client.get_partial_messageable(channel_id).get_partial_message(message_id)
        try:
            await edit(message, part)
        except discord.NotFound:
            return False
        except discord.HTTPException as error:
            thread = await self._client.fetch_channel(channel_id) if error.code == THREAD_ARCHIVED else None
            if not isinstance(thread, discord.Thread):
                raise
            await thread.edit(archived=False)
            await edit(message, part)
        return True
