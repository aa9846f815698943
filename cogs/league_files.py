"""/league import and /league export."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.league.moving import export
from bot.ui import moving
from bot.ui.kit.options import group_of
from bot.ui.kit.replies import Interaction, reply, visit


@app_commands.command(name="import")
@app_commands.describe(file="A CSV or XLSX roster, or an export; leave it out for a blank roster")
async def import_file(interaction: Interaction, file: discord.Attachment | None = None) -> None:
    """Add fighters from a spreadsheet, or restore an exported league."""
    await reply(
        interaction, await (moving.import_preview(interaction, file) if file else moving.blank_roster(interaction))
    )


@app_commands.command(name="export")
async def export_files(interaction: Interaction) -> None:
    """Get the league as spreadsheets, and as one file that can be restored."""
    for post in moving.exported(await export.export(visit(interaction))):
        await reply(interaction, post)


async def setup(bot: commands.Bot) -> None:
    """Add the commands to /league."""
    league = group_of(bot, "league")
    league.add_command(import_file)
    league.add_command(export_files)
