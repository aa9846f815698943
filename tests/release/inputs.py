"""What people type: commands, options, settings and flags, each as a line that says one thing is accepted."""

import typer
from discord import AppCommandType, app_commands
from typer.core import TyperArgument

from bot import cli
from bot.config import Config
from bot.league.core.catalogue import GAMES
from bot.league.core.league import LeagueSettings
from tests.reference import command_tree

ANYTHING = "*"


def _option(subject, kind, *, required, choices=()):
    yield f"{subject} is {kind}"
    yield f"{subject} is {'required' if required else 'optional'}"
    yield from (f"{subject} takes {choice}" for choice in choices or [ANYTHING])


def _commands(tree):
    for command in tree.walk_commands():
        if isinstance(command, app_commands.Command):
            yield f"/{command.qualified_name}"
            for each in command.parameters:
                subject, choices = f"/{command.qualified_name}: {each.display_name}", [c.value for c in each.choices]
                yield from _option(subject, each.type.name, required=each.required, choices=choices)
    for kind in (AppCommandType.message, AppCommandType.user):
        yield from (f"{kind.name} menu: {menu.name}" for menu in tree.get_commands(type=kind))


def _settings():
    for owner, model in [("league", LeagueSettings), *((key, game.settings) for key, game in GAMES.items())]:
        for key, field in model.model_json_schema()["properties"].items():
            kind = "/".join(each.get("type", "choice") for each in field.get("anyOf", [field]))
            yield from _option(f"{owner} setting: {key}", kind, required=False, choices=field.get("enum"))
    yield from (f"environment: {key.upper()}" for key in Config.model_fields)
    yield from (f"{key} fight type: {kind.key}" for key, game in GAMES.items() for kind in game.fights.types)


def _flags():
    for name, command in typer.main.get_command(cli.app).commands.items():
        yield f"undercard {name}"
        arguments = [each for each in command.params if isinstance(each, TyperArgument)]
        for each in command.params:
            spellings = (
                [f"argument {arguments.index(each) + 1}"] if each in arguments else each.opts + each.secondary_opts
            )
            for spelling in spellings:
                yield f"undercard {name}: {spelling} is {'required' if each.required else 'optional'}"


async def describe():
    """Return the lines that are true today."""
    return [*_commands(await command_tree()), *_settings(), *_flags()]


def faults(released, today):
    """Yield each line that is no longer true, and each new demand of an old command. To accept more is no fault."""
    was, now = set(released), set(today)
    for line in released:
        wider = {line.replace(" is required", " is optional"), f"{line.partition(' takes ')[0]} takes {ANYTHING}"}
        if not now & {line, *wider}:
            yield f"no longer: {line}"
    for line in today:
        if line.endswith(" is required") and line.partition(":")[0] in was and line not in was:
            yield f"new: {line}"
