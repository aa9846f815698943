"""Share: putting a private lookup in front of the whole channel."""

from dataclasses import replace
from datetime import datetime

import discord

from bot.engine.errors import Refusal
from bot.league.core import rates
from bot.ui.kit.controls import control
from bot.ui.kit.options import sending
from bot.ui.kit.posts import Post
from bot.ui.kit.replies import Interaction, publish, visit
from bot.ui.kit.text import bold, stamp


def shared_from(interaction: Interaction) -> discord.Message:
    """Return the private message whose Share was pressed, if the visitor may post here."""
    who, message = visit(interaction), interaction.message
    if not who.guild_id:
        raise Refusal("There is nobody here to share it with. Run the command on the league's server.")
    if not (message and message.flags.ephemeral and message.embeds):
        raise Refusal("That button is out of date. Run the command again.")
    if not getattr(interaction.permissions, sending(interaction)):
        raise Refusal("You cannot post in this channel. Run the command in one where you can.")
    who.office.meters.spend(rates.SHARES, who.user_id, who.office.now())
    return message


async def show_everyone(interaction: Interaction, post: Post, drawn_at: datetime) -> None:
    """Post a card under the visitor's name. It is not kept true, so it says when it was."""
    by = f"-# Shared by {bold(interaction.user.display_name)}, as it stood on {stamp(drawn_at, 'f')}"
    await publish(interaction, replace(post, content=by))


@control("share")
async def share(interaction: Interaction) -> None:
    """Share a card of text just as it is shown. Put this only on what anyone may look up."""
    message = shared_from(interaction)
    await show_everyone(interaction, Post(embeds=message.embeds), message.edited_at or message.created_at)
