"""Write docs/reference.md from the commands and settings themselves: python -m tests.reference"""

import asyncio
import tempfile
from pathlib import Path

import discord
from discord import app_commands

from bot.client import Undercard
from bot.league.core import values
from bot.league.core.catalogue import GAMES
from bot.league.core.context import Office
from bot.league.core.league import LeagueSettings
from bot.league.core.worker import Worker
from bot.store.database import Database

PAGE = Path(__file__).parents[1] / "docs" / "reference.md"
OPENING = """# Reference

Written by `python -m tests.reference`, and kept true by a test. `undercard --help` lists the command line.

## Commands

Options in brackets can be left out. A command marked * also works in a DM. An option called `reason` is posted with the
ruling, and `fighter`, `league` and `match` say which you mean when that is not clear.
"""
SELF_EVIDENT = ("reason", "league", "match")


async def command_tree():
    with tempfile.TemporaryDirectory() as folder:
        async with Database(Path(folder) / "empty.db") as database:
            bot = Undercard(Office(database, Worker(), discord.utils.utcnow))
            await bot.load_cogs()
    return bot.tree


def command_row(command):
    contexts = (command.root_parent or command).allowed_contexts
    options = [each.display_name if each.required else f"[{each.display_name}]" for each in command.parameters]
    usage = f"`{' '.join([f'/{command.qualified_name}', *options])}`{' *' * bool(contexts and contexts.dm_channel)}"
    told = [
        each for each in command.parameters if each.name not in SELF_EVIDENT and "Which of your" not in each.description
    ]
    meanings = (f"`{each.display_name}`: {each.description}." for each in told)
    return f"| {usage} | {' '.join([command.description, *meanings])} |"


def settings_table(title, model):
    rows = [f"| `{s.key}` | {values.shown(s.value)} | {s.range} | {s.info.description} |" for s in values.slots(model)]
    return ["", f"### {title}", "", "| Setting | Default | Range | Meaning |", "|---|---|---|---|", *rows]


async def text():
    tree = await command_tree()
    commands = [each for each in tree.walk_commands() if isinstance(each, app_commands.Command)]
    lines = [OPENING, "| Command | Does |", "|---|---|"]
    lines += map(command_row, sorted(commands, key=lambda each: (each.root_parent or each).name))
    lines += [
        f"| **{menu.name}** | In a message's menu, under Apps. |"
        for menu in tree.get_commands(type=discord.AppCommandType.message)
    ]
    lines += [
        f"| **{menu.name}** | In a member's menu, under Apps. {menu.callback.__doc__} |"
        for menu in tree.get_commands(type=discord.AppCommandType.user)
    ]
    lines += ["", "## Settings", "", "`/league set` changes one, and the value `default` puts it back."]
    lines += settings_table("Every game", LeagueSettings())
    for game in GAMES.values():
        lines += settings_table(game.title, game.settings())
    return "\n".join([*lines, ""])


if __name__ == "__main__":
    PAGE.write_text(asyncio.run(text()), encoding="utf-8")
