"""/rumble."""

from discord import app_commands
from discord.ext import commands

from bot.league.rumbles.lobby import MOST_MINUTES, USUAL_MINUTES
from bot.ui import rumbles
from bot.ui.kit.replies import Interaction, reply, visit


class Rumble(commands.Cog):
    """/rumble."""

    @app_commands.command()
    @app_commands.describe(minutes=f"How long people have to join: {USUAL_MINUTES}, if you leave it out")
    async def rumble(
        self, interaction: Interaction, minutes: app_commands.Range[int, 1, MOST_MINUTES] | None = None
    ) -> None:
        """Open a harmless fight that anyone can join with one press."""
        await reply(interaction, await rumbles.called(visit(interaction), minutes))


async def setup(bot: commands.Bot) -> None:
    """Add the cog."""
    await bot.add_cog(Rumble())
