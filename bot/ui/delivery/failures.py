"""What it means when Discord does not take a post."""

import aiohttp
import discord

from bot.ui.kit.funnel import report

THREAD_ARCHIVED = 50083
THREAD_LOCKED = 160005


def passing(error: Exception) -> bool:
    """Say whether trying again could help without anyone's mending anything."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429
    return isinstance(error, OSError | aiohttp.ClientError | discord.RateLimited)


def problem(error: Exception) -> str:
    """Word a failure for the GM."""
    if isinstance(error, discord.Forbidden):
        return "I may not post there: I need View Channel, Send Messages, Embed Links and Attach Files."
    if isinstance(error, discord.NotFound):
        return "The channel is gone."
    if passing(error):
        return "Discord is not answering."
    return f"Something went wrong on my side, under the reference {report(error, 'delivering a post')}."
