"""The week ahead."""

from discord import app_commands
from discord.ext import commands

from bot.league import calendar
from bot.ui.home import week_panel
from bot.ui.options import anywhere
from bot.ui.replies import Interaction, reply, visit


class Campaign(commands.Cog):
    """/week."""

    @app_commands.command()
    @anywhere
    async def week(self, interaction: Interaction) -> None:
        """See what is coming and what is due."""
        await reply(interaction, week_panel(await calendar.week(visit(interaction))).post())


async def setup(bot: commands.Bot) -> None:
    """Add the cog."""
    await bot.add_cog(Campaign())
