"""/gm school: moving and closing schools."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.league.campaign import steering
from bot.league.gm.adjusting import Player
from bot.ui.campaign.schools import SchoolName, removal
from bot.ui.kit.controls import hold
from bot.ui.kit.options import group_of
from bot.ui.kit.replies import Interaction, reply, visit


class Schools(app_commands.Group, name="school", description="Move and close schools"):
    """A school's gladiators go with it."""

    @app_commands.command()
    @app_commands.describe(school="Which school", player="The house if left out")
    async def transfer(
        self, interaction: Interaction, school: SchoolName, player: discord.Member | None = None, reason: str = ""
    ) -> None:
        """Give a school to a player."""
        heir = Player(player.id, player.display_name) if player else None
        await reply(interaction, await steering.transfer(visit(interaction), school, heir, reason))

    @app_commands.command()
    @app_commands.describe(school="Which school")
    async def remove(self, interaction: Interaction, school: SchoolName, reason: str = "") -> None:
        """Close a school."""
        row, losses = await steering.removal(visit(interaction), school)
        await reply(interaction, removal(row, losses, await hold(interaction, reason=reason)))


async def setup(bot: commands.Bot) -> None:
    """Add the group to /gm."""
    group_of(bot, "gm").add_command(Schools())
