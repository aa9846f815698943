"""Where every failure of a command, button, modal or autocomplete ends up."""

import asyncio
import json
import logging
import re
import secrets
from collections.abc import Mapping
from typing import Any

import discord
from discord import app_commands

from bot.engine.errors import Refusal
from bot.engine.forms import Pick
from bot.league.core.session import WhichLeague
from bot.league.fighters.finding import WhichFighter
from bot.ui.kit import controls
from bot.ui.kit.controls import PRIMARY, control, held, hold, selected
from bot.ui.kit.posts import Widget, say
from bot.ui.kit.replies import Interaction, reply, visit, watch
from bot.ui.kit.suggested import read_labels, replaced

log = logging.getLogger(__name__)

_NO_MEMBER = "I am not a member of this server, so I could post nothing here. Ask whoever runs me for my invite link."


def without_inputs(record: logging.LogRecord) -> bool:
    """Filter out of a logged traceback the values that pydantic quotes, which could be someone's sealed orders."""
    if record.exc_info:
        traceback = logging.Formatter().formatException(record.exc_info)
        record.exc_text = re.sub(r"input_value=.*?, (?=input_type=\w+\]$)", "", traceback, flags=re.MULTILINE)
    return True


def report(error: BaseException, where: str) -> str:
    """Log what should not have happened. Return the reference under which it was logged."""
    reference = secrets.token_hex(4)
    log.error("Reference %s: %s failed", reference, where, exc_info=error)
    return reference


async def _run_again(interaction: Interaction, asked: Mapping[str, str], options: Mapping[str, object]) -> None:
    commands = (each for each in interaction.client.tree.walk_commands() if isinstance(each, app_commands.Command))
    command: Any = next((each for each in commands if each.qualified_name == asked.get("command")), None)
    if not command:
        raise Refusal("That question has expired. Run the command again.")
    interaction.extras["asked"] = command.qualified_name, options
    await command.callback(command.binding, interaction, **options)


@control("in-league")
async def in_league(interaction: Interaction, ticket: str, league_id: int) -> None:
    """Run a command again, now that its league is known."""
    asked = await held(interaction, ticket)
    interaction.extras["league"] = f"#{league_id or selected(interaction)}"
    await _run_again(interaction, asked, json.loads(asked.get("options", "{}")))


@control("with-fighter")
async def with_fighter(interaction: Interaction, ticket: str) -> None:
    """Run a command again, with one of a player's fighters in the player's place."""
    asked = await held(interaction, ticket)
    options, key = json.loads(asked.get("options", "{}")), asked.get("option")
    if key in options:
        options[key] = replaced(options[key], asked["typed"], selected(interaction))
        interaction.extras["league"] = asked["league"]
    await _run_again(interaction, asked, options)


def _asked(interaction: Interaction) -> tuple[str, dict[str, Any]] | None:
    """Return the command that is being served and its options, if it can be run again from them."""
    command, given = interaction.command, dict(iter(interaction.namespace))
    if not isinstance(command, app_commands.Command) or not all(isinstance(each, str | int) for each in given.values()):
        return interaction.extras.get("asked")
    options = {each.name: given[each.display_name] for each in command.parameters if each.display_name in given}
    return command.qualified_name, options


async def _fighter_choices(interaction: Interaction, question: WhichFighter) -> list[Widget]:
    command, options = _asked(interaction) or ("", {})
    keys = [
        key for key, text in options.items() if isinstance(text, str) and replaced(text, question.typed, "") != text
    ]
    if len(keys) != 1:
        return []
    where = {"option": keys[0], "typed": question.typed, "league": visit(interaction).league or ""}
    ticket = await hold(interaction, command=command, options=json.dumps(options), **where)
    return [with_fighter(ticket).select("Choose a fighter", [Pick(name, name) for name in question.names])]


async def _league_choices(interaction: Interaction, question: WhichLeague) -> list[Widget]:
    if not (asked := _asked(interaction)):
        return []
    ticket = await hold(interaction, command=asked[0], options=json.dumps(asked[1]))
    picks = [Pick(str(row.id), row.name, row.game) for row in question.candidates]
    if len(picks) > 5:
        return [in_league(ticket, 0).select("Choose a league", picks)]
    return [in_league(ticket, int(pick.value)).button(f"{pick.label} ({pick.note})", PRIMARY) for pick in picks]


async def explain(interaction: Interaction, error: BaseException) -> None:
    """Tell the user, privately, what went wrong and what to do."""
    widgets: list[Widget] = [interaction.extras["remedy"]] if "remedy" in interaction.extras else []
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    if isinstance(error, WhichLeague):
        widgets = await _league_choices(interaction, error)
    if isinstance(error, WhichFighter):
        widgets = await _fighter_choices(interaction, error)
    if isinstance(error, Refusal):
        message = str(error)
    elif isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        message = "That command has changed. Restart Discord to see the new one."
    elif isinstance(error, app_commands.TransformerError):
        message = "One of the options is not of the kind that the command takes. Pick it from the list."
    else:
        reference = report(error, f"/{interaction.command.qualified_name}" if interaction.command else "a control")
        message = (
            f"Something went wrong on my side. If it happens again, give whoever runs me the reference {reference}."
        )
    await reply(interaction, say(message, *widgets), new=True)


class Tree(app_commands.CommandTree[Any]):
    """Keeps an eye on the time for each command and click, and sends its errors down the funnel."""

    def __init__(self, client: discord.Client, **options: Any) -> None:
        super().__init__(client, **options)
        self._serving: set[asyncio.Task[Any]] = set()

    def _take_up(self, interaction: Interaction) -> None:
        watch(interaction)
        if task := asyncio.current_task():
            self._serving.add(task)
            task.add_done_callback(self._serving.discard)

    async def finish(self, grace: float) -> None:
        """Give those who are being served some seconds to get their replies."""
        if self._serving:
            await asyncio.wait(self._serving, timeout=grace)

    async def on_interaction(self, interaction: Interaction) -> None:
        """Serve a click or a submitted modal."""
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            self._take_up(interaction)
            try:
                await controls.route(interaction)
            except Exception as error:
                await explain(interaction, error)

    async def interaction_check(self, interaction: Interaction, /) -> bool:
        if interaction.type is discord.InteractionType.application_command:
            self._take_up(interaction)
            if interaction.guild_id and not self.client.get_guild(interaction.guild_id):
                await explain(interaction, Refusal(_NO_MEMBER))
                return False
        try:
            await read_labels(interaction)
        except Exception as error:
            report(error, "reading options")
        return True

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        if interaction.type is not discord.InteractionType.autocomplete:
            await explain(interaction, error)
