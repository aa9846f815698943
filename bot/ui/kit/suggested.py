"""Options with autocomplete, and what a command is given when a client sends a choice's label for its value."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from discord import InteractionType, app_commands

from bot.engine.errors import Refusal
from bot.league.fighters import finding
from bot.league.suggestions import Suggestions
from bot.ui.kit.replies import Interaction, visit
from bot.ui.kit.text import clip, punctuated

_LONGEST = 100  # of a choice's label or value
_STEM = re.compile(r"#\d+(?= )|.+?(?= \()")  # what stays the same when a label's note changes
_USERNAME = re.compile(r"@?([\w.]{2,32})", re.ASCII)
_MOST_USERNAMES = 8
_PATIENCE = 1.5  # seconds for Discord to find them


class Offering(app_commands.Transformer[Any]):
    """Text for which a source offers choices.

    With `players`, it names fighters, for whom a username may stand. If it is `numbered`, no label is a bare number.
    """

    def __init__(
        self,
        source: Callable[[Interaction, str], Awaitable[Suggestions]],
        *,
        players: bool = False,
        numbered: bool = False,
    ) -> None:
        self._source, self._players, self._numbered = source, players, numbered

    async def offered(self, interaction: Interaction, typed: str) -> Suggestions:
        """Return the labels and values as a client shows them."""
        try:
            found = await self._source(interaction, typed[:_LONGEST])
        except Refusal:
            return []
        return [(_shown(label, value), value) for label, value in found if 0 < len(value) <= _LONGEST]

    async def meant(self, interaction: Interaction, typed: str) -> str:
        """Return the value of the choice that some text is the label of, or else the text."""
        if self._numbered and typed.isdigit():
            return typed
        if self._players and "(" not in typed and "…" not in typed:  # only a note sets a fighter's label apart
            return await _with_mentions(interaction, typed)
        offered = await self.offered(interaction, typed.removesuffix("…"))
        if any(value == typed for _, value in offered):
            return typed
        found = {value for label, value in offered if label.split() == typed.split()}
        if not found and (stem := _stem(typed)):
            found = {value for label, value in await self.offered(interaction, stem) if _stem(label) == stem}
        if len(found) == 1:
            return found.pop()
        return await _with_mentions(interaction, typed) if self._players else typed


def _shown(label: str, value: str) -> str:
    """Fit a label. A name that opens it stays as it is spelled."""
    name = value if label.startswith(value) else ""
    return clip(name + punctuated(label[len(name) :]), _LONGEST)


def _stem(label: str) -> str:
    return found[0] if (found := _STEM.match(label)) else ""


async def _with_mentions(interaction: Interaction, typed: str) -> str:
    """Turn usernames into mentions. A league knows its players only by the names that they show."""
    if not (guild := interaction.guild) or interaction.type is InteractionType.autocomplete:
        return typed
    with suppress(Refusal, TimeoutError):
        if not (strangers := await finding.strangers(visit(interaction), typed)):
            return typed
        async with asyncio.timeout(_PATIENCE):
            for name in strangers[:_MOST_USERNAMES]:
                if found := _USERNAME.fullmatch(name):
                    for member in await guild.query_members(found[1], limit=100, cache=False):
                        if member.name.lower() == found[1].lower():
                            typed = replaced(typed, name, member.mention)
    return typed


def replaced(text: str, name: str, other: str) -> str:
    """Put another name in the place of one in a list."""
    return re.sub(rf"(?<![^\s,;&+>]){re.escape(name)}(?![^\s,;&+<])", lambda _: other, text, count=1)


async def read_labels(interaction: Interaction) -> None:
    """Put values in the place of labels, before a command or an autocomplete reads its options.

    Clients send a choice's label after a paste or a change of channel.
    """
    if not isinstance(command := interaction.command, app_commands.Command):
        return
    data: Any = interaction.data
    while (options := data.get("options", [])) and "value" not in options[0]:
        data = options[0]  # a group or a subcommand
    kinds = {each.display_name: each._annotation for each in command._params.values()}
    waiting = [each for each in options if isinstance(kinds.get(each["name"]), Offering) and not each.get("focused")]
    while waiting:  # one option's choices may depend on another's value
        unchanged = []
        for option in waiting:
            typed = str(option["value"]).strip()
            option["value"] = await kinds[option["name"]].meant(interaction, typed) if typed else typed
            setattr(interaction.namespace, option["name"], option["value"])
            unchanged += [option] if option["value"] == typed else []
        waiting = unchanged if len(unchanged) < len(waiting) else []
