"""What it means when Discord does not take a post, and what can go out in its place."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from datetime import timedelta
from typing import TypeVar

import aiohttp
import discord

from bot.ui.kit.funnel import report
from bot.ui.kit.posts import Post
from bot.ui.kit.text import mentions

T = TypeVar("T")

THREAD_ARCHIVED = 50083
THREAD_LOCKED = 160005
_MAY_NOT_REPLY = (160002, 50013)  # a reply takes Read Message History, which is optional
LONGEST_SLEEP = 30  # seconds for which discord.py may sit out a rate limit; it allows no less
_STAND_IN = "-# A post could not be shown here. The game goes on: see /me and /match view."

_FILES = {
    20009: "Discord took its picture for explicit content",
    40005: "its picture was too large for this server",
    400001: "Discord has limited file uploads in this server",
}
_WORDS = {
    200000: "this server's AutoMod blocked it",
    200001: "this server's AutoMod blocked it",
    240000: "Discord's filter of harmful links blocked it",
}
_MEND = "Mend my permissions, or take the league elsewhere with /league move."


def passing(error: Exception) -> bool:
    """Say whether trying again could help without anyone's mending anything."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429
    return isinstance(error, OSError | aiohttp.ClientError | discord.RateLimited)


def wait_asked(error: Exception) -> timedelta:
    """Return how long Discord has said to wait, if it has."""
    return timedelta(seconds=error.retry_after + 1 if isinstance(error, discord.RateLimited) else 0)


def objection(error: Exception) -> str:
    """Say what Discord has against a post itself, or nothing if the fault is with the place or the moment."""
    if not isinstance(error, discord.HTTPException) or error.code in (THREAD_ARCHIVED, THREAD_LOCKED):
        return ""
    other = f"Discord refused it with error {error.code or error.status}" if error.status in (400, 413) else ""
    return (_FILES | _WORDS).get(error.code, other)


def problem(error: Exception) -> str:
    """Word a failure for the GM."""
    if cause := objection(error):
        return f"Not even a note in its place got through: {cause}."
    if isinstance(error, discord.Forbidden):
        return f"I may not post there: I need View Channel, Send Messages, Embed Links and Attach Files. {_MEND}"
    if isinstance(error, discord.NotFound):
        return "The channel is gone. Take the league elsewhere with /league move."
    if isinstance(error, discord.RateLimited):
        return "Discord has told me to slow down there."
    if passing(error):
        return "Discord is not answering."
    return f"Something went wrong on my side, under the reference {report(error, 'delivering a post')}."


def stand_in(pings: Sequence[int]) -> Post:
    """Make the note that takes the place of a post."""
    return Post(f"{mentions(pings)}\n{_STAND_IN}".strip(), pings=pings)


def _without_files(post: Post) -> Post:
    embeds = [embed.copy().set_image(url=None).set_thumbnail(url=None) for embed in post.embeds]
    return replace(post, embeds=embeds, uploads=())


async def insist(post: Post, send: Callable[[Post], Awaitable[T]]) -> tuple[T, str]:
    """Send one message or, while Discord objects to it, less of it: no files, then only its pings and buttons.

    Return what `send` did, and a sentence for the GM if anything was left out.
    """
    note = stand_in(post.pings)
    lesser = [replace(note, widgets=post.widgets), note] if post.widgets else [note]
    loss = ""
    while True:
        try:
            return await send(post), loss
        except discord.HTTPException as error:
            if post.reply_to and error.code in _MAY_NOT_REPLY:
                post = replace(post, reply_to=None)
                continue
            if not (cause := objection(error)) or not lesser:
                raise
            if post.uploads and error.code not in _WORDS and (post.content or post.embeds):
                post, loss = _without_files(post), f"A post went out without its pictures, since {cause}."
            else:
                post, loss = lesser.pop(0), f"A post was replaced by a note, since {cause}."
