"""/league world."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.ui import worlds
from bot.ui.kit.options import group_of
from bot.ui.kit.replies import Interaction, reply


@app_commands.command()
@app_commands.describe(file="The workbook, once you have edited it; leave it out to get one")
async def world(interaction: Interaction, file: discord.Attachment | None = None) -> None:
    """Make the gear, opponents and commentary your own, in a spreadsheet."""
    await reply(interaction, await (worlds.preview(interaction, file) if file else worlds.workbook(interaction)))


async def setup(bot: commands.Bot) -> None:
    """Add the command to /league."""
    group_of(bot, "league").add_command(world)
