"""The commands in a member's menu."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.ui import rivals
from bot.ui.kit import errands
from bot.ui.kit.replies import Interaction


@app_commands.context_menu(name="Challenge")
async def challenge(interaction: Interaction, member: discord.User) -> None:
    """Challenge a member's fighter."""
    await errands.begin(interaction, rivals.challenge_member(member.id))


@app_commands.context_menu(name="Stats")
async def stats(interaction: Interaction, member: discord.User) -> None:
    """Show a member's fighter."""
    await errands.begin(interaction, rivals.show_stats(member.id))


async def setup(bot: commands.Bot) -> None:
    """Add the user commands."""
    bot.tree.add_command(challenge)
    bot.tree.add_command(stats)
