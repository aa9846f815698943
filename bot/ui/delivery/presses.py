"""Redrawing a card in answer to a press on it, which saves a request that counts toward Discord's limit."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from weakref import WeakValueDictionary

import aiohttp
import discord

from bot.league.core import on_screen
from bot.league.core.context import Visit
from bot.store.database import DiskFull
from bot.store.posts import UNKNOWN
from bot.ui.kit.posts import Post
from bot.ui.kit.replies import Interaction, unanswered

log = logging.getLogger(__name__)

PATIENCE = 0.1  # seconds for which a press waits for an edit of its card, before it is answered privately instead


class Presses:
    """Keeps a press, a letter and the reviser from editing one message at once."""

    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._shown: dict[int, int] = {}  # by message. A restart forgets these, and the letter then makes its edit

    def lock(self, message_id: int) -> asyncio.Lock:
        """Return what must be held to edit a message."""
        return self._locks.setdefault(message_id, asyncio.Lock())

    def take(self, message_id: int) -> int | None:
        """Return the digest of what a press has put in a message, and forget it, as whoever edits that must."""
        return self._shown.pop(message_id, None)

    @asynccontextmanager
    async def holding(self, interaction: Interaction) -> AsyncIterator[bool]:
        """Keep other edits off the card that was pressed. Yield whether there is one, and it can be redrawn."""
        card, held = interaction.message, False
        async with AsyncExitStack() as stack:
            posted = card and not (card.flags.ephemeral or card.interaction_metadata)
            if card and posted and interaction.type is discord.InteractionType.component:
                with suppress(TimeoutError):
                    async with asyncio.timeout(PATIENCE):
                        await stack.enter_async_context(self.lock(card.id))
                    held = True
            yield held

    async def redraw(self, interaction: Interaction, post: Post) -> bool:
        """Answer by editing the card that is being held. Return whether Discord took that."""
        if not interaction.message or len(post.split()) > 1 or not await unanswered(interaction):
            return False
        message_id, digest = interaction.message.id, post.digest
        self.take(message_id)
        try:
            await interaction.response.edit_message(**post.arguments(editing=True))
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            log.warning("Discord did not take a card in answer to a press, so it will be edited: %s", error)
            digest = UNKNOWN
        with suppress(DiskFull):
            if await on_screen.redrawn(self._visit, message_id, digest):
                self._shown[message_id] = digest
        return digest != UNKNOWN


def presses_of(client: discord.Client) -> Presses:
    """Return those of a bot's courier."""
    presses: Presses = vars(client)["courier"].presses
    return presses
