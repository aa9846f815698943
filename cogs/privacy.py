"""A user's own data, and that of servers which have removed the bot."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.league import privacy, purge
from bot.league.core.context import Visit
from bot.ui.kit.posts import Post, Upload
from bot.ui.kit.replies import Interaction, office_of, reply, visit
from bot.ui.privacy import deletion


class Privacy(commands.Cog):
    """/privacy."""

    group = app_commands.Group(
        name="privacy",
        description="See or erase what I keep about you",
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=False),
    )

    def __init__(self, bot: commands.Bot) -> None:
        self._bot, self._system = bot, Visit(office_of(bot))

    async def cog_load(self) -> None:
        await purge.starting(self._system)

    @group.command()
    async def export(self, interaction: Interaction) -> None:
        """Get a copy of all that I keep about you."""
        file = Upload("my-undercard-data.zip", await privacy.export(visit(interaction)))
        await reply(interaction, Post("This is what I keep about you, on every server.", uploads=[file]))

    @group.command()
    async def delete(self, interaction: Interaction) -> None:
        """Erase your data and retire your fighters, on every server."""
        await reply(interaction, deletion(await privacy.losses(visit(interaction))))

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """Start the wait. An outage is another event."""
        await purge.removed(self._system, guild.id)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        """End the wait."""
        await purge.added(self._system, guild.id)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Compare notes once every shard has listed its guilds, which includes those that are unavailable."""
        await purge.roll_call(self._system, {guild.id for guild in self._bot.guilds})


async def setup(bot: commands.Bot) -> None:
    """Add the cog."""
    await bot.add_cog(Privacy(bot))
