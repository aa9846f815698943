"""What a user asked for, kept while they answer a question or make a fighter, and then carried on with."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from discord import app_commands

from bot.engine.errors import Refusal
from bot.league.core.context import Visit
from bot.ui.kit.controls import Bound, press
from bot.ui.kit.replies import Interaction, visit


def asked(interaction: Interaction) -> tuple[str, dict[str, Any]] | None:
    """Return the command that is being served and its options, if it can be run again from them."""
    command, given = interaction.command, dict(iter(interaction.namespace))
    if not isinstance(command, app_commands.Command) or not all(isinstance(each, str | int) for each in given.values()):
        return interaction.extras.get("asked")
    options = {each.name: given[each.display_name] for each in command.parameters if each.display_name in given}
    return command.qualified_name, options


def of(interaction: Interaction) -> dict[str, str]:
    """Describe the command or the press that is being served, for `hold`. It is empty if that cannot be repeated."""
    if command := asked(interaction):
        return {"command": command[0], "options": json.dumps(command[1])}
    return {"control": interaction.extras["pressed"]} if "pressed" in interaction.extras else {}


def on_the_way(interaction: Interaction, step: str) -> Visit:
    """Describe the visitor for an action that comes before their errand's own, since a key serves one action only."""
    who = visit(interaction)
    return replace(who, key=f"{who.key}:{step}")


async def begin(interaction: Interaction, bound: Bound) -> None:
    """Serve an interaction as a press of a control."""
    interaction.extras["pressed"] = bound.custom_id
    await press(interaction, bound)


async def run(interaction: Interaction, errand: Mapping[str, str], options: Mapping[str, object] | None = None) -> None:
    """Do what `of` described, with other options if any are given."""
    if "control" in errand:
        await begin(interaction, Bound(errand["control"]))
        return
    commands = (each for each in interaction.client.tree.walk_commands() if isinstance(each, app_commands.Command))
    command: Any = next((each for each in commands if each.qualified_name == errand.get("command")), None)
    if not command:
        raise Refusal("That question has expired. Run the command again.")
    given = options or json.loads(errand["options"])
    interaction.extras["asked"] = command.qualified_name, given
    await command.callback(command.binding, interaction, **given)
