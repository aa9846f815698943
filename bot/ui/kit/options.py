"""The kinds of option that commands share, each with its autocomplete."""

from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.engine.errors import Refusal
from bot.engine.names import listed
from bot.league import suggestions
from bot.league.gm.settings import Directory
from bot.league.suggestions import Suggestions
from bot.ui.kit.funnel import report
from bot.ui.kit.replies import Interaction, visit
from bot.ui.kit.suggested import Offering

anywhere = app_commands.allowed_contexts(guilds=True, dms=True, private_channels=False)
"""Offer a command in DMs too."""

PERMISSIONS = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "create_public_threads": "Create Public Threads",
    "send_messages_in_threads": "Send Messages in Threads",
}
"""What the bot needs in a league's channel."""

DESCRIPTIONS = {
    "fighter": "Which of your fighters, if you have several",
    "league": "Which league, if it is not clear",
    "match": "Which match, if it is not clear",
    "reason": "Why; posted with the ruling",
}
"""What an option of one of these names is for, unless its command says otherwise."""


class Suggested(Offering):
    """Text with suggestions. What the user submits need not be one of them."""

    async def transform(self, _interaction: Interaction, value: object, /) -> str:
        return str(value).strip()

    async def autocomplete(self, interaction: Interaction, value: Any, /) -> list[app_commands.Choice[Any]]:
        try:
            found = await self.offered(interaction, str(value))
        except Exception as error:
            report(error, "autocomplete")
            return []
        return [app_commands.Choice(name=label, value=entry) for label, entry in found]


def group_of(bot: commands.Bot, name: str) -> app_commands.Group:
    """Return a command group that another cog has added. Cogs load in alphabetical order."""
    group = bot.tree.get_command(name)
    if not isinstance(group, app_commands.Group):
        raise LookupError(f"/{name} is not a group that has been loaded")
    return group


def missing_permissions(interaction: Interaction) -> str:
    """Name what the bot lacks in this channel."""
    return listed(label for name, label in PERMISSIONS.items() if not getattr(interaction.app_permissions, name))


def sending(interaction: Interaction) -> str:
    """Name the permission that it takes to write here."""
    return "send_messages_in_threads" if isinstance(interaction.channel, discord.Thread) else "send_messages"


def missing_to_post(interaction: Interaction) -> str:
    """Name what the bot lacks to post one card here."""
    needed = ("view_channel", sending(interaction), "embed_links")
    return listed(PERMISSIONS[name] for name in needed if not getattr(interaction.app_permissions, name))


def directory(interaction: Interaction) -> Directory:
    """List the guild's text channels and roles."""
    if not (guild := interaction.guild):
        return Directory()
    return Directory({each.id: each.name for each in guild.text_channels}, {each.id: each.name for each in guild.roles})


async def read_upload(file: discord.Attachment, limit: int) -> bytes:
    """Download an attachment, unless it is over a limit in bytes."""
    if file.size > limit:
        size = f"{limit // 2**20} MB" if limit >= 2**20 else f"{limit // 2**10} KB"
        raise Refusal(f"That file is over the limit of {size}. Send a smaller one.")
    try:
        return await file.read()
    except discord.HTTPException:
        raise Refusal("Discord would not hand me that file. Please send it again.") from None


async def _time_zones(_: Interaction, typed: str) -> Suggestions:
    return suggestions.time_zones(typed)


LeagueName = Transform[str, Suggested(lambda i, typed: suggestions.leagues(visit(i), typed))]
AnyFighter = Transform[str, Suggested(lambda i, typed: suggestions.fighter_names(visit(i), typed, "any"), players=True)]
OwnFighter = Transform[str, Suggested(lambda i, typed: suggestions.fighter_names(visit(i), typed, "own"), players=True)]
Rival = Transform[str, Suggested(lambda i, typed: suggestions.fighter_names(visit(i), typed, "rival"), players=True)]
Opponent = Transform[
    str, Suggested(lambda i, typed: suggestions.fighter_names(visit(i), typed, "rival", teams=True), players=True)
]
Side = Transform[str, Suggested(lambda i, typed: suggestions.sides(visit(i), typed), players=True)]
TemplateName = Transform[str, Suggested(lambda i, typed: suggestions.templates(visit(i), typed))]
TypeName = Transform[str, Suggested(lambda i, typed: suggestions.fight_types(visit(i), typed))]
FinishName = Transform[str, Suggested(lambda i, typed: suggestions.finishes(visit(i), typed))]
TitleName = Transform[str, Suggested(lambda i, typed: suggestions.title_names(visit(i), typed))]
AnyMatch = Transform[
    str, Suggested(lambda i, typed: suggestions.match_numbers(visit(i), typed, unfinished=False), numbered=True)
]
OpenMatch = Transform[
    str, Suggested(lambda i, typed: suggestions.match_numbers(visit(i), typed, unfinished=True), numbered=True)
]
TimeZone = Transform[str, Suggested(_time_zones)]
