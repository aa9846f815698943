"""What the previews of uploaded files share."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import discord

from bot.engine.errors import Refusal
from bot.ui.kit.controls import held
from bot.ui.kit.posts import Panel, Post, Tint, Upload
from bot.ui.kit.replies import Interaction
from bot.ui.kit.text import aside, clip, punctuated, worded

SHOWN = 12


def listing(name: str, shown: Sequence[str], plain: Sequence[str]) -> tuple[str, list[Upload]]:
    """Return the first lines of a list, and all of it as a file if that leaves any out."""
    if len(shown) <= SHOWN and sum(map(len, shown)) < 3000:
        return "\n".join(shown), []
    first = "\n".join(clip(line, 240) for line in shown[:SHOWN])
    return f"{first}\n{aside(f'The whole list is in {name}.')}", [Upload(name, punctuated("\n".join(plain)).encode())]


def fault_list(title: str, faults: Sequence[str], outcome: str) -> Post:
    """Show all that is wrong with a file."""
    body, files = listing("faults.txt", [f"- {worded(each)}" for each in faults], faults)
    panel = Panel(title, body, Tint.FIGHT).footer(f"{outcome} Mend the file and send it again.")
    return replace(panel.post(), uploads=files)


async def fetch_again(interaction: Interaction, ticket: str, command: str) -> bytes:
    """Download the file whose address a preview has held."""
    with suppress(discord.HTTPException):
        if url := (await held(interaction, ticket)).get("url"):
            content: bytes = await interaction.client.http.get_from_cdn(url)
            return content
    raise Refusal(f"That preview has expired. Send the file again with {command}.")
