"""/season and /gm season."""

from discord import app_commands
from discord.ext import commands

from bot.league.crowd import annals, seasons
from bot.ui import seasons as screens
from bot.ui.kit.options import anywhere, group_of
from bot.ui.kit.replies import Interaction, reply, visit


class Seasons(commands.Cog):
    """/season."""

    @app_commands.command()
    @anywhere
    @app_commands.describe(number="A past season; the latest if left out")
    async def season(self, interaction: Interaction, number: int | None = None) -> None:
        """Show this season's table, a past season, or the hall of fame."""
        who = visit(interaction)
        await reply(interaction, await screens.season_page(who, await annals.view(who, number)))


class Managing(app_commands.Group, name="season", description="Start and end seasons"):
    """A season with a length needs no more of a GM."""

    @app_commands.command()
    @app_commands.describe(
        name="What it is called; by its number if left out",
        weeks="After this many it ends and the next begins; until you end it if left out",
    )
    async def start(self, interaction: Interaction, name: str = "", weeks: int | None = None) -> None:
        """Start a season, with a fresh table."""
        await reply(interaction, await seasons.start(visit(interaction), name, weeks))

    @app_commands.command()
    async def end(self, interaction: Interaction) -> None:
        """End the season now, and crown its champion."""
        await reply(interaction, screens.ending(*await seasons.ending(visit(interaction))))


async def setup(bot: commands.Bot) -> None:
    """Add the cog, and the group to /gm."""
    await bot.add_cog(Seasons())
    group_of(bot, "gm").add_command(Managing())
