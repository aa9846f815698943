"""Answering an interaction: privately, and within Discord's three seconds whatever happens."""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from typing import Any, TypeAlias

import aiohttp
import discord

from bot.engine.errors import Refusal
from bot.league.core.context import Office, Visit
from bot.ui.kit.posts import Post, say

Interaction: TypeAlias = discord.Interaction[Any]

log = logging.getLogger(__name__)

PATIENCE = 1.8  # seconds before a slow answer is deferred
_ANSWERED_ALREADY = 40060  # Discord took the reply but said otherwise, so discord.py sent it again


def office_of(client: discord.Client) -> Office:
    """Return the office that a bot serves."""
    office: Office = vars(client)["office"]
    return office


async def _belongs(interaction: Interaction, guild_id: int) -> bool:
    """Ask Discord whether the user is in a guild, since the bot keeps no list of members."""
    try:
        await interaction.client.http.get_member(guild_id, interaction.user.id)
    except (discord.NotFound, discord.Forbidden):
        return False
    except (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError):
        raise Refusal("Discord would not say whether you are in the league's server. Try it there.") from None
    return True


def visit(interaction: Interaction) -> Visit:
    """Describe who is asking, with the roles and permissions that Discord sent along this time."""
    user, channel, permissions = interaction.user, interaction.channel, interaction.permissions
    roles = user._roles if isinstance(user, discord.Member) else ()  # `roles` omits those missing from the cache
    return Visit(
        office=office_of(interaction.client),
        user_id=user.id,
        user_name=user.display_name,
        key=str(interaction.id),
        guild_id=interaction.guild_id,
        channel_id=interaction.channel_id,
        parent_id=channel.parent_id if isinstance(channel, discord.Thread) else None,
        role_ids=frozenset([*roles, interaction.guild_id or 0]),
        manages_guild=permissions.manage_guild or permissions.administrator,
        league=interaction.extras.get("league") or interaction.namespace.league,
        belongs=None if interaction.guild_id else partial(_belongs, interaction),
    )


def _list_picked_from(interaction: Interaction) -> discord.ui.View | None:
    """Return the controls of the message, if this is a pick from one of its lists.

    A client sends nothing for the same pick again until the message has been edited, so each pick puts them back.
    """
    data: Any = interaction.data or {}
    if not interaction.message or data.get("component_type") != discord.ComponentType.select.value:
        return None
    view = discord.ui.View.from_message(interaction.message, timeout=None)
    view.stop()
    return view


def watch(interaction: Interaction) -> None:
    """Defer this interaction if it is not answered soon."""
    interaction.extras["watch"] = asyncio.get_running_loop().call_later(PATIENCE, _start_deferring, interaction)


def _start_deferring(interaction: Interaction) -> None:
    async def send() -> None:
        with suppress(discord.HTTPException, aiohttp.ClientError, OSError):
            if view := _list_picked_from(interaction):
                await interaction.response.edit_message(view=view)
            else:
                await interaction.response.defer(ephemeral=True, thinking=True)

    if not interaction.response.is_done():
        interaction.extras["deferring"] = asyncio.create_task(send())


async def unanswered(interaction: Interaction) -> bool:
    """Call off the watch, and say whether the first response is still to be made."""
    if timer := interaction.extras.pop("watch", None):
        timer.cancel()
    if deferring := interaction.extras.pop("deferring", None):
        await deferring
    return not interaction.response.is_done()


async def open_modal(interaction: Interaction, modal: discord.ui.Modal) -> None:
    """Answer with a modal."""
    await interaction.response.send_modal(modal)
    if view := _list_picked_from(interaction):
        with suppress(discord.HTTPException, aiohttp.ClientError, OSError):  # the modal is what was asked for
            await interaction.edit_original_response(view=view)


async def reply(interaction: Interaction, answer: Post | str, *, new: bool = False) -> None:
    """Answer privately. A click on a private message replaces that message, unless a `new` one is wanted."""
    on_private = interaction.message is not None and interaction.message.flags.ephemeral
    try:
        for part in (say(answer) if isinstance(answer, str) else answer).split():
            if not await unanswered(interaction):
                await interaction.followup.send(**part.arguments(), ephemeral=True)
            elif on_private and not new:
                await interaction.response.edit_message(**part.arguments(editing=True))
            elif view := _list_picked_from(interaction):
                await interaction.response.edit_message(view=view)
                await interaction.followup.send(**part.arguments(), ephemeral=True)
            else:
                await interaction.response.send_message(**part.arguments(), ephemeral=True)
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        if isinstance(error, discord.HTTPException) and error.status in (400, 413) and error.code != _ANSWERED_ALREADY:
            raise
        log.warning("Discord did not take a reply, though what was asked has been dealt with: %s", error)


async def publish(interaction: Interaction, post: Post) -> None:
    """Answer in front of the whole channel, with one message."""
    if await unanswered(interaction):
        await interaction.response.send_message(**post.arguments())
    else:  # the first answer to a deferred interaction stays private
        await interaction.followup.send("Shared.", ephemeral=True)
        await interaction.followup.send(**post.arguments())
