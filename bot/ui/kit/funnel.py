"""Where every failure of a command, button, modal or autocomplete ends up."""

import asyncio
import json
import logging
import re
import secrets
from typing import Any

import discord
from discord import app_commands

from bot.engine.errors import Refusal
from bot.engine.forms import Pick
from bot.league.core.session import WhichLeague
from bot.league.fighters.finding import NeedsFighter, WhichFighter
from bot.league.gm import setup
from bot.league.players import creation
from bot.ui.kit import controls, errands
from bot.ui.kit.controls import PRIMARY, SUCCESS, Bound, control, held, hold, resumed, selected
from bot.ui.kit.posts import Widget, say
from bot.ui.kit.replies import Interaction, reply, visit, watch
from bot.ui.kit.suggested import read_labels, replaced

log = logging.getLogger(__name__)

PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)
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


@control("in-league")
async def in_league(interaction: Interaction, ticket: str, league_id: int) -> None:
    """Run a command again, now that its league is known."""
    asked = await held(interaction, ticket)
    interaction.extras["league"] = f"#{league_id or selected(interaction)}"
    await errands.run(interaction, asked)


@control("with-fighter")
async def with_fighter(interaction: Interaction, ticket: str) -> None:
    """Run a command again, with one of a player's fighters in the player's place."""
    asked = await held(interaction, ticket)
    options, key = json.loads(asked.get("options", "{}")), asked.get("option")
    if key in options:
        options[key] = replaced(options[key], asked["typed"], selected(interaction))
        interaction.extras["league"] = asked["league"]
    await errands.run(interaction, asked, options)


async def _fighter_choices(interaction: Interaction, question: WhichFighter) -> list[Widget]:
    command, options = errands.asked(interaction) or ("", {})
    keys = [
        key for key, text in options.items() if isinstance(text, str) and replaced(text, question.typed, "") != text
    ]
    if len(keys) != 1:
        return []
    where = {"option": keys[0], "typed": question.typed, "league": visit(interaction).league or ""}
    ticket = await hold(interaction, command=command, options=json.dumps(options), **where)
    return [with_fighter(ticket).select("Choose a fighter", [Pick(name, name) for name in question.names])]


async def _league_choices(interaction: Interaction, question: WhichLeague) -> list[Widget]:
    if not (ticket := await hold(interaction, **errands.of(interaction))):
        return []
    picks = [Pick(str(row.id), row.name, row.game) for row in question.candidates]
    if len(picks) > 5:
        return [in_league(ticket, 0).select("Choose a league", picks)]
    return [in_league(ticket, int(pick.value)).button(f"{pick.label} ({pick.note})", PRIMARY) for pick in picks]


async def _let_in(interaction: Interaction, need: NeedsFighter) -> None:
    """Answer a press with the form that makes a fighter, and a command with a button that opens it."""
    who = visit(interaction)
    name, label = await creation.way_in(who, need.league_id)
    errand = {} if need.moot else errands.of(interaction)
    ticket = await hold(interaction, **errand, league=f"#{need.league_id}") if errand else ""
    door = Bound(f"{name}:{need.league_id}:{ticket}")
    if "pressed" in interaction.extras:
        await controls.press(interaction, door)
    else:
        may_fight = need.moot and (await setup.league_by_id(who, need.league_id)).takes_challenges
        fight = [Bound(f"first-fight:{need.league_id}").button("Fight now")] if may_fight else []
        await reply(interaction, say(str(need), door.button(label, SUCCESS), *fight), new=True)


async def explain(interaction: Interaction, error: BaseException) -> None:
    """Tell the user, privately, what went wrong and what to do."""
    widgets: list[Widget] = [interaction.extras["remedy"]] if "remedy" in interaction.extras else []
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    if isinstance(error, NeedsFighter) and not resumed(interaction):
        try:
            await _let_in(interaction, error)
        except Exception as obstacle:
            error = obstacle
        else:
            return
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
        if interaction.type in PRESSES:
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
